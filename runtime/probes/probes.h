// What instrumented device code calls. Each wrapper gives back what it was given, and does nothing
// on the host.
#pragma once

#include "calls.h"
#include "held.h"

#ifdef __CUDACC__
#include "counters.h"
#include "upkeep.h"
#endif

namespace cuprobe {

#ifdef __CUDACC__
static void setLink(Link value) { cudaMemcpyToSymbol(link, &value, sizeof value); }
static void startUpkeep(Task task, Extent extent) {
  bool clearsShadows = probes & (initProbe | raceProbe) && !isTranslated &&
                       (task == concludeLaunch || task == changeLaunch);
  upkeep<<<clearsShadows ? 128 : 1, 128>>>(task, extent);
}
static const bool isConnected = Host::get().connect({probes, sites, sources, setLink, startUpkeep});
#else
static const bool isConnected = Host::get().connect({probes, sites, sources});
#endif

// Origins

template <Space space, class T> CUPROBE_WRAPPER Origin variable(Site name, T& object) {
  Origin origin{(const volatile char*)__builtin_addressof(object), 0, name,
                space | Origin::isKnown};
  if constexpr (!std::is_array<T>::value || std::extent<T>::value > 0)
    origin.size = sizeof object;
  CUPROBE_ON_DEVICE(else origin.size = Objects().dynamicSharedSize());
  CUPROBE_ON_DEVICE(if (space == sharedSpace) origin.flags = Objects().sharedFlags());
  origin.anchor = origin.start, origin.ahead = unsigned(origin.size) & Bounds::farthest;
  origin.alignment = alignof(std::remove_all_extents_t<T>);
  if (space == globalSpace && !std::is_const<T>::value)
    origin.flags |= Origin::allMatters;
  return origin;
}

#define CUPROBE_VARIABLE(name)                                                                     \
  template <class T> CUPROBE_WRAPPER Origin name(Site site, T& object) {                           \
    return variable<name##Space>(site, object);                                                    \
  }
CUPROBE_VARIABLE(global)
CUPROBE_VARIABLE(shared)
CUPROBE_VARIABLE(constant)
CUPROBE_VARIABLE(local)

/// Of a function's parameter, unless the caller has \p told it.
template <class T> CUPROBE_WRAPPER Origin originOf(const T& pointer, Origin told = Origin()) {
  // Which shared array it means shows only in the access.
  CUPROBE_ON_DEVICE(if constexpr (isAddress<T>) if (!told.flags) {
    Origin found = Objects().lookUp(pointer, pointer);
    if (found.space() == globalSpace)
      return found;
  })
  return (void)pointer, told;
}

struct Parameter : Origin {
  unsigned usage;
};

/// Of a kernel's parameter.
template <class T> CUPROBE_WRAPPER Parameter parameter(const T& pointer, unsigned usage) {
  Parameter result{{}, 0};
  CUPROBE_ON_DEVICE(if constexpr (isAddress<T>) result = {Objects().allocationOf(pointer), usage});
  return (void)pointer, (void)usage, result;
}

template <class T> CUPROBE_WRAPPER Parameter parameter(T* pointer, unsigned usage, Bounds told) {
  return {{(const volatile char*)told.start, told.size, 0,
           globalSpace | Origin::isKnown | Origin::allMatters, told.ahead & Bounds::farthest,
           (const volatile char*)pointer},
          usage};
}

/// Leaves out of the search for races what the kernel only reads, and what each thread has to
/// itself.
template <class... All> CUPROBE_WRAPPER void relate([[maybe_unused]] All&... all) {
#ifdef __CUDA_ARCH__
  bool isFlat = blockDim.y * blockDim.z * gridDim.y * gridDim.z == 1;
  unsigned lost = 0;
  auto judge = [&](Parameter& one) {
    unsigned usage = isFlat ? one.usage : one.usage | isCommon;
    ((usage |= &all != &one && all.start == one.start ? all.usage | isCommon : 0), ...);
    if (!(usage & isWritten) || !(usage & isCommon))
      one.flags &= ~Origin::allMatters;
    if (!(usage & isRead))
      one.flags &= ~Origin::mayBeRead;
    if (one.usage & losesOrigin && !(one.usage & isWritten) && lost++ < maxOnlyRead &&
        !(usage & isWritten))
      Objects().enterOnlyRead(lost - 1, Address(one.start));
  };
  (judge(all), ...);
#endif
}

/// Goes around a __shared__ variable whose address goes where its origin does not.
template <class T> CUPROBE_WRAPPER T& expose([[maybe_unused]] Site site, T& object) {
  CUPROBE_ON_DEVICE(if (Objects::needsExposed) Objects().enterExposed(
      site, Address(__builtin_addressof(object)), unsigned(shared(site, object).size)));
  return object;
}

// Accesses

#ifdef __CUDACC__
static __device__ __forceinline__ void tellHooks(Event::Kind kind, Site site,
                                                 const volatile void* address = nullptr,
                                                 unsigned bytes = 0, Space space = otherSpace) {
  if (probes & hookProbe)
    callHooks(Event{kind, site, link.state ? Thread().runningKernel() : 0, address, bytes, space});
}

template <class T, unsigned access>
static __device__ __forceinline__ void observe(Site site, const volatile void* pointer,
                                               const Origin& given) {
  constexpr unsigned width = sizeof(T);
  Origin origin = given.flags ? given : Objects().lookUp(pointer, pointer);
  Space space = origin.space();
  bool isInMemory = space == globalSpace || space == sharedSpace;
  if (probes & initProbe && isInMemory)
    Shadows().findUnwritten(site, origin.name, Address(origin.start), space == sharedSpace,
                            (const volatile char*)pointer, width, access);
  if (!access)
    return;
  if (probes & raceProbe && isInMemory && access & (isAtomic | isVolatile))
    Races().noteOrdering(Phase::hasSignalled, space == globalSpace);
  if (probes & raceProbe &&
      origin.flags & (access & writes ? Origin::writesMatter : Origin::readsMatter))
    Races().find<width, alignof(T), access>(site, origin, Address(pointer));
  // Even as dead code, warp functions would make the translation keep all threads together.
  if constexpr ((probes & profileProbe) != 0)
    Counting().countAccess(site, space, Address(pointer), width);
  if (access & isAtomic)
    return tellHooks(Event::atomic, site, pointer, width, space);
  if (access & reads)
    tellHooks(Event::load, site, pointer, width, space);
  if (access & writes)
    tellHooks(Event::store, site, pointer, width, space);
}
#endif

#define CUPROBE_ACCESS(name, access)                                                               \
  template <class T>                                                                               \
  CUPROBE_WRAPPER T&& name([[maybe_unused]] Site site, T&& value,                                  \
                           [[maybe_unused]] const Origin& origin = Origin()) {                     \
    CUPROBE_ON_DEVICE(using Value = std::remove_reference_t<T>;                                    \
                      constexpr bool signals = (access) != 0 && std::is_volatile<Value>::value;    \
                      observe<Value, (access) | (signals ? +isVolatile : 0u)>(                     \
                          site, (const volatile void*)__builtin_addressof(value), origin));        \
    return static_cast<T&&>(value);                                                                \
  }
CUPROBE_ACCESS(read, +reads)
CUPROBE_ACCESS(write, +writes)
CUPROBE_ACCESS(update, reads | writes)
// A library gets it by reference.
CUPROBE_ACCESS(lend, 0u)

#define CUPROBE_POINTER(name, access)                                                              \
  template <class T>                                                                               \
  CUPROBE_WRAPPER T* name(Site site, T* address, const Origin& origin = Origin()) {                \
    if (probes & memoryProbe)                                                                      \
      address = in(site, address, origin).operator->();                                            \
    CUPROBE_ON_DEVICE(if (probes & ~(memoryProbe | traceProbe))                                    \
                          observe<T, access>(site, (const volatile void*)address, origin));        \
    return address;                                                                                \
  }
// These go around a pointer argument of a function such as `atomicAdd` or `__ldg`.
CUPROBE_POINTER(atomic, reads | writes | isAtomic)
CUPROBE_POINTER(atomicWrite, writes | isAtomic)
CUPROBE_POINTER(blockAtomic, reads | writes | isAtomic | inBlock)
CUPROBE_POINTER(load, reads)
CUPROBE_POINTER(store, writes)
CUPROBE_POINTER(modify, reads | writes)

/// An array as a range-based loop reads it, and a place in it.
template <class T> struct Elements {
  Site site;
  T *first, *last;
  Origin origin;

  CUPROBE_METHOD Elements begin() const { return *this; }
  CUPROBE_METHOD T* end() const { return last; }
  CUPROBE_METHOD bool operator!=(T* place) const { return first != place; }
  CUPROBE_METHOD void operator++() { ++first; }
  CUPROBE_METHOD T& operator*() const { return read(site, *first, origin); }
};

template <class T, size_t count>
CUPROBE_WRAPPER Elements<T> readEach(Site site, T (&array)[count],
                                     const Origin& origin = Origin()) {
  return {site, array, array + count, origin};
}
/// In another instance of a template, the range is a class.
template <class T, class = std::enable_if_t<std::is_class<std::remove_reference_t<T>>::value>>
CUPROBE_WRAPPER T readEach(Site, T&& range, const Origin& = Origin()) {
  return static_cast<T&&>(range);
}

/// Goes around a pointer that device code hands to a library.
template <class T>
CUPROBE_WRAPPER T&& lendAll([[maybe_unused]] Site site, T&& pointer,
                            [[maybe_unused]] const Origin& origin = Origin()) {
  CUPROBE_ON_DEVICE(if constexpr (isAddress<T>) Shadows().giveAway(
      site, origin.flags ? origin : Objects().lookUp(pointer, pointer), pointer));
  return static_cast<T&&>(pointer);
}

// Events

#define CUPROBE_EVENT(name, ...)                                                                   \
  CUPROBE_WRAPPER void name([[maybe_unused]] Site site) { CUPROBE_ON_DEVICE(__VA_ARGS__); }
#define CUPROBE_ORDERING(name, call) CUPROBE_EVENT(name, if (probes & raceProbe) call)

CUPROBE_EVENT(barrier, tellHooks(Event::barrier, site);
              if (probes & raceProbe) Races().countBarrier(site, true))
CUPROBE_EVENT(libraryBarrier, tellHooks(Event::barrier, site);
              if (probes & raceProbe) Races().countBarrier(site, false))
CUPROBE_ORDERING(warpBarrier, Races().countWarpBarrier(true))
CUPROBE_ORDERING(partBarrier, Races().countWarpBarrier(false))
CUPROBE_ORDERING(blockFence, Races().noteOrdering(Phase::hasFenced, false))
CUPROBE_ORDERING(fence, Races().noteOrdering(Phase::hasFenced, true))
// A library's own atomics and flags, which may order anything.
CUPROBE_ORDERING(handshake, Races().noteOrdering(Phase::hasFenced | Phase::hasSignalled, true))
CUPROBE_EVENT(gridBarrier, handshake(site); libraryBarrier(site))
CUPROBE_ORDERING(end, Races().reachEnd())
CUPROBE_EVENT(statement, Counting().countStatement(site))

/// `__syncthreads` counts on whole warps. Where part of one skips it, the program would hang before
/// the report of that is printed; this form lets the lanes come apart.
CUPROBE_WRAPPER bool waitsApart() {
#if defined(__CUDA_ARCH__) && !defined(CUCL_CUDA_VERSION)
  if (probes & raceProbe)
    asm volatile("barrier.sync 0;" ::: "memory");
#endif
  return probes & raceProbe;
}
#define CUPROBE_SYNCTHREADS(site, call)                                                            \
  (cuprobe::barrier(site), CUPROBE_ON_CUDA(cuprobe::waitsApart() ? void() :) call)

CUPROBE_WRAPPER int beforeBarrier(Site site, int predicate) { return barrier(site), predicate; }

CUPROBE_WRAPPER bool branch([[maybe_unused]] Site site, bool isTaken) {
  CUPROBE_ON_DEVICE(Counting().countBranch(site, isTaken));
  return isTaken;
}

#ifdef __CUDACC__
/// The first statement of a kernel.
static __device__ __forceinline__ void enter(Site kernel, Barriers barriers) {
  Thread().nameKernel(kernel);
  if (isTranslated || probes != memoryProbe)
    Races().startThread(kernel, barriers);
  tellHooks(Event::entry, kernel);
}

struct Exit {
  Site kernel;
  __device__ ~Exit() { tellHooks(Event::exit, kernel); }
};
#endif

} // namespace cuprobe

// What instrumented code calls. Each wrapper gives back what it was given, and does nothing on the
// host.
#pragma once

#include "host.h"

#ifdef __CUDACC__
#include "checks.h"
#endif

namespace cuprobe {

#ifdef __CUDACC__
static const bool isConnected =
    Host::connect([](State* address) { cudaMemcpyToSymbol(state, &address, sizeof address); });
#endif

/// A pointer that remembers where it came from, or an array of `count` elements.
template <class T, size_t count> struct Held {
  Site site;
  T *origin, *pointer;

  template <class Index> __host__ __device__ Held operator+(Index i) const {
    return {site, origin, pointer + i};
  }
  template <class Index> __host__ __device__ Held operator-(Index i) const {
    return {site, origin, pointer - i};
  }
  template <class Index> __host__ __device__ T& operator[](Index i) const { return *(*this + i); }
  __host__ __device__ T& operator*() const { return *operator->(); }
  __host__ __device__ T* operator->() const {
#ifdef __CUDA_ARCH__
    // An array of one element often stands for a longer one at the end of a struct.
    if constexpr (count > 1) {
      if (Address(pointer - origin) < count || !state)
        return pointer;
      report(site, outsideArray, {0, count, site}, pointer - origin, 1);
    } else if (isAllowed(site, Address(origin), Address(pointer), sizeof(T) > 16 ? 1 : sizeof(T),
                         alignof(T))) {
      return pointer;
    }
    return sizeof(T) <= sizeof state->sink ? (T*)state->sink : origin;
#else
    return pointer;
#endif
  }
};

/// Goes around the pointer or array in `p[i]`, `*p` and `p->x`.
template <class Base> __host__ __device__ decltype(auto) in(Site site, Base&& base) {
  using Plain = std::remove_reference_t<Base>;
  if constexpr (std::is_class<Plain>::value)
    return static_cast<Base&&>(base);
  else
    return Held<std::remove_reference_t<decltype(*base)>, std::extent<Plain>::value>{site, base,
                                                                                     base};
}

template <unsigned access, class T>
__host__ __device__ T&& accessed([[maybe_unused]] Site site, T&& value) {
#ifdef __CUDA_ARCH__
  constexpr bool signals = access && std::is_volatile<std::remove_reference_t<T>>::value;
  observe(site, (const volatile char*)__builtin_addressof(value), sizeof value,
          signals ? access | isVolatile : access);
#endif
  return static_cast<T&&>(value);
}

#define CUPROBE_ACCESS(name, access)                                                               \
  template <class T> __host__ __device__ T&& name(Site site, T&& value) {                          \
    return accessed<access>(site, static_cast<T&&>(value));                                        \
  }
CUPROBE_ACCESS(read, reads)
CUPROBE_ACCESS(write, writes)
CUPROBE_ACCESS(update, reads | writes)
CUPROBE_ACCESS(lend, 0)

template <unsigned access = reads | writes, class T>
__host__ __device__ T* atomic(Site site, T* address) {
  if (probes & memoryProbe)
    address = in(site, address).operator->();
  if (probes & (initProbe | raceProbe))
    accessed<access | isAtomic>(site, *address);
  return address;
}
template <class T> __host__ __device__ T* atomicWrite(Site site, T* address) {
  return atomic<writes>(site, address);
}

/// Goes around each use of a __shared__ variable.
template <class T> __host__ __device__ T& shared([[maybe_unused]] Site site, T& variable) {
#ifdef __CUDA_ARCH__
  if constexpr (!std::is_array<T>::value || std::extent<T>::value > 0)
    enterShared(site, Address(__builtin_addressof(variable)), sizeof variable);
  else if (state)
    enterShared(site, Address(+variable), state->dynamicShared);
#endif
  return variable;
}

/// Goes around a pointer that device code hands to a library.
template <class T> __host__ __device__ T&& lendAll(Site, T&& pointer) {
#ifdef __CUDA_ARCH__
  if constexpr (!std::is_class<std::remove_reference_t<T>>::value)
    if (Object* object = state ? objectAt(Address(+pointer)) : nullptr)
      object->hasEscaped = 1;
#endif
  return static_cast<T&&>(pointer);
}

#ifdef __CUDA_ARCH__
#define CUPROBE_EVENT(name, ...)                                                                   \
  static __host__ __device__ inline void name([[maybe_unused]] Site site) { __VA_ARGS__; }
#else
#define CUPROBE_EVENT(name, ...)                                                                   \
  static __host__ __device__ inline void name(Site) {}
#endif
CUPROBE_EVENT(barrier, countBarrier(site, true))
CUPROBE_EVENT(libraryBarrier, countBarrier(site, false))
CUPROBE_EVENT(warpBarrier, countWarpBarrier(true))
CUPROBE_EVENT(partBarrier, countWarpBarrier(false))
CUPROBE_EVENT(fence, if (isTracked()) state->blocks[blockRank()].hasFenced = 1)
CUPROBE_EVENT(end, if (isTracked()) atomicMax(&state->blocks[blockRank()].leastAtEnd,
                                              ~(state->phases[threadRank()] >> 8)))

} // namespace cuprobe

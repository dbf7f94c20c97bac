// The host side of the probes: their memory on the device, and the table of allocations.
#pragma once

#include "profile.h"
#include "sites.h"

#include <csignal>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <vector>

namespace cuprobe {

/// What each instrumented file brings. Both lists end with an empty entry.
struct File {
  unsigned probes;
  const Description* sites;
  const SourceText* sources;
  void (*setLink)(Link);
  void (*startUpkeep)(Task, Extent);
};

class Host {
public:
  using Lock = std::unique_lock<std::recursive_mutex>;

  /// Never destroyed, since static destructors may still call CUDA.
  static Host& get() {
    static Host& host = *new Host;
    return host;
  }

  bool connect(const File& file) {
    Lock hold(mutex);
    if (file.probes != probes)
      stop("the program's files were built with different probes; build all of them again");
    for (const Description* each = file.sites; each->site; ++each)
      descriptions().emplace(each->site, each);
    for (const SourceText* each = file.sources; each->file; ++each)
      profile.sources.emplace(each->file, each->text);
    if (file.setLink)
      files.push_back(file);
    return true;
  }

  /// Whether the probes can work on the current device.
  bool open(Site site) {
    int current = 0;
    if (captures || cudaGetDevice(&current) != cudaSuccess || files.empty())
      return false;
    if (!state)
      setUp(current);
    if (current != device) {
      tellIncomplete(site, "not checked: the probes follow only the first device that is used");
      return false;
    }
    for (; linkedFiles < files.size(); ++linkedFiles)
      files[linkedFiles].setLink({state, isTranslated || std::getenv("CUPROBE_ALL_BLOCKS")});
    return true;
  }

  Object* find(const void* pointer) {
    auto after = objects.upper_bound(Address(pointer));
    Object* object = after == objects.begin() ? nullptr : &std::prev(after)->second;
    return object && Address(pointer) - object->extent.start <= object->extent.size ? object
                                                                                    : nullptr;
  }

  /// For a pointer that was moved back so that indices start at 1, or at a halo's width.
  Object* findAfter(const void* pointer) {
    auto after = objects.upper_bound(Address(pointer));
    return after != objects.end() && after->first - Address(pointer) <= margin &&
                   after->second.kind != Object::host
               ? &after->second
               : nullptr;
  }

  /// While there are few allocations, each gets granules of its own.
  size_t padding() const { return objects.size() < 1024 ? granule : margin; }

  void add(Site site, void* start, size_t size, bool isManaged) {
    Object object{{Address(start), size}, site, Object::allocated};
    if (probes & (initProbe | traceProbe) && !isManaged)
      cudaMemsetAsync(start, 0, size, stream);
    if (probes & initProbe && !isManaged)
      object.extent.written = shadow<unsigned>(site, size / 32 + 2);
    if (probes & raceProbe)
      object.extent.histories = shadow<Address>(site, object.extent.words() * stampsPerWord);
    cudaStreamSynchronize(stream);
    // What was there has been freed by code without probes.
    for (auto old = objects.lower_bound(Address(start));
         old != objects.end() && old->first < Address(start) + size; old = objects.erase(old))
      maintain(uncacheExtent, old->second.extent);
    objects[Address(start)] = object;
    isStale = true;
    if (probes != traceProbe)
      maintain(cacheExtent, object.extent), cudaStreamSynchronize(nullptr);
  }

  /// Freed memory is held back for a while, so that a stale pointer does not find a new owner.
  void retire(Object& object) {
    maintain(uncacheExtent, object.extent);
    cudaFree(object.extent.written), cudaFree(object.extent.histories);
    object = {{object.extent.start, object.extent.size}, object.site, Object::freed};
    retired.push_back(object.extent);
    retiredBytes += object.extent.size + granule;
    release(probes & memoryProbe ? 64 << 20 : 0);
  }

  /// The last one stays whatever its size, unless nothing is to be kept.
  void release(size_t bytesToKeep) {
    for (; retiredBytes > bytesToKeep && (retired.size() > 1 || !bytesToKeep);
         retired.pop_front()) {
      retiredBytes -= retired.front().size + granule;
      objects.erase(retired.front().start);
      cudaFree(reinterpret_cast<void*>(retired.front().start));
    }
    isStale = true;
    upload();
  }

  /// The program's own allocations come first. Tells whether there was a shadow left to give up.
  bool dropLargestShadow() {
    Object* largest = nullptr;
    for (auto& [start, object] : objects)
      if ((object.extent.histories || object.extent.written) &&
          (!largest || object.extent.size > largest->extent.size))
        largest = &object;
    if (!largest)
      return false;
    tellIncomplete(largest->site, nameOf(largest->site) +
                                      " is checked for bounds only: the program needs the memory "
                                      "that its shadow took");
    cudaDeviceSynchronize();
    cudaFree(largest->extent.written), cudaFree(largest->extent.histories);
    largest->extent = {largest->extent.start, largest->extent.size};
    maintain(cacheExtent, largest->extent);
    isStale = true;
    upload();
    return true;
  }

  /// Partly written bytes of the shadow count as written.
  void markWritten(const Extent& extent, size_t offset, size_t size) {
    if (extent.written && size)
      fill(reinterpret_cast<char*>(extent.written + 1) + offset / 8,
           (offset + size + 7) / 8 - offset / 8);
  }
  void markEscaped(const Extent& extent) {
    if (extent.written && !captures)
      fill(extent.written, 1);
  }

  void addHostPointer(Site site, const void* pointer) {
    objects[Address(pointer)] = {{Address(pointer), 0}, site, Object::host};
    hostPointers.push_back(Address(pointer));
    isStale = true;
    upload();
  }

  void setDynamicShared(unsigned bytes) {
    if (isTranslated && state && !captures && tables.dynamicShared != bytes) {
      tables.dynamicShared = bytes;
      copy(&state->tables, &tables, 1);
    }
  }

  /// On CUDA one kernel concludes the last launch and announces the next, unless the program waits
  /// between them and the conclusion \p mayReport an error.
  void announce(bool mayReport) {
    if (isTranslated)
      conclude();
    maintain(isAnnounced ? changeLaunch : announceLaunch, {});
    isAnnounced = true, conclusionMayReport = mayReport;
  }

  void beforeWait() {
    if (conclusionMayReport)
      conclude();
  }

  void conclude() {
    int current = 0;
    if (!isAnnounced || captures || cudaGetDevice(&current) != cudaSuccess)
      return;
    isAnnounced = false;
    if (current != device)
      cudaSetDevice(device);
    maintain(concludeLaunch, {});
    if (current != device)
      cudaSetDevice(current);
  }

  void forgetHostPointers() {
    for (Address pointer : hostPointers)
      isStale |= objects.erase(pointer) > 0;
    hostPointers.clear();
    upload();
  }

  /// Kernels search the table, so it changes only while none runs.
  void upload() {
    if (!state || !isStale || captures)
      return;
    std::vector<Object> table;
    table.reserve(objects.size());
    for (const auto& entry : objects)
      table.push_back(entry.second);
    cudaDeviceSynchronize();
    if (table.size() > capacity) {
      cudaFree(tables.objects);
      tables.objects = needed<Object>(capacity = 2 * table.size() + 64);
    }
    copy(tables.objects, table.data(), table.size());
    tables.objectCount = unsigned(table.size());
    copy(&state->tables, &tables, 1);
    isStale = false;
  }

  /// Prints the reports that have come in. It costs nothing while there are none.
  void collect() {
    volatile Outbox* outbox = tables.outbox;
    if (!state || captures || !outbox->hasNews)
      return;
    std::vector<unsigned> counts(maxSites);
    if (cudaDeviceSynchronize() == cudaSuccess)
      copy(counts.data(), state->faults, maxSites);
    outbox->hasNews = 0;
    print(counts.data());
  }

  /// Before the device is reset, and at the end.
  void close() {
    if (!state)
      return;
    conclude();
    bool isSound = cudaDeviceSynchronize() == cudaSuccess;
    collect();
    if (probes & profileProbe && isSound) {
      std::vector<Site> slots(maxSites);
      std::vector<Counters> counters(maxSites);
      copy(slots.data(), state->slots, maxSites);
      copy(counters.data(), tables.counters, maxSites);
      for (unsigned slot = 1; slot < maxSites; ++slot)
        profile.add(slots[slot], counters[slot]);
    }
  }

  void forget() {
    close();
    for (size_t i = 0; i < linkedFiles; ++i)
      files[i].setLink({});
    objects.clear(), retired.clear();
    state = nullptr, tables = {}, linkedFiles = capacity = retiredBytes = printed = 0;
  }

  std::recursive_mutex mutex;
  Profile profile;
  /// Nothing may wait for the device while a stream is captured.
  int captures = 0;

private:
  [[noreturn]] static void stop(const char* message) {
    std::fprintf(stderr, "cuprobe: error: %s\n", message);
    std::fflush(nullptr);
    std::_Exit(2);
  }

  void maintain(Task task, const Extent& extent) { files.front().startUpkeep(task, extent); }

  template <class T> void copy(T* to, const T* from, size_t count) {
    if (count)
      cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream);
    cudaStreamSynchronize(stream);
  }
  void fill(void* memory, size_t size) {
    cudaMemsetAsync(memory, 0xff, size, stream);
    cudaStreamSynchronize(stream);
  }

  template <class T> T* cleared(size_t count) {
    T* memory = nullptr;
    if (cudaMalloc(&memory, count * sizeof(T)) != cudaSuccess)
      return cudaGetLastError(), nullptr;
    cudaMemsetAsync(memory, 0, count * sizeof(T), stream);
    return memory;
  }
  template <class T> T* needed(size_t count) {
    T* memory = cleared<T>(count);
    if (!memory)
      stop("no device memory is left for the probes");
    return memory;
  }
  template <class T> T* shadow(Site site, size_t count) {
    T* memory = cleared<T>(count);
    if (!memory)
      tellIncomplete(site, nameOf(site) + " is checked for bounds only: its " +
                               std::to_string(count * sizeof(T)) +
                               " bytes of shadow memory do not fit");
    return memory;
  }

  void setUp(int current) {
    device = current;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (isTranslated ? cudaMallocManaged(&tables.outbox, sizeof(Outbox))
                     : cudaHostAlloc(&tables.outbox, sizeof(Outbox), cudaHostAllocMapped))
      stop("the probes cannot use the device");
    *tables.outbox = {};
    if (probes & initProbe)
      tables.sharedWritten = needed<unsigned>(shadowedBlocks * (sharedWindow / 32));
    if (probes & raceProbe) {
      tables.blocks = needed<Block>(maxBlocks);
      tables.phases = needed<unsigned>(maxThreads);
      tables.sharedHistories = needed<Address>(shadowedBlocks * (sharedWindow / 4) * stampsPerWord);
      tables.loose = needed<LoosePair>(maxLoosePairs);
    }
    if (probes & profileProbe)
      tables.counters = needed<Counters>(maxSites);
    state = needed<State>(1);
    copy(&state->tables, &tables, 1);
    [[maybe_unused]] static bool once = catchEndings();
  }

  void print(const unsigned* counts) {
    Outbox& outbox = *tables.outbox;
    for (size_t i = printed; i < maxReports; ++i)
      if (outbox.reports[i].isReady) {
        tell(outbox.reports[i], counts ? counts[outbox.reports[i].slot] : 0);
        printed += printed == i;
      }
    if (outbox.isFull && isNew(0, "full"))
      std::fprintf(stderr, "cuprobe: warning: only the first %u reports are shown\n", maxReports);
  }

  /// On a CPU device, a kernel's fault ends the process. One that hangs is ended by the user.
  static bool catchEndings() {
    static struct sigaction earlier[NSIG];
    struct sigaction own = {};
    own.sa_handler = [](int number) {
      sigaction(number, earlier + number, nullptr);
      if (get().state)
        get().print(nullptr);
      std::raise(number);
    };
    for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGINT, SIGTERM})
      sigaction(number, &own, earlier + number);
    return on_exit(finish, nullptr) == 0;
  }

  static void finish(int status, void*) {
    get().close();
    bool hasFailed = probes & profileProbe && !get().profile.write();
    if (status == 0 && (hasReported || hasFailed)) {
      std::fflush(nullptr);
      std::_Exit(1);
    }
  }

  std::vector<File> files;
  std::map<Address, Object> objects;
  std::vector<Address> hostPointers;
  std::deque<Extent> retired;
  cudaStream_t stream = nullptr;
  State* state = nullptr;
  Tables tables{};
  size_t linkedFiles = 0, capacity = 0, retiredBytes = 0, printed = 0;
  int device = 0;
  bool isStale = false, isAnnounced = false, conclusionMayReport = false;
};

} // namespace cuprobe

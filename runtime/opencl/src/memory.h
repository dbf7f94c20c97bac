// The table of allocations, and the work that moves their bytes.
#pragma once

#include "internal.h"

#include <map>

namespace cucl {

class Submission;

/// Spare bytes on both sides keep pointers such as `end` and `p - 1` within the driver's
/// allocation.
constexpr size_t margin = 256;
/// CUDA promises 256, and gives this.
constexpr size_t alignment = 512;

/// Shared virtual memory on one device.
struct Block {
  /// What the driver gave.
  char* whole = nullptr;
  size_t wholeSize = 0;
  char* start = nullptr;
  /// The same as a buffer, for calls that take those.
  cl_mem view = nullptr;
};

struct Allocation {
  enum Kind { onDevice, variable, pinned, registered, managed, managedVariable } kind;
  char* start;
  size_t size;
  /// Null for a __managed__ variable.
  Device* owner = nullptr;
  unsigned flags = 0;
  /// Backs pinned memory that is not shared with the device.
  cl_mem buffer = nullptr;
  /// Where kernels find the contents: at `start`, or in a copy made for them.
  std::map<const Device*, Block> blocks = {};

  cudaMemPool_t pool = nullptr;
  /// How large it may become when its pool hands it out again.
  size_t capacity = 0;
  /// The program has given it back, and a pool or a graph keeps it.
  bool isSpare = false;
  /// Lives as long as a graph allocates or frees it.
  std::weak_ptr<void> graphs = {};

  bool staysOnDevice() const { return kind == onDevice || kind == variable; }
  bool isManaged() const { return kind == managed || kind == managedVariable; }
  /// Coarse-grained shared memory, which the host has unless it is on loan.
  bool isMapped() const { return kind == managed && !owner->sharesHostMemory; }
  /// Kernels there can use it without a loan.
  bool isReachedBy(const Device& user) const;
  bool holds(const void* pointer, size_t bytes) const {
    return bytes <= size - size_t(static_cast<const char*>(pointer) - start);
  }
};

// blocks.cpp. These need the lock.

/// On the current device, and full of zeros. Empty if there is no room.
Block allocateBlock(size_t size, bool isFineGrained = false);
void releaseBlock(const Device& device, const Block& block);
/// False if there were none.
bool dropSpareBlocks(const Device& device);

// memory.cpp. All but the last two need the lock.

/// The allocation that the pointer lies in or just behind, or null.
Allocation* allocationAt(const void* pointer);
/// On the current device. Null if it has no room.
Allocation* allocate(size_t size, Allocation::Kind kind);
Allocation& remember(const Allocation& memory);
void release(Allocation& memory);
/// Where the current device's kernels find host memory, which gets a copy there if it has none.
char* mirrorOf(Allocation& memory);
/// The buffer in which the user's `pointer` into the allocation lies, and its offset there.
cl_mem bufferAt(Allocation& memory, const Device& user, const char* pointer, size_t& offset);
/// False if the current device reaches all allocations as they are.
bool mayNeedLoans();
std::vector<void*> managedPointers();
/// All that the current device's kernels can reach, and a number that changes with the list.
std::vector<void*> devicePointers();
unsigned long allocationEpoch();
void freeAllocations(const Device& device);
constexpr size_t landingSize = 64 << 10;
/// Pinned for good, and in no table. Null if the device has none left.
char* pinnedBytes(size_t size);
/// Takes back what the pools keep if it must.
cudaError_t allocateInto(void** pointer, size_t size, Allocation::Kind kind);
/// Waits for all work first.
cudaError_t releaseAt(void* pointer, Allocation::Kind kind, cudaError_t ifUnknown);

// pools.cpp

/// Frees all that pools keep on the current device. False if that is nothing.
bool trimPools();
/// Takes memory back that a pool or a graph has handed out, with no work left on it. Needs the
/// lock.
void takeBack(Allocation& memory);

// loans.cpp

/// Gives work in a stream the memory that the device and the host cannot use at once.
class Loan {
public:
  explicit Loan(Submission& work) : work(work) {}

  enum Use { byAddress, followingPointers, asBuffer };

  /// Where the device finds what the pointer points to, once the loan is open. Needs the lock.
  char* borrow(const void* pointer, Use use = byAddress);
  bool isOpen() const { return lent.size() == opened; }
  /// Waits for all else that may use the memory, and moves it to the device.
  void open();
  /// Waits until the host has all of it back.
  cudaError_t settle();

private:
  struct Lent {
    char *onHost, *onDevice;
    size_t size;
    bool isWritable;
  };

  Submission& work;
  std::vector<Lent> lent;
  size_t opened = 0;
  std::unique_lock<std::mutex> turn;
};

// copies.cpp and fills.cpp

enum class Timing {
  /// As cudaMemcpy.
  synchronous,
  asynchronous,
  /// Pageable memory is read when the stream gets there.
  inGraph
};

cudaMemcpy3DParms rectangle(void* to, size_t toPitch, const void* from, size_t fromPitch,
                            size_t width, size_t height, cudaMemcpyKind kind);
inline cudaMemcpy3DParms line(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return rectangle(to, size, from, size, size, 1, kind);
}
cudaError_t checkCopy(const cudaMemcpy3DParms& box);
cudaError_t copy(const cudaMemcpy3DParms& box, cudaStream_t stream, Timing timing);
cudaError_t checkFill(const cudaMemsetParams& area);
cudaError_t fill(const cudaMemsetParams& area, cudaStream_t stream, Timing timing);

/// From the first byte of some rows to just behind the last, or the most if that overflows.
inline size_t span(size_t pitch, size_t rows, size_t width) {
  size_t size = 0;
  return __builtin_mul_overflow(pitch, rows - 1, &size) ||
                 __builtin_add_overflow(size, width, &size)
             ? size_t(-1)
             : size;
}

// arrays.cpp

bool isValid(const cudaChannelFormatDesc& format);
inline size_t texelBytes(const cudaChannelFormatDesc& f) {
  return size_t(f.x + f.y + f.z + f.w) / 8;
}

} // namespace cucl

struct cudaArray {
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags;
  cudaPitchedPtr memory;
};

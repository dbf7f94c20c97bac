// Shared virtual memory from the driver. A GPU's takes milliseconds to give or take back what CUDA
// does in a tenth of one, so some of what is freed is kept for the next allocation.
#include "memory.h"

#include <cstdint>

namespace cucl {
namespace {

struct SpareBlocks {
  std::multimap<size_t, Block> bySize;
  size_t bytes = 0;
};

SpareBlocks& spareBlocks(const Device& device) {
  return immortal<std::map<const Device*, SpareBlocks>>()[&device];
}

void giveToDriver(const Device& device, const Block& block) {
  if (block.view)
    clReleaseMemObject(block.view);
  if (block.whole)
    clSVMFree(device.context, block.whole);
}

Block takeBlock(const Device& device, size_t size, bool isFineGrained) {
  SpareBlocks& spare = spareBlocks(device);
  if (auto fits = spare.bySize.lower_bound(size);
      fits != spare.bySize.end() && fits->first - size <= size / 4) {
    spare.bytes -= fits->first;
    return spare.bySize.extract(fits).mapped();
  }
  cl_svm_mem_flags flags = CL_MEM_READ_WRITE | (isFineGrained ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
  auto* whole = static_cast<char*>(clSVMAlloc(device.context, flags, size, 0));
  if (!whole)
    return {};
  return {whole, size,
          whole + margin + -reinterpret_cast<std::uintptr_t>(whole + margin) % alignment};
}

} // namespace

Block allocateBlock(size_t size, bool isFineGrained) {
  Device& d = device();
  if (size > d.properties.totalGlobalMem - d.usedBytes)
    return {};
  // A GPU gives a large allocation whole pages, which forgive a write just past its end. On a CPU
  // that write would damage the heap.
  constexpr size_t gpuPage = 2 << 20;
  size_t whole = roundUp(size + 2 * margin + alignment,
                         d.sharesHostMemory && size >= gpuPage / 2 ? gpuPage : margin);
  do {
    Block block = takeBlock(d, whole, isFineGrained);
    if (!block.whole && whole > d.maxAllocation)
      fatal("this device's OpenCL driver allows at most " + std::to_string(d.maxAllocation) +
            " bytes in one allocation, and the program asks for " + std::to_string(size));
    // CUDA does not promise zeros, but new memory has them, and programs have come to rely on that.
    const char zeros[16] = {};
    if (block.whole &&
        !clEnqueueSVMMemFill(d.sideQueue, block.whole, zeros, sizeof zeros, block.wholeSize, 0,
                             nullptr, nullptr) &&
        !check(clFinish(d.sideQueue)))
      return block;
    giveToDriver(d, block);
  } while (dropSpareBlocks(d));
  return {};
}

void releaseBlock(const Device& device, const Block& block) {
  size_t most = device.sharesHostMemory ? 0 : device.properties.totalGlobalMem / 16;
  if (!block.whole || block.wholeSize > most)
    return giveToDriver(device, block);
  SpareBlocks& spare = spareBlocks(device);
  if (spare.bytes + block.wholeSize > most)
    dropSpareBlocks(device);
  spare.bytes += block.wholeSize;
  spare.bySize.emplace(block.wholeSize, block);
}

bool dropSpareBlocks(const Device& device) {
  SpareBlocks spare = std::exchange(spareBlocks(device), {});
  for (const auto& [size, block] : spare.bySize)
    giveToDriver(device, block);
  return spare.bytes != 0;
}

} // namespace cucl

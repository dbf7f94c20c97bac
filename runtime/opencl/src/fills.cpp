// Fills. Each is one of a rectangle, which may be a single row.
#include "../include/cucl/launch.h"
#include "graphs.h"
#include "memory.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace cucl {
namespace {

size_t rowBytes(const cudaMemsetParams& area) { return area.width * area.elementSize; }

char* rowOf(const cudaMemsetParams& area, size_t y) {
  return static_cast<char*>(area.dst) + y * area.pitch;
}

void repeat(void* to, const cudaMemsetParams& area, size_t size) {
  if (area.elementSize == 1)
    std::memset(to, int(area.value), size);
  for (size_t at = 0; area.elementSize > 1 && at < size; at += area.elementSize)
    std::memcpy(static_cast<char*>(to) + at, &area.value, area.elementSize);
}

/// Wide patterns fill several times faster, but need aligned ends.
void enqueueFill(cl_command_queue queue, const cudaMemsetParams& area) {
  constexpr size_t wide = 16;
  unsigned char pattern[wide];
  repeat(pattern, area, wide);
  auto fill = [&](char* to, size_t bytes, size_t step) {
    if (bytes)
      check(clEnqueueSVMMemFill(queue, to, pattern, step, bytes, 0, nullptr, nullptr));
  };
  size_t size = rowBytes(area);
  // On NVIDIA a small copy takes a third of a fill's time.
  static const char zeros[1024] = {};
  if (area.height == 1 && !area.value && size <= sizeof zeros)
    return void(
        check(clEnqueueSVMMemcpy(queue, CL_FALSE, area.dst, zeros, size, 0, nullptr, nullptr)));
  for (size_t y = 0; y < area.height; ++y) {
    char* to = rowOf(area, y);
    size_t head = std::min(size, -reinterpret_cast<std::uintptr_t>(to) % wide);
    if (size < 4096 && (head || size % wide))
      head = size;
    size_t tail = (size - head) % wide;
    fill(to, head, area.elementSize);
    fill(to + head, size - head - tail, wide);
    fill(to + size - tail, tail, area.elementSize);
  }
}

/// `holder` is null for memory that the host has.
void fillNow(const cudaMemsetParams& area, Device* holder) {
  for (size_t y = 0; !holder && y < area.height; ++y)
    repeat(rowOf(area, y), area, rowBytes(area));
  if (holder) {
    enqueueFill(holder->sideQueue, area);
    check(clFinish(holder->sideQueue));
  }
}

/// OpenCL can copy many rows in one call, but fill only one.
cudaError_t fillByCopying(const cudaMemsetParams& area, size_t rowsAtOnce, cudaStream_t stream) {
  size_t width = rowBytes(area);
  Workspace rows(width * rowsAtOnce, stream);
  cudaError_t error =
      fill({rows.as<void>(), 0, area.value, area.elementSize, area.width * rowsAtOnce, 1}, stream,
           Timing::asynchronous);
  for (size_t y = 0; y < area.height && !error; y += rowsAtOnce)
    error = cudaMemcpy2DAsync(rowOf(area, y), area.pitch, rows.as<void>(), width, width,
                              std::min(rowsAtOnce, area.height - y), cudaMemcpyDefault, stream);
  return error;
}

cudaError_t fillBox(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream,
                    Timing timing) {
  if (extent.depth > 1 && extent.height > to.ysize)
    return badValue();
  if (extent.height == to.ysize && extent.depth)
    extent.height *= std::exchange(extent.depth, 1);
  for (size_t z = 0; z < extent.depth; ++z)
    if (cudaError_t error = fill({static_cast<char*>(to.ptr) + z * to.ysize * to.pitch, to.pitch,
                                  unsigned(value), 1, extent.width, extent.height},
                                 stream, timing))
      return error;
  return cudaSuccess;
}

} // namespace

cudaError_t checkFill(const cudaMemsetParams& area) {
  size_t unit = area.elementSize, pitch = area.height > 1 ? area.pitch : rowBytes(area);
  Lock hold = lock();
  const Allocation* memory = allocationAt(area.dst);
  bool isValid = (unit == 1 || unit == 2 || unit == 4) && memory && pitch >= rowBytes(area) &&
                 (reinterpret_cast<std::uintptr_t>(area.dst) | pitch) % unit == 0 &&
                 memory->holds(area.dst, span(pitch, area.height, rowBytes(area)));
  return isValid ? cudaSuccess : badValue();
}

cudaError_t fill(const cudaMemsetParams& given, cudaStream_t stream, Timing timing) {
  if (!given.width || !given.height)
    return deviceFault();
  Lock hold = lock();
  if (cudaError_t error = checkFill(given))
    return error;
  const Allocation& memory = *allocationAt(given.dst);
  Device* holder = memory.staysOnDevice() ? memory.owner : nullptr;
  hold.unlock();
  if (isCapturing(stream))
    return timing == Timing::synchronous ? refuseInCapture(stream)
                                         : record(stream, operationOf(&given));
  Submission work(stream);
  if (work.error)
    return work.error;

  cudaMemsetParams area = given;
  if (area.pitch == rowBytes(area))
    area.width *= std::exchange(area.height, 1);
  if (holder == &work.stream->device) {
    size_t rowsAtOnce = std::min(area.height, (4 << 20) / rowBytes(area));
    if (rowsAtOnce > 4)
      return fillByCopying(area, rowsAtOnce, stream);
    enqueueFill(work.queue(), area);
  } else if (timing != Timing::synchronous) {
    work.onHost([=](cudaError_t) { fillNow(area, holder); });
  } else if (!work.finish() && !(holder && finishAll(*holder))) {
    fillNow(area, holder);
  }
  return deviceFault();
}

} // namespace cucl

using cucl::fillBox;
using cucl::Timing;

cudaError_t cudaMemset(void* to, int value, size_t size) {
  return cudaMemset2D(to, size, value, size, 1);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(to, size, value, size, 1, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset3D({to, pitch, width, height}, value, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return cudaMemset3DAsync({to, pitch, width, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return fillBox(to, value, extent, nullptr, Timing::synchronous);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return fillBox(to, value, extent, stream, Timing::asynchronous);
}

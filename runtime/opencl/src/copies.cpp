// Copies and fills. A plain one is a pitched one of a single row.
#include "internal.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace cucl {
namespace {

enum class Place { invalid, pageable, pinned, device };

size_t extent(size_t pitch, size_t width, size_t height) { return pitch * (height - 1) + width; }

Place placeOf(const void* pointer, size_t size, bool mustBeOnDevice) {
  const Allocation* memory = allocationAt(pointer);
  if (!memory)
    return mustBeOnDevice || !pointer ? Place::invalid : Place::pageable;
  if (!memory->holds(pointer, size))
    return Place::invalid;
  return memory->staysOnDevice() ? Place::device : Place::pinned;
}

void repeat(void* to, Pattern unit, size_t size) {
  if (unit.size == 1)
    std::memset(to, int(unit.value), size);
  for (size_t at = 0; unit.size > 1 && at < size; at += unit.size)
    std::memcpy(static_cast<char*>(to) + at, &unit.value, unit.size);
}

/// Wide patterns fill several times faster, but need aligned ends.
cl_int fillRow(cl_command_queue queue, char* to, Pattern unit, size_t size) {
  constexpr size_t wide = 16;
  unsigned char pattern[wide];
  repeat(pattern, unit, wide);
  size_t head = std::min(size, -reinterpret_cast<std::uintptr_t>(to) % wide);
  size_t tail = (size - head) % wide;
  auto fill = [&](size_t offset, size_t bytes, size_t step) {
    return bytes
               ? clEnqueueSVMMemFill(queue, to + offset, pattern, step, bytes, 0, nullptr, nullptr)
               : CL_SUCCESS;
  };
  if (size < 4096 && (head || tail))
    return fill(0, size, unit.size);
  return std::min({fill(0, head, unit.size), fill(head, size - head - tail, wide),
                   fill(size - tail, tail, unit.size)});
}

} // namespace

cudaError_t copy(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                 size_t height, cudaMemcpyKind kind, cudaStream_t stream, bool async) {
  if (unsigned(kind) > cudaMemcpyDefault)
    return fail(cudaErrorInvalidMemcpyDirection);
  if (width == 0 || height == 0)
    return deviceFault();
  if (width > toPitch || width > fromPitch)
    return fail(cudaErrorInvalidPitchValue);

  bool within = kind == cudaMemcpyDeviceToDevice;
  Place target =
      placeOf(to, extent(toPitch, width, height), within || kind == cudaMemcpyHostToDevice);
  Place source =
      placeOf(from, extent(fromPitch, width, height), within || kind == cudaMemcpyDeviceToHost);
  if (target == Place::invalid || source == Place::invalid)
    return fail(cudaErrorInvalidValue);
  if (isCapturing(stream))
    return record(stream, [=](cudaStream_t on) {
      return copy(to, toPitch, from, fromPitch, width, height, kind, on, true);
    });
  cl_command_queue queue = queueFor(stream);
  if (!queue)
    return fail(cudaErrorInvalidResourceHandle);

  if (toPitch == width && fromPitch == width)
    width *= std::exchange(height, 1);
  bool onHost = target != Place::device && source != Place::device;
  if (cudaError_t error = onHost ? finish(queue) : deviceFault())
    return error;
  Loan loan(queue);
  for (const void* side : {static_cast<const void*>(to), from})
    if (const Allocation* memory = allocationAt(side); !onHost && memory && memory->isMapped())
      loan.borrow(side);
  for (size_t row = 0; row < height && to != from; ++row) {
    char* rowTo = static_cast<char*>(to) + row * toPitch;
    const char* rowFrom = static_cast<const char*>(from) + row * fromPitch;
    if (onHost) {
      std::memmove(rowTo, rowFrom, width);
      continue;
    }
    cl_int status = clEnqueueSVMMemcpy(queue, CL_FALSE, rowTo, rowFrom, width, 0, nullptr, nullptr);
    if (status == CL_MEM_COPY_OVERLAP)
      fatal("a copy's source and destination overlap, which CUDA leaves undefined");
    if (cudaError_t error = check(status))
      return error;
  }

  if (cudaError_t error = loan.settle())
    return error;
  // As in CUDA, the caller may reuse pageable memory at once, even after an asynchronous copy.
  bool mayGoOn = (target == Place::device && source == Place::device) ||
                 (async && target != Place::pageable && source != Place::pageable);
  return mayGoOn ? check(clFlush(queue)) : finish(queue);
}

cudaError_t fill(void* to, size_t pitch, Pattern pattern, size_t width, size_t height,
                 cudaStream_t stream) {
  if (width == 0 || height == 0)
    return deviceFault();
  Place target = placeOf(to, extent(pitch, width, height), true);
  if (target == Place::invalid || width > pitch)
    return fail(cudaErrorInvalidValue);
  if (isCapturing(stream))
    return record(stream,
                  [=](cudaStream_t on) { return fill(to, pitch, pattern, width, height, on); });
  cl_command_queue queue = queueFor(stream);
  if (!queue)
    return fail(cudaErrorInvalidResourceHandle);

  if (pitch == width)
    width *= std::exchange(height, 1);
  cudaError_t result = target == Place::pinned ? finish(queue) : deviceFault();
  for (size_t row = 0; row < height && !result; ++row) {
    char* start = static_cast<char*>(to) + row * pitch;
    if (target == Place::pinned)
      repeat(start, pattern, width);
    else
      result = check(fillRow(queue, start, pattern, width));
  }
  return result;
}

} // namespace cucl

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return cucl::copy(to, toPitch, from, fromPitch, width, height, kind, nullptr, false);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return cucl::copy(to, toPitch, from, fromPitch, width, height, kind, stream, true);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, size, from, size, size, 1, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                                size_t size, cudaStream_t stream) {
  if (toDevice != 0 || fromDevice != 0)
    return cucl::fail(cudaErrorInvalidDevice);
  return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size) {
  return cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, size, nullptr);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return cucl::fill(to, pitch, {unsigned(value), 1}, width, height, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(to, pitch, value, width, height, nullptr);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(to, size, value, size, 1, stream);
}

cudaError_t cudaMemset(void* to, int value, size_t size) {
  return cudaMemsetAsync(to, value, size, nullptr);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
  for (size_t z = 0; z < extent.depth; ++z)
    if (cudaError_t error = cudaMemset2DAsync(static_cast<char*>(to.ptr) + z * to.ysize * to.pitch,
                                              to.pitch, value, extent.width, extent.height, stream))
      return error;
  return cudaSuccess;
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return cudaMemset3DAsync(to, value, extent, nullptr);
}

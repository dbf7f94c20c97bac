// Arrays are plain device memory, with no gap between their rows.
#include "memory.h"

#include <algorithm>

namespace cucl {
namespace {

/// Null if the rectangle, whose width is in bytes, does not lie in the array.
char* corner(cudaArray_const_t array, size_t x, size_t y, size_t width = 0, size_t height = 0) {
  if (!array || x + width > array->memory.pitch || y + height > array->memory.ysize)
    return nullptr;
  return static_cast<char*>(array->memory.ptr) + y * array->memory.pitch + x;
}

/// For a rectangle that is too wide, the error is about its place and not about this.
size_t pitchOf(cudaArray_const_t array, size_t width) {
  return std::max(array ? array->memory.pitch : 0, width);
}

bool isValidShape(cudaExtent extent, unsigned flags) {
  if (flags & cudaArrayCubemap)
    return extent.width == extent.height && extent.depth &&
           (flags & cudaArrayLayered ? extent.depth % 6 == 0 : extent.depth == 6);
  return flags & cudaArrayLayered ? extent.depth != 0 : extent.height || !extent.depth;
}

} // namespace

bool isValid(const cudaChannelFormatDesc& f) {
  bool alike = (f.y == f.x || !(f.y | f.z)) && f.z == f.w && (!f.z || f.z == f.x);
  return alike && f.f < cudaChannelFormatKindNone &&
         (f.x == 32 || f.x == 16 || (f.x == 8 && f.f != cudaChannelFormatKindFloat));
}

} // namespace cucl

using cucl::corner;
using cucl::pitchOf;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  if (!array || !format || !extent.width || !cucl::isValidShape(extent, flags))
    return cucl::badValue();
  if (!cucl::isValid(*format))
    return cucl::fail(cudaErrorInvalidChannelDescriptor);
  cudaPitchedPtr memory{nullptr, extent.width * cucl::texelBytes(*format), extent.width,
                        std::max<size_t>(extent.height, 1)};
  if (cudaError_t error =
          cudaMalloc(&memory.ptr, memory.pitch * memory.ysize * std::max<size_t>(extent.depth, 1)))
    return error;
  *array = new cudaArray{*format, extent, flags, memory};
  return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  cudaError_t result = cudaFree(array ? array->memory.ptr : nullptr);
  delete array;
  return result;
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  if (!array)
    return cucl::badHandle();
  cucl::offer(format, array->format);
  cucl::offer(extent, array->extent);
  cucl::offer(flags, array->flags);
  return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return array ? cucl::answer(format, array->format) : cucl::badHandle();
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2D(corner(to, x, y, width, height), pitchOf(to, width), from, pitch, width,
                      height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return cudaMemcpy2DAsync(corner(to, x, y, width, height), pitchOf(to, width), from, pitch, width,
                           height, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, pitch, corner(from, x, y, width, height), pitchOf(from, width), width,
                      height, kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, pitch, corner(from, x, y, width, height), pitchOf(from, width),
                           width, height, kind, stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t x, size_t y, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return cudaMemcpy2DToArray(to, x, y, corner(from, fromX, fromY, width, height),
                             pitchOf(from, width), width, height, kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                              cudaMemcpyKind kind) {
  return cudaMemcpy(corner(to, x, y), from, size, kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpyAsync(corner(to, x, y), from, size, kind, stream);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind) {
  return cudaMemcpy(to, corner(from, x, y), size, kind);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpyAsync(to, corner(from, x, y), size, kind, stream);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t x, size_t y, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t size, cudaMemcpyKind kind) {
  return cudaMemcpyToArray(to, x, y, corner(from, fromX, fromY), size, kind);
}

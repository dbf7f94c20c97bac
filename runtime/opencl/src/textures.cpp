// Arrays are plain device memory, and a texture object is the address of its description there.
#include "../include/cucl/texture.h"
#include "internal.h"

#include <algorithm>

struct cudaArray {
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags;
  cudaPitchedPtr memory;
};

namespace cucl {
namespace {

size_t texelBytes(const cudaChannelFormatDesc& f) { return size_t(f.x + f.y + f.z + f.w) / 8; }

bool isValid(const cudaChannelFormatDesc& f) {
  bool alike = (f.y == f.x || !(f.y | f.z)) && f.z == f.w && (!f.z || f.z == f.x);
  return alike && f.f < cudaChannelFormatKindNone &&
         (f.x == 32 || f.x == 16 || (f.x == 8 && f.f != cudaChannelFormatKindFloat));
}

cudaError_t describe(Texture& texture, const cudaResourceDesc& resource) {
  auto lay = [&](void* start, size_t pitch, cudaExtent extent,
                 const cudaChannelFormatDesc& format) {
    if (!isValid(format))
      return fail(cudaErrorInvalidChannelDescriptor);
    Allocation* memory = allocationAt(start);
    if (!memory)
      return fail(cudaErrorInvalidValue);
    if (!device().sharesHostMemory && !memory->staysOnDevice())
      fatal("on this device, a texture cannot read pinned or managed memory; use cudaMalloc");
    auto length = [](size_t size) { return int(std::max<size_t>(size, 1)); };
    texture = {};
    texture.texels = static_cast<char*>(start);
    texture.pitch = pitch;
    texture.size[0] = length(extent.width);
    texture.size[1] = length(extent.height);
    texture.size[2] = length(extent.depth);
    texture.kind = format.f;
    texture.bits = format.x;
    texture.channels = int(texelBytes(format)) * 8 / format.x;
    return cudaSuccess;
  };
  const auto& [array, linear, pitched] =
      std::tie(resource.res.array.array, resource.res.linear, resource.res.pitch2D);
  if (resource.resType == cudaResourceTypeArray && array)
    return lay(array->memory.ptr, array->memory.pitch, array->extent, array->format);
  if (resource.resType == cudaResourceTypeLinear)
    return lay(linear.devPtr, 0,
               {linear.sizeInBytes / std::max<size_t>(texelBytes(linear.desc), 1), 1, 1},
               linear.desc);
  if (resource.resType == cudaResourceTypePitch2D)
    return lay(pitched.devPtr, pitched.pitchInBytes, {pitched.width, pitched.height, 1},
               pitched.desc);
  return fail(cudaErrorInvalidValue);
}

cudaError_t publish(unsigned long long* object, const Texture& texture) {
  void* copy = nullptr;
  if (cudaError_t error = cudaMalloc(&copy, sizeof texture))
    return error;
  *object = reinterpret_cast<unsigned long long>(copy);
  return check(clEnqueueSVMMemcpy(sideQueue(), CL_TRUE, copy, &texture, sizeof texture, 0, nullptr,
                                  nullptr));
}

/// Null if the rectangle, whose width is in bytes, does not lie in the array.
char* corner(cudaArray_const_t array, size_t x, size_t y, size_t width, size_t height) {
  if (!array || x + width > array->memory.pitch || y + height > array->memory.ysize)
    return nullptr;
  return static_cast<char*>(array->memory.ptr) + y * array->memory.pitch + x;
}

cudaError_t copyBox(const cudaMemcpy3DParms* box, cudaStream_t stream, bool async) {
  if (!box || !box->srcArray == !box->srcPtr.ptr || !box->dstArray == !box->dstPtr.ptr)
    return fail(cudaErrorInvalidValue);
  // Sizes count an array's elements, and bytes otherwise.
  auto unit = [](cudaArray_t array) { return array ? texelBytes(array->format) : 1; };
  auto slice = [&](cudaArray_t array, cudaPitchedPtr memory, cudaPos at, size_t z) {
    memory = array ? array->memory : memory;
    memory.ptr = static_cast<char*>(memory.ptr) +
                 ((at.z + z) * memory.ysize + at.y) * memory.pitch + at.x * unit(array);
    return memory;
  };
  size_t width = box->extent.width * std::max(unit(box->srcArray), unit(box->dstArray));
  for (size_t z = 0; z < box->extent.depth; ++z) {
    cudaPitchedPtr to = slice(box->dstArray, box->dstPtr, box->dstPos, z);
    cudaPitchedPtr from = slice(box->srcArray, box->srcPtr, box->srcPos, z);
    if (cudaError_t error = copy(to.ptr, to.pitch, from.ptr, from.pitch, width, box->extent.height,
                                 box->kind, stream, async))
      return error;
  }
  return cudaSuccess;
}

} // namespace
} // namespace cucl

using cucl::corner;
using cucl::fail;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  if (!array || !format || !extent.width)
    return fail(cudaErrorInvalidValue);
  if (!cucl::isValid(*format))
    return fail(cudaErrorInvalidChannelDescriptor);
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
    return fail(cudaErrorInvalidResourceHandle);
  if (format)
    *format = array->format;
  if (extent)
    *extent = array->extent;
  if (flags)
    *flags = array->flags;
  return cudaSuccess;
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  char* start = corner(to, x, y, width, height);
  return start ? cudaMemcpy2D(start, to->memory.pitch, from, pitch, width, height, kind)
               : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  char* start = corner(from, x, y, width, height);
  return start ? cudaMemcpy2D(to, pitch, start, from->memory.pitch, width, height, kind)
               : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                              cudaMemcpyKind kind) {
  return cudaMemcpy(corner(to, x, y, 0, 0), from, size, kind);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind) {
  return cudaMemcpy(to, corner(from, x, y, 0, 0), size, kind);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* box) {
  return cucl::copyBox(box, nullptr, false);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* box, cudaStream_t stream) {
  return cucl::copyBox(box, stream, true);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  if (!object || !resource || !sampling)
    return fail(cudaErrorInvalidValue);
  if (view || sampling->sRGB)
    cucl::fatal("texture views and sRGB textures are not translated");
  cucl::Texture texture{};
  if (cudaError_t error = cucl::describe(texture, *resource))
    return error;
  bool holdsFloats = texture.kind == cudaChannelFormatKindFloat;
  texture.normalized = sampling->normalizedCoords;
  texture.scales = sampling->readMode == cudaReadModeNormalizedFloat;
  texture.interpolates =
      sampling->filterMode == cudaFilterModeLinear && resource->resType != cudaResourceTypeLinear;
  if (texture.scales && texture.bits == 32)
    return fail(cudaErrorInvalidNormSetting);
  if (texture.interpolates && !holdsFloats && !texture.scales)
    return fail(cudaErrorInvalidFilterSetting);
  for (int axis = 0; axis < 3; ++axis) {
    // Wrapping and mirroring need normalized coordinates.
    cudaTextureAddressMode mode = sampling->addressMode[axis];
    texture.address[axis] =
        texture.normalized || mode == cudaAddressModeBorder ? mode : cudaAddressModeClamp;
  }
  std::copy_n(sampling->borderColor, 4, texture.border);
  return cucl::publish(object, texture);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  if (!object || !resource || resource->resType != cudaResourceTypeArray)
    return fail(cudaErrorInvalidValue);
  cucl::Texture surface{};
  cudaError_t error = cucl::describe(surface, *resource);
  return error ? error : cucl::publish(object, surface);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return cudaFree(reinterpret_cast<void*>(object)); // NOLINT(performance-no-int-to-ptr)
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return cudaDestroyTextureObject(object);
}

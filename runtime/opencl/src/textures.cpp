// A texture or surface object is the address of its description in device memory.
#include "../include/cucl/texture.h"
#include "memory.h"

#include <algorithm>
#include <tuple>

namespace cucl {
namespace {

/// What each object was made from.
auto& origins() {
  return immortal<std::map<unsigned long long, std::pair<cudaResourceDesc, cudaTextureDesc>>>();
}

cudaError_t describe(Texture& texture, const cudaResourceDesc& resource) {
  auto lay = [&](void* start, size_t pitch, cudaExtent extent,
                 const cudaChannelFormatDesc& format) {
    if (!isValid(format))
      return fail(cudaErrorInvalidChannelDescriptor);
    Lock hold = lock();
    Allocation* memory = allocationAt(start);
    if (!memory)
      return fail(cudaErrorInvalidValue);
    if (!memory->staysOnDevice() && !memory->isReachedBy(device()))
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

cudaError_t publish(unsigned long long* object, const Texture& texture,
                    const cudaResourceDesc& resource, const cudaTextureDesc& sampling = {}) {
  void* copy = nullptr;
  if (cudaError_t error = cudaMalloc(&copy, sizeof texture))
    return error;
  *object = reinterpret_cast<unsigned long long>(copy);
  Lock hold = lock();
  origins()[*object] = {resource, sampling};
  return check(clEnqueueSVMMemcpy(device().sideQueue, CL_TRUE, copy, &texture, sizeof texture, 0,
                                  nullptr, nullptr));
}

} // namespace
} // namespace cucl

using cucl::fail;
using cucl::origins;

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
  return cucl::publish(object, texture, *resource, *sampling);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  if (!object || !resource || resource->resType != cudaResourceTypeArray)
    return fail(cudaErrorInvalidValue);
  cucl::Texture surface{};
  cudaError_t error = cucl::describe(surface, *resource);
  return error ? error : cucl::publish(object, surface, *resource);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t object) {
  cucl::Lock hold = cucl::lock();
  return origins().count(object) ? cucl::answer(resource, origins()[object].first)
                                 : cucl::badValue();
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t object) {
  cucl::Lock hold = cucl::lock();
  return origins().count(object) ? cucl::answer(sampling, origins()[object].second)
                                 : cucl::badValue();
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t object) {
  return cudaGetTextureObjectResourceDesc(resource, object);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  if (cucl::Lock hold = cucl::lock(); !origins().erase(object))
    return object ? cucl::badValue() : cudaSuccess;
  return cudaFree(reinterpret_cast<void*>(object)); // NOLINT(performance-no-int-to-ptr)
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return cudaDestroyTextureObject(object);
}

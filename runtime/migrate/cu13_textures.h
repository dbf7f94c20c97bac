// Texture and surface objects in the shape of the references that CUDA 12 removed.
// Written by cu-rewrite; it is yours to change.
//
// A __constant__ variable holds the object. Binding waits for the device, since running kernels
// may use the old object, and then puts a new one there.
#ifndef CU13_TEXTURES_H
#define CU13_TEXTURES_H

extern "C++" {
#include <atomic>
#include <cstring>
#include <cuda_runtime.h>

namespace cu13 {

template <class T, int dimensions = 1, cudaTextureReadMode mode = cudaReadModeElementType>
struct Texture {
  cudaTextureObject_t object;
};

template <class T, int dimensions = 1> struct Surface {
  cudaSurfaceObject_t object;
  __host__ __device__ operator cudaSurfaceObject_t() const { return object; }
};

// What the host knows of one texture or surface.
struct TextureState : cudaTextureDesc {
  int normalized;
  cudaChannelFormatDesc channelDesc;

  const void* variable;
  bool isBound;
  cudaResourceDesc resource;
  size_t alignmentOffset;
  TextureState* next;
};

namespace detail {

inline TextureState& stateAt(const void* variable, cudaTextureReadMode mode,
                             cudaChannelFormatDesc format) {
  static TextureState* all;
  static std::atomic_flag busy = ATOMIC_FLAG_INIT;
  while (busy.test_and_set()) {
  }
  TextureState* found = all;
  while (found && found->variable != variable)
    found = found->next;
  if (!found) {
    found = new TextureState();
    for (cudaTextureAddressMode& edge : found->addressMode)
      edge = cudaAddressModeClamp;
    found->readMode = mode;
    found->channelDesc = format;
    found->variable = variable;
    found->next = all;
    all = found;
  }
  busy.clear();
  return *found;
}

} // namespace detail

template <class T, int dimensions, cudaTextureReadMode mode>
TextureState& state(const Texture<T, dimensions, mode>& variable) {
  return detail::stateAt(&variable, mode, cudaCreateChannelDesc<T>());
}

template <class T, int dimensions> TextureState& state(const Surface<T, dimensions>& variable) {
  return detail::stateAt(&variable, cudaReadModeElementType, cudaChannelFormatDesc());
}

inline TextureState& state(const TextureState& known) { return const_cast<TextureState&>(known); }

template <class T> TextureState* state(T* variable) { return &state(*variable); }

namespace detail {

// The old functions took each of these by reference or by pointer.
struct Reference {
  template <class T> Reference(const T& variable) : to(state(variable)) {}
  template <class T> Reference(T* variable) : to(state(*variable)) {}
  TextureState& to;
};

struct Format : cudaChannelFormatDesc {
  Format(const cudaChannelFormatDesc& format) : cudaChannelFormatDesc(format) {}
  Format(const cudaChannelFormatDesc* format) : cudaChannelFormatDesc(*format) {}
  size_t bytes() const { return size_t(x + y + z + w) / 8; }
};

// The variable itself keeps the old object, since each device has its own.
inline cudaError_t store(const TextureState& bound, unsigned long long object,
                         cudaError_t (*destroy)(unsigned long long)) {
  unsigned long long old = 0;
  cudaError_t status = cudaDeviceSynchronize();
  if (status == cudaSuccess)
    status = cudaMemcpyFromSymbol(&old, bound.variable, sizeof old);
  if (status == cudaSuccess)
    status = cudaMemcpyToSymbol(bound.variable, &object, sizeof object);
  // The copy may still be under way, and a kernel in another stream would not wait for it.
  if (status == cudaSuccess)
    status = cudaDeviceSynchronize();
  return status == cudaSuccess && old ? destroy(old) : status;
}

inline cudaError_t bind(TextureState& bound, const cudaResourceDesc& resource) {
  cudaTextureDesc sampling = bound;
  // Linear memory is read by index, whatever the settings say.
  bool isLinear = resource.resType == cudaResourceTypeLinear;
  sampling.normalizedCoords = bound.normalized && !isLinear;
  if (isLinear)
    sampling.filterMode = cudaFilterModePoint;
  for (cudaTextureAddressMode& edge : sampling.addressMode)
    if (!sampling.normalizedCoords && edge != cudaAddressModeBorder)
      edge = cudaAddressModeClamp;

  cudaTextureObject_t object = 0;
  cudaError_t status = cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
  if (status != cudaSuccess)
    return status;
  bound.isBound = true;
  bound.resource = resource;
  return store(bound, object, cudaDestroyTextureObject);
}

// A texture starts at an aligned address, and its user adds the offset to each index.
inline cudaError_t align(TextureState& bound, const void* memory, size_t* offset, void** start) {
  int device = 0, alignment = 1;
  cudaError_t status = cudaGetDevice(&device);
  if (status == cudaSuccess)
    status = cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, device);
  bound.alignmentOffset = reinterpret_cast<size_t>(memory) % size_t(alignment);
  *start = const_cast<char*>(static_cast<const char*>(memory)) - bound.alignmentOffset;
  if (offset)
    *offset = bound.alignmentOffset;
  return status == cudaSuccess && !offset && bound.alignmentOffset ? cudaErrorInvalidValue : status;
}

inline cudaResourceDesc resourceOf(cudaArray_const_t array) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return resource;
}

constexpr size_t noSize = ~0U;

} // namespace detail

inline cudaError_t bindTexture(size_t* offset, detail::Reference variable, const void* memory,
                               detail::Format format, size_t bytes = detail::noSize) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.desc = format;
  cudaError_t status = detail::align(variable.to, memory, offset, &resource.res.linear.devPtr);
  // With no size, a reference reached as far as a texture can.
  resource.res.linear.sizeInBytes =
      bytes == detail::noSize ? format.bytes() << 27 : bytes + variable.to.alignmentOffset;
  return status == cudaSuccess ? detail::bind(variable.to, resource) : status;
}

inline cudaError_t bindTexture(size_t* offset, detail::Reference variable, const void* memory,
                               size_t bytes = detail::noSize) {
  return bindTexture(offset, variable.to, memory, variable.to.channelDesc, bytes);
}

inline cudaError_t bindTexture2D(size_t* offset, detail::Reference variable, const void* memory,
                                 detail::Format format, size_t width, size_t height, size_t pitch) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.desc = format;
  cudaError_t status = detail::align(variable.to, memory, offset, &resource.res.pitch2D.devPtr);
  if (status != cudaSuccess || !format.bytes())
    return status == cudaSuccess ? cudaErrorInvalidValue : status;
  resource.res.pitch2D.width = width + variable.to.alignmentOffset / format.bytes();
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = pitch;
  return detail::bind(variable.to, resource);
}

inline cudaError_t bindTexture2D(size_t* offset, detail::Reference variable, const void* memory,
                                 size_t width, size_t height, size_t pitch) {
  return bindTexture2D(offset, variable.to, memory, variable.to.channelDesc, width, height, pitch);
}

// An array knows its own format.
template <class... Format>
cudaError_t bindTextureToArray(detail::Reference variable, cudaArray_const_t array, Format...) {
  return detail::bind(variable.to, detail::resourceOf(array));
}

#ifdef cudaTextureTypeCubemap
template <class... Format>
cudaError_t bindTextureToMipmappedArray(detail::Reference variable,
                                        cudaMipmappedArray_const_t array, Format...) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(array);
  return detail::bind(variable.to, resource);
}
#endif

template <class... Format>
cudaError_t bindSurfaceToArray(detail::Reference variable, cudaArray_const_t array, Format...) {
  cudaResourceDesc resource = detail::resourceOf(array);
  cudaSurfaceObject_t object = 0;
  cudaError_t status = cudaCreateSurfaceObject(&object, &resource);
  return status == cudaSuccess ? detail::store(variable.to, object, cudaDestroySurfaceObject)
                               : status;
}

inline cudaError_t unbindTexture(detail::Reference variable) {
  variable.to.isBound = false;
  return detail::store(variable.to, 0, cudaDestroyTextureObject);
}

inline cudaError_t getTextureAlignmentOffset(size_t* offset, detail::Reference variable) {
  *offset = variable.to.alignmentOffset;
  return cudaSuccess;
}

inline cudaError_t getReference(const TextureState** found, detail::Reference variable) {
  *found = &variable.to;
  return cudaSuccess;
}

// What a reference's constructor took.
inline bool configure(detail::Reference variable, int normalized,
                      cudaTextureFilterMode filter = cudaFilterModePoint,
                      cudaTextureAddressMode edges = cudaAddressModeClamp,
                      cudaChannelFormatDesc format = cudaChannelFormatDesc()) {
  variable.to.normalized = normalized;
  variable.to.filterMode = filter;
  for (cudaTextureAddressMode& edge : variable.to.addressMode)
    edge = edges;
  if (format.x)
    variable.to.channelDesc = format;
  return true;
}

// `Rebinding(image)->filterMode = mode;` changes a texture that is already bound.
class Rebinding {
public:
  explicit Rebinding(detail::Reference variable) : changed(variable.to) {
    std::memcpy(static_cast<void*>(&before), &changed, sizeof before);
  }
  ~Rebinding() {
    if (changed.isBound && std::memcmp(&before, &changed, sizeof before) != 0)
      detail::bind(changed, before.resource);
  }
  TextureState* operator->() const { return &changed; }

private:
  TextureState& changed;
  TextureState before;
};

#ifdef __CUDACC__
namespace detail {

template <class T> __device__ decltype(T::x) component(T, int);
template <class T> __device__ T component(T, ...);

template <int count> struct Floats {
  using type = float;
};
template <> struct Floats<2> {
  using type = float2;
};
template <> struct Floats<4> {
  using type = float4;
};

template <class T, cudaTextureReadMode mode> struct Texel {
  using type = T;
};
template <class T>
struct Texel<T, cudaReadModeNormalizedFloat> : Floats<sizeof(T) / sizeof(component(T(), 0))> {};

__device__ char4 gathered(char), gathered(signed char);
__device__ uchar4 gathered(unsigned char);
__device__ short4 gathered(short);
__device__ ushort4 gathered(unsigned short);
__device__ int4 gathered(int);
__device__ uint4 gathered(unsigned);
__device__ float4 gathered(float);

template <class T, cudaTextureReadMode mode> struct Gathered {
  using type = decltype(gathered(component(typename Texel<T, mode>::type(), 0)));
};

} // namespace detail
#endif
} // namespace cu13

#ifdef __CUDACC__
#define CU13_FETCH(fetch, Result)                                                                  \
  template <class T, int dimensions, cudaTextureReadMode mode, class... Where>                     \
  __device__ inline typename cu13::detail::Result<T, mode>::type fetch(                            \
      cu13::Texture<T, dimensions, mode> variable, Where... where) {                               \
    return fetch<typename cu13::detail::Result<T, mode>::type>(variable.object, where...);         \
  }
CU13_FETCH(tex1Dfetch, Texel)
CU13_FETCH(tex1D, Texel)
CU13_FETCH(tex2D, Texel)
CU13_FETCH(tex3D, Texel)
CU13_FETCH(tex1DLayered, Texel)
CU13_FETCH(tex2DLayered, Texel)
CU13_FETCH(texCubemap, Texel)
CU13_FETCH(texCubemapLayered, Texel)
CU13_FETCH(tex1DLod, Texel)
CU13_FETCH(tex2DLod, Texel)
CU13_FETCH(tex3DLod, Texel)
CU13_FETCH(tex1DLayeredLod, Texel)
CU13_FETCH(tex2DLayeredLod, Texel)
CU13_FETCH(texCubemapLod, Texel)
CU13_FETCH(texCubemapLayeredLod, Texel)
CU13_FETCH(tex1DGrad, Texel)
CU13_FETCH(tex2DGrad, Texel)
CU13_FETCH(tex3DGrad, Texel)
CU13_FETCH(tex1DLayeredGrad, Texel)
CU13_FETCH(tex2DLayeredGrad, Texel)
CU13_FETCH(texCubemapGrad, Texel)
CU13_FETCH(texCubemapLayeredGrad, Texel)
CU13_FETCH(tex2Dgather, Gathered)
#undef CU13_FETCH
#endif
}

#endif

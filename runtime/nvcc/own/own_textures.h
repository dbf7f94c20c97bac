// Texture and surface functions. They sample plain memory, so every device gives the same result.
#pragma once

#include <cucl/texture.h>

__device__ float __cucl_half_to_float(unsigned short bits);

namespace __cucl {

__device__ inline const cucl::Texture& textureOf(unsigned long long object) {
  return *reinterpret_cast<const cucl::Texture*>(object);
}

using cucl::ChannelOf;

/// The index that the address mode makes of `i`; -1 stands for the border.
__device__ inline int addressed(const cucl::Texture& texture, int axis, int i) {
  int size = texture.size[axis];
  if (unsigned(i) < unsigned(size))
    return i;
  if (texture.address[axis] == cudaAddressModeBorder)
    return -1;
  if (texture.address[axis] == cudaAddressModeClamp)
    return i < 0 ? 0 : size - 1;
  int period = texture.address[axis] == cudaAddressModeMirror ? 2 * size : size;
  i = (i % period + period) % period;
  return i < size ? i : period - 1 - i;
}

template <class Channel>
__device__ Channel channel(const cucl::Texture& texture, int x, int y, int z, int c) {
  constexpr bool isFloat = Channel(0.5) != 0;
  if ((x | y | z) < 0)
    return isFloat ? Channel(texture.border[c]) : Channel(__float_as_int(texture.border[c]));
  if (c >= texture.channels)
    return 0;
  const char* row = texture.texels + (size_t(z) * texture.size[1] + y) * texture.pitch;
  size_t i = size_t(x) * texture.channels + c;
  if (texture.bits == 32)
    return isFloat ? Channel(((const float*)row)[i]) : Channel(((const int*)row)[i]);
  int value = texture.bits == 8 ? ((const unsigned char*)row)[i] : ((const unsigned short*)row)[i];
  if (texture.kind == cudaChannelFormatKindFloat)
    return Channel(__cucl_half_to_float(value));
  int count = 1 << texture.bits;
  if (texture.kind == cudaChannelFormatKindSigned && value >= (count /= 2))
    value -= 2 * count;
  if (!isFloat)
    return Channel(value);
  return Channel(texture.scales ? fmaxf(__fdiv_rn(value, count - 1), -1) : __int_as_float(value));
}

template <class T> __device__ T texel(const cucl::Texture& texture, int x, int y, int z) {
  typedef typename ChannelOf<T>::Type Channel;
  T result;
  for (int c = 0; c < int(sizeof(T) / sizeof(Channel)); ++c)
    ((Channel*)&result)[c] = channel<Channel>(texture, x, y, z, c);
  return result;
}

/// The texels on either side of a position, and how near it is to the second.
struct Footprint {
  int near[3], far[3];
  float weight[3];
};

/// Axes past the first `axes` are indexed by `layer`.
template <int axes>
__device__ Footprint footprint(const cucl::Texture& texture, bool interpolates, float x, float y,
                               float z, int layer) {
  const float position[] = {x, y, z};
  layer = min(max(layer, 0), texture.size[2] - 1);
  Footprint around = {{0, 0, layer}, {0, 0, layer}, {0, 0, 0}};
  for (int axis = 0; axis < axes; ++axis) {
    float at = texture.normalized ? __fmul_rn(position[axis], texture.size[axis]) : position[axis];
    // The hardware's weights have eight fractional bits.
    if (interpolates)
      at = floorf((at - 0.5f) * 256 + 0.5f) / 256;
    int whole = min(__float2int_rd(at), INT_MAX - 1);
    around.weight[axis] = at - floorf(at);
    around.near[axis] = addressed(texture, axis, whole);
    around.far[axis] = addressed(texture, axis, whole + 1);
  }
  return around;
}

template <class T, int axes>
__device__ T sample(unsigned long long object, float x, float y, float z, int layer = 0) {
  typedef typename ChannelOf<T>::Type Channel;
  const cucl::Texture& texture = textureOf(object);
  const Footprint around = footprint<axes>(texture, texture.interpolates, x, y, z, layer);
  if (Channel(0.5) == 0 || !texture.interpolates)
    return texel<T>(texture, around.near[0], around.near[1], around.near[2]);

  T result;
  for (int c = 0; c < int(sizeof(T) / sizeof(Channel)); ++c) {
    float sum = 0;
    for (int corner = 0; corner < 1 << axes; ++corner) {
      float share = 1;
      int index[3];
      for (int axis = 0; axis < 3; ++axis) {
        share *= corner >> axis & 1 ? around.weight[axis] : 1 - around.weight[axis];
        index[axis] = corner >> axis & 1 ? around.far[axis] : around.near[axis];
      }
      if (share != 0)
        sum += share * channel<float>(texture, index[0], index[1], index[2], c);
    }
    ((Channel*)&result)[c] = Channel(sum);
  }
  return result;
}

/// The faces are +x, -x, +y, -y, +z and -z.
template <class T>
__device__ T sampleCube(unsigned long long object, float x, float y, float z, int layer = 0) {
  const cucl::Texture& texture = textureOf(object);
  int axis = fabsf(z) >= fmaxf(fabsf(x), fabsf(y)) ? 2 : fabsf(y) >= fabsf(x);
  float major = axis == 0 ? x : axis == 1 ? y : z, sign = major < 0 ? -1 : 1;
  float s = axis == 0 ? -sign * z : axis == 1 ? x : sign * x, t = axis == 1 ? sign * z : -y;
  float half = texture.normalized ? 0.5f : 0.5f * texture.size[0];
  return sample<T, 2>(object, (s / fabsf(major) + 1) * half, (t / fabsf(major) + 1) * half, 0,
                      6 * min(max(layer, 0), texture.size[2] / 6 - 1) + 2 * axis + (major < 0));
}

/// Null if the place is outside and the mode says to skip it. `x` counts bytes.
template <class T>
__device__ T* element(unsigned long long object, int x, int y, int z,
                      cudaSurfaceBoundaryMode mode) {
  const cucl::Texture& surface = textureOf(object);
  int lastX = surface.size[0] * (surface.channels * surface.bits / 8) - int(sizeof(T));
  int nearX = min(max(x, 0), lastX), nearY = min(max(y, 0), surface.size[1] - 1),
      nearZ = min(max(z, 0), surface.size[2] - 1);
  if (mode != cudaBoundaryModeClamp && (nearX != x || nearY != y || nearZ != z)) {
    if (mode == cudaBoundaryModeTrap)
      __trap();
    return nullptr;
  }
  return (T*)(surface.texels + (size_t(nearZ) * surface.size[1] + nearY) * surface.pitch + nearX);
}

} // namespace __cucl

template <class T> __device__ T tex1Dfetch(cudaTextureObject_t object, int x) {
  const cucl::Texture& texture = __cucl::textureOf(object);
  return unsigned(x) < unsigned(texture.size[0]) ? __cucl::texel<T>(texture, x, 0, 0) : T();
}
template <class T> __device__ void tex1Dfetch(T* result, cudaTextureObject_t object, int x) {
  *result = tex1Dfetch<T>(object, x);
}

template <class T>
__device__ T tex2Dgather(cudaTextureObject_t object, float x, float y, int c = 0) {
  typedef typename __cucl::ChannelOf<T>::Type Channel;
  const cucl::Texture& texture = __cucl::textureOf(object);
  const __cucl::Footprint around = __cucl::footprint<2>(texture, true, x, y, 0, 0);
  return {__cucl::channel<Channel>(texture, around.near[0], around.far[1], 0, c),
          __cucl::channel<Channel>(texture, around.far[0], around.far[1], 0, c),
          __cucl::channel<Channel>(texture, around.far[0], around.near[1], 0, c),
          __cucl::channel<Channel>(texture, around.near[0], around.near[1], 0, c)};
}

template <class T> __device__ T texCubemap(cudaTextureObject_t object, float x, float y, float z) {
  return __cucl::sampleCube<T>(object, x, y, z);
}
template <class T>
__device__ T texCubemapLayered(cudaTextureObject_t object, float x, float y, float z, int layer) {
  return __cucl::sampleCube<T>(object, x, y, z, layer);
}

#define CU_REWRITE_LIST(...) __VA_ARGS__
#define CU_REWRITE_TEXTURE(name, axes, parameters, arguments)                                      \
  template <class T> __device__ T name(cudaTextureObject_t object, CU_REWRITE_LIST parameters) {   \
    return __cucl::sample<T, axes>(object, CU_REWRITE_LIST arguments);                             \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name(T* result, cudaTextureObject_t object, CU_REWRITE_LIST parameters) {        \
    *result = __cucl::sample<T, axes>(object, CU_REWRITE_LIST arguments);                          \
  }
CU_REWRITE_TEXTURE(tex1D, 1, (float x), (x, 0, 0))
CU_REWRITE_TEXTURE(tex2D, 2, (float x, float y), (x, y, 0))
CU_REWRITE_TEXTURE(tex3D, 3, (float x, float y, float z), (x, y, z))
CU_REWRITE_TEXTURE(tex1DLayered, 1, (float x, int layer), (x, 0, 0, layer))
CU_REWRITE_TEXTURE(tex2DLayered, 2, (float x, float y, int layer), (x, y, 0, layer))

#define CU_REWRITE_SURFACE(name, parameters, arguments)                                            \
  template <class T>                                                                               \
  __device__ T name##read(cudaSurfaceObject_t object, CU_REWRITE_LIST parameters,                  \
                          cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                   \
    const T* place = __cucl::element<T>(object, CU_REWRITE_LIST arguments, mode);                  \
    return place ? *place : T();                                                                   \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name##read(T* result, cudaSurfaceObject_t object, CU_REWRITE_LIST parameters,    \
                             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
    const T* place = __cucl::element<T>(object, CU_REWRITE_LIST arguments, mode);                  \
    *result = place ? *place : T();                                                                \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name##write(T value, cudaSurfaceObject_t object, CU_REWRITE_LIST parameters,     \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {               \
    if (T *place = __cucl::element<T>(object, CU_REWRITE_LIST arguments, mode))                    \
      *place = value;                                                                              \
  }
CU_REWRITE_SURFACE(surf1D, (int x), (x, 0, 0))
CU_REWRITE_SURFACE(surf2D, (int x, int y), (x, y, 0))
CU_REWRITE_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
CU_REWRITE_SURFACE(surf1DLayered, (int x, int layer), (x, 0, layer))
CU_REWRITE_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))

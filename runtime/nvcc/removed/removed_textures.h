// Texture and surface references, which CUDA 12 removed. They are only parsed.
#if !defined(__CU_REWRITE_REMOVED_TEXTURES__) && CUDART_VERSION >= 12000
#define __CU_REWRITE_REMOVED_TEXTURES__

#ifndef __cplusplus
struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
};
#else
extern "C++" {
// These stand for the support header of migrated code. In them its textures still have their
// members, so that a run with other flags can migrate the branches that the first did not read.
#define CU13_TEXTURES_H
namespace cu13 {
struct TextureState {
  int normalized, sRGB, disableTrilinearOptimization;
  unsigned maxAnisotropy;
  cudaTextureFilterMode filterMode, mipmapFilterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};
} // namespace cu13

struct textureReference : cu13::TextureState {};
struct surfaceReference : cu13::TextureState {};

template <class T, int = cudaTextureType1D, cudaTextureReadMode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture() = default;
  texture(int, cudaTextureFilterMode = {}, cudaTextureAddressMode = {}, cudaChannelFormatDesc = {});
};
template <class T, int = 1>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
  __host__ __device__ surface() {}
  __device__ operator cudaSurfaceObject_t() const;
};

namespace cu13 {
template <class T, int Dims = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct Texture : texture<T, Dims, Mode> {};
template <class T, int Dims = 1> struct Surface : surface<T, Dims> {};

template <class T> TextureState& state(const T&);
template <class T> TextureState* state(T*);
template <class T> TextureState* Rebinding(const T&);
template <class... Args> bool configure(const Args&...);

template <class T> __device__ decltype(T::x) first(T, int);
template <class T> __device__ T first(T, ...);
template <int> struct Floats {
  using type = float;
};
template <> struct Floats<2> {
  using type = float2;
};
template <> struct Floats<4> {
  using type = float4;
};
template <class T, cudaTextureReadMode> struct Texel {
  using type = T;
};
template <class T>
struct Texel<T, cudaReadModeNormalizedFloat> : Floats<sizeof(T) / sizeof(first(T(), 0))> {};
} // namespace cu13

#define BINDING_(old, migrated)                                                                    \
  template <class... Args> cudaError_t old(Args&&...);                                             \
  namespace cu13 {                                                                                 \
  template <class... Args> cudaError_t migrated(Args&&...);                                        \
  }
BINDING_(cudaBindTexture, bindTexture)
BINDING_(cudaBindTexture2D, bindTexture2D)
BINDING_(cudaBindTextureToArray, bindTextureToArray)
BINDING_(cudaBindTextureToMipmappedArray, bindTextureToMipmappedArray)
BINDING_(cudaBindSurfaceToArray, bindSurfaceToArray)
BINDING_(cudaUnbindTexture, unbindTexture)
BINDING_(cudaGetTextureAlignmentOffset, getTextureAlignmentOffset)
BINDING_(cudaGetTextureReference, getReference)
BINDING_(cudaGetSurfaceReference, getReference)
#undef BINDING_

#ifdef __CUDA__
#define FETCH_(name)                                                                               \
  template <class T, int Dims, cudaTextureReadMode Mode, class... Args>                            \
  __device__ typename cu13::Texel<T, Mode>::type name(const texture<T, Dims, Mode>&, Args...);
FETCH_(tex1Dfetch)
FETCH_(tex1D)
FETCH_(tex2D)
FETCH_(tex3D)
FETCH_(tex1DLayered)
FETCH_(tex2DLayered)
FETCH_(texCubemap)
FETCH_(texCubemapLayered)
FETCH_(tex1DLod)
FETCH_(tex2DLod)
FETCH_(tex3DLod)
FETCH_(tex1DLayeredLod)
FETCH_(tex2DLayeredLod)
FETCH_(texCubemapLod)
FETCH_(texCubemapLayeredLod)
FETCH_(tex1DGrad)
FETCH_(tex2DGrad)
FETCH_(tex3DGrad)
FETCH_(tex1DLayeredGrad)
FETCH_(tex2DLayeredGrad)
FETCH_(texCubemapGrad)
FETCH_(texCubemapLayeredGrad)
#undef FETCH_

namespace cu13 {
__device__ char4 four(signed char), four(char);
__device__ uchar4 four(unsigned char);
__device__ short4 four(short);
__device__ ushort4 four(unsigned short);
__device__ int4 four(int);
__device__ uint4 four(unsigned);
__device__ float4 four(float);
} // namespace cu13
template <class T, int Dims, cudaTextureReadMode Mode, class... Args>
__device__ auto tex2Dgather(const texture<T, Dims, Mode>&, Args...)
    -> decltype(cu13::four(cu13::first(typename cu13::Texel<T, Mode>::type(), 0)));
#endif
}
#endif
#endif

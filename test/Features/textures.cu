// RUN: %run %s -- --extended-lambda
#include "expect.h"

constexpr int Width = 8, Height = 4, Depth = 4;

template <class T> cudaResourceDesc filledArray(cudaExtent extent, T (*value)(int), unsigned flags = 0) {
  std::vector<T> values;
  for (int i = 0; i < Width * Height * 6; ++i)
    values.push_back(value(i));
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  EXPECT(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags), cudaSuccess);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(values.data(), Width * sizeof(T), Width, Height);
  copy.dstArray = resource.res.array.array;
  copy.extent = {extent.width, Height, extent.depth ? extent.depth : 1};
  copy.kind = cudaMemcpyHostToDevice;
  EXPECT(cudaMemcpy3D(&copy), cudaSuccess);
  return resource;
}

cudaTextureObject_t texture(const cudaResourceDesc &resource, cudaTextureAddressMode address, bool interpolates,
                            bool normalized, cudaTextureReadMode read = cudaReadModeElementType) {
  cudaTextureDesc sampling = {{address, address, address}, cudaTextureFilterMode(interpolates), read};
  sampling.normalizedCoords = normalized;
  cudaTextureObject_t object = 0;
  EXPECT(cudaCreateTextureObject(&object, &resource, &sampling, nullptr), cudaSuccess);
  return object;
}

__device__ float x(int i) { return i % 16 * 0.875f - 3.125f; }
__device__ float y(int i) { return i / 16 * 0.5f - 2.25f; }
/// A direction through the middle of a texel in each face of a cube.
__device__ float along(int i, int axis) {
  int turn = (axis + i / 16) % 3;
  return turn == 0 ? (i / 48 % 2 ? 3 : -3) : (turn == 1 ? i % 4 : i / 4 % 4) * 1.5f - 2.25f;
}

__global__ void mirror(cudaSurfaceObject_t surface) {
  int column = threadIdx.x, row = threadIdx.y;
  float value = surf2Dread<float>(surface, 4 * (Width - column), row, cudaBoundaryModeZero);
  __syncthreads();
  surf2Dwrite(value, surface, 4 * column, row);
}

int main() {
  auto real = [](int i) { return float(i * i % 29); };
  cudaResourceDesc plane = filledArray<float>({Width, Height, 0}, real, cudaArraySurfaceLoadStore);
  auto clamped = texture(plane, cudaAddressModeWrap, false, false), bordered = texture(plane, cudaAddressModeBorder, true, false);
  auto wrapped = texture(plane, cudaAddressModeWrap, true, true), mirrored = texture(plane, cudaAddressModeMirror, false, true);
  DIGEST(float, 2617924699, [=] __device__(int i) { return tex2D<float>(clamped, x(i), y(i)); });
  DIGEST(float, 4070612930, [=] __device__(int i) { return tex2D<float>(bordered, x(i), y(i)); });
  DIGEST(float, 2965884501, [=] __device__(int i) { return tex2D<float>(wrapped, x(i) / Width, y(i) / Height); });
  DIGEST(float, 4168900677, [=] __device__(int i) { return tex2D<float>(mirrored, x(i) / Width, y(i) / Height); });
  DIGEST(float, 2909831317, [=] __device__(int i) { return tex2D<float>(bordered, 1 + i * 0.0213f, 1.5f); });

  auto box = texture(filledArray<float>({Width, Height, Depth}, real), cudaAddressModeClamp, true, false);
  DIGEST(float, 3024411095, [=] __device__(int i) { return tex3D<float>(box, x(i), y(i), i % 7 * 0.5f); });
  auto layers = texture(filledArray<float>({Width, Height, Depth}, real, cudaArrayLayered), cudaAddressModeClamp, false, false);
  DIGEST(float, 174672837, [=] __device__(int i) { return tex2DLayered<float>(layers, x(i), y(i), i % Depth); });

  auto gathered = texture(filledArray<float>({Width, Height, 0}, real, cudaArrayTextureGather), cudaAddressModeClamp, false, false);
  DIGEST(float4, 3943854949, [=] __device__(int i) { return tex2Dgather<float4>(gathered, x(i), y(i)); });
  auto cube = filledArray<float>({Height, Height, 6}, real, cudaArrayCubemap);
  auto faces = texture(cube, cudaAddressModeWrap, false, true), smooth = texture(cube, cudaAddressModeWrap, true, true);
  DIGEST(float, 837118362, [=] __device__(int i) { return texCubemap<float>(faces, along(i, 0), along(i, 1), along(i, 2)); });
  DIGEST(float, 1528350798, [=] __device__(int i) { return texCubemap<float>(smooth, i % 16 * 0.125f - 0.9375f, -1, i / 16 * 0.125f - 0.9375f); });

  auto bytes = filledArray<char4>({Width, Height, 0}, [](int i) { return make_char4(i, -i, i * 8, 127); });
  auto exact = texture(bytes, cudaAddressModeClamp, false, false);
  auto scaled = texture(bytes, cudaAddressModeClamp, false, false, cudaReadModeNormalizedFloat);
  DIGEST(char4, 4086502341, [=] __device__(int i) { return tex2D<char4>(exact, x(i), y(i)); });
  DIGEST(int, 4243760165, [=] __device__(int i) { return __float2int_rn(tex2D<float4>(scaled, x(i), y(i)).z * 127); });

  Buffer<int> line({4, 5, 6});
  cudaResourceDesc linear = {cudaResourceTypeLinear};
  linear.res.linear = {line.data, cudaCreateChannelDesc<int>(), 3 * sizeof(int)};
  auto fetched = texture(linear, cudaAddressModeClamp, false, false);
  DIGEST(int, 664734086, [=] __device__(int i) { return tex1Dfetch<int>(fetched, i % 5); });

  cudaSurfaceObject_t surface;
  EXPECT(cudaCreateSurfaceObject(&surface, &plane), cudaSuccess);
  mirror<<<1, dim3(Width, Height)>>>(surface);
  float row[Width];
  cudaMemcpy2DFromArray(row, sizeof row, plane.res.array.array, 0, 1, sizeof row, 1, cudaMemcpyDeviceToHost);
  EXPECT(row[0], 0);
  EXPECT(row[1], real(2 * Width - 1));
  EXPECT(cudaDestroyTextureObject(clamped), cudaSuccess);
  return finish();
}

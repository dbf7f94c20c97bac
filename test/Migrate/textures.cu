// References become objects through helpers, macros and templates.
// RUN: rm -rf %t && cu-rewrite migrate --to cuda13 %s -o %t
// RUN: grep -v '^ *//' %t/textures.cu | FileCheck %s
// RUN: cu-rewrite migrate --to cuda13 %t/textures.cu | count 0
// RUN: cu-rewrite cc -c %t/textures.cu -o %t/textures.o
// RUN: cu-rewrite run --on opencl %t/textures.cu | FileCheck %s --check-prefix=RAN
//
// A second run, with other flags, migrates the branch that the first one reported.
// RUN: sed 's/^.. LATER //' %s > %t/later.cu
// RUN: %exits 1 cu-rewrite migrate --to cuda13 --write %t/later.cu 2>&1 | FileCheck %s --check-prefix=LEFT
// LEFT: warning: a texture reference has to become an object, {{.*}} [cuda13-unparsed]
// LEFT: warning: 'normalized' is not in CUDA 13 as a member of a texture
// RUN: cu-rewrite migrate --to cuda13 --write %t/later.cu -- -DMORE
// RUN: cu-rewrite cc -DMORE -c %t/later.cu -o %t/later.o
#include <cstdio>
// CHECK: #include "cu13_textures.h"

// CHECK: #define DECLARE(T, name) __constant__ cu13::Texture<T> tex_##name
#define DECLARE(T, name) texture<T> tex_##name
#define FETCH(name, i) tex1Dfetch(tex_##name, i)
DECLARE(int, counts);
DECLARE(float2, pairs);

// CHECK: __constant__ Image image, pitched;
typedef texture<float, cudaTextureType2D> Image;
Image image, pitched;
// CHECK: static __constant__ cu13::Texture<uchar4, 1, cudaReadModeNormalizedFloat> bytes;
static texture<uchar4, 1, cudaReadModeNormalizedFloat> bytes;
texture<float, 2> wrapped(1, cudaFilterModePoint, cudaAddressModeWrap);
// CHECK: __constant__ cu13::Surface<void, 2> canvas;
const surface<void, 2> canvas;

// LATER #ifdef MORE
// LATER texture<int> more;
// LATER void bindMore(int *p) { image.normalized = 0; cudaBindTexture(0, more, p); }
// LATER #endif

template <class T> __device__ T middle(texture<T, 2> from, int x) { return tex2D(from, x + .5f, .5f); }

template <class T, class Texture> T *bind(Texture &to, const T *values, int count) {
  T *memory;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemcpy(memory, values, count * sizeof(T), cudaMemcpyHostToDevice);
  // CHECK: cu13::state(to).normalized = false;
  to.normalized = false;
  cudaBindTexture(0, to, memory, count * sizeof(T));
  return memory;
}

// CHECK: cu13::Rebinding(image)->filterMode = mode;
void setFilter(cudaTextureFilterMode mode) { image.filterMode = mode; }

void bindArray(const textureReference *to, cudaArray *array) {
  cudaBindTextureToArray(to, array, &to->channelDesc);
}

__global__ void paint() { surf2Dwrite(10.f * (threadIdx.x + 1), canvas, threadIdx.x * 4, 0); }

__constant__ float scale;

__global__ void sample(float *out) {
  out[0] = scale * FETCH(counts, 1) + FETCH(pairs, 0).y;
  out[1] = tex1Dfetch(bytes, 0).w;
  out[2] = tex2D(image, 1.f, .5f);
  out[3] = middle(pitched, 9);
  out[4] = tex2D(wrapped, 1.3f, .5f);
}

void show() {
  float *out, got[5];
  cudaMalloc(&out, sizeof got);
  sample<<<1, 1>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g %g: %s\n", got[0], got[1], got[2], got[3], got[4],
         cudaGetErrorName(cudaGetLastError()));
}

int main() {
  int counts[] = {1, 2, 3};
  float2 pairs[] = {{0, .5f}};
  uchar4 white[] = {{0, 0, 0, 255}};
  float one = 1;
  // CHECK: cudaMemcpyToSymbol(scale, &one, sizeof one);
  cudaMemcpyToSymbol("scale", &one, sizeof one);
  int *memory = bind(tex_counts, counts, 3);
  bind(tex_pairs, pairs, 1);
  bind(bytes, white, 1);

  cudaArray *array;
  cudaMallocArray(&array, &image.channelDesc, 4, 1, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(canvas, array);
  paint<<<1, 4>>>();
  // CHECK: bindArray(cu13::state(&image), array);
  bindArray(&image, array);
  const textureReference *found;
  cudaGetTextureReference(&found, "wrapped");
  bindArray(found, array);

  float row[] = {5, 6, 7}, *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, sizeof row, 2);
  cudaMemcpy(rows, row, sizeof row, cudaMemcpyHostToDevice);
  cudaBindTexture2D(NULL, pitched, rows, 3, 2, pitch);
  // RAN: 2.5 1 20 7 20: cudaSuccess
  show();

  // A setting counts without a new binding. So does a binding with no size.
  setFilter(cudaFilterModeLinear);
  cudaUnbindTexture(&tex_counts);
  cudaBindTexture(0, tex_counts, memory);
  // RAN: 2.5 1 15 7 20: cudaSuccess
  show();

  // RAN: offset 4, refused 1
  size_t offset = 0;
  cudaBindTexture(&offset, tex_counts, memory + 1, 8);
  printf("offset %zu, refused %d\n", offset, cudaBindTexture(0, tex_counts, memory + 1, 8) != 0);
}

// Every way to declare and launch a kernel.
// RUN: %run %s
#include "expect.h"

#define SHAPE(blocks, threads) <<<blocks, threads>>>
#define START(kernel) kernel<<<1, 1>>>
#define CHECKED(...) do { __VA_ARGS__; EXPECT(cudaGetLastError(), cudaSuccess); } while (0)
#define KERNEL(name) __global__ void name(int *out)
#define DEVICE static __device__ __forceinline__

__global__ void add(int *out, int amount = 1);
__global__ void add(int *out, int amount) {
#define DEFINED_INSIDE 4
  atomicAdd(out, amount);
}
__global__ void add(int *out, float, double add) { *out += int(add); }
KERNEL(clear) {
#pragma unroll
  *out = 0;
}
namespace { __global__ void twice(int *const out) { *out *= 2; } }

enum class Op { Add, Subtract };
template <class T> struct Box { T value; };
template <Op Kind, template <class> class Holder, class T, class = void>
__global__ void apply(int *out, Holder<T> box) { *out += Kind == Op::Add ? box.value : -box.value; }
template <class... Ts> __global__ void addAll(int *out, Ts... values) { *out += (0 + ... + values); }
template __global__ void addAll<int>(int *, int);

/// Only kernels call it.
DEVICE int lane() { return threadIdx.x; }
extern "C" __device__ __noinline__ int next(int x) { return x + 1; }
struct Cursor {
  int at;
  Cursor() = default;
  __device__ explicit Cursor(int offset) : at(offset + threadIdx.x) {}
  __device__ int operator()() const { return at + lane(); }
  __device__ int get() const;
  template <class T> __device__ auto as() const { return T(at); }
};
__device__ int Cursor::get() const { return next(at); }
__global__ void useCursor(int *out, Cursor given) { *out = Cursor(3).get() + given() + given.as<char>(); }

struct Early {
  Buffer<int> out{1};
  Early() { add<<<1, 3>>>(out.data); }
} early;

int launchAndGive(int *out) { add<<<1, 5>>>(out); return 2; }

int main() {
  EXPECT(early.out.read()[0], 3);
  Buffer<int> buffer(1);
  int *out = buffer.data;
  auto take = [&] { int value = buffer.read()[0]; clear<<<1, 1>>>(out); return value; };

  add SHAPE(2, 3)(out, DEFINED_INSIDE);
  START(twice)(out);
  EXPECT(take(), 48);
  CHECKED(add<<<1, 1>>>(out, 0.f, 7.9));
  EXPECT(take(), 7);
  checks > 0 ? add<<<1, 2>>>(out) : twice<<<1, 1>>>(out);
  EXPECT(take(), 2);
  add<<<1, 1>>>(out, launchAndGive(out));
  EXPECT(take(), 7);
  apply<Op::Subtract><<<1, 1>>>(out, Box<short>{4});
  addAll<<<1, 1>>>(out, 1, 'a', 2L);
  addAll<< < 1, 1 >> >(out);
  addAll<<<1, 1>>>(out, 10);
  EXPECT(take(), 106);

  void (*chosen[])(int *) = {clear, twice};
  int amount = 6;
  void *arguments[] = {&out, &amount};
  cudaLaunchKernel((void *)static_cast<void (*)(int *, int)>(add), 1, 1, arguments, 0, nullptr);
  chosen[1]<<<1, 1>>>(out);
  EXPECT(take(), 12);
  Cursor cursor;
  cursor.at = 10;
  useCursor<<<1, 1>>>(out, cursor);
  EXPECT(take(), 24);
  return finish();
}

// CUDA's functions that HIP lacks, or has for fewer types.
// Written by cu-rewrite; it is yours to change.
#ifndef HIP_EXTRAS_H
#define HIP_EXTRAS_H

#include <hip/hip_runtime.h>

namespace hipx {

// HIP's prefetch and advise calls take a device's number.
constexpr hipMemLocationType hostLocation = hipMemLocationTypeInvalid;
inline int deviceOf(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

#ifdef __HIPCC__
template <class T> struct Same {
  using type = T;
};

#define HIPX_EXTREMES(prefix, T)                                                                   \
  __host__ __device__ inline T prefix##min(T a, T b) { return b < a ? b : a; }                     \
  __host__ __device__ inline T prefix##max(T a, T b) { return a < b ? b : a; }
HIPX_EXTREMES(u, unsigned)
HIPX_EXTREMES(ll, long long)
HIPX_EXTREMES(ull, unsigned long long)
#undef HIPX_EXTREMES

// In place of the loads and stores with a hint for the cache.
template <class T> __device__ T load(const T* address) { return *address; }
template <class T> __device__ void store(T* address, typename Same<T>::type value) {
  *address = value;
}
// These two pass the cache that other blocks do not see, and code counts on that.
template <class T> __device__ T loadFresh(const T* address) {
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "");
  return *address;
}
template <class T> __device__ void storeThrough(T* address, typename Same<T>::type value) {
  *address = value;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
}

// The scope is always the widest.
template <class T> __device__ T atomicLoad(T* address, int order, int = 0) {
  return __atomic_load_n(address, order);
}
template <class T>
__device__ void atomicStore(T* address, typename Same<T>::type value, int order, int = 0) {
  __atomic_store_n(address, value, order);
}
template <class T>
__device__ T atomicFetchAdd(T* address, typename Same<T>::type value, int order, int = 0) {
  return __atomic_fetch_add(address, value, order);
}
template <class T>
__device__ T atomicExchange(T* address, typename Same<T>::type value, int order, int = 0) {
  return __atomic_exchange_n(address, value, order);
}

// For a tile of a block.
template <class Tile> __device__ unsigned meta_group_rank(const Tile& tile) {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) / tile.size();
}
template <class Tile> __device__ unsigned meta_group_size(const Tile& tile) {
  return (blockDim.x * blockDim.y * blockDim.z + tile.size() - 1) / tile.size();
}

// One step is 64 clocks.
__device__ inline void nanosleep(unsigned nanoseconds) {
  for (unsigned steps = nanoseconds / 64; steps; --steps)
    __builtin_amdgcn_s_sleep(1);
}

__device__ inline int dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += static_cast<signed char>(a >> shift) * static_cast<signed char>(b >> shift);
  return sum;
}
__device__ inline unsigned dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += (a >> shift & 0xff) * (b >> shift & 0xff);
  return sum;
}
__device__ inline int dp4a(char4 a, char4 b, int sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
__device__ inline unsigned dp4a(uchar4 a, uchar4 b, unsigned sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
#endif

} // namespace hipx

#endif

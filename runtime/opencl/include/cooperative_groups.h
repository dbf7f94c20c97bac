// Cooperative groups within a block: the block itself, tiles of a warp, and coalesced threads.
#pragma once

#include <cucl/collectives.h>

namespace cooperative_groups {

/// The translator knows its members by name.
class thread_block {
public:
  static __device__ void sync();
  static __device__ unsigned size();
  static __device__ unsigned num_threads();
  static __device__ unsigned thread_rank();
  static __device__ dim3 group_index();
  static __device__ dim3 thread_index();
  static __device__ dim3 group_dim();
  static __device__ dim3 dim_threads();
};

__device__ thread_block this_thread_block();

/// Without waiting for each other, a grid's threads can still be counted.
class grid_group {
public:
  static __device__ unsigned long long num_blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  static __device__ unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ unsigned long long size() { return num_blocks() * cucl::threadCount(); }
  static __device__ unsigned long long num_threads() { return size(); }
  static __device__ unsigned long long thread_rank() {
    return block_rank() * cucl::threadCount() + cucl::threadRank();
  }
};

__device__ inline grid_group this_grid() { return {}; }

/// What tiles and coalesced groups share. `Group` has `mask()`, and `compact()` to turn the warp's
/// lanes into its own ranks.
template <class Group> class warp_group {
public:
  __device__ void sync() const { __syncwarp(self().mask()); }
  __device__ unsigned ballot(int holds) const {
    return self().compact(__ballot_sync(self().mask(), holds));
  }
  __device__ int any(int holds) const { return __ballot_sync(self().mask(), holds) != 0; }
  __device__ int all(int holds) const { return __ballot_sync(self().mask(), !holds) == 0; }
  template <class T> __device__ unsigned match_any(T value) const {
    return self().compact(__match_any_sync(self().mask(), value));
  }

private:
  __device__ const Group& self() const { return static_cast<const Group&>(*this); }
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public warp_group<thread_block_tile<Size, Parent>> {
  static_assert(Size <= 32 && (Size & (Size - 1)) == 0, "a tile here is at most one warp");

public:
  __device__ thread_block_tile(unsigned rank, unsigned count) : metaRank(rank), metaSize(count) {}
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other>& tile)
      : thread_block_tile(tile.meta_group_rank(), tile.meta_group_size()) {}

  static constexpr __host__ __device__ unsigned size() { return Size; }
  static constexpr __host__ __device__ unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank() { return cucl::threadRank() % Size; }
  __device__ unsigned meta_group_rank() const { return metaRank; }
  __device__ unsigned meta_group_size() const { return metaSize; }

  template <class T> __device__ T shfl(T value, int rank) const {
    return cucl::shuffle(value, rank, Size);
  }
  template <class T> __device__ T shfl_up(T value, unsigned n) const {
    return cucl::shuffleUp(value, n, Size);
  }
  template <class T> __device__ T shfl_down(T value, unsigned n) const {
    return cucl::shuffleDown(value, n, Size);
  }
  template <class T> __device__ T shfl_xor(T value, unsigned n) const {
    return cucl::shuffleXor(value, n, Size);
  }

  static __device__ unsigned mask() { return ~0u >> (32 - Size) << firstLane(); }
  static __device__ unsigned compact(unsigned lanes) { return lanes >> firstLane(); }

private:
  static __device__ unsigned firstLane() { return cucl::threadRank() % 32 / Size * Size; }

  unsigned metaRank, metaSize;
};

class coalesced_group : public warp_group<coalesced_group> {
public:
  __device__ explicit coalesced_group(unsigned lanes) : lanes(lanes) {}

  __device__ unsigned size() const { return __popc(lanes); }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const {
    return __popc(lanes & ((1u << cucl::threadRank() % 32) - 1));
  }

  template <class T> __device__ T shfl(T value, unsigned rank) const {
    return cucl::shuffle(value, __fns(lanes, 0, rank % size() + 1));
  }
  template <class T> __device__ T shfl_up(T value, unsigned n) const {
    return shfl(value, thread_rank() - (thread_rank() >= n ? n : 0));
  }
  template <class T> __device__ T shfl_down(T value, unsigned n) const {
    return shfl(value, thread_rank() + (thread_rank() + n < size() ? n : 0));
  }

  __device__ unsigned mask() const { return lanes; }
  __device__ unsigned compact(unsigned chosen) const {
    unsigned ranks = 0;
    for (unsigned left = lanes, bit = 1; left; left &= left - 1, bit *= 2)
      ranks |= chosen & left & -left ? bit : 0;
    return ranks;
  }

private:
  unsigned lanes;
};

__device__ inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group& group, Label label) {
  return coalesced_group(__match_any_sync(group.mask(), label));
}
template <class Group> __device__ coalesced_group binary_partition(const Group& group, bool label) {
  return labeled_partition(group, int(label));
}

/// Any of the above, chosen while the program runs.
class thread_group {
public:
  __device__ thread_group(unsigned rank, unsigned count) : rank(rank), count(count) {}
  template <class Group>
  __device__ thread_group(const Group& group) : thread_group(group.thread_rank(), group.size()) {}

  __device__ unsigned long long size() const { return count; }
  __device__ unsigned long long num_threads() const { return count; }
  __device__ unsigned long long thread_rank() const { return rank; }
  __device__ void sync() const {
    if (count > 32)
      __syncthreads();
    else
      __syncwarp();
  }

private:
  unsigned rank, count;
};

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return {unsigned(parent.thread_rank() / Size), unsigned((parent.size() + Size - 1) / Size)};
}

__device__ inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  unsigned first = parent.thread_rank() / size * size, left = parent.size() - first;
  return {unsigned(parent.thread_rank()) - first, left < size ? left : size};
}

template <class Group> __device__ void sync(const Group& group) { group.sync(); }
template <class Group> __device__ auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group> __device__ auto group_size(const Group& group) { return group.size(); }

// Here, `less` and `greater` give a value and not a truth.
template <class T> using plus = cucl::plus<T>;
template <class T> using less = cucl::minimum<T>;
template <class T> using greater = cucl::maximum<T>;
template <class T> using bit_and = cucl::bit_and<T>;
template <class T> using bit_or = cucl::bit_or<T>;
template <class T> using bit_xor = cucl::bit_xor<T>;

template <class Group, class T, class Operation = plus<T>>
__device__ T inclusive_scan(const Group& group, T value, Operation operation = {}) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    T earlier = group.shfl_up(value, step);
    if (group.thread_rank() >= step)
      value = operation(earlier, value);
  }
  return value;
}

template <class Group, class T, class Operation = plus<T>>
__device__ T exclusive_scan(const Group& group, T value, Operation operation = {}) {
  T earlier = group.shfl_up(inclusive_scan(group, value, operation), 1);
  return group.thread_rank() == 0 ? T() : earlier;
}

template <unsigned Size, class Parent, class T, class Operation>
__device__ T reduce(const thread_block_tile<Size, Parent>&, T value, Operation operation) {
#pragma unroll
  for (unsigned bit = Size / 2; bit > 0; bit /= 2)
    value = operation(value, cucl::shuffleXor(value, bit, Size));
  return value;
}

template <class T, class Operation>
__device__ T reduce(const coalesced_group& group, T value, Operation operation) {
  return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

} // namespace cooperative_groups

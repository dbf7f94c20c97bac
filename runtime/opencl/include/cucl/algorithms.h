// The algorithms over a whole range that CUB's and Thrust's are made of, for a device and for the
// host. They reach the data through objects with an operator().
#pragma once

#include "collectives.h"
#include "launch.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace cucl {

constexpr int blockSize = 256;
/// Enough to fill a large GPU twice.
constexpr int mostBlocks = 2048;
/// Limits the registers of a body that would take so many that too few blocks fit a processor.
template <class Body, class = void> constexpr int blocksAtOnce = 0;
template <class Body>
constexpr int blocksAtOnce<Body, std::void_t<decltype(Body::atOnce)>> = Body::atOnce;

} // namespace cucl

/// The libraries' only kernel. The translator finds its instances by this name.
template <class Body>
__global__ void __launch_bounds__(cucl::blockSize, cucl::blocksAtOnce<Body>)
    __cuclKernel(Body body) {
#ifdef __CUDA__
  body();
#else
  void* address = &body;
  cucl::launchConfigured((const void*)__cuclKernel<Body>, &address);
#endif
}

namespace cucl {

/// One element after the other, which a kernel's thread can do too.
struct OnHost {};

struct OnDevice {
  cudaStream_t stream = nullptr;

  OnDevice on(cudaStream_t other) const { return {other}; }

  template <class Body> void run(size_t blocks, const Body& body) const {
#ifdef __CUDA__
    __cuclKernel<<<blocks, blockSize, 0, stream>>>(body);
#else
    configure(blocks, blockSize, 0, stream), __cuclKernel(body);
#endif
  }
};

constexpr size_t piecesOf(size_t count, size_t size) { return (count + size - 1) / size; }

/// The element at `i`. Iterators over device memory have their own form, which gives it directly.
template <class Iterator, class = void> struct Access {
  __host__ __device__ static decltype(auto) at(const Iterator& first, size_t i) { return first[i]; }
};
template <class Iterator> struct Access<Iterator, std::void_t<decltype(&Iterator::element)>> {
  __host__ __device__ static decltype(auto) at(const Iterator& first, size_t i) {
    return first.element(i);
  }
};
template <class Iterator> __host__ __device__ decltype(auto) at(const Iterator& first, size_t i) {
  return Access<Iterator>::at(first, i);
}

template <class Iterator> struct Load {
  Iterator first;
  __host__ __device__ decltype(auto) operator()(size_t i) const { return at(first, i); }
};

template <class Iterator> struct Store {
  Iterator first;
  template <class T> __host__ __device__ void operator()(size_t i, const T& value) const {
    at(first, i) = value;
  }
};

// forEachIndex calls visit(i).

template <class Visit> struct ForEach {
  size_t count;
  Visit visit;
  __device__ void operator()() {
    size_t i = size_t(blockIdx.x) * blockSize + threadIdx.x;
    if (i < count)
      visit(i);
  }
};

template <class Visit> void forEachIndex(OnDevice device, size_t count, Visit visit) {
  if (count)
    device.run(piecesOf(count, blockSize), ForEach<Visit>{count, visit});
}

template <class Visit> __host__ __device__ void forEachIndex(OnHost, size_t count, Visit visit) {
  for (size_t i = 0; i < count; ++i)
    visit(i);
}

/// Gives each block one stretch of a range, in whole tiles.
struct Stretches {
  size_t count, span;

  Stretches(size_t count, size_t tile, size_t limit = mostBlocks)
      : count(count), span(piecesOf(piecesOf(count + !count, tile), limit) * tile) {}
  size_t blocks() const { return piecesOf(count + !count, span); }

  __device__ size_t begin() const { return blockIdx.x * span; }
  __device__ size_t end() const { return begin() + span < count ? begin() + span : count; }
  /// How much of the tile at `start` is in the stretch.
  __device__ unsigned inTile(size_t start, unsigned tile) const {
    return end() - start < tile ? unsigned(end() - start) : tile;
  }
  /// The distance from `place` in that tile to its last element. Steps that are compared with this
  /// stay constants, where places would each take a register.
  __device__ int lastAfter(size_t start, unsigned tile, unsigned place) const {
    return int(inTile(start, tile) - 1 - place);
  }
};

// reduce calls store(0, result) for `first` and all load(i), combined in any order.

template <class T, class Input, class Operation, class Output> struct Reduce {
  static constexpr int items = sizeof(T) <= 8 ? 16 : 4, tile = items * blockSize;
  Stretches range;
  Input load;
  Operation operation;
  Output store;
  /// Where several blocks leave their results. A single one takes `first` in, and stores.
  T* partial;
  T first;

  __device__ void operator()() { over(range.begin(), range.end(), 0); }

  __device__ void over(size_t begin, size_t end, size_t number) {
    __shared__ WarpResults<T, blockSize> warps;
    size_t i = begin + threadIdx.x;
    T value = i < end ? T(load(i)) : first;
    // Loads with no test between them wait for memory together.
    for (i += blockSize; i + (tile - blockSize) < end; i += tile) {
#pragma unroll
      for (int k = 0; k < items; ++k)
        value = operation(value, T(load(i + k * blockSize)));
    }
#pragma unroll 4
    for (; i < end; i += blockSize)
      value = operation(value, T(load(i)));
    value = reduceBlock<blockSize>(value, operation,
                                   end - begin < blockSize ? end - begin : blockSize, warps);
    if (threadIdx.x == 0 && partial)
      partial[blockIdx.x] = value;
    else if (threadIdx.x == 0)
      store(number, begin < end ? T(operation(first, value)) : first);
  }
};

template <class T, class Input, class Operation, class Output>
void reduce(OnDevice device, size_t count, Input load, T first, Operation operation, Output store) {
  using Pass = Reduce<T, Input, Operation, Output>;
  Stretches range(count, Pass::tile, 2 * mostBlocks);
  size_t blocks = range.blocks();
  if (blocks == 1)
    return device.run(1, Pass{range, load, operation, store, nullptr, first});
  Workspace memory(blocks * sizeof(T), device.stream);
  T* partial = memory.as<T>();
  device.run(blocks, Pass{range, load, operation, store, partial, first});
  device.run(1, Reduce<T, Load<T*>, Operation, Output>{
                    {blocks, blocks}, {partial}, operation, store, nullptr, first});
}

template <class T, class Input, class Operation, class Output>
__host__ __device__ void reduce(OnHost, size_t count, Input load, T first, Operation operation,
                                Output store) {
  for (size_t i = 0; i < count; ++i)
    first = operation(first, T(load(i)));
  store(0, first);
}

// scan calls store(i, before, through), with all that comes before load(i) combined, and the same
// with it. `first` comes before all, if it is given.

/// It reads the range twice, so that no block waits for another, which OpenCL does not allow.
template <class T, class Input, class Operation, class Output> struct Scan {
  /// Odd, so that threads with neighbouring runs use different banks of shared memory.
  static constexpr int items = sizeof(T) <= 4 ? 15 : sizeof(T) <= 8 ? 9 : sizeof(T) <= 16 ? 5 : 1;
  static constexpr int tile = items * blockSize, atOnce = sizeof(T) <= 16 ? 4 : 0;
  /// A warp reads and writes memory in one piece, while a thread scans a run of its own.
  static constexpr bool exchanges = items > 1;

  Stretches range;
  Input load;
  Operation operation;
  Output store;
  /// Each block's total, which the first pass stores and the second reads.
  T* totals;
  bool isFirstPass, hasFirst;
  T first;

  /// Thread 0 gets the totals of the blocks before this one, combined.
  __device__ T earlierTotal(WarpResults<T, blockSize>& warps) {
    unsigned each = (blockIdx.x + blockSize - 1) / blockSize, own = threadIdx.x * each;
    T value = totals[own < blockIdx.x ? own : 0];
#pragma unroll
    for (unsigned k = 1; k < mostBlocks / blockSize; ++k)
      if (k < each && own + k < blockIdx.x)
        value = operation(value, totals[own + k]);
    return reduceBlock<blockSize>(value, operation, (blockIdx.x + each - 1) / each, warps);
  }

  __device__ void operator()() {
    __shared__ WarpResults<T, blockSize> warps;
    // The carry, and then the tile.
    __shared__ Room<T, exchanges ? 1 + tile : 1> shared;
    int thread = threadIdx.x;
    T carry = first;
    bool carries = !isFirstPass && (hasFirst || blockIdx.x > 0);
    if (!isFirstPass && blockIdx.x > 0) {
      T earlier = earlierTotal(warps);
      if (thread == 0)
        shared[0] = hasFirst ? T(operation(first, earlier)) : earlier;
      __syncthreads();
      carry = shared[0];
    }

    size_t i = range.begin() + thread;
    for (size_t start = range.begin(); start < range.end(); start += tile, i += tile) {
      // A thread past the end repeats the last element, which only changes what nobody reads.
      int last = range.lastAfter(start, tile, thread), own = 1 + thread * items;
      Room<T, items> values;
#pragma unroll
      for (int k = 0; k < items; ++k)
        values[k] = load(i + atMost(k * blockSize, last));
      __syncthreads();
      if constexpr (exchanges) {
#pragma unroll
        for (int k = 0; k < items; ++k)
          shared[1 + k * blockSize + thread] = values[k];
        __syncthreads();
        values[0] = shared[own];
#pragma unroll
        for (int k = 1; k < items; ++k)
          values[k] = operation(values[k - 1], shared[own + k]);
      }
      Scanned<T> block = scanBlock<blockSize>(values[items - 1], operation, warps);
      if (!isFirstPass) {
        T base = thread == 0 ? carry : carries ? T(operation(carry, block.before)) : block.before;
#pragma unroll
        for (int k = 0; k < items; ++k)
          if (carries || thread > 0)
            values[k] = operation(base, values[k]);
        if constexpr (exchanges) {
          if (thread == 0)
            shared[0] = base;
#pragma unroll
          for (int k = 0; k < items; ++k)
            shared[own + k] = values[k];
          __syncthreads();
#pragma unroll
          for (int step = 0; step < tile; step += blockSize)
            if (step <= last)
              store(i + step, T(shared[thread + step]), T(shared[thread + step + 1]));
        } else if (last >= 0) {
          store(i, base, values[0]);
        }
      }
      carry = carries ? T(operation(carry, block.total)) : block.total;
      carries = true;
    }
    if (isFirstPass && thread == 0)
      totals[blockIdx.x] = carry;
  }
};

template <class Iterator, bool IsInclusive> struct StoreScan {
  Iterator first;
  template <class T>
  __host__ __device__ void operator()(size_t i, const T& before, const T& through) const {
    at(first, i) = IsInclusive ? through : before;
  }
};

/// `totals` has room for mostBlocks values.
template <class T, class Input, class Operation, class Output>
void scanWith(T* totals, OnDevice device, size_t count, Input load, const T* first,
              Operation operation, Output store) {
  using Pass = Scan<T, Input, Operation, Output>;
  Stretches range(count, Pass::tile);
  Pass pass{range, load, operation, store, totals, true, !!first, first ? *first : T()};
  if (range.blocks() > 1)
    device.run(range.blocks() - 1, pass);
  pass.isFirstPass = false;
  device.run(range.blocks(), pass);
}

template <class T, class Input, class Operation, class Output>
void scan(OnDevice device, size_t count, Input load, const T* first, Operation operation,
          Output store) {
  if (count)
    scanWith(Workspace(mostBlocks * sizeof(T), device.stream).as<T>(), device, count, load, first,
             operation, store);
}

template <class T, class Input, class Operation, class Output>
__host__ __device__ void scan(OnHost, size_t count, Input load, const T* first, Operation operation,
                              Output store) {
  T before = first ? *first : T();
  for (size_t i = 0; i < count; ++i) {
    T through = first || i > 0 ? T(operation(before, T(load(i)))) : T(load(i));
    store(i, before, through);
    before = through;
  }
}

/// Host code may ask what a __device__ functor returns only by way of a function of both sides.
template <class Function, class... Values>
__host__ __device__ auto applied(Function& function, Values&... values) {
  return function(values...);
}
template <class Function, class... Values>
using ResultOf = decltype(applied(std::declval<Function&>(), std::declval<Values&>()...));

/// Where a value belongs in a sorted range: before its equals, or after them.
template <class In, class Order, bool IsUpper> struct Bound {
  In in;
  size_t count;
  Order order;
  template <class T> __host__ __device__ size_t operator()(const T& value) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
      size_t middle = (low + high) / 2;
      if (IsUpper ? !order(value, at(in, middle)) : order(at(in, middle), value))
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }
};

template <class T> struct Repeated {
  T value;
  __host__ __device__ const T& operator[](size_t) const { return value; }
};

template <class From, class To> struct Copy {
  From from;
  To to;
  __host__ __device__ void operator()(size_t i) const { at(to, i) = at(from, i); }
};

} // namespace cucl

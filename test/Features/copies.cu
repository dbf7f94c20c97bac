// Copies, fills and allocations of every shape. The second run has memory like a GPU's.
// RUN: %run %s
// RUN: cc -shared -fPIC %S/../Inputs/as_gpu.c -o %t.so
// RUN: env LD_PRELOAD=%t.so %run %s
#include "gate.h"

#include <numeric>

__device__ int symbol[4];

/// Each pair of kinds of memory, in a box that is smaller than both.
void boxes() {
  constexpr size_t Pitch = 24, Rows = 7, Slices = 4, Size = Pitch * Rows * Slices;
  std::vector<unsigned char> numbers(Size), back(Size), plain(2 * Size), registered(2 * Size);
  std::iota(numbers.begin(), numbers.end(), 0);
  unsigned char *kinds[5] = {plain.data(), newPinned<unsigned char>(2 * Size), registered.data()};
  WORKS(cudaHostRegister(kinds[2], 2 * Size, 0));
  cudaMalloc(&kinds[3], 2 * Size);
  cudaMallocManaged(&kinds[4], 2 * Size);
  Buffer<unsigned char> other(2 * Size);
  cudaStream_t stream = newStream();

  auto check = [&](unsigned char *to, unsigned char *from, bool async) {
    cudaMemcpy(from, numbers.data(), Size, cudaMemcpyDefault);
    cudaMemcpy(to, std::vector<char>(Size).data(), Size, cudaMemcpyDefault);
    cudaMemcpy3DParms box = {};
    box.srcPtr = make_cudaPitchedPtr(from, Pitch, Pitch, Rows), box.srcPos = {3, 2, 1};
    box.dstPtr = make_cudaPitchedPtr(to, 16, 16, 9), box.dstPos = {5, 1, 2};
    box.extent = {11, 5, 2}, box.kind = cudaMemcpyDefault;
    WORKS(async ? cudaMemcpy3DAsync(&box, stream) : cudaMemcpy3D(&box));
    cudaDeviceSynchronize();
    cudaMemcpy(back.data(), to, Size, cudaMemcpyDefault);
    int wrong = 0;
    for (size_t i = 0; i < Size; ++i) {
      size_t x = i % 16 - 5, y = i / 16 % 9 - 1, z = i / 144 - 2;
      wrong += back[i] != (x < 11 && y < 5 && z < 2 ? numbers[((z + 1) * Rows + y + 2) * Pitch + x + 3] : 0);
    }
    EXPECT(wrong, 0);
  };
  for (bool async : {false, true}) {
    for (unsigned char *to : kinds)
      for (unsigned char *from : kinds) check(to + Size, from, async);
    check(other.data + Size, kinds[3], async);
  }
  FAILS(cudaHostRegister(kinds[2] + 1, 8, 0), cudaErrorHostMemoryAlreadyRegistered);
  WORKS(cudaHostUnregister(kinds[2]));
  FAILS(cudaHostUnregister(kinds[2]), cudaErrorHostMemoryNotRegistered);
}

void fills() {
  for (size_t rows : {1, 3, 300}) {
    cudaPitchedPtr memory;
    WORKS(cudaMalloc3D(&memory, {100, 301, 2}));
    std::vector<char> back(memory.pitch * 301 * 2);
    cudaMemset(memory.ptr, 0, back.size());
    WORKS(cudaMemset3D(memory, 0x103, {37, rows, 2}));
    cudaMemcpy(back.data(), memory.ptr, back.size(), cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (size_t i = 0; i < back.size(); ++i)
      wrong += back[i] != (i % memory.pitch < 37 && i / memory.pitch % 301 < rows ? 3 : 0);
    EXPECT(wrong, 0);
    cudaFree(memory.ptr);
  }
}

void refusals() {
  Buffer<char> bytes(4096);
  char host[4096];
  void *memory = host;
  WORKS(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  WORKS(cudaMemcpy2D(bytes.data, 0, host, 0, 8, 1, cudaMemcpyHostToDevice));
  WORKS(cudaMemcpyToSymbol(host, host, 0));
  WORKS(cudaMemset(nullptr, 0, 0));
  WORKS(cudaMalloc(&memory, 0));
  EXPECT(memory == nullptr, true);
  FAILS(cudaMemcpy(bytes.data, host, 1, cudaMemcpyKind(7)), cudaErrorInvalidMemcpyDirection);
  FAILS(cudaMemcpy(host, bytes.data, 1, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemcpy2D(bytes.data, 8, host, 16, 12, 2, cudaMemcpyHostToDevice), cudaErrorInvalidPitchValue);
  FAILS(cudaMemcpy2D(bytes.data, 4, host, 4, 8, 1, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemset2D(bytes.data, 8, 0, 12, 2), cudaErrorInvalidValue);
  FAILS(cudaMemset(host, 0, 1), cudaErrorInvalidValue);
  FAILS(cudaMemcpyToSymbol(symbol, host, 4, 0, cudaMemcpyDeviceToHost), cudaErrorInvalidMemcpyDirection);
  FAILS(cudaMallocManaged(&memory, 4, 0), cudaErrorInvalidValue);
  FAILS(cudaFree(bytes.data + 1), cudaErrorInvalidValue);
  FAILS(cudaFreeHost(bytes.data), cudaErrorInvalidValue);
  FAILS(cudaDeviceSetLimit(cudaLimit(77), 1), cudaErrorInvalidValue);
  append<<<0, 1>>>(nullptr, 0);
  EXPECT(cudaGetLastError(), CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue);
}

void arrays() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<short>();
  cudaArray_t first, second;
  cudaMallocArray(&first, &format, 4, 3);
  cudaMallocArray(&second, &format, 5, 5);
  short rows[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}, back[2][2];
  WORKS(cudaMemcpy2DToArrayAsync(first, 0, 0, rows, 8, 8, 3, cudaMemcpyHostToDevice));
  WORKS(cudaMemcpy2DArrayToArray(second, 4, 3, first, 2, 1, 4, 2));
  WORKS(cudaMemcpy2DFromArrayAsync(back, 4, second, 4, 3, 4, 2, cudaMemcpyDeviceToHost));
  cudaDeviceSynchronize();
  EXPECT(back[0][0] * 100 + back[1][1], 611);

  // A box that leaves the array's rows is refused, though the array has that many bytes.
  cudaMemcpy3DParms box = {};
  box.srcPtr = make_cudaPitchedPtr(rows, 8, 4, 3), box.dstArray = first;
  box.dstPos = {2, 0, 0}, box.extent = {3, 1, 1}, box.kind = cudaMemcpyHostToDevice;
  FAILS(cudaMemcpy3D(&box), cudaErrorInvalidValue);
}

void allocations() {
  for (size_t size : {1, 300, 70000}) EXPECT(size_t(Buffer<char>(size).data) % 256, 0);

  cudaMemPoolProps wanted = {};
  wanted.allocType = cudaMemAllocationTypePinned, wanted.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool;
  WORKS(cudaMemPoolCreate(&pool, &wanted));
  size_t bytes = size_t(-1);
  WORKS(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
  cudaStream_t first = newStream(cudaStreamNonBlocking), second = newStream(cudaStreamNonBlocking);
  int *early, *late, *pinned = newPinned<int>(1);
  WORKS(cudaMallocAsync(&early, 1024, pool, first));
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &bytes);
  EXPECT(bytes, 1024);
  cudaMemsetAsync(early, 1, 4, first);

  // Another stream does not get memory that work still uses.
  Gate gate(first, Moment);
  cudaMemcpyAsync(pinned, early, 4, cudaMemcpyDeviceToHost, first);
  cudaFreeAsync(early, first);
  cudaMallocAsync(&late, 1024, pool, second);
  cudaMemsetAsync(late, 2, 4, second);
  cudaDeviceSynchronize();
  EXPECT(*pinned, 0x01010101);
  WORKS(cudaFree(late));
  cudaDeviceSynchronize();
  WORKS(cudaMemPoolTrimTo(pool, 0));
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &bytes);
  EXPECT(bytes, 0);
  WORKS(cudaMemPoolDestroy(pool));
}

/// A kernel uses one end of the host's memory while other work writes the other.
void sharedWithTheHost() {
  int *managed, *pinned = newPinned<int>(1 << 20);
  static int registered[1024];
  cudaMallocManaged(&managed, 4096);
  cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped);
  Buffer<int> five(std::vector<int>{5});
  cudaStream_t first = newStream(), second = newStream();
  for (int *memory : {managed, pinned + (1 << 19), registered}) {
    memory[0] = memory[1000] = 1;
    Gate gate(first, Moment);
    cudaMemcpyAsync(memory + 1000, five.data, 4, cudaMemcpyDefault, first);
    append<<<1, 1, 0, second>>>(memory, 2);
    cudaDeviceSynchronize();
    EXPECT(memory[0] * 10 + memory[1000], 125);
  }
  WORKS(cudaMemPrefetchAsync(managed, 4096, {cudaMemLocationTypeHost, 0}, 0));
}

void launches() {
  Buffer<int> number(1);
  cudaLaunchAttribute hint = {cudaLaunchAttributePriority};
  cudaLaunchConfig_t launch = {1, 1, 0, nullptr, &hint, 1};
  WORKS(cudaLaunchKernelEx(&launch, append, number.data, 3.0));
  for (int digit : {4, 4, 5}) append<<<1, 1>>>(number.data, digit);
  EXPECT(number.read()[0], 3445);
  int grid = 0, block = 0, blocks = -1;
  WORKS(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, append, [](int threads) { return threads * 128; }));
  EXPECT(block > 0 && block * 128 <= 48 << 10, true);
  WORKS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append, 2048, 0));
  EXPECT(blocks, 0);
}

int main() {
  loadAppend();
  boxes();
  fills();
  refusals();
  arrays();
  allocations();
  sharedWithTheHost();
  launches();
  return finish();
}

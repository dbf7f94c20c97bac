// Mistakes that are reached through helpers, members, templates, aliases and macros, beside
// code that looks like them and is right.
// RUN: python3 %S/Inputs/marks.py %s '-*,pointer-*,copy-*,stream-*'
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

typedef float real;
#define TRY(call) do { cudaError_t s = (call); if (s != cudaSuccess) return s; } while (0)
#define DOWNLOAD(to, from, bytes) \
  cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice) // expect: copy-wrong-direction
bool unknown();
void unseen(void *);
__global__ void touch(real *x) { x[threadIdx.x] = 1; }

template <class T> T *onDevice(size_t n) {
  void *p = nullptr;
  cudaMalloc(&p, n * sizeof(T));
  return static_cast<T *>(p);
}

template <class T> class Array {
public:
  explicit Array(size_t n) : count(n) { cudaMalloc(&items, n * sizeof(T)); }
  ~Array() { cudaFree(items); }
  T *data() const { return items; }
  size_t size() const { return count; }
  T front() const { return items[0]; } // expect: pointer-device-on-host
  void fetch(std::vector<T> &to) const {
    cudaMemcpy(to.data(), items, count, cudaMemcpyDeviceToHost); // expect: copy-missing-sizeof
  }

private:
  T *items = nullptr;
  size_t count;
};

real throughClass(int n) {
  Array<real> a(n);
  std::vector<real> host(n);
  a.fetch(host);
  cudaMemcpy(a.data(), &host[0], host.size(), cudaMemcpyHostToDevice); // expect: copy-missing-sizeof
  cudaMemcpy(a.data(), host.data(), a.size() * sizeof(real), cudaMemcpyHostToDevice);
  cudaMemcpy(a.data(), host.data(), 4 * n, cudaMemcpyDefault);
  DOWNLOAD(host.data(), a.data(), n * sizeof(real));
  return a.front();
}

static void copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  cudaMemcpy(to, from, bytes, kind); // expect: copy-wrong-direction
}
template <class T> void release(T *p) { delete[] p; } // expect: pointer-wrong-free
template <class T> void fill(T *p, T value, int n) {
  cudaMemset(p, value, n * sizeof(T)); // expect: copy-memset-value
}

void throughHelpers(int n) {
  int host[16], *device = onDevice<int>(16);
  copy(device, host, sizeof host, cudaMemcpyHostToDevice);
  copy(host, device, sizeof host, cudaMemcpyHostToDevice);
  fill(device, 0, 16);
  fill(device, 1, 16);
  cudaMemset(device, -1, sizeof host);
  cudaMemset(device, 0x7f, sizeof host);
  memcpy(host, device + 1, 4);        // expect: pointer-device-on-host
  std::fill(device, device + 16, 0);  // expect: pointer-device-on-host
  [&] { host[0] = device[n]; }();     // expect: pointer-device-on-host
  release(device);
}

void smartPointer() {
  std::unique_ptr<int> owner(onDevice<int>(1)); // expect: pointer-wrong-free
}

struct Pipeline {
  cudaStream_t first, second;
  real *pinned, *device;
  cudaError_t open(int n) {
    TRY(cudaStreamCreate(&first));
    TRY(cudaStreamCreate(&second));
    TRY(cudaMalloc(&device, n * sizeof(real)));
    TRY(cudaHostAlloc(&pinned, n * sizeof(real), 0));
    return cudaSuccess;
  }
  void fetch(int n) {
    cudaMemcpyAsync(pinned, device, n * sizeof(real), cudaMemcpyDeviceToHost, first);
  }
  real sum(int n) const {
    real total = 0;
    for (int i = 0; i < n; ++i)
      total += pinned[i]; // expect: stream-unfinished-copy
    return total;
  }
};

real waitsForTheWrongStream(Pipeline &p, int n) {
  p.open(n);
  p.fetch(n);
  cudaStreamSynchronize(p.second);
  return p.sum(n);
}

real waitsForAnEvent(Pipeline &p, cudaEvent_t done, int n) {
  p.open(n);
  p.fetch(n);
  cudaEventRecord(done, p.first);
  cudaEventSynchronize(done);
  return p.pinned[0];
}

// What a branch leaves open is not judged.
void eitherSide(bool onGpu) {
  real *p;
  if (onGpu)
    cudaMalloc(&p, 64);
  else
    p = (real *)malloc(64);
  if (onGpu)
    cudaFree(p);
  else
    free(p);
}

void freedOnEachPath() {
  real *p = onDevice<real>(32);
  if (unknown()) {
    cudaFree(p);
    return;
  }
  touch<<<1, 32>>>(p);
  cudaFree(p);
  p = nullptr;
  cudaFree(p);
}

void swappedInALoop(int rounds) {
  real *a = onDevice<real>(32), *b = onDevice<real>(32);
  for (int i = 0; i < rounds; ++i) {
    touch<<<1, 32>>>(a);
    std::swap(a, b);
  }
  cudaFree(a);
  cudaFree(b);
}

void reallocatedInALoop(int rounds) {
  real *p = onDevice<real>(32);
  while (rounds--) {
    touch<<<1, 32>>>(p);
    cudaFree(p);
    p = onDevice<real>(32);
  }
  cudaFree(p);
}

real *kept;
void keptElsewhere(real **out, std::vector<real *> &list, int n) {
  kept = onDevice<real>(1);
  *out = onDevice<real>(1);
  list.push_back(onDevice<real>(1));
  unseen(onDevice<real>(1));
  real *table[8];
  for (int i = 0; i < n; ++i)
    cudaMalloc(&table[i], 4);
  for (int i = 0; i < n; ++i)
    cudaFree(table[i]);
}

void freedAfterAJump() {
  real *p = onDevice<real>(32);
  if (unknown())
    goto done;
  touch<<<1, 32>>>(p);
done:
  cudaFree(p);
}

void leaksInALoop(int rounds) {
  for (int i = 0; i < rounds; ++i) {
    real *p;
    cudaMallocManaged(&p, 128); // expect: pointer-leak
    touch<<<1, 32>>>(p);
  }
}

struct View { real *data; int n; };
__global__ void readView(View v) { v.data[0] = v.n; }
template <class F> __global__ void each(F f) { f(threadIdx.x); }

void hostPointers(real *unknownOrigin) {
  std::vector<real> host(32);
  readView<<<1, 1>>>({host.data(), 32}); // expect: pointer-host-in-kernel
  readView<<<1, 1>>>({unknownOrigin, 32});
  real *heap = new real[32];
  each<<<1, 32>>>([=] __device__(int i) { heap[i] = 0; }); // expect: pointer-host-in-kernel
  std::vector<real> registered(32);
  cudaHostRegister(registered.data(), 128, 0);
  touch<<<1, 32>>>(registered.data());
}

__device__ int hits;
__managed__ int shared;
int variables() { return shared + hits; } // expect: pointer-device-on-host

struct Freer { void operator()(void *p) const { cudaFree(p); } };
template <class T> using DevicePointer = std::unique_ptr<T[], Freer>;
template <class T> DevicePointer<T> make(size_t n) { return DevicePointer<T>(onDevice<T>(n)); }

int owned(std::vector<int> &results) {
  DevicePointer<int> counts = make<int>(8);
  auto host = std::make_unique<int[]>(8);
  cudaMemcpy(host.get(), counts.get(), 32, cudaMemcpyDeviceToHost);
  cudaMemcpy(counts.get(), host.get(), 32, cudaMemcpyDeviceToHost); // expect: copy-wrong-direction
  cudaMemset(counts.get(), std::numeric_limits<int>::max(), 32);    // expect: copy-memset-value
  results.push_back(counts[0]);  // expect: pointer-device-on-host
  return std::max(counts[1], 0); // expect: pointer-device-on-host
}

int waitsTooLate(const int *device, cudaStream_t stream) {
  int pageable;
  cudaMemcpyAsync(&pageable, device, sizeof(int), cudaMemcpyDeviceToHost, stream);
  int result = pageable; // expect: stream-unfinished-copy
  cudaStreamSynchronize(stream);
  return result;
}

struct HostFreer { void operator()(void *p) const { free(p); } }; // expect: pointer-wrong-free
__constant__ int limit;

void deleters(int value) {
  std::unique_ptr<int, HostFreer> byClass(onDevice<int>(1));
  std::unique_ptr<int, void (*)(void *)> byFunction(onDevice<int>(1), free); // expect: pointer-wrong-free
  DevicePointer<int> first = make<int>(1), second = std::move(first);
  cudaFree(second.release());
  cudaMemcpyToSymbol(limit, &value, 4, 0, cudaMemcpyDeviceToHost); // expect: copy-wrong-direction
}

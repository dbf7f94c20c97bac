// Linked into both builds of a benchmarked program, where it times kernels in
// the same way: from the first launch of a burst until the device has finished
// the last. It writes a line of nanoseconds for each burst to the file in
// $KERNEL_TIMES, or 0 if the host did other work meanwhile. Without that
// variable the program only builds its kernels.
//
// Programs that run side by side take turns on the device, through a lock on
// the file in $DEVICE_LOCK. One gives it up when it has made no call for a
// while.
#include <cuda_runtime_api.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <mutex>
#include <sys/file.h>
#include <thread>
#include <utility>

// The linker's --wrap fixes these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" decltype(cudaDeviceSynchronize) __real_cudaDeviceSynchronize;

namespace {

using Clock = std::chrono::steady_clock;
constexpr auto LongestPause = std::chrono::milliseconds(2);

constexpr auto LongestIdle = std::chrono::milliseconds(10);

std::recursive_mutex Guard;
Clock::time_point BurstStart, LastLaunch, LastCall;
bool InBurst = false, Interrupted = false, HoldsDevice = false, Exiting = false;

void holdDevice(bool Hold) {
  static const int Lock = open(getenv("DEVICE_LOCK"), O_CREAT | O_RDWR, 0600);
  if (std::exchange(HoldsDevice, Hold) != Hold)
    flock(Lock, Hold ? LOCK_EX : LOCK_UN);
}

void releaseWhenIdle() {
  for (;; std::this_thread::sleep_for(LongestIdle)) {
    std::scoped_lock Hold(Guard);
    if (HoldsDevice && !Exiting && Clock::now() - LastCall > LongestIdle) {
      // A kernel that still runs would share the device with the next program.
      __real_cudaDeviceSynchronize();
      Interrupted = true;
      holdDevice(false);
    }
  }
}

/// Spans a call that uses the device.
class Turn {
public:
  Turn() {
    holdDevice(true);
    static std::once_flag Started;
    std::call_once(Started, [] {
      __real_cudaDeviceSynchronize();
      std::thread(releaseWhenIdle).detach();
      // Tearing the context down disturbs the others too.
      atexit([] {
        Turn Last;
        Exiting = true;
      });
    });
  }
  ~Turn() { LastCall = Clock::now(); }

private:
  std::scoped_lock<std::recursive_mutex> Hold{Guard};
};

template <class Launch> auto timeLaunch(Launch Start) {
  Turn Mine;
  if (!InBurst) {
    __real_cudaDeviceSynchronize();
    InBurst = true;
    Interrupted = false;
    BurstStart = LastLaunch = Clock::now();
  }
  Interrupted |= Clock::now() - LastLaunch > LongestPause;
  auto Status = Start();
  LastLaunch = Clock::now();
  return Status;
}

void endBurst() {
  if (!InBurst)
    return;
  InBurst = false;
  Interrupted |= Clock::now() - LastLaunch > LongestPause;
  __real_cudaDeviceSynchronize();
  std::chrono::nanoseconds Time = Clock::now() - BurstStart;
  static FILE *const Out = fopen(getenv("KERNEL_TIMES"), "w");
  fprintf(Out, "%ld\n", Interrupted ? 0 : Time.count());
}

} // namespace

#define ENDS_BURST(Name, Parameters, Arguments)                                \
  decltype(Name) __real_##Name;                                                \
  cudaError_t __wrap_##Name Parameters {                                       \
    Turn Mine;                                                                 \
    endBurst();                                                                \
    return __real_##Name Arguments;                                            \
  }

extern "C" {

ENDS_BURST(cudaDeviceSynchronize, (), ())
ENDS_BURST(cudaStreamSynchronize, (cudaStream_t Stream), (Stream))
ENDS_BURST(cudaEventSynchronize, (cudaEvent_t Event), (Event))
ENDS_BURST(cudaFree, (void *Pointer), (Pointer))
ENDS_BURST(cudaMalloc, (void **Pointer, size_t Size), (Pointer, Size))
ENDS_BURST(cudaMemset, (void *To, int Value, size_t Size), (To, Value, Size))
ENDS_BURST(cudaMemcpy,
           (void *To, const void *From, size_t Size, cudaMemcpyKind Kind),
           (To, From, Size, Kind))

// A copy to pageable memory waits, as cudaMemcpy does.
decltype(cudaMemcpyAsync) __real_cudaMemcpyAsync;
cudaError_t __wrap_cudaMemcpyAsync(void *To, const void *From, size_t Size,
                                   cudaMemcpyKind Kind, cudaStream_t Stream) {
  Turn Mine;
  cudaPointerAttributes Target{};
  cudaPointerGetAttributes(&Target, To);
  if (Target.type == cudaMemoryTypeUnregistered)
    endBurst();
  return __real_cudaMemcpyAsync(To, From, Size, Kind, Stream);
}

int __real_main(int Count, char **Words);
int __wrap_main(int Count, char **Words) {
  return getenv("KERNEL_TIMES") ? __real_main(Count, Words)
                                : __real_cudaDeviceSynchronize();
}

#ifdef TIME_OPENCL
// cucl::launchConfigured
void __real__ZN4cucl16launchConfiguredEPKvPPv(const void *Kernel,
                                              void **Arguments);
void __wrap__ZN4cucl16launchConfiguredEPKvPPv(const void *Kernel,
                                              void **Arguments) {
  timeLaunch([&] {
    return __real__ZN4cucl16launchConfiguredEPKvPPv(Kernel, Arguments), 0;
  });
}
#else
decltype(cudaLaunchKernel) __real___cudaLaunchKernel;
cudaError_t __wrap___cudaLaunchKernel(const void *Kernel, dim3 Grid, dim3 Block,
                                      void **Arguments, size_t Shared,
                                      cudaStream_t Stream) {
  return timeLaunch([&] {
    return __real___cudaLaunchKernel(Kernel, Grid, Block, Arguments, Shared,
                                     Stream);
  });
}
#endif
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// Linked into each build of a program whose probes are benchmarked. It times
// each launch with CUDA's events, and writes a line of microseconds for it to
// the file in $LAUNCH_TIMES. The probes' own kernel is named `before` or
// `after`, for the launch that it serves, and left out if it serves none.
//
// Programs that run side by side take turns, through a lock on the file in
// $DEVICE_LOCK. The program ends after $LAUNCH_LIMIT launches of its own, or
// once they have taken a second.
#include "../runtime/probes/state.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <sys/file.h>

// The linker's --wrap fixes these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

cudaError_t __real___cudaLaunchKernel(const void *, dim3, dim3, void **, size_t,
                                      cudaStream_t);
cudaError_t cudaFuncGetName(const char **Name, const void *Kernel);

cudaError_t __wrap___cudaLaunchKernel(const void *Kernel, dim3 Grid, dim3 Block,
                                      void **Arguments, size_t Shared,
                                      cudaStream_t Stream) {
  auto Launch = [&] {
    return __real___cudaLaunchKernel(Kernel, Grid, Block, Arguments, Shared,
                                     Stream);
  };
  if (!getenv("LAUNCH_TIMES"))
    return Launch();
  static FILE *const Out = fopen(getenv("LAUNCH_TIMES"), "w");
  static const int Lock = open(getenv("DEVICE_LOCK"), O_CREAT | O_RDWR, 0600);
  static long Left = strtol(getenv("LAUNCH_LIMIT"), nullptr, 10);
  static std::mutex Guard;
  std::scoped_lock Hold(Guard);

  const char *Name = "";
  cudaFuncGetName(&Name, Kernel);
  bool IsOwn = !strstr(Name, "cuprobe6upkeep");
  static float Spent = 0;
  if (IsOwn && (Left-- == 0 || Spent > 1000))
    _Exit(0);
  if (!IsOwn) {
    cuprobe::Task Task = *static_cast<cuprobe::Task *>(Arguments[0]);
    if (Task == cuprobe::cacheExtent || Task == cuprobe::uncacheExtent)
      return Launch();
    Name = Task == cuprobe::concludeLaunch ? "after" : "before";
  }
  cudaEvent_t Start, End;
  cudaEventCreate(&Start), cudaEventCreate(&End);
  cudaDeviceSynchronize();
  flock(Lock, LOCK_EX);
  // The first record brings this program back onto the device.
  cudaEventRecord(Start, Stream), cudaEventSynchronize(Start);
  cudaEventRecord(Start, Stream);
  cudaError_t Status = Launch();
  cudaEventRecord(End, Stream), cudaEventSynchronize(End);
  flock(Lock, LOCK_UN);
  float Milliseconds = 0;
  cudaEventElapsedTime(&Milliseconds, Start, End);
  Spent += Milliseconds;
  cudaEventDestroy(Start), cudaEventDestroy(End);
  fprintf(Out, "%f %s\n", Milliseconds * 1e3, Name);
  fflush(Out);
  return Status;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

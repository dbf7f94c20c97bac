// Assertions. OpenCL cannot stop a kernel: the first failure is noted, and the host reports it.
// clang-format off

typedef struct { uint failed, block[3], thread[3]; char message[996]; } cu_assertion;

CU_HELPER void cu_assert_fail(__global cu_assertion* report, __constant char* message) {
  if (atomicExch(&report->failed, 1u)) return;
  report->block[0] = blockIdx.x, report->block[1] = blockIdx.y, report->block[2] = blockIdx.z;
  report->thread[0] = threadIdx.x, report->thread[1] = threadIdx.y, report->thread[2] = threadIdx.z;
#pragma unroll 1
  for (uint i = 0; message[i] && i + 1 < sizeof report->message; ++i) report->message[i] = message[i];
}

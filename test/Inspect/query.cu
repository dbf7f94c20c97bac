// DEFINE: %{query} = %exits 1 cu-rewrite query
// DEFINE: %{lines} = grep -o 'query.cu:[0-9]*' | cut -d: -f2 | uniq | xargs
// RUN: %{query} 'varDecl(isThreadDependent(), isInDeviceCode())' --format json %s > %t
// RUN: python3 -c 'import json, sys; print(*sorted({m["text"].split("=")[0].split()[-1].lstrip("*&") for m in json.load(sys.stdin)}))' < %t \
// RUN:   | grep -x 'byAddress byAtomic byBranch byCall byLoop byOutput byParameter byThread result'

__device__ int twice(int byParameter) { return 2 * byParameter; }
__device__ int lane() { return threadIdx.x % 32; }
__device__ void find(int &result) { result = lane(); }

__global__ void kernel(int *data, int size) {
  __shared__ int total;
  int byThread = blockIdx.x * blockDim.x + threadIdx.x;
  int ofBlock = blockIdx.x * size;
  int byAddress = data[byThread];
  int loaded = data[ofBlock] + total + sizeof(threadIdx.x);
  int byAtomic = atomicAdd(&total, 1);
  int counted = __syncthreads_count(byThread < size);
  int byCall = twice(byThread);
  int called = twice(size);
  int byOutput = 0;
  find(byOutput);
  int byBranch = 0;
  if (byThread < size) {
    byBranch = 1;
    // RUN: %{query} 'callExpr(callee(functionDecl(hasName("__syncthreads"))), hasAncestor(ifStmt(hasCondition(expr(isThreadDependent()).bind("why")))))' %s \
    // RUN:   | FileCheck %s --implicit-check-not=note:
    // CHECK: query.cu:[[#@LINE+2]]:5: note: CallExpr matches [query]
    // CHECK: query.cu:[[#@LINE-5]]:7: note: 'why' is this BinaryOperator
    __syncthreads();
  }
  if (ofBlock) __syncthreads();
  for (int byLoop = 0; byLoop < size; ++byLoop)
    if (data[byThread] == byLoop) break;
  for (int round = 0; round < size; ++round) total = byThread;
}

// RUN: %{query} 'cudaKernelCallExpr(hasBlock(integerLiteral(equals(256))), unless(hasStream(expr())))' %s | %{lines} | grep -x 41
void start(int *data, cudaStream_t stream) {
  kernel<<<1, 256, 0, stream>>>(data, 1);
  kernel<<<1, 256>>>(data, 1);
  kernel<<<256, 1>>>(data, 1);
}

// RUN: %{query} 'varDecl(hasMemorySpace("shared"))' --no-toolkit %s | %{lines} | grep -x 12
// RUN: %{query} 'functionDecl(isKernel())' %s | %{lines} | grep -x 11
// RUN: %{query} 'functionDecl(isDeviceFunction())' %s | %{lines} | grep -x '7 8 9'
// RUN: %{query} 'declRefExpr(isInHostCode(), to(varDecl(hasName("stream"))))' %s | %{lines} | grep -x 40
// RUN: cu-rewrite query 'gotoStmt()' %s | count 0
// RUN: %exits 2 cu-rewrite query 'varDecl(hasMemorySpace("fast"))' %s 2>&1 | grep '"shared"'
// RUN: %exits 2 cu-rewrite query 'callExpr(isKernel())' %s 2>&1 | grep 'in the matcher, at 1:10'

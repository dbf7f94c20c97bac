// Each pass alone, on a freshly lowered tree. test/Run runs what they make
// together.
#include "cu-rewrite/OpenCL/Passes.h"
#include "cu-rewrite/Support/Installation.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace curewrite::opencl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The program on one line, after lowering, ordering, \p Pass and naming.
std::string after(void (*Pass)(Module &), llvm::StringRef Code) {
  static const ScratchFolder Folder = cantFail(ScratchFolder::create());
  static const Environment Env{cantFail(findToolkit()), Cache::open()};
  static const auto Rules =
      cantFail(loadOpenCLRules(dataFolder() / "rules/opencl"));
  CompileCommand Command{Folder.path() / "test.cu"};
  cantFail(writeFile(Command.File, Code));
  Diagnostics Errors;
  auto Parsed = parseOrReport(Command, Side::Device, Env, Errors);
  if (!Parsed)
    return Errors.front().Message;

  Module M;
  lower(
      {Parsed.get(), "test.cu"}, {}, *Rules,
      [](auto &) { return std::nullopt; }, M);
  orderFunctions(M);
  if (!M.Errors.empty())
    return M.Errors.front().Message;
  if (Pass)
    Pass(M);
  assignNames(M, *Rules);
  std::string Text = print(M, *Rules).Text;
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  return llvm::join(Words, " ");
}

TEST(Lower, EmitsOnlyWhatKernelsReach) {
  EXPECT_EQ(after(nullptr,
                  "__device__ int unused() { return 1; }"
                  "template <class T> __device__ void set(T &x) { x = 1ULL; }"
                  "__global__ void k(long long *p) { set(*p); }"),
            "static void set_long(long *x) { *x = 1UL; } __kernel void k(long "
            "*p) { set_long(p); }");
}

TEST(Lower, ClampsOnlyShiftsThatMayBeTooWide) {
  EXPECT_THAT(after(nullptr, "__global__ void k(int *p, int n) { *p = (1 << n) "
                             "+ (1 << (n & 31)); }"),
              HasSubstr("(cu_shl(1, n)) + (1 << (n & 31))"));
}

TEST(Order, FindsIndirectRecursion) {
  EXPECT_THAT(
      after(nullptr,
            "__device__ void b(); __device__ void a() { b(); }"
            "__device__ void b() { a(); } __global__ void k() { a(); }"),
      HasSubstr("recursive call to 'a'"));
}

TEST(Sequence, HoistsATemporaryOnlyWhereTheOrderStays) {
  EXPECT_THAT(
      after(sequenceTemporaries,
            "__device__ int f(const int &x) { return x; }"
            "__global__ void k(int *p) { p[0] = f(1); p[1] = *p && f(2); }"),
      HasSubstr("int tmp = 1; p[0] = f(&tmp); int tmp_2; p[1] = *p && f((tmp_2 "
                "= 2, &tmp_2));"));
}

TEST(Lockstep, SeparatesVolatileStoresToSharedMemory) {
  EXPECT_THAT(after(addLockstep, "__global__ void k() { volatile __shared__ "
                                 "int s[2]; s[0] += s[1]; }"),
              HasSubstr("int value = s[1]; cu_lockstep(true); s[0] += value; "
                        "cu_lockstep(true);"));
  EXPECT_THAT(after(addLockstep,
                    "__global__ void k(volatile int *p) { p[0] += p[1]; }"),
              AllOf(HasSubstr("p[0] += p[1]"), Not(HasSubstr("lockstep"))));
}

TEST(Lockstep, SeparatesAStoreFromAReadOfAnotherThreadsElement) {
  auto Between = [](std::string Stored, std::string Read) {
    return after(addLockstep, "__global__ void k(int *p) { __shared__ int "
                              "s[64]; int t = threadIdx.x; s[" +
                                  std::move(Stored) + "] = 1; *p = s[" +
                                  std::move(Read) + "]; }");
  };
  EXPECT_THAT(Between("t", "t + 1"), HasSubstr("= 1; cu_lockstep(true); *p"));
  EXPECT_THAT(Between("t", "t"), HasSubstr("= 1; *p"));
  EXPECT_THAT(Between("t * 2", "t * 2 + 1"), HasSubstr("= 1; *p"));
}

TEST(Converge, LeavesUniformControlAlone) {
  EXPECT_THAT(after(converge, "__global__ void k(const int *sizes, int *out) {"
                              "  if (blockIdx.x > 3) return;"
                              "  for (int i = 0; i < sizes[blockIdx.x]; ++i) {"
                              "    if (threadIdx.x == i) out[i] = 1;"
                              "    __syncthreads(); }"
                              "  if (threadIdx.x) return; *out = 2; }"),
              AllOf(HasSubstr("barrier("), Not(HasSubstr("active"))));
}

TEST(Converge, DistrustsMemoryThatOthersMayWrite) {
  EXPECT_THAT(after(converge, "__global__ void k(int *found) { if (*found) "
                              "return; __syncthreads(); }"),
              HasSubstr("if (*found) active = false; barrier("));
}

TEST(Converge, SeesThroughMethodsThatOnlyRead) {
  auto With = [](const std::string &Method) {
    return after(converge,
                 "struct S { int n; int *p; __device__ void touch() {" +
                     Method +
                     "} __device__ void run() { touch();"
                     "  for (int i = 0; i < n; ++i) __syncthreads(); } };"
                     "__global__ void k(S s) { s.run(); }");
  };
  EXPECT_THAT(With("p[threadIdx.x] = n;"), Not(HasSubstr("active")));
  for (const char *Writes :
       {"n = threadIdx.x;", "int *q = &n; *q = threadIdx.x;",
        "atomicAdd(&n, threadIdx.x);", "*(S **)p = this;",
        "S *q = threadIdx.x ? this : nullptr; if (q) ++q->n;"})
    EXPECT_THAT(With(Writes), HasSubstr("active")) << Writes;
}

TEST(Converge, ForgetsWhatACounterHeldBeforeItsLoop) {
  auto With = [](const std::string &Loop) {
    return after(converge,
                 "__global__ void k(int *p, int n) { int i = threadIdx.x;"
                 " p[i] = 0; for (" +
                     Loop + ") __syncthreads(); }");
  };
  EXPECT_THAT(With("i = 0; i < n; ++i"), Not(HasSubstr("active")));
  for (const char *Loop : {"; i < n; ++i", "i = i / 2; i < n; ++i",
                           "i = 0; i < n; i += threadIdx.x"})
    EXPECT_THAT(With(Loop), HasSubstr("active")) << Loop;
}

TEST(Converge, DistrustsAReferenceToMemory) {
  EXPECT_THAT(after(converge,
                    "__device__ void f(const int &n) {"
                    "  if (n) return; __syncthreads(); }"
                    "__global__ void k(int *p, int n) { f(n); f(*p); }"),
              HasSubstr("active"));
}

TEST(PlaceVariables, HandsVariablesDownFromTheKernel) {
  EXPECT_EQ(after(placeVariables, "__constant__ int c; __device__ int f() { "
                                  "__shared__ int s[2]; return s[c]; }"
                                  "__global__ void k() { f(); }"),
            "static int f(__local int *s, __global const int *restrict c) { "
            "return s[*c]; } "
            "__kernel void k(__global const int *restrict c) { __local int "
            "s[2]; f(s, c); }");
}

TEST(ShapeKernels, ReplacesWhatOpenCLRefuses) {
  EXPECT_THAT(
      after(shapeKernels, "struct S { int *p; }; __global__ void k(S s, bool "
                          "b, size_t n, int **pp) {}"),
      HasSubstr("k(S_bytes s_arg, uchar b, ulong n, __global void *pp_arg)"));
}

TEST(ReconcileSpaces, CastsOnlyWhereSpacesDiffer) {
  EXPECT_THAT(after(reconcileSpaces, "__global__ void k(int *p) { int a[2]; *p "
                                     "= (a == p) + (a == a + 1); }"),
              HasSubstr("((int *)a == p) + (a == a + 1)"));
}

TEST(AssignNames, RenamesOnlyOnCollision) {
  EXPECT_THAT(after(nullptr,
                    "__device__ float step(float local) { return local; }"
                    "__global__ void k(float *dot, float sqrt) { *dot = "
                    "step(sqrtf(sqrt)); }"),
              AllOf(HasSubstr("step_(float local_)"),
                    HasSubstr("*dot = step_(sqrt(sqrt_2))")));
}

} // namespace
} // namespace curewrite::opencl

// cu-rewrite cc [nvcc's options] FILE...
#include "Common.h"
#include "cu-rewrite/Driver/Driver.h"
#include "cu-rewrite/Toolchain/Gpu.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace curewrite::tool {

// Only for the list in --help: its words never reach LLVM's parser.
static llvm::cl::SubCommand Listed("cc", "Take nvcc's place in a build");

static constexpr const char *Help =
    R"(USAGE: cu-rewrite cc [options] [nvcc's options] FILE...

Compiles and links as nvcc does, with Clang: make NVCC="cu-rewrite cc"

  --on cuda|opencl            With opencl, translate each source on the way
  --probe P[,P]               Instrument each source on the way
  --record FILE               Add each command to this compile database
  --device-pass PLUGIN[:PASS] Run an LLVM pass plugin on the device IR
  --device-filter COMMAND     Pipe the device IR through a shell command
  --keep                      Leave each stage's file, here or in --keep-dir
  --no-cache                  Neither read nor write the cache
  --ptx FILE.cl               Compile OpenCL C for NVIDIA's OpenCL
)";

static llvm::Expected<int> listArchitectures(const Toolkit &Cuda,
                                             llvm::StringRef Prefix) {
  auto Numbers = supportedArchitectures(Cuda);
  if (!Numbers)
    return Numbers.takeError();
  for (unsigned Number : *Numbers)
    llvm::outs() << Prefix << Number << '\n';
  return Done;
}

llvm::Expected<int> runCc(llvm::ArrayRef<std::string> Words) {
  auto FlagsIn = [](const char *Variable) {
    return splitWords(llvm::sys::Process::GetEnv(Variable).value_or(""));
  };
  std::vector<std::string> All = FlagsIn("NVCC_PREPEND_FLAGS");
  if (auto Compiler = llvm::sys::Process::GetEnv("NVCC_CCBIN"))
    All.insert(All.begin(), "-ccbin=" + *Compiler);
  llvm::append_range(All, Words);
  llvm::append_range(All, FlagsIn("NVCC_APPEND_FLAGS"));
  auto Build = parseBuildCommand(All);
  if (!Build)
    return Build.takeError();
  auto Cuda = findToolkit();
  if (!Cuda)
    return Cuda.takeError();

  switch (Build->Makes) {
  case Product::Help:
    llvm::outs() << Help;
    return Done;
  case Product::Version:
    // Build scripts look for the release in this form.
    llvm::outs() << llvm::formatv(
        "cu-rewrite cc " CU_REWRITE_VERSION ", in place of nvcc\n"
        "Cuda compilation tools, release {0}, V{0}.0\n",
        Cuda->release().getAsString());
    return Done;
  case Product::ArchitectureList:
    return listArchitectures(*Cuda, "compute_");
  case Product::CodeList:
    return listArchitectures(*Cuda, "sm_");
  default:
    return runBuildCommand(*Build,
                           {*Cuda, Build->UsesCache ? Cache::open() : Cache()});
  }
}

} // namespace curewrite::tool

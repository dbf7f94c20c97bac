// cu-rewrite migrate --to opencl -o DIR PATH...
#include "Programs.h"

namespace cl = llvm::cl;

namespace curewrite::tool {
namespace {

enum class Destination { OpenCL };

llvm::Expected<int> migrate(const Invocation &S);

Subcommand Command("migrate", "Translate a file or a project to OpenCL",
                   migrate);
cl::opt<Destination>
    To("to", cl::desc("What to migrate to"), cl::Required,
       cl::values(clEnumValN(Destination::OpenCL, "opencl",
                             "A CMake project of OpenCL C and plain C++")),
       cl::sub(Command), cl::cat(category()));
cl::opt<std::string> Output("o", cl::desc("The folder to write to"),
                            cl::value_desc("DIR"), cl::sub(Command),
                            cl::cat(category()));

llvm::Expected<int> migrate(const Invocation &S) {
  if (Output.empty())
    return failure(
        "'migrate --to opencl' writes a new project; say where with -o DIR");
  return withTranslation(
      S.Input, S.Env,
      [&](const OpenCLProject &Out,
          const Path &Scratch) -> llvm::Expected<int> {
        if (report(validateHostCode(Out, Scratch, S.Env)))
          return Findings;
        if (llvm::Error Error = writeProject(Out, S.Input, Output.getValue()))
          return Error;
        llvm::errs() << "cu-rewrite: wrote " << Out.KernelCount
                     << (Out.KernelCount == 1 ? " kernel" : " kernels")
                     << " and the host code to " << Output
                     << "; build it there with CMake\n";
        return Done;
      });
}

} // namespace
} // namespace curewrite::tool

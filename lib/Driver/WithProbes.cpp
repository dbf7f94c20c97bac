// `cc --probe`: each source is compiled from a copy with probes in it.
#include "Steps.h"

#include "cu-rewrite/Project/ProbedProject.h"

#include <mutex>

namespace curewrite {

llvm::Expected<CompileCommand> withProbes(CompileCommand Source,
                                          Workbench &Bench) {
  auto Request = instrument::parseProbes(Bench.Build.Probes);
  if (!Request)
    return Request.takeError();
  if (Bench.Build.OnOpenCL && Source.Options.RelocatableDeviceCode)
    return failure("'--probe' with '--on opencl' does not take -rdc; use "
                   "'cu-rewrite run --probe' on the whole program");
  Source.File = realPath(Source.File);
  // All the user's headers get probes, wherever they are.
  Project Part{
      .Root = Source.File.root_path(), .Sources = {Source}, .IsWhole = false};
  Diagnostics Skipped;
  auto Copy = probedCopy(Part, *Request, Bench.Env,
                         Bench.fileFor(Source.File, ".probed"), Skipped);
  if (!Copy)
    return Copy.takeError();
  sortAndMerge(Skipped);
  static std::mutex Terminal;
  std::scoped_lock Hold(Terminal);
  for (const Diagnostic &Warning : Skipped)
    print(Warning, llvm::errs());
  return Copy->Sources.front();
}

} // namespace curewrite

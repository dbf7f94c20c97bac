// cu-rewrite instrument --probe P[,P] -o DIR PATH...
#include "Probes.h"

namespace cl = llvm::cl;

namespace curewrite::tool {
namespace {

llvm::Expected<int> instrument(const Invocation &S);

Subcommand Command("instrument",
                   "Write a copy of CUDA source with probes in it", instrument);
ProbeOption Probes(Command);
cl::opt<std::string> Output("o", cl::desc("The folder to write to"),
                            cl::value_desc("DIR"), cl::sub(Command),
                            cl::cat(category()));

llvm::Expected<int> instrument(const Invocation &S) {
  if (Output.empty() || !Probes.isGiven())
    return failure("'instrument' needs --probe P[,P] and -o DIR");
  auto Copy = Probes.apply(S, Output.getValue());
  if (!Copy)
    return Copy.takeError();
  for (const Path &File : S.Input.Files) {
    Path Place = Copy->Root / File.lexically_relative(S.Input.Root);
    if (!exists(Place) && !isWithin(File, Copy->Root) &&
        File.extension() != ".o") {
      create_directories(Place.parent_path());
      copy_file(File, Place);
    }
  }
  return Done;
}

} // namespace
} // namespace curewrite::tool

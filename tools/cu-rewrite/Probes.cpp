#include "Probes.h"

#include "cu-rewrite/Project/ProbedProject.h"

namespace cl = llvm::cl;

namespace curewrite::tool {

ProbeOption::ProbeOption(Subcommand &Owner)
    : Chosen("probe", cl::desc("What to check while the program runs"),
             cl::CommaSeparated,
             cl::values(
                 clEnumValN(Memory, "memory",
                            "Bounds, freed and host memory, alignment"),
                 clEnumValN(Init, "init", "Reads of what nothing wrote"),
                 clEnumValN(Race, "race", "Data races and skipped barriers")),
             cl::sub(Owner), cl::cat(category())) {}

llvm::Expected<std::optional<Project>>
ProbeOption::apply(const Invocation &S, const Path &Folder) const {
  auto Out = instrumentProject(S.Input, Chosen.getBits(), S.Env);
  if (!Out)
    return Out.takeError();
  if (report(Out->Errors))
    return std::nullopt;
  report(Out->Skipped);
  return writeProbed(*Out, S.Input, Folder);
}

} // namespace curewrite::tool

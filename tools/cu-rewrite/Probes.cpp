#include "Probes.h"

#include "cu-rewrite/Project/ProbedProject.h"

namespace cl = llvm::cl;

namespace curewrite::tool {

ProbeOption::ProbeOption(Subcommand &Owner)
    : Chosen("probe",
             cl::desc("What to look at while the program runs: memory, init, "
                      "race, profile, or a YAML file of your own hooks"),
             cl::value_desc("P[,P]"), cl::CommaSeparated, cl::sub(Owner),
             cl::cat(category())) {}

llvm::Expected<Project> ProbeOption::apply(const Invocation &S,
                                           const Path &Folder) const {
  auto Request = instrument::parseProbes(
      std::vector<std::string>(Chosen.begin(), Chosen.end()));
  if (!Request)
    return Request.takeError();
  Diagnostics Skipped;
  auto Copy = probedCopy(S.Input, *Request, S.Env, Folder, Skipped);
  report(Skipped);
  return Copy;
}

} // namespace curewrite::tool

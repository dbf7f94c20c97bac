// `--probe`, for the subcommands that take it.
#pragma once

#include "Common.h"

namespace curewrite::tool {

class ProbeOption {
public:
  explicit ProbeOption(Subcommand &Owner);

  bool isGiven() const { return !Chosen.empty(); }

  /// Writes the project with its probes to \p Folder, and lists what has none.
  llvm::Expected<Project> apply(const Invocation &S, const Path &Folder) const;

private:
  llvm::cl::list<std::string> Chosen;
};

} // namespace curewrite::tool

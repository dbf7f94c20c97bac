// `--probe`, for the subcommands that take it.
#pragma once

#include "Common.h"

namespace curewrite::tool {

class ProbeOption {
public:
  explicit ProbeOption(Subcommand &Owner);

  bool isGiven() const { return Chosen.getBits() != 0; }

  /// Writes the project with its probes to \p Folder, and lists what has none.
  /// Nothing if errors were reported.
  llvm::Expected<std::optional<Project>> apply(const Invocation &S,
                                               const Path &Folder) const;

private:
  /// The bit numbers of instrument::Probe.
  enum Bit { Memory, Init, Race };
  mutable llvm::cl::bits<Bit> Chosen;
};

} // namespace curewrite::tool

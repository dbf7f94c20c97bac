// What is asked for with `--probe`.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <map>
#include <vector>

namespace curewrite::instrument {

/// As in runtime/probes/state.h.
enum Probe : unsigned {
  Memory = 1,
  Init = 2,
  Race = 4,
  Profile = 8,
  Hooks = 16,
  /// For `validate`.
  Trace = 32
};

/// A function of the user's. An empty filter lets everything through.
struct Hook {
  std::string Function;
  std::vector<std::string> Events, Kernels, Spaces;
};

struct ProbeRequest {
  /// `Probe` bits.
  unsigned Probes = 0;
  std::vector<Hook> Calls;
  /// The headers that define the hooks, in order, with their text.
  std::vector<std::pair<Path, std::string>> Headers;
};

/// Each word is a probe's name, or a YAML file of hooks.
llvm::Expected<ProbeRequest> parseProbes(llvm::ArrayRef<std::string> Words);

/// The text of hooks.h. \p Kernels are the sites that a filter by kernel
/// chooses from, with their names.
std::string hooksHeader(const ProbeRequest &Request,
                        const std::map<std::string, std::string> &Kernels);

} // namespace curewrite::instrument

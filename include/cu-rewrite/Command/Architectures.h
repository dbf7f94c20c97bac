// Which GPUs a command builds for.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace curewrite {

/// A `-gencode`, or an `-arch` with its `-code`, as written.
struct ArchitectureRequest {
  std::string Architecture;
  std::vector<std::string> Codes;

  bool operator==(const ArchitectureRequest &) const = default;
};

/// One device pass. Its names have no prefix: `90a`.
struct DeviceTarget {
  /// What the source is read and the PTX is made for.
  std::string Virtual;
  /// The GPUs that the PTX is assembled for.
  std::set<std::string> Real;
  bool EmbedsPtx = false;

  bool operator==(const DeviceTarget &) const = default;
};

/// 90 for `sm_90a`, `compute_90` or `90`; 0 for `native` or `all`.
unsigned architectureNumber(llvm::StringRef Name);

/// What the names that stand for others mean on this machine.
struct KnownArchitectures {
  /// All that the toolkit builds for, in ascending order.
  std::vector<unsigned> Supported;
  /// The GPU's, or 0.
  unsigned Native = 0;
};

/// In ascending order. No request means the toolkit's oldest.
llvm::Expected<std::vector<DeviceTarget>>
deviceTargets(llvm::ArrayRef<ArchitectureRequest> Requests,
              const KnownArchitectures &Known);

} // namespace curewrite

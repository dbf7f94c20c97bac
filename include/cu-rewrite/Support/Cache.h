// Files kept between runs, named by a hash of all that they depend on.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <map>
#include <mutex>

namespace curewrite {

class Cache {
public:
  /// A cache that keeps nothing.
  Cache() = default;
  /// The user's cache: `$CU_REWRITE_CACHE`, or else `~/.cache/cu-rewrite`.
  static Cache open();

  /// The entry for \p Key, after \p Make has written it if it was missing.
  /// Nothing if the cache is off or \p Make fails.
  std::optional<Path> get(llvm::ArrayRef<std::string> Key,
                          llvm::function_ref<bool(const Path &)> Make) const;

private:
  Path Folder;
};

} // namespace curewrite

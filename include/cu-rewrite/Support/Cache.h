// Files kept between runs, named by a hash of all that they depend on.
#pragma once

#include "cu-rewrite/Support/Descriptor.h"
#include "cu-rewrite/Support/Files.h"

#include <map>
#include <mutex>

namespace curewrite {

/// A hash of them all, in hexadecimal.
std::string digest(llvm::ArrayRef<std::string> Parts);

class Cache {
public:
  /// A cache that keeps nothing.
  Cache() = default;
  /// The user's cache: `$CU_REWRITE_CACHE`, or else `~/.cache/cu-rewrite`.
  static Cache open();

  /// Keeps \p Text with a checksum, and tells whether that worked.
  bool put(llvm::ArrayRef<std::string> Key, llvm::StringRef Text) const;
  /// Nothing if it is missing or damaged.
  std::optional<std::string> read(llvm::ArrayRef<std::string> Key) const;

  bool isOn() const { return !Folder.empty(); }
  const Path &folder() const { return Folder; }
  /// Where the entry for \p Key is, or would be.
  Path entry(llvm::ArrayRef<std::string> Key) const;
  /// Empty while another thread or process holds a claim on \p Key.
  Descriptor claim(llvm::ArrayRef<std::string> Key) const;
  /// Removes the entries that were used longest ago, until the rest fit into
  /// `$CU_REWRITE_CACHE_MIB`, or else 2 GiB.
  void prune(bool EvenIfRecent = true) const;

private:
  Path Folder;
};

} // namespace curewrite

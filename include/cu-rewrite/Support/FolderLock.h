// A file that is replaced as a whole cannot hold a lock, but its folder can.
#pragma once

#include "cu-rewrite/Support/Descriptor.h"
#include "cu-rewrite/Support/Files.h"

#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/file.h>

namespace curewrite {

/// Waits for any other holder. The lock lasts as long as the result.
inline Descriptor lockFolder(const Path &Folder) {
  Descriptor Held(open(Folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  llvm::sys::RetryAfterSignal(-1, flock, Held.get(), LOCK_EX);
  return Held;
}

} // namespace curewrite

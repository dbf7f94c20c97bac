// nvcc takes `<< <` and `>> >` for launch brackets, as some editors format
// them.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace curewrite {

/// The real files, with such brackets closed up. Each byte outside them keeps
/// its offset.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> filesWithJoinedChevrons();

} // namespace curewrite

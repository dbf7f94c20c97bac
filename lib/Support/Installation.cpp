#include "cu-rewrite/Support/Installation.h"

#include "BuildPaths.h"

#include "llvm/Support/FileSystem.h"

namespace curewrite {

const Path &dataFolder() {
  static const Path Folder =
      Path(llvm::sys::fs::getMainExecutable("cu-rewrite", nullptr))
          .parent_path()
          .parent_path() /
      "share/cu-rewrite";
  return Folder;
}

Path llvmProgram(llvm::StringRef Name) {
  return Path(CU_REWRITE_LLVM_BIN) / Name.str();
}

Path libclcLibrary() { return CU_REWRITE_LIBCLC; }

} // namespace curewrite

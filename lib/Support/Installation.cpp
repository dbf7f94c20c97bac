#include "cu-rewrite/Support/Installation.h"

#include "BuildPaths.h"

#include <dlfcn.h>
#include <link.h>

namespace curewrite {

/// The program or the plugin that this code is part of.
static Path ownBinary() {
  Dl_info Symbol;
  link_map *Object = nullptr;
  dladdr1(reinterpret_cast<void *>(&ownBinary), &Symbol,
          reinterpret_cast<void **>(&Object), RTLD_DL_LINKMAP);
  return realPath(*Object->l_name ? Object->l_name : "/proc/self/exe");
}

/// Another project's program gets this from the CMake package.
[[gnu::weak]] extern const char LinkedDataFolder[];

const Path &dataFolder() {
  static const Path Folder =
      LinkedDataFolder
          ? LinkedDataFolder
          : ownBinary().parent_path().parent_path() / "share/cu-rewrite";
  return Folder;
}

Path llvmProgram(llvm::StringRef Name) {
  return Path(CU_REWRITE_LLVM_BIN) / Name.str();
}

Path libclcLibrary() { return CU_REWRITE_LIBCLC; }

} // namespace curewrite

#include "cu-rewrite/Command/Toolkit.h"

#include "cu-rewrite/Support/Diagnostic.h"
#include "cu-rewrite/Support/Installation.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace curewrite {

Path Toolkit::libraryDir() const {
  return exists(Root / "lib64") ? Root / "lib64"
                                : IncludeDir.parent_path() / "lib";
}

llvm::Error Toolkit::require(llvm::StringRef Purpose) const {
  if (isInstalled())
    return llvm::Error::success();
  return failure(Purpose +
                 " needs a CUDA toolkit; install one, or set "
                 "CUDA_PATH to its folder; docs/install.md tells how");
}

unsigned Toolkit::ptxVersion() const {
  unsigned Major = release().getMajor(), Minor = *release().getMinor();
  if (Major >= 13)
    return 90;
  // CUDA 12.6 kept the PTX of 12.5.
  return (Major - 4) * 10 + Minor - (Major == 12 && Minor >= 6 ? 1 : 0);
}

bool Toolkit::owns(const Path &File) const {
  return isWithin(File, IncludeDir) ||
         isWithin(File, realPath(dataFolder() / "runtime")) ||
         File.filename().string().starts_with("__clang_cuda");
}

Toolkit ownDeclarations() {
  return {{}, realPath(dataFolder() / "runtime/opencl/include"), 13000, true};
}

static std::optional<Toolkit> toolkitAt(const Path &Root) {
  Path File = Root / "include/cuda.h";
  // A conda environment has no link to the folder of its target.
  std::error_code Missing;
  for (const Path &Target :
       std::filesystem::directory_iterator(Root / "targets", Missing))
    if (!exists(File, Missing))
      File = Target / "include/cuda.h";
  auto Header = llvm::expectedToOptional(readFile(File));
  if (!Header)
    return std::nullopt;
  Toolkit Found{realPath(Root), realPath(File).parent_path()};
  llvm::StringRef Number =
      llvm::StringRef(*Header).split("#define CUDA_VERSION").second.ltrim();
  if (Number.consumeInteger(10, Found.Version))
    return std::nullopt;
  return Found;
}

llvm::Expected<Toolkit> findToolkit() {
  for (const char *Variable : {"CUDA_PATH", "CUDA_HOME"}) {
    std::string Root = llvm::sys::Process::GetEnv(Variable).value_or("");
    if (Root.empty())
      continue;
    if (auto Found = toolkitAt(Root))
      return *Found;
    return failure(llvm::Twine(Variable) + " is '" + Root +
                   "', which is no CUDA toolkit: it has no include/cuda.h");
  }
  if (auto Nvcc = llvm::sys::findProgramByName("nvcc"))
    if (auto Found = toolkitAt(realPath(*Nvcc).parent_path().parent_path()))
      return *Found;
  if (auto Found = toolkitAt("/usr/local/cuda"))
    return *Found;
  return ownDeclarations();
}

} // namespace curewrite

#include "cu-rewrite/Command/Toolkit.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace curewrite {

Path Toolkit::libraryDir() const {
  return Root / (exists(Root / "lib64") ? "lib64" : "lib");
}

bool Toolkit::owns(const Path &File) const {
  return isWithin(File, IncludeDir) || File.filename() == "curand_kernel.h" ||
         File.filename().string().starts_with("__clang_cuda");
}

static std::optional<Toolkit> toolkitAt(const Path &Root) {
  auto Header = llvm::expectedToOptional(readFile(Root / "include/cuda.h"));
  if (!Header)
    return std::nullopt;
  Toolkit Found{realPath(Root),
                realPath(Root / "include/cuda.h").parent_path()};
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
  return failure("no CUDA toolkit found; install one, or set CUDA_PATH to its "
                 "folder");
}

} // namespace curewrite

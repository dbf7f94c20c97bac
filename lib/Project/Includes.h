// What the #include lines of files tell, without preprocessing them.
#pragma once

#include "cu-rewrite/Frontend/IncludeLines.h"
#include "cu-rewrite/Project/Project.h"

#include <set>

namespace curewrite {

/// What a source includes, directly or not.
struct IncludeClosure {
  std::set<Path> Files;
  /// The folders that hold headers which would not be found otherwise.
  std::vector<Path> InferredDirs;
  /// The names that were not found, and are no system headers.
  std::set<Path> Missing;
};

/// Reads each file once.
class IncludeGraph {
public:
  /// A header that is not on the include path is looked for among \p Files. Of
  /// several, the one that lies nearest counts.
  explicit IncludeGraph(llvm::ArrayRef<Path> Files);

  IncludeClosure closureOf(const Path &Source, const CompileOptions &Options);

private:
  const std::vector<IncludeLine> &linesOf(const Path &File);
  std::optional<Path> find(const Path &File);
  bool isSystemHeader(const IncludeLine &Line);
  std::optional<Path> nearestFolderFor(const Path &Name, const Path &Includer,
                                       const Path &Source) const;

  /// By file name, in order.
  std::map<std::string, std::vector<Path>> Known;
  std::map<std::string, std::vector<IncludeLine>> Lines;
  std::map<std::string, std::optional<Path>> RealPaths;
  Path ToolkitHeaders;
};

/// The folder in which an #include of \p Name would find \p File.
std::optional<Path> folderFor(const Path &Name, const Path &File);

/// The sources beside \p File and in the folders just above it, nearest first.
std::vector<Path> sourcesNear(const Path &File);

} // namespace curewrite

// Where each file of the input goes in the written project.
#pragma once

#include "cu-rewrite/Project/Project.h"

namespace curewrite {

class OutputLayout {
public:
  explicit OutputLayout(const Project &P);

  /// Makes room for a header from outside the project. Call it before asking
  /// where any such header goes.
  void addOutside(const Path &File);

  /// For any file or folder. Outside headers go under `external/`.
  Path placeOf(const Path &File) const;
  /// A CUDA source becomes a `.cpp` and a `.cl`.
  Path hostFileOf(const CompileCommand &Source) const;
  Path deviceFileOf(const CompileCommand &Source) const;

  /// The command for the written source. Paths into the project are relative.
  CompileCommand translated(CompileCommand Source,
                            const Path &ToolkitRoot) const;

private:
  Path renamed(const Path &File, const char *Extension) const;

  Path Root, OutsideRoot, OutsideFolder = "external";
  std::set<Path> Inputs, Outside;
};

} // namespace curewrite

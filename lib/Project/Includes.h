// What the #include lines of files tell, without preprocessing them.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"

#include <set>

namespace curewrite {

bool isHeader(const Path &File);

struct IncludeSurvey {
  std::set<Path> Included;
  /// The folders that hold headers which would not be found otherwise.
  std::set<Path> Dirs;
};

/// For a project without a database. \p Files are all that it has.
llvm::Expected<IncludeSurvey> surveyIncludes(llvm::ArrayRef<Path> Files,
                                             llvm::ArrayRef<Path> GivenDirs);

/// The sources beside \p File and in the folders just above it, nearest first.
std::vector<Path> sourcesNear(const Path &File);

/// Whether \p Source includes \p File, directly or not. If it would with one
/// more folder on its include path, that folder is added.
bool includes(CompileCommand &Source, const Path &File);

} // namespace curewrite

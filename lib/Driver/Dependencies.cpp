#include "Steps.h"

namespace curewrite {

static std::string forMake(llvm::StringRef Name) {
  std::string Escaped;
  for (char C : Name) {
    if (C == ' ' || C == '#' || C == '$')
      Escaped += C == '$' ? '$' : '\\';
    Escaped += C;
  }
  return Escaped;
}

std::string dependencyRule(const std::string &Target, const Path &Source,
                           const FilesRead &Files,
                           const DependencyRequest &Request) {
  std::string Rule =
      (Request.Target.empty() ? forMake(Target) : Request.Target) + " : " +
      forMake(Source.string());
  std::string Phony;
  for (const auto &[Name, IsSystem] : Files) {
    if (Name == Source || (IsSystem && !Request.WithSystemHeaders))
      continue;
    llvm::StringRef Short = Name;
    Short.consume_front("./");
    Rule += " \\\n    " + forMake(Short);
    Phony += "\n" + forMake(Short) + ":\n";
  }
  return Rule + "\n" + (Request.WithPhonyTargets ? Phony : "");
}

} // namespace curewrite

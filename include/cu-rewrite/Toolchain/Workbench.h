// What the steps of one build share.
#pragma once

#include "cu-rewrite/Command/BuildCommand.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Toolchain/Process.h"

namespace curewrite {

class Workbench {
public:
  /// Files between steps go to \p Scratch, unless \p Build keeps them.
  Workbench(const BuildCommand &Build, const Environment &Env, Path Scratch,
            bool ShowsMessages = false)
      : Build(Build), Env(Env), Scratch(std::move(Scratch)),
        ShowsMessages(ShowsMessages) {}

  /// A name for what is made from \p Source. No two calls give the same.
  Path fileFor(const Path &Source, const std::string &Suffix);
  const Path &scratch() const { return Scratch; }

  /// Runs a tool, and passes its warnings on if they are to be shown.
  llvm::Error run(const CommandLine &Command, const Redirects &Files = {},
                  bool IsQuiet = false) const;

  const BuildCommand &Build;
  const Environment &Env;

private:
  Path Scratch;
  bool ShowsMessages;
  std::mutex Guard;
  std::map<Path, unsigned> Uses;
};

/// A template, so that no string is taken for a path.
template <std::same_as<Path> P>
Path operator+(P Stem, const llvm::Twine &Suffix) {
  return Stem += Suffix.str();
}

} // namespace curewrite

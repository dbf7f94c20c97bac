// All that a parse depends on, so that what is made of it can be kept.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite {

/// Changes when the file does. Empty if there is no such file.
std::string stampOf(const std::string &File);

/// The files that a parse looked at.
struct ParseInputs {
  /// The digest of each of the user's files.
  std::map<std::string, std::string> Contents;
  /// The stamp of each other path, and of those that were missing.
  std::map<std::string, std::string> Stamps;
  /// The names of the precompiled headers, and the user's include folders.
  std::vector<std::string> Prefixes, UserDirs;
};

void fields(auto &Visit, ParseInputs &I) {
  Visit(I.Contents, I.Stamps, I.Prefixes, I.UserDirs);
}

ParseInputs inputsOf(const ParsedFile &Parsed);

bool areUnchanged(const ParseInputs &Inputs, const Cache &Store);

/// What the parses of \p Command depend on beside their inputs.
llvm::Expected<std::vector<std::string>>
parseIdentity(const CompileCommand &Command, const Environment &Env);

/// A file's bytes as they are on disk. The parser's own copy has the same
/// offsets, and other bytes where Clang would not take nvcc's spelling.
llvm::StringRef writtenText(const ParsedFile &Parsed, clang::FileID File);

/// Fails for a file that is larger than any that is read as source.
llvm::Error requireReadableSize(const Path &File);

} // namespace curewrite

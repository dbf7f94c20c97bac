// Reads and checks one document at a time, with its project's flags and
// settings.
#pragma once

#include "cu-rewrite/Checks/Baseline.h"
#include "cu-rewrite/Checks/Checks.h"
#include "cu-rewrite/LanguageServer/Server.h"

namespace curewrite::lsp {

/// The text of each open document, by real path.
using OpenTexts = std::map<std::string, std::string>;

struct Reading {
  /// Those in the document.
  FindingList Findings;
  /// If there are any, there are no findings.
  Diagnostics CompileErrors;
  /// Why the settings or the flags could not be read.
  Diagnostics SetupErrors;
  /// The user's files that it depends on.
  std::set<std::string> Files;
};

/// False if \p Work crashed. Half-typed code is the likeliest to crash a
/// compiler, and must not end the editor's session.
bool survive(llvm::function_ref<void()> Work);

class Workspace {
public:
  Workspace(const ServerOptions &Options, Environment Env);

  /// Where headers are looked for when there is no compile database.
  void setRoot(const Path &Folder) { Root = Folder; }

  Reading read(const std::string &File, const OpenTexts &Texts);
  /// The device side's parse that `read` made last, or null.
  const ParsedFile *lastParse() const { return Last.get(); }
  /// Sources may have come or gone, or include other files now.
  void forget();

private:
  /// How to read one document.
  struct Setup {
    /// The first of these that compiles counts: a header is read within a
    /// source that includes it, or else alone.
    std::vector<CompileCommand> Commands;
    bool HasDatabase = false, HasTwoSides = false;
    checks::CheckSet Checks;
    Config Settings;
    std::optional<checks::Baseline> Known;
    /// Of the files that it was made from.
    std::string Stamp;
  };

  llvm::Expected<Setup &> setupFor(const Path &File);
  llvm::Error findCommands(const Path &File, Setup &How) const;
  std::string stampFor(const Path &File, const Config &Settings) const;
  bool addWorkspaceFolders(Setup &How);
  Reading readSide(const CompileCommand &Command, Side Which, const Setup &How,
                   std::unique_ptr<ParsedFile> &Parsed) const;
  Reading readWith(const CompileCommand &Command, Setup &How,
                   const std::string &File);

  const ServerOptions &Options;
  Environment Env;
  Path Root;
  /// The include path of each source below the root.
  std::optional<std::map<Path, std::vector<Path>>> WorkspaceFolders;
  std::map<Path, Setup> Setups;
  /// By header, the last source that was seen to include it.
  std::map<std::string, CompileCommand> Includers;
  std::unique_ptr<ParsedFile> Last;
};

} // namespace curewrite::lsp

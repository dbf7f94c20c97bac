// Tells whether a source could notice that headers were read ahead of it.
//
// A precompiled file counts as hidden until an #include reaches it. The source
// notices if it uses a macro or a declaration of a hidden file, or if it had
// defined a macro that a file spells by the time it includes that file.
#pragma once

#include "Prefix.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PPCallbacks.h"

namespace curewrite {

class PrefixWatch : public clang::PPCallbacks {
public:
  PrefixWatch(const Prefix &Headers, clang::CompilerInstance &Compiler)
      : Headers(Headers), Compiler(Compiler), SM(Compiler.getSourceManager()) {}

  /// For the end of the parse.
  bool wasNoticed(llvm::ArrayRef<clang::Decl *> UserDeclarations);

private:
  class UseFinder;
  using Location = clang::SourceLocation;

  void InclusionDirective(Location Hash, const clang::Token &, llvm::StringRef,
                          bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override {
    noteChange(Name);
  }
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    noteChange(Name);
  }
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Macro, clang::SourceRange,
                    const clang::MacroArgs *) override {
    noteUse(Name, Macro);
  }
  void Defined(const clang::Token &Name, const clang::MacroDefinition &Macro,
               clang::SourceRange) override {
    noteUse(Name, Macro);
  }
  void Ifdef(Location, const clang::Token &Name,
             const clang::MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Ifndef(Location, const clang::Token &Name,
              const clang::MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }

  void noteChange(const clang::Token &Name);
  void noteUse(const clang::Token &Name, const clang::MacroDefinition &Macro);
  void reveal(FileKey File, Location At, std::vector<FileKey> &News);
  bool dependsOnUser(FileKey File);
  bool isHidden(Location Written, Location Use);

  const Prefix &Headers;
  clang::CompilerInstance &Compiler;
  const clang::SourceManager &SM;
  /// The #include that reached each file.
  llvm::DenseMap<FileKey, Location> Revealed;
  /// For the files that are hidden at first.
  llvm::DenseMap<clang::FileID, std::optional<FileKey>> Keys;
  std::vector<llvm::StringRef> ChangedMacros;
  struct Suspects {
    size_t Examined = 0;
    std::vector<llvm::StringRef> Names;
  };
  /// Those of them that a link spells.
  std::map<const Prefix *, Suspects> SpelledBy;
  bool Noticed = false;
};

} // namespace curewrite

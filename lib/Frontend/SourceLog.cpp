#include "cu-rewrite/Frontend/SourceLog.h"

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite {

class SourceLog::Listener : public PPCallbacks {
public:
  Listener(SourceLog &Log, const SourceManager &SM) : Log(Log), SM(SM) {}

  void record(const Token &Tok) {
    if (!InUserFile || Tok.isAnnotation() || Tok.is(tok::eof))
      return;
    if (Log.Indices.try_emplace(Tok.getLocation(), Log.Tokens.size()).second)
      Log.Tokens.push_back(Tok);
  }

  void FileChanged(SourceLocation, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    InUserFile = !SrcMgr::isSystem(Kind);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange Range, const MacroArgs *) override {
    recordUse(Name, Macro, Range, true);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    recordTest(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    recordTest(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    recordTest(Name, Macro);
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange NameRange,
                          OptionalFileEntryRef File, StringRef SearchPath,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (InUserFile && File)
      Log.Inclusions.push_back(
          {pathOf(SM, SM.getFileID(Hash)),
           SM.getFileManager().getCanonicalName(*File).str(), Name.str(),
           SearchPath.empty() ? Path() : realPath(SearchPath.str()), Hash,
           NameRange, SrcMgr::isSystem(Kind)});
  }

private:
  void recordTest(const Token &Name, const MacroDefinition &Macro) {
    recordUse(Name, Macro, Name.getLocation(), false);
  }

  void recordUse(const Token &Name, const MacroDefinition &Macro,
                 SourceRange Range, bool Expanded) {
    if (InUserFile && Macro.getMacroInfo())
      Log.MacroUses.emplace(SM.getExpansionLoc(Name.getLocation()),
                            MacroUse{Name.getIdentifierInfo()->getName(),
                                     Macro.getMacroInfo(), Range, Expanded});
  }

  SourceLog &Log;
  const SourceManager &SM;
  bool InUserFile = false;
};

void SourceLog::attachTo(Preprocessor &PP) {
  auto Owned = std::make_unique<Listener>(*this, PP.getSourceManager());
  PP.setTokenWatcher(
      [Watcher = Owned.get()](const Token &Tok) { Watcher->record(Tok); });
  PP.addPPCallbacks(std::move(Owned));
}

std::optional<unsigned> SourceLog::indexOf(SourceLocation Loc) const {
  auto Found = Indices.find(Loc);
  if (Loc.isInvalid() || Found == Indices.end())
    return std::nullopt;
  return Found->second;
}

} // namespace curewrite

#include "cu-rewrite/Frontend/SourceLog.h"

#include "cu-rewrite/Support/Installation.h"

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite {

/// The compiler's own such macros, and the families that NVIDIA's libraries
/// define by them.
static bool dependsOnSide(StringRef Macro) {
  constexpr llvm::StringLiteral Starts[] = {
      "__CUDA_ARCH",    "__NVPTX", "__PTX",        "NV_IF_",
      "NV_DISPATCH",    "_CCCL_",  "_LIBCUDACXX",  "_CG_",
      "CUB_PTX_",       "CUB_IS_", "CUB_INCLUDE_", "THRUST_IS_",
      "THRUST_INCLUDE_"};
  return llvm::any_of(
      Starts, [&](StringRef Start) { return Macro.starts_with(Start); });
}

class SourceLog::Listener : public PPCallbacks {
public:
  Listener(SourceLog &Log, const SourceManager &SM) : Log(Log), SM(SM) {}

  void record(const Token &Tok) {
    if (!InUserFile || Tok.isAnnotation() || Tok.is(tok::eof))
      return;
    if (Log.Indices.try_emplace(Tok.getLocation(), Log.Tokens.size()).second)
      Log.Tokens.push_back(Tok);
  }

  void FileChanged(SourceLocation Loc, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    InUserFile = !SrcMgr::isSystem(Kind);
    if (InUserFile && Reason == EnterFile &&
        SM.getFileEntryRefForID(SM.getFileID(Loc)))
      Log.Files.push_back(SM.getFileID(Loc));
    // A header of the tool's that a flag includes is entered as the user's.
    if (Reason == SystemHeaderPragma &&
        isWithin(pathOf(SM, SM.getFileID(Loc)),
                 realPath(dataFolder() / "runtime")))
      llvm::erase(Log.Files, SM.getFileID(Loc));
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    if (InUserFile)
      Log.Skipped.emplace_back(Range.getBegin(), End);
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
    Log.TestsSide |=
        InUserFile && dependsOnSide(Name.getIdentifierInfo()->getName());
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

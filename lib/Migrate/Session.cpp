#include "Passes.h"

#include "cu-rewrite/Model/CudaModel.h"

using namespace clang;

namespace curewrite::migrate {

Session::Session(const Migration &M, const ParsedFile &Parsed)
    : Report(M), Parsed(Parsed), SM(Parsed.sources()),
      Code(takeInventory(Parsed)) {
  IsC = !Parsed.context().getLangOpts().CPlusPlus;
  for (const NamedDecl *D : Code.Declarations)
    if (D->getIdentifier() && Map.Words.contains(D->getName()) && isOwn(*D))
      OwnNames.insert(D->getName());
}

std::optional<Spelled> Session::written(SourceLocation Loc) const {
  while (Loc.isMacroID() && SM.isInSystemHeader(SM.getSpellingLoc(Loc)))
    Loc = SM.getImmediateMacroCallerLoc(Loc);
  auto Token = together({SM.getSpellingLoc(Loc)});
  return Token ? std::optional(Token->front()) : std::nullopt;
}

std::optional<std::vector<Spelled>>
Session::together(ArrayRef<SourceRange> Ranges) const {
  auto Texts = spellTogether(Ranges, SM, Parsed.context().getLangOpts());
  bool IsUsers =
      Texts && llvm::any_of(Parsed.log().files(), [&](FileID File) {
        return SM.getBufferData(File).data() == Texts->front().Buffer.data();
      });
  return IsUsers ? Texts : std::nullopt;
}

Spelled Session::wholeFile(FileID File) const {
  StringRef Text = SM.getBufferData(File);
  return {{pathOf(SM, File), 0, static_cast<unsigned>(Text.size())}, Text};
}

void Session::tell(SourceLocation Loc, Severity Level, StringRef Kind,
                   const Twine &Message) {
  Diagnostic What = errorAt(SM, Loc, Message, nameFor(Kind));
  What.Level = Level;
  Found.push_back({std::move(What)});
}

void Session::refuseInMacro(SourceLocation Loc, StringRef Kind,
                            const Twine &Message) {
  tell(Loc, Severity::Error, Kind,
       Message + "; a macro puts this use together, so write it out and run "
                 "again");
}

void Session::settle(SourceLocation Name) {
  if (auto Text = written(Name))
    settle(*Text);
}

} // namespace curewrite::migrate

#include "Common.h"

#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace curewrite::refactor {

Finding refusal(const SourceManager &SM, SourceLocation Loc,
                const Twine &Reason) {
  return {errorAt(SM, Loc, Reason, "")};
}

Finding change(const SourceManager &SM, SourceLocation Loc,
               const Twine &Description, std::vector<Edit> Edits) {
  Finding F{errorAt(SM, Loc, Description, ""),
            Fix{Description.str(), true, std::move(Edits)}};
  F.What.Level = Severity::Warning;
  return F;
}

bool isIdentifier(StringRef Text) { return isValidAsciiIdentifier(Text); }

const NamedDecl *visibleFrom(const DeclContext *Scope,
                             const IdentifierInfo &Name) {
  for (; Scope; Scope = Scope->getParent()) {
    std::vector<const DeclContext *> Searched = {Scope};
    if (Scope->isFunctionOrMethod()) {
      Searched.clear();
      for (const Decl *Local : Scope->decls())
        if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(Local))
          Searched.push_back(Directive->getNominatedNamespace());
        else if (const auto *D = dyn_cast<NamedDecl>(Local);
                 D && D->getIdentifier() == &Name)
          return D;
    } else if (!Scope->isLookupContext()) {
      continue;
    } else if (Scope->isFileContext()) {
      for (const UsingDirectiveDecl *Directive : Scope->using_directives())
        Searched.push_back(Directive->getNominatedNamespace());
    } else if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
               Class && Class->hasDefinition()) {
      Class->forallBases([&](const CXXRecordDecl *Base) {
        Searched.push_back(Base);
        return true;
      });
    }
    for (const DeclContext *Each : Searched)
      if (auto Found = Each->lookup(&Name); !Found.empty())
        return Found.front();
  }
  return nullptr;
}

std::vector<Spelled> inactiveCode(SourceRange Range, const ParsedFile &Parsed) {
  const SourceManager &SM = Parsed.sources();
  SourceRange Written = SM.getExpansionRange(Range).getAsRange();
  std::vector<Spelled> Branches;
  for (SourceRange Skipped : Parsed.log().skipped())
    if (SM.isPointWithin(Skipped.getBegin(), Written.getBegin(),
                         Written.getEnd())) {
      auto [File, Begin] = SM.getDecomposedLoc(Skipped.getBegin());
      Branches.push_back(
          {{pathOf(SM, File), Begin, SM.getFileOffset(Skipped.getEnd())},
           SM.getBufferData(File)});
    }
  return Branches;
}

} // namespace curewrite::refactor

// Renames what the parse has shown to be the toolkit's.
#include "Passes.h"

#include "cu-rewrite/Model/CudaModel.h"

#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

bool isGlobal(const NamedDecl &D) {
  return D.getDeclContext()->getRedeclContext()->isTranslationUnit();
}

bool isToolkits(const Session &S, SourceLocation Declared) {
  return Declared.isValid() &&
         S.Options.Cuda.owns(
             pathOf(S.SM, S.SM.getFileID(S.SM.getExpansionLoc(Declared))));
}

const NameRule *ruleFor(const Session &S, StringRef Name,
                        SourceLocation Declared, bool IsMember) {
  if (const NameRule *Rule = S.Map.find(Name))
    return Rule;
  const NameRule *Rule = IsMember ? nullptr : S.Map.findByPattern(Name);
  return Rule && isToolkits(S, Declared) ? Rule : nullptr;
}

/// `cuda##Malloc` can become `hip##Malloc`.
void renamePasted(Session &S, const NameRule &Rule, StringRef Name,
                  SourceLocation Loc) {
  while (S.SM.isMacroArgExpansion(Loc))
    Loc = S.SM.getImmediateSpellingLoc(Loc);
  auto Prefix = S.written(S.SM.getImmediateExpansionRange(Loc).getBegin());
  StringRef Rest = Name, To = Rule.To;
  if (!Rule.Advice.empty())
    S.tell(Loc, Severity::Error, "unsupported",
           S.lacks(Name) + "; " + Rule.Advice);
  else if (Prefix && Rest.consume_front(Prefix->text()) &&
           To.consume_back(Rest) && Rule.Needs.empty())
    S.fix(*Prefix, "name", "the names that are pasted here get another prefix",
          {{*Prefix, To.str()}});
  else if (!Rule.To.empty())
    S.refuseInMacro(Loc, "name",
                    S.lacks(Name) + ", and becomes '" + Rule.To + "'");
}

void migrateReference(Session &S, const Reference &Use) {
  const NamedDecl &D = *Use.Named;
  SourceLocation Loc = Use.Range.getEnd();
  if (isOwn(D)) {
    if (S.Map.Words.contains(D.getName()))
      S.settle(Loc);
    return;
  }
  auto Text = S.written(Loc);
  if (Text && S.isSettled(*Text))
    return;
  // A system macro may stand between the user's name and the declaration's.
  bool IsInSystemMacro = S.SM.isInSystemHeader(S.SM.getSpellingLoc(Loc));
  if (IsInSystemMacro && (!Text || !D.getName().starts_with(Text->text())))
    return;
  std::string Name = !isGlobal(D) ? ruleName(D)
                     : Text       ? Text->text().str()
                                  : D.getName().str();
  const NameRule *Rule =
      ruleFor(S, Name, D.getLocation(), D.isCXXClassMember());
  if (!Text) {
    if (Rule && Loc.isMacroID())
      renamePasted(S, *Rule, Name, Loc);
    return;
  }
  if (Use.IsResolved && S.Map.Calls.contains(Name))
    S.settle(*Text);
  if (!Rule)
    return;
  if (!S.Map.Calls.contains(Name))
    S.settle(*Text);
  if (isGlobal(D) || Rule->To.empty() || Use.Range.getBegin() == Loc)
    return S.follow(*Rule, *Text, Name);
  auto Qualified = S.together({Use.Range});
  if (Qualified && Qualified->front().End == Text->End)
    S.follow(*Rule, Qualified->front(), Name);
  else
    S.refuseInMacro(Loc, "name",
                    S.lacks(Name) + ", and becomes '" + Rule->To + "'");
}

/// Such a declaration goes, since each use gets the whole new name.
void removeUsing(Session &S, const UsingDecl &Using) {
  if (!Using.shadow_size())
    return;
  const NamedDecl &Target = *Using.shadow_begin()->getTargetDecl();
  std::string Name = ruleName(Target);
  const NameRule *Rule = S.Map.find(Name);
  auto Text = S.together({Using.getSourceRange()});
  if (!Rule || Rule->To.empty() || isGlobal(Target) || !Text)
    return;
  Spelled Whole = Text->front();
  S.settle(Whole);
  if (Whole.after().starts_with(";"))
    ++Whole.End;
  S.fix(Whole, "name", S.lacks(Name), {{withTrailingSpace(Whole), ""}});
}

/// `double4` and `double4_16a` are two types, so a source that hands one to a
/// library has to keep it.
void keepTypesOfLibraries(Session &S) {
  for (const CallExpr *Call : S.Code.all<CallExpr>()) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || isOwn(*Callee) || Callee->isTemplateInstantiation() ||
        libraryCallee(*Call).empty() || S.Map.find(Callee->getName()))
      continue;
    auto IsDeprecated = [&](QualType T) {
      const RecordDecl *Record = T.getNonReferenceType()
                                     ->getPointeeOrArrayElementType()
                                     ->getAsRecordDecl();
      const NameRule *Rule = Record ? S.Map.find(Record->getName()) : nullptr;
      return Rule && Rule->IsDeprecated;
    };
    if (!IsDeprecated(Callee->getReturnType()) &&
        llvm::none_of(Callee->parameters(), [&](const ParmVarDecl *P) {
          return IsDeprecated(P->getType());
        }))
      continue;
    S.KeepsDeprecated = true;
    S.tell(
        Call->getBeginLoc(), Severity::Note, Deprecation,
        "'" + Callee->getName() +
            "' uses a deprecated vector type, so this source keeps them all");
  }
}

} // namespace

void migrateReferences(Session &S) {
  keepTypesOfLibraries(S);
  for (const UsingDecl *Using : S.Code.all<UsingDecl>())
    removeUsing(S, *Using);
  for (const Reference &Use : S.Code.References)
    migrateReference(S, Use);

  // Macros with a rule of their own are renamed as tokens.
  for (const MacroUse &Use :
       llvm::make_second_range(S.Parsed.log().macroUses())) {
    SourceLocation Loc = Use.Range.getBegin();
    SourceLocation Defined = Use.Definition->getDefinitionLoc();
    if (!S.SM.isInSystemHeader(Defined) ||
        S.SM.isInSystemHeader(S.SM.getSpellingLoc(Loc)))
      continue;
    if (!Use.Expanded && S.toHip() && !S.Map.find(Use.Name) &&
        isToolkits(S, Defined))
      S.tell(Loc, Severity::Warning, "condition",
             "HIP may not define '" + Use.Name +
                 "', so this test may take the other branch");
    const NameRule *Rule = ruleFor(S, Use.Name, Defined, false);
    auto Text = Rule ? S.written(Loc) : std::nullopt;
    if (Rule && !Text)
      renamePasted(S, *Rule, Use.Name, Loc);
    else if (Text && !S.Map.find(Use.Name) && Use.Expanded &&
             !S.isSettled(*Text))
      S.follow(*Rule, *Text, Use.Name);
  }
}

} // namespace curewrite::migrate

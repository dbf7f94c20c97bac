// Calls whose arguments change. Only the text between arguments is edited, so
// other rewrites go on inside them.
#include "Passes.h"

#include "cu-rewrite/Model/CudaModel.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

constexpr StringRef CompatibilityHeader = "cu13_compatible.h";

bool fits(const CallRule &Rule, const FunctionDecl &Callee, size_t Given,
          const Session &S) {
  return Callee.getNumParams() == Rule.Parameters &&
         llvm::is_contained(Rule.Given, Given) && (S.IsC || !Rule.OnlyC) &&
         (!Rule.OnlyTemplate || Callee.isTemplateInstantiation()) &&
         (!Rule.Integer ||
          Callee.getParamDecl(*Rule.Integer)->getType()->isIntegerType());
}

bool isKept(const CallRule &Rule, unsigned Index) {
  return llvm::any_of(Rule.Arguments, [&](const NewArgument &Argument) {
    return Argument.Old == Index;
  });
}

/// With \p IsConditional, what is added or left out is so only in CUDA 13.
std::vector<Edit> editArguments(const CallRule &Rule, ArrayRef<Spelled> Old,
                                bool IsConditional) {
  std::vector<Edit> Edits;
  std::vector<std::string> After(Old.size());
  unsigned Last = 0;
  for (const NewArgument &New : Rule.Arguments) {
    if (!New.Old) {
      After[Last] += IsConditional ? " CU13_ONLY(, " + New.Before + ")"
                                   : ", " + New.Before;
    } else if (*New.Old < Old.size()) {
      Last = *New.Old;
      if (!New.Before.empty())
        Edits.push_back({Old[Last].start(), New.Before});
      After[Last] += New.After;
    }
  }
  for (unsigned I = 1; I < Old.size(); ++I) {
    if (isKept(Rule, I))
      continue;
    if (IsConditional) {
      After[I - 1] += " CU12_ONLY(";
      After[I].insert(0, ")");
    } else {
      Edits.push_back({Old[I].slice(Old[I - 1].End, Old[I].End), ""});
    }
  }
  for (auto [Argument, Text] : llvm::zip(Old, After))
    if (!Text.empty())
      Edits.push_back({Argument.end(), Text});
  return Edits;
}

/// False if the call cannot do without an argument that the rule leaves out.
bool checkLosses(Session &S, const CallRule &Rule,
                 ArrayRef<const Expr *> Arguments, const Twine &Subject) {
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    if (isKept(Rule, Index) ||
        Argument->IgnoreParenImpCasts()->isNullPointerConstant(
            S.Parsed.context(), Expr::NPC_ValueDependentIsNotNull))
      continue;
    bool Refuses = Rule.RefusesLoss || mayHaveEffects(*Argument);
    if (Refuses || !Rule.Loses.empty())
      S.tell(Argument->getBeginLoc(),
             Refuses ? Severity::Error : Severity::Note, "call",
             Subject + " has no such argument: " +
                 (Rule.Loses.empty() ? "take it out by hand" : Rule.Loses));
    if (Refuses)
      return false;
  }
  return true;
}

void migrateCall(Session &S, const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  auto Name = Callee && !libraryCallee(Call).empty()
                  ? S.written(calleeName(Call))
                  : std::nullopt;
  auto Rules = Name ? S.Map.Calls.find(Name->text()) : S.Map.Calls.end();
  if (Rules == S.Map.Calls.end())
    return;
  auto Arguments = ArrayRef<const Expr *>(Call.getArgs(), Call.getNumArgs())
                       .take_until(llvm::IsaPred<CXXDefaultArgExpr>);
  auto Rule = llvm::find_if(Rules->second, [&](const CallRule &Each) {
    return fits(Each, *Callee, Arguments.size(), S);
  });
  if (Rule == Rules->second.end())
    return;

  std::string Subject = ("in " + Twine(S.toHip() ? "HIP" : "CUDA 13") + ", '" +
                         Name->text() + "'")
                            .str();
  if (!checkLosses(S, *Rule, Arguments, Subject))
    return;
  // With the parenthesis, a macro that stands for an argument is not entered.
  std::vector<SourceRange> Ranges = {Call.getRParenLoc()};
  for (const Expr *Argument : Arguments)
    Ranges.push_back(Argument->getSourceRange());
  auto Texts = S.together(Ranges);
  auto Overlaps = [](const Spelled &A, const Spelled &B) {
    return A.End > B.Begin;
  };
  if (!Texts || std::adjacent_find(Texts->begin() + 1, Texts->end(),
                                   Overlaps) != Texts->end())
    return S.refuseInMacro(calleeName(Call), "call",
                           Subject + " takes other arguments");

  bool IsConditional = S.Options.KeepCompatible && !Rule->OnlyC;
  std::vector<Edit> Edits =
      editArguments(*Rule, ArrayRef(*Texts).drop_front(), IsConditional);
  if (!Rule->To.empty()) {
    Edits.push_back({*Name, Rule->To});
    S.settle(*Name);
  }
  S.fix(Texts->front().File == Name->File ? *Name : Texts->front(), "call",
        Subject + " takes other arguments", std::move(Edits),
        {Rule->Needs, IsConditional ? CompatibilityHeader : ""});
}

/// Before CUDA 5, a string could name a variable or a kernel. Such a call still
/// compiles, and fails when it runs.
void unquoteSymbols(Session &S, const CallExpr &Call) {
  StringRef Function = libraryCallee(Call);
  if (!Call.getDirectCallee() || !Function.starts_with("cuda") ||
      Function.starts_with("cudaGetDriverEntryPoint"))
    return;
  for (auto [Argument, Parameter] :
       llvm::zip(Call.arguments(), Call.getDirectCallee()->parameters())) {
    const auto *Literal = dyn_cast<StringLiteral>(Argument->IgnoreParenCasts());
    if (!Literal ||
        (Parameter->getName() != "symbol" && Parameter->getName() != "func"))
      continue;
    std::string Message =
        ("'" + Function + "' fails for a name in a string").str();
    auto Text = S.together({Literal->getSourceRange()});
    bool IsDeclared =
        llvm::any_of(S.Code.Declarations, [&](const NamedDecl *D) {
          return isa<VarDecl, FunctionDecl>(D) &&
                 !D->getParentFunctionOrMethod() &&
                 ruleName(*D) == Literal->getBytes() &&
                 S.SM.isBeforeInTranslationUnit(D->getLocation(),
                                                Call.getBeginLoc());
        });
    if (!S.IsC && IsDeclared && Text &&
        Text->front().text().trim('"') == Literal->getBytes())
      S.fix(Text->front(), "symbol", Message,
            {{Text->front(), Literal->getBytes().str()}});
    else
      S.tell(Literal->getBeginLoc(), Severity::Error, "symbol",
             Message + "; name it without quotes, where it is declared");
  }
}

} // namespace

void migrateCalls(Session &S) {
  for (const CallExpr *Call : S.Code.all<CallExpr>()) {
    migrateCall(S, *Call);
    unquoteSymbols(S, *Call);
  }
}

} // namespace curewrite::migrate

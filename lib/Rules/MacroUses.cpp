#include "MacroUses.h"

#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace curewrite::rules {
namespace {

/// A macro body that a token went through.
struct Passage {
  /// The token itself or, for an argument's, the parameter that it took the
  /// place of.
  SourceLocation InBody;
  /// Valid for an argument's token.
  SourceLocation AsArgument;
};

/// Calls \p Accept for each until it is content.
std::optional<Passage>
findPassage(SourceLocation Loc, const SourceManager &SM,
            llvm::function_ref<bool(SourceLocation)> Accept) {
  while (Loc.isMacroID()) {
    SourceLocation Parameter;
    if (!SM.isMacroArgExpansion(Loc, &Parameter)) {
      if (Accept(Loc))
        return Passage{Loc, {}};
      Loc = SM.getImmediateExpansionRange(Loc).getBegin();
      continue;
    }
    Loc = SM.getImmediateSpellingLoc(Loc);
    if (Accept(Parameter))
      return Passage{Parameter, Loc};
    // The macro that took the argument may itself be written in another.
    if (auto Outer = findPassage(Loc, SM, Accept))
      return Outer;
    return findPassage(SM.getImmediateExpansionRange(Parameter).getBegin(), SM,
                       Accept);
  }
  return std::nullopt;
}

std::optional<Passage> passageThrough(FileID Body, SourceLocation Loc,
                                      const SourceManager &SM) {
  return findPassage(Loc, SM, [&](SourceLocation InBody) {
    return SM.getFileID(InBody) == Body;
  });
}

std::optional<std::vector<Span>> argumentsOf(const Expansion &Found,
                                             const Syntax &Code) {
  const SourceManager &SM = Code.Context.getSourceManager();
  const MacroInfo &Macro = *Found.Use->Definition;
  std::vector<Span> Arguments(Macro.getNumParams());
  std::vector<SourceLocation> Taken(Arguments.size());
  for (unsigned I = Found.Tokens.Begin; I < Found.Tokens.End; ++I) {
    auto Through = passageThrough(Found.Body, Code.Tokens[I].Loc, SM);
    if (Through->AsArgument.isInvalid())
      continue;
    const auto *Parameter =
        llvm::find_if(Macro.tokens(), [&](const Token &Tok) {
          return Tok.getLocation() == SM.getSpellingLoc(Through->InBody);
        });
    int Position = Parameter == Macro.tokens().end()
                       ? -1
                       : Macro.getParameterNum(Parameter->getIdentifierInfo());
    if (Position < 0)
      continue;
    Span &Argument = Arguments[Position];
    if (Argument.empty()) {
      Argument = {I, I + 1};
      Taken[Position] = Through->InBody;
    } else if (Argument.End == I && Taken[Position] == Through->InBody) {
      ++Argument.End;
    }
  }
  if (Macro.isVariadic() && Arguments.back().empty())
    Arguments.pop_back();
  if (llvm::any_of(Arguments, std::mem_fn(&Span::empty)))
    return std::nullopt;
  return Arguments;
}

} // namespace

std::optional<Expansion> expansionAt(const Syntax &Code, unsigned Token,
                                     StringRef Name) {
  const SourceManager &SM = Code.Context.getSourceManager();
  const MacroUse *Use = nullptr;
  auto Through =
      findPassage(Code.Tokens[Token].Loc, SM, [&](SourceLocation InBody) {
        SourceLocation At = SM.getImmediateExpansionRange(InBody).getBegin();
        for (const auto &[Place, Each] : llvm::make_range(
                 Code.Log.macroUses().equal_range(SM.getExpansionLoc(At))))
          if (Each.Expanded && Each.Name == Name && Each.Range.getBegin() == At)
            Use = &Each;
        return Use != nullptr;
      });
  if (!Through)
    return std::nullopt;
  Expansion Found{SM.getFileID(Through->InBody), Use, {Token, Token}};
  auto IsInside = [&](unsigned I) {
    return I < Code.Tokens.size() &&
           passageThrough(Found.Body, Code.Tokens[I].Loc, SM);
  };
  if (Token > 0 && IsInside(Token - 1))
    return std::nullopt;
  while (IsInside(Found.Tokens.End))
    ++Found.Tokens.End;
  Found.Arguments = argumentsOf(Found, Code);
  return Found;
}

SourceLocation beforeEntering(FileID Body, SourceLocation Loc,
                              const SourceManager &SM) {
  auto Through = Body.isValid() ? passageThrough(Body, Loc, SM) : std::nullopt;
  return Through && Through->AsArgument.isValid() ? Through->AsArgument : Loc;
}

} // namespace curewrite::rules

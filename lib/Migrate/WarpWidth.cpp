// Where code counts on a warp of 32 threads. An AMD wavefront can have 64.
#include "Passes.h"

#include "cu-rewrite/Model/CallGraph.h"

#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

constexpr StringRef Kind = "warp-size";

void warn(Session &S, SourceLocation Loc, const Twine &Subject) {
  S.tell(Loc, Severity::Warning, Kind,
         Subject + " assumes a warp of 32 threads, and a wavefront may have "
                   "64; that fits the warp32 functions, but not HIP's own");
}

/// A thread's number, and not a value that it has read.
bool isThreadNumber(const Expr &E, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  const Expr *Inner = E.IgnoreParenCasts();
  if (builtInIndex(*Inner).first == "threadIdx" || Depth > MaxDepth)
    return Depth <= MaxDepth;
  if (const auto *Sum = dyn_cast<BinaryOperator>(Inner))
    return Sum->getOpcode() == BO_Add &&
           (isThreadNumber(*Sum->getLHS(), Depth + 1) ||
            isThreadNumber(*Sum->getRHS(), Depth + 1));
  const VarDecl *Local = variableOf(*Inner);
  return Local && Local->hasInit() &&
         isThreadNumber(*Local->getInit(), Depth + 1);
}

bool namesWarpSize(const Stmt &Part) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Part);
  if (Name && Name->getDecl()->getIdentifier())
    return Name->getDecl()->getName() == "warpSize" && !isOwn(*Name->getDecl());
  return llvm::any_of(Part.children(), [](const Stmt *Child) {
    return Child && namesWarpSize(*Child);
  });
}

void checkArithmetic(Session &S, const BinaryOperator &Binary) {
  static constexpr std::pair<BinaryOperatorKind, int64_t> Forms[] = {
      {BO_Rem, 32}, {BO_Div, 32}, {BO_LT, 32}, {BO_GE, 32},  {BO_And, 31},
      {BO_LE, 31},  {BO_GT, 31},  {BO_Shr, 5}, {BO_And, ~31}};
  if (!isThreadNumber(*Binary.getLHS()) || namesWarpSize(*Binary.getRHS()))
    return;
  auto Value =
      constantOf(*Binary.getRHS()->IgnoreImpCasts(), S.Parsed.context());
  if (Value && llvm::is_contained(Forms, std::pair(Binary.getOpcode(), *Value)))
    warn(S, Binary.getOperatorLoc(), "this");
}

bool isNameOfWidth(StringRef Name) {
  return Name.contains_insensitive("warp") &&
         !Name.contains_insensitive("warps");
}

bool isNameOfSize(StringRef Name) {
  return isNameOfWidth(Name) || Name.contains_insensitive("warpsize");
}

/// Device code keeps warps of 32, so the host has to count with them too.
void fixProperty(Session &S, const MemberExpr &Member) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field || Field->getName() != "warpSize" || isOwn(*Field))
    return;
  auto Texts = S.together({Member.getSourceRange(), Member.getMemberLoc()});
  if (S.IsC || !Texts || Texts->back().text() != "warpSize" ||
      mayHaveEffects(Member))
    return S.tell(Member.getMemberLoc(), Severity::Warning, Kind,
                  "this may be 64, while the migrated device code keeps warps "
                  "of 32 threads");
  S.fix(Texts->front(), Kind, "the migrated device code keeps warps of 32",
        {{Texts->front(), "warp32::size"}}, {"hip_warp32.h"});
}

} // namespace

void findWarpAssumptions(Session &S) {
  for (const BinaryOperator *Binary : S.Code.all<BinaryOperator>())
    checkArithmetic(S, *Binary);
  for (const MemberExpr *Member : S.Code.all<MemberExpr>())
    fixProperty(S, *Member);
  for (const VarDecl *Variable : S.Code.all<VarDecl>())
    if (Variable->getIdentifier() && isNameOfSize(Variable->getName()) &&
        Variable->hasInit() && !namesWarpSize(*Variable->getInit()) &&
        constantOf(*Variable->getInit(), S.Parsed.context()) == 32)
      warn(S, Variable->getLocation(), "'" + Variable->getName() + "'");

  std::set<const MacroInfo *> Seen;
  for (const MacroUse &Use :
       llvm::make_second_range(S.Parsed.log().macroUses()))
    if (isNameOfSize(Use.Name) && Seen.insert(Use.Definition).second &&
        S.written(Use.Definition->getDefinitionLoc()) &&
        llvm::any_of(Use.Definition->tokens(), [&](const Token &Tok) {
          return Tok.is(tok::numeric_constant) &&
                 StringRef(S.Parsed.preprocessor().getSpelling(Tok))
                         .rtrim("uU") == "32";
        }))
      warn(S, Use.Definition->getDefinitionLoc(), "'" + Use.Name + "'");
}

} // namespace curewrite::migrate

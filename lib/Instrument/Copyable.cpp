#include "Copyable.h"

#include "cu-rewrite/Model/Expressions.h"

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite::instrument {

/// Each level may double the code.
static constexpr unsigned DeepestNest = 3;

using Functions = llvm::DenseSet<const FunctionDecl *>;

/// Whether it may count on other threads being at the same instruction.
static bool meetsOthers(const Stmt &S, Functions &Seen) {
  const auto *E = dyn_cast<Expr>(&S);
  if (const auto *Assembly = dyn_cast<AsmStmt>(&S))
    return Assembly->isVolatile();
  std::optional<CallSite> Call = asCall(S);
  if (!Call)
    return isa<CallExpr>(S) || (E && E->getType().isVolatileQualified());
  const FunctionDecl &Callee = *Call->Callee;
  if (!Seen.insert(&Callee).second || Callee.isTrivial())
    return false;
  std::string Name = Callee.getNameAsString();
  bool Meets =
      isUserCode(Callee)
          ? !Callee.hasBody() || Callee.isVirtualAsWritten()
          : llvm::any_of(
                std::array{"sync", "activemask", "mma", "bar"},
                [&](StringRef Part) { return StringRef(Name).contains(Part); });
  forEachStatement(Callee, [&](const Stmt &Inner) {
    Meets = Meets || meetsOthers(Inner, Seen);
  });
  return Meets;
}

static bool fitsLambda(const Stmt *S, unsigned Depth, Functions &Seen) {
  if (!S)
    return true;
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  Depth += isLoop(*S);
  return Depth <= DeepestNest &&
         !isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt, SwitchCase,
              LambdaExpr, PredefinedExpr>(S) &&
         !(Name && isa<BindingDecl>(Name->getDecl())) &&
         !meetsOthers(*S, Seen) &&
         llvm::all_of(S->children(), [&](const Stmt *Child) {
           return fitsLambda(Child, Depth, Seen);
         });
}

/// Under any other directive, another compiler or side may read other code.
static bool hasOnlyPragmas(StringRef Text) {
  return llvm::all_of(llvm::drop_begin(llvm::split(Text, '#')),
                      [](StringRef Directive) {
                        return Directive.ltrim().starts_with("pragma");
                      });
}

std::optional<Spelled> copyableText(const ForStmt &Loop, const Roots &In,
                                    const Finder &F) {
  const SourceManager &SM = F.File.sources();
  const Stmt *Whole = isa_and_present<AttributedStmt>(In.parent(Loop))
                          ? In.parent(Loop)
                          : &Loop;
  std::optional<Spelled> Text = F.writtenIn(In.Function, Loop.getSourceRange());
  if (Functions Seen;
      !Text || !Loop.getBeginLoc().isFileID() || !fitsLambda(&Loop, 0, Seen))
    return std::nullopt;
  if (Whole != &Loop) {
    auto [File, Offset] = SM.getDecomposedExpansionLoc(Whole->getBeginLoc());
    if (File != SM.getDecomposedExpansionLoc(Loop.getBeginLoc()).first ||
        Offset > Text->Begin)
      return std::nullopt;
    Text->Begin = Offset;
  }
  std::optional<Token> Next =
      Lexer::findNextToken(SM.getExpansionRange(Loop.getEndLoc()).getEnd(), SM,
                           F.File.context().getLangOpts());
  if (Next && Next->is(tok::semi))
    Text->End = SM.getFileOffset(Next->getEndLoc());
  else if (!isa<CompoundStmt>(Loop.getBody()))
    for (const Stmt *Last = Loop.getBody(); !isa<CompoundStmt>(Last);) {
      if (!isa<IfStmt, ForStmt, WhileStmt, AttributedStmt>(Last))
        return std::nullopt;
      Last = llvm::to_vector(Last->children()).back();
    }
  return hasOnlyPragmas(Text->text()) ? Text : std::nullopt;
}

} // namespace curewrite::instrument

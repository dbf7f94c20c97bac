#include "Check.h"

#include "cu-rewrite/Model/Origins.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace curewrite::checks {

StringRef calledName(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return Call && Call->getDirectCallee() ? libraryName(*Call->getDirectCallee())
                                         : "";
}

std::string kernelName(const Trace &Kernel) {
  return Kernel.Function ? "kernel '" + Kernel.Function->getNameAsString() + "'"
                         : "the kernel";
}

void forEachLaunch(
    const Subject &File,
    llvm::function_ref<void(const Event &, const Trace &Kernel)> Visit) {
  forEachEvent(File.Code->Host, [&](const Event &E) {
    if (E.Kernel)
      Visit(E, *E.Kernel);
  });
}

Subject::Subject(ASTContext &Context, Preprocessor &PP, const SourceLog &Log,
                 const llvm::StringMap<std::string> &Options)
    : Context(Context), SM(Context.getSourceManager()), PP(PP), Log(Log),
      Options(Options), Code(traceProgram(Context)) {
  for (const FunctionDecl *Function : Code->Functions)
    forEachStatement(*Function, [&](const Stmt &S) {
      Statements.push_back({&S, Function});
      if (StringRef Name = calledName(S); !Name.empty())
        Called.insert(Name);
      if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
        Uses[Name->getDecl()].push_back(Name);
      if (!isa<LambdaExpr>(S))
        for (const Stmt *Child : S.children())
          if (Child)
            Parents[Child] = &S;
    });
}

ArrayRef<const DeclRefExpr *> Subject::uses(const Decl &D) const {
  auto Found = Uses.find(&D);
  return Found == Uses.end() ? ArrayRef<const DeclRefExpr *>() : Found->second;
}

bool mentionsArchitecture(const SourceLog &Log, const SourceManager &SM) {
  return llvm::any_of(Log.files(), [&](FileID Text) {
    return SM.getBufferData(Text).contains("__CUDA_ARCH__");
  });
}

const Stmt *Subject::writtenParent(const Stmt &S) const {
  const Stmt *Above = parent(S);
  while (isa_and_nonnull<ParenExpr, ImplicitCastExpr, FullExpr,
                         MaterializeTemporaryExpr, CXXBindTemporaryExpr>(Above))
    Above = parent(*Above);
  return Above;
}

bool Subject::isDiscarded(const Expr &E) const {
  const Stmt *Whole = &E, *Above = writtenParent(E);
  if (!Above)
    return false;
  while (parent(*Whole) != Above)
    Whole = parent(*Whole);
  if (const auto *Block = dyn_cast<CompoundStmt>(Above))
    return !isa_and_nonnull<StmtExpr>(parent(*Block)) ||
           Block->body_back() != Whole;
  return isBodyOf(*Whole, *Above);
}

std::optional<Spelled> Subject::written(SourceRange Range) const {
  auto Text = spell(Range, SM, Context.getLangOpts());
  if (Text && isInMacroBody(Range) &&
      SM.isInSystemHeader(SM.getSpellingLoc(Range.getBegin())))
    return std::nullopt;
  return Text;
}

bool Subject::isInMacroBody(SourceRange Range) const {
  auto Text = spell(Range, SM, Context.getLangOpts());
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Range.getBegin()));
  return !Text || Text->Begin != Offset ||
         Text->Buffer.data() != SM.getBufferData(File).data();
}

std::string Subject::quote(const Expr &E, StringRef Otherwise) const {
  auto Text = written(E.IgnoreParenCasts()->getSourceRange());
  if (!Text || Text->text().size() > 40 || Text->text().contains('\n'))
    return Otherwise.str();
  return ("'" + Text->text() + "'").str();
}

} // namespace curewrite::checks

#include "ElementKernel.h"

#include "cu-rewrite/Model/Effects.h"
#include "cu-rewrite/Support/Diagnostic.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

const Expr &bare(const Expr &E) { return *E.IgnoreParenCasts(); }

/// Also through a local copy, as in `int tx = threadIdx.x`.
std::pair<StringRef, char> indexBehind(const Expr &E) {
  const VarDecl *Copy = variableOf(bare(E));
  return builtInIndex(
      Copy && Copy->isLocalVarDecl() && Copy->hasInit() ? *Copy->getInit() : E);
}

/// The axis along which \p E is `blockIdx * blockDim + threadIdx`, in any
/// order, or a call of a function that returns that.
std::optional<char> gridIndexAxis(const Expr &E) {
  if (auto Site = asCall(bare(E)); Site && Site->Arguments.empty()) {
    const Expr *Result = onlyResultOf(*Site->Callee);
    return Result && !asCall(bare(*Result)) ? gridIndexAxis(*Result)
                                            : std::nullopt;
  }
  const auto *Sum = dyn_cast<BinaryOperator>(&bare(E));
  if (!Sum || Sum->getOpcode() != BO_Add)
    return std::nullopt;
  for (auto [Left, Right] : {std::pair(Sum->getLHS(), Sum->getRHS()),
                             {Sum->getRHS(), Sum->getLHS()}}) {
    const auto *Product = dyn_cast<BinaryOperator>(&bare(*Left));
    auto [Thread, Along] = indexBehind(*Right);
    if (Product && Product->getOpcode() == BO_Mul && Thread == "threadIdx" &&
        std::set{indexBehind(*Product->getLHS()),
                 indexBehind(*Product->getRHS())} ==
            std::set<std::pair<StringRef, char>>{{"blockIdx", Along},
                                                 {"blockDim", Along}})
      return Along;
  }
  return std::nullopt;
}

std::optional<char> gridIndexAxis(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable && Variable->hasInit() ? gridIndexAxis(*Variable->getInit())
                                         : std::nullopt;
}

void splitAt(const Expr &E, BinaryOperatorKind Operator,
             std::vector<const Expr *> &Tests) {
  const auto *Joined = dyn_cast<BinaryOperator>(E.IgnoreParenImpCasts());
  if (!Joined || Joined->getOpcode() != Operator)
    return Tests.push_back(&E);
  splitAt(*Joined->getLHS(), Operator, Tests);
  splitAt(*Joined->getRHS(), Operator, Tests);
}

bool onlyReturns(const Stmt &S) {
  const auto *Block = dyn_cast<CompoundStmt>(&S);
  const auto *Return = dyn_cast<ReturnStmt>(
      Block && Block->size() == 1 ? Block->body_front() : &S);
  return Return && !Return->getRetValue();
}

class FormReader {
public:
  explicit FormReader(const FunctionDecl &Kernel) : Kernel(Kernel) {}

  llvm::Expected<ElementKernel> read() {
    const auto *Body = cast<CompoundStmt>(Kernel.getBody());
    std::vector<const Stmt *> Statements;
    llvm::copy_if(Body->body(), std::back_inserter(Statements),
                  std::not_fn(llvm::IsaPred<NullStmt>));
    ArrayRef<const Stmt *> Rest = Statements;
    for (; !Rest.empty() && isa<DeclStmt>(Rest.front()); Rest.consume_front())
      if (llvm::Error Error = readDeclaration(*cast<DeclStmt>(Rest.front())))
        return Error;
    if (Form.Axes.empty())
      return refusalAt(Kernel, Kernel.getLocation(),
                       "it does not begin by declaring an index as blockIdx.x "
                       "* blockDim.x + threadIdx.x");
    Form.Guard =
        Rest.empty() ? nullptr : dyn_cast<IfStmt>(Rest.consume_front());
    if (!Form.Guard || Form.Guard->getInit() ||
        Form.Guard->getConditionVariable())
      return noBound(Form.Axes[0]);
    if (const Stmt *Else = Form.Guard->getElse())
      return refusalAt(Kernel, Else->getBeginLoc(),
                       "threads beyond the last element do work here");

    Form.ReturnsEarly = onlyReturns(*Form.Guard->getThen());
    if (!Form.ReturnsEarly && !Rest.empty() &&
        !(Rest.size() == 1 && onlyReturns(*Rest[0])))
      return refusalAt(
          Kernel, Rest[0]->getBeginLoc(),
          "this runs once for each thread, and not for each element");
    Form.Work =
        Form.ReturnsEarly ? Rest.vec() : std::vector{Form.Guard->getThen()};
    if (llvm::Error Error = readTests())
      return Error;
    std::ranges::sort(Form.Axes, std::greater(), &Axis::Name);
    return std::move(Form);
  }

private:
  llvm::Error noBound(const Axis &Along) const {
    return refusalAt(
        Kernel, Along.Index->getLocation(),
        "no test such as 'if (" + Along.Index->getName() +
            " < n)' follows the declarations, so a loop would have no end");
  }

  bool variesByElement(const Stmt &S) const {
    bool Varies = false;
    forEachBelow(&S, [&](const Stmt &Each) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Each);
      Varies |= Name && Varying.contains(Name->getDecl());
    });
    return Varies;
  }

  llvm::Error readDeclaration(const DeclStmt &S) {
    for (const Decl *D : S.decls()) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (Variable && Variable->hasInit() &&
          hasSideEffects(*Variable->getInit()) &&
          !Variable->getInit()->isInstantiationDependent())
        return refusalAt(Kernel, D->getLocation(),
                         "this has side effects, once for each thread");
      auto Along = gridIndexAxis(D);
      if (Along && !S.isSingleDecl())
        return refusalAt(Kernel, D->getLocation(),
                         "declare the index in a statement of its own");
      if (Along &&
          !llvm::is_contained(
              llvm::map_range(Form.Axes, std::mem_fn(&Axis::Name)), *Along)) {
        Form.Axes.push_back({*Along, Variable, &S});
        Varying.insert(D);
        return llvm::Error::success();
      }
    }
    bool Varies =
        variesByElement(S) || llvm::any_of(S.decls(), [&](const Decl *D) {
          return isChanged(*D, Kernel);
        });
    (Varies ? Form.PerElement : Form.Shared).push_back(&S);
    if (Varies)
      Varying.insert(S.decl_begin(), S.decl_end());
    return llvm::Error::success();
  }

  llvm::Error readTests() {
    std::vector<const Expr *> Tests;
    splitAt(*Form.Guard->getCond(), Form.ReturnsEarly ? BO_LOr : BO_LAnd,
            Tests);
    for (const Expr *Test : Tests) {
      if (hasSideEffects(*Test) && !Test->isInstantiationDependent())
        return refusalAt(Kernel, Test->getBeginLoc(),
                         "this has side effects, once for each thread");
      if (!takeAsBound(*Test))
        Form.OtherTests.push_back(Test);
    }
    for (const Axis &Along : Form.Axes)
      if (!Along.Test)
        return noBound(Along);
    return llvm::Error::success();
  }

  bool takeAsBound(const Expr &Test) {
    const auto *Comparison =
        dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
    if (!Comparison || !Comparison->isRelationalOp())
      return false;
    bool IsLess =
        Comparison->getOpcode() == BO_LT || Comparison->getOpcode() == BO_LE;
    const Expr *Index = Comparison->getLHS(), *Bound = Comparison->getRHS();
    if (IsLess == Form.ReturnsEarly)
      std::swap(Index, Bound);
    for (Axis &Along : Form.Axes)
      if (!Along.Test && variableOf(*Index) == Along.Index &&
          !variesByElement(*Bound)) {
        Along.Test = Comparison;
        Along.Bound = Bound;
        return true;
      }
    return false;
  }

  const FunctionDecl &Kernel;
  ElementKernel Form;
  llvm::DenseSet<const Decl *> Varying;
};

} // namespace

llvm::Error refusalAt(const Decl &Within, SourceLocation Loc,
                      const Twine &Reason) {
  return failure(Diagnostics{
      errorAt(Within.getASTContext().getSourceManager(), Loc, Reason, "")});
}

void forEachBelow(const Stmt *S, llvm::function_ref<void(const Stmt &)> Visit) {
  if (!S)
    return;
  Visit(*S);
  for (const Stmt *Child : S->children())
    forEachBelow(Child, Visit);
}

bool mayBeElementKernel(const FunctionDecl &Kernel) {
  bool HasIndex = false, UsesGridSize = false;
  for (const Stmt *S : Kernel.getBody()->children())
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      HasIndex |= llvm::any_of(Declarations->decls(), [](const Decl *D) {
        return gridIndexAxis(D).has_value();
      });
  forEachBelow(Kernel.getBody(), [&](const Stmt &S) {
    UsesGridSize |=
        isa<MemberExpr>(S) && builtInIndex(cast<Expr>(S)).first == "gridDim";
  });
  return HasIndex && !UsesGridSize;
}

llvm::Expected<ElementKernel> readElementKernel(const FunctionDecl &Kernel) {
  return FormReader(Kernel).read();
}

} // namespace curewrite::refactor

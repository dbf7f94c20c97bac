// Follows code and writes down its events. An lvalue evaluates to its address,
// and so does a value of class type.
#pragma once

#include "Memory.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"

namespace curewrite::tracing {

using Arguments = llvm::ArrayRef<const Value *>;

class Tracer {
public:
  Tracer(clang::ASTContext &Context, Program &Out);

  /// Starts a trace at \p Function, with nothing known of its arguments.
  void start(const clang::FunctionDecl &Function);
  bool hasEntered(const clang::FunctionDecl &Function) const {
    return Entered.contains(&Function);
  }

private:
  struct Frame {
    const Activation *Is;
    const Value *This = nullptr;
    llvm::SmallDenseMap<const clang::ValueDecl *, const Value *, 16> Variables{
        16};
    /// Those in scope, in the order of their declarations.
    std::vector<const clang::VarDecl *> Locals;
    State Returned = State::unreached();
    unsigned ReturnCount = 0;
  };

  // Trace.cpp

  void runOnDevice(Trace &Kernel, const clang::Expr *Launch, Arguments Given,
                   const Value *This);
  void setIndexVariables(const LaunchShape &Shape);
  const Value *launch(const clang::CUDAKernelCallExpr &Launch);
  Event &record(Event::Kind Is, const clang::Stmt &At, Arguments Values);
  unsigned unsureTraits() const { return Current->IsOnDevice ? +Varies : 0U; }

  // Statements.cpp
  void execute(const clang::Stmt *S);
  void declare(const clang::VarDecl &Variable);
  void leaveScopes(size_t Remaining, const clang::VarDecl *Kept = nullptr);
  const Guard *guard(const Value *Condition, bool Holds, const clang::Expr *At);
  const Value *condition(const clang::Expr &E);
  void branch(const Value *Condition, const clang::Expr &At,
              llvm::function_ref<void()> Then, llvm::function_ref<void()> Else);
  void executeSwitch(const clang::SwitchStmt &Switch);
  void executeReturn(const clang::ReturnStmt &Return);
  void executeAssembly(const clang::AsmStmt &Assembly);
  void forgetWhere(llvm::function_ref<bool(const Region &)> IsAffected);

  // Loops.cpp
  struct LoopParts {
    const clang::Stmt *Declaration;
    const clang::Expr *Condition;
    const clang::Stmt *Variable, *Body, *Step;
  };
  class LoopChanges;
  void executeLoop(const clang::Stmt &S, const LoopParts &Parts);
  State executeRound(const clang::Stmt &S, const LoopParts &Parts,
                     unsigned &ExitTraits);
  void blurCarriedValues(const State &Entry, unsigned ExitTraits);

  // Expressions.cpp
  const Value *evaluate(const clang::Expr *E);
  const Value *evaluateNode(const clang::Expr *E);
  void noteOrigin(const clang::Expr &Pointer, Storage Kind);
  const Value *evaluateOther(const clang::Expr &E);
  const Value *evaluateName(const clang::ValueDecl *D);
  const Value *evaluateCast(const clang::CastExpr &Cast);
  const Value *evaluateUnary(const clang::UnaryOperator &Unary);
  const Value *evaluateBinary(const clang::BinaryOperator &Binary);
  const Value *evaluateChoice(const clang::Expr &Test, const clang::Expr *Then,
                              const clang::Expr *Else);
  const Value *operate(clang::BinaryOperatorKind Op, const Value *A,
                       clang::QualType Left, const Value *B,
                       clang::QualType Right, const clang::Expr &At);
  const Value *truth(const Value *V);
  const Value *addressOf(const clang::Expr *E) {
    return Store.asAddress(evaluate(E));
  }
  IntegerType integerType(clang::QualType T) const;

  // Objects.cpp
  const Value *unknown(clang::QualType T, unsigned Traits);
  const Value *sizeOf(clang::QualType T);
  const Value *element(const Value *Address, const Value *Index,
                       clang::QualType T);
  const Value *field(const Value *Object, const clang::FieldDecl &Field);
  const Value *base(const Value *Object, const clang::CXXRecordDecl &Derived,
                    clang::QualType Base);
  const Value *newObject(clang::QualType T,
                         const clang::ValueDecl *Declaration = nullptr);
  const Value *global(const clang::VarDecl &Variable);
  bool isTracked(const Region &R) const;
  void recordAccess(Event::Kind Is, const Value *Address, clang::QualType T,
                    const clang::Expr *At);
  /// With no \p At, there is no event.
  const Value *read(const Value *Address, clang::QualType T,
                    const clang::Expr *At = nullptr);
  void write(const Value *Address, clang::QualType T, const Value *V,
             const clang::Expr *At = nullptr);
  void copyObject(const Value *To, const Value *From, clang::QualType T);
  void initialize(const Value *Address, clang::QualType T,
                  const clang::Expr *Initializer);
  void initializeList(const Value *Address, const clang::InitListExpr &List);
  void destroy(const Value *Address, clang::QualType T, const clang::Expr *At);
  const Value *evaluateNew(const clang::CXXNewExpr &New);

  // Calls.cpp
  const Value *evaluateCall(const clang::CallExpr &Call);
  void construct(const Value *Address, const clang::CXXConstructExpr &Call);
  llvm::SmallVector<const Value *>
  evaluateAll(llvm::ArrayRef<const clang::Expr *> List);
  const Value *call(const CallSite &Site, const Value *This, Arguments Given);
  bool canEnter(const clang::FunctionDecl &Function) const;
  const Value *enter(const clang::FunctionDecl &Function,
                     const clang::Expr *Call, const Value *This,
                     Arguments Given);
  void initializeMembers(const clang::CXXConstructorDecl &Constructor);
  const Value *callUnseen(const CallSite &Site, const Value *This,
                          Arguments Given);
  void passToUnseen(const Value *V, const clang::Expr &Argument,
                    clang::QualType Parameter, bool MayKeep, unsigned Traits);

  // Library.cpp. These give null for a function that they do not know.
  const Value *callLibrary(const CallSite &Site, const Value *This,
                           Arguments Given);
  const Value *callAllocator(const CallSite &Site, Arguments Given);
  const Value *callArithmetic(const CallSite &Site, Arguments Given);
  const Value *callContainer(const CallSite &Site, const Value *This,
                             Arguments Given);
  const Value *
  callSmartPointer(const CallSite &Site,
                   const clang::ClassTemplateSpecializationDecl &Class,
                   const Value *This, Arguments Given);
  void runDeleter(const Value *Owner, const clang::CXXRecordDecl &Class);
  const Value *callConstant(const CallSite &Site);
  const Value *callPerThread(const CallSite &Site, Arguments Given);

  clang::ASTContext &Context;
  Program &Out;
  ValuePool &Pool;
  Memory Store;

  Trace *Current = nullptr;
  Frame *Top = nullptr;
  State Now;
  /// Where `break` and `continue` lead.
  State *Broken = nullptr, *Continued = nullptr;
  const Loop *InLoop = nullptr;
  /// A loop's body is being tried, to see what it changes.
  bool IsTrial = false;
  /// Once a trace has used up its steps, it enters no more functions.
  int64_t StepsLeft = 0, FileStepsLeft;

  std::vector<const clang::VarDecl *> InitializedGlobals;
  llvm::DenseMap<const clang::Decl *, Region *> Globals;
  llvm::StringMap<Region *> IndexVariables;
  Region *DynamicShared = nullptr;
  llvm::DenseSet<const clang::FunctionDecl *> Entered;
  llvm::DenseMap<std::pair<const clang::Expr *, const clang::Decl *>, unsigned>
      LaunchCounts;
};

} // namespace curewrite::tracing

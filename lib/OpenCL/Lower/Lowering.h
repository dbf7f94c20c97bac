// From Clang's resolved CUDA AST to the C tree. One class, with a file for each
// kind of construct.
#pragma once

#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/OpenCL/Passes.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace curewrite::opencl {

using clang::QualType;
using llvm::StringRef;

// Spelling.cpp: the C names of C++ things.

std::string typeWord(QualType T);
Named functionName(const clang::FunctionDecl &Function);
Named recordName(const clang::RecordDecl &Record);
Named variableName(const clang::ValueDecl &Variable);

/// Such an object has an address that its own code may depend on, so it is
/// passed and returned through a pointer.
bool staysInPlace(QualType T);

/// Looks through the nodes that only wrap a prvalue.
const clang::Expr *skipWrappers(const clang::Expr *E);

class Lowering {
public:
  Lowering(DeviceSource Source, const CompileOptions &Options,
           const OpenCLRules &Rules, const Linker &Link, Module &M)
      : Source(std::move(Source)), Options(Options), Rules(Rules), Link(Link),
        M(M) {}

  void run();

private:
  /// What an expression is needed for. Fewer things are lvalues in C.
  enum class Use { Value, Object, Effect };

  struct Pending {
    Function *Target;
    const clang::FunctionDecl *Definition;
    DeviceSource Source;
    /// For library code: the user's call that led there, and what it calls.
    Origin Entry;
    std::string EntryName;
  };

  struct Cleanup {
    Expr *Object;
    QualType Ty;
    /// Set if the object is not always constructed.
    Variable *Exists = nullptr;
    /// It is the function's result, so a `return` leaves it alive.
    bool IsResult = false;
  };

  struct RecordParts {
    Record *Target = nullptr;
    /// By field index, and by base. Absent ones are reached by their offset.
    llvm::DenseMap<unsigned, Field *> Fields, Bases;
  };

  struct FunctionState {
    Pending Work{};
    llvm::DenseMap<const clang::ValueDecl *, Expr *> Objects;
    llvm::DenseMap<const clang::OpaqueValueExpr *, Expr *> Opaques;
    Expr *This = nullptr;
    Variable *Self = nullptr, *Result = nullptr, *ArrayIndex = nullptr;
    std::vector<std::vector<Cleanup>> Scopes;
    std::vector<Cleanup> Temporaries;
    /// How many scopes stay when a `break` or a `continue` leaves.
    size_t BreakDepth = 0, ContinueDepth = 0;
    bool InConditional = false;
    /// What is being lowered stays inside this function, where its constants
    /// are.
    bool SeesConstants = true;
    /// Temporaries to declare before the current statement.
    Stmts Declarations;
  };

  // Functions.cpp
  clang::ASTContext &context() const { return Source.Parsed->context(); }
  Origin origin(clang::SourceRange Range) const;
  /// Where the user is told about what stands at \p Loc.
  Origin blame(clang::SourceLocation Loc) const;
  Expr *unsupported(const llvm::Twine &What, const llvm::Twine &Advice);
  Expr *refuse(StringRef Name);
  Function *function(const clang::FunctionDecl &Declaration);
  void define(const Pending &Work);
  void declareParameters(const clang::FunctionDecl &Definition, Function &F);
  void bindCaptures(const clang::CXXRecordDecl &Closure);
  void runInitializers(const clang::CXXConstructorDecl &Constructor,
                       Stmts &Out);
  void destroyPartsOnExit(const clang::CXXRecordDecl &Class);

  // Types.cpp
  const Type *type(QualType T);
  const Type *canonicalType(QualType T);
  const Type *builtinType(const clang::BuiltinType &T);
  const Type *namedType(const clang::TypedefNameDecl &Name);
  const Type *declaredType(const clang::DeclaratorDecl &D);
  const Type *aliasingPointer(const Type *Pointer);
  bool isOpaque(QualType T) const;

  // Records.cpp
  RecordParts &record(const clang::RecordDecl &Declaration);
  void layOut(const clang::RecordDecl &Definition, RecordParts &Parts);
  Expr *atOffset(Expr *Object, int64_t Bytes, QualType T);
  /// The field itself: a pointer, if it was a reference.
  Expr *fieldStorage(Expr *Object, const clang::FieldDecl &Member);
  Expr *field(Expr *Object, const clang::FieldDecl &Member);
  Expr *base(Expr *Object, const clang::CXXRecordDecl &Derived, QualType Base);
  Expr *readBits(Expr *Object, const clang::FieldDecl &Member);
  Expr *writeBits(Expr *Object, const clang::FieldDecl &Member, Expr *Value);

  // Constants.cpp
  Expr *integerLiteral(const llvm::APSInt &Value, QualType T);
  Expr *floatLiteral(const llvm::APFloat &Value, QualType T);
  Expr *writtenLiteral(const clang::Expr &E);
  Expr *stringLiteral(StringRef Bytes);
  Expr *stringObject(const clang::StringLiteral &E);
  Expr *constant(const clang::APValue &Value, QualType T);
  Expr *constantRecord(const clang::APValue &Value, QualType T);
  /// Null unless \p E is a number known now.
  Expr *fold(const clang::Expr &E);
  Expr *enumerator(const clang::ValueDecl &D, const llvm::APSInt &Value);
  Expr *templateArgument(const clang::SubstNonTypeTemplateParmExpr &E);

  // Variables.cpp
  Expr *object(const clang::ValueDecl &D, Use Need);
  Variable *staticVariable(const clang::VarDecl &D);
  void declareLocal(const clang::VarDecl &D, Stmts &Out);
  void declareAutomatic(const clang::VarDecl &D, Stmts &Out);

  // Statements.cpp
  Stmt *body(const clang::Stmt *S);
  void statement(const clang::Stmt *S, Stmts &Out);
  void statementItself(const clang::Stmt &S, Stmts &Out);
  /// Lowers in a scope of its own, and destroys that scope's objects.
  void scoped(Stmts &Out, llvm::function_ref<void()> Lower);
  /// Puts temporaries' declarations before, and their destruction after.
  void fullStatement(Stmts &Out, llvm::function_ref<void(Stmts &)> Lower);
  Expr *fullExpression(const clang::Expr *E, Use Need);
  void leaveScopes(size_t Depth, bool Returning, Stmts &Out);
  void ifStatement(const clang::IfStmt &S, Stmts &Out);
  void switchStatement(const clang::SwitchStmt &S, Stmts &Out);
  void returnStatement(const clang::ReturnStmt &S, Stmts &Out);
  void loop(const clang::Stmt &S, Stmts &Out);
  std::string loopPragma(const clang::AttributedStmt &S);

  // Assembly.cpp
  void assembly(const clang::GCCAsmStmt &S, Stmts &Out);

  // Objects.cpp
  /// Whether a C initializer or expression can say \p E.
  bool isPlainValue(const clang::Expr *E);
  bool isPlainList(const clang::Expr &E, llvm::ArrayRef<clang::Expr *> Inits);
  /// For a plain value. It may be a List, which only initializers can hold.
  Expr *initializer(const clang::Expr *E);
  Expr *aggregate(QualType T, const clang::FieldDecl *UnionMember,
                  llvm::function_ref<Expr *(unsigned, QualType)> Element);
  Expr *zero(QualType T);
  void initialize(Expr *Target, const clang::Expr *E, Stmts &Out);
  void initializeField(Expr *Object, const clang::FieldDecl &Member,
                       const clang::Expr *E, Stmts &Out);
  void initializeParts(Expr *Target, const clang::Expr &E, Stmts &Out);
  void construct(Expr *Target, QualType T, const clang::CXXConstructExpr &E,
                 Stmts &Out);
  void forEachElement(uint64_t Begin, uint64_t End, bool Backwards, Stmts &Out,
                      llvm::function_ref<void(Variable *, Stmts &)> Lower);
  void destroy(Expr *Object, QualType T, Stmts &Out);
  void runCleanup(const Cleanup &Due, Stmts &Out);
  Variable *temporary(const Type *T);
  /// Makes the prvalue an object, and gives that.
  Expr *materialize(const clang::Expr *E, bool OutlivesStatement = false);
  Expr *asExpression(const Stmts &List);
  Expr *placementNew(const clang::CXXNewExpr &E);

  // Expressions.cpp
  Expr *expression(const clang::Expr *E, Use Need = Use::Value);
  Expr *expressionItself(const clang::Expr &E, Use Need);
  Expr *address(const clang::Expr *E);
  Expr *classValue(const clang::Expr &E, Use Need);
  Expr *memberAccess(const clang::MemberExpr &E, Use Need);
  Expr *memberOwner(const clang::MemberExpr &E, Use Need);
  Expr *conditional(const clang::AbstractConditionalOperator &E, Use Need);
  Expr *conditionally(const clang::Expr *E, Use Need);
  /// An lvalue that can be cloned. What had to be evaluated goes to \p Setup.
  Expr *stable(Expr *Object, Expr *&Setup);

  // Operators.cpp
  Expr *unary(const clang::UnaryOperator &E, Use Need);
  Expr *binary(const clang::BinaryOperator &E, Use Need);
  Expr *assignment(const clang::BinaryOperator &E, Use Need);
  Expr *arithmetic(StringRef Operator, QualType T, Expr *Left,
                   const clang::Expr *Right);
  bool needsClamp(const clang::Expr *Count, QualType Shifted) const;
  /// Stores what \p Compute makes of the old value, and gives the new one.
  Expr *update(const clang::Expr *Target, Use Need,
               llvm::function_ref<Expr *(Expr *)> Compute);

  // Casts.cpp
  Expr *conversion(const clang::CastExpr &E, Use Need);
  Expr *conversionItself(const clang::CastExpr &E, Use Need);
  Expr *classConversion(const clang::CastExpr &E);
  Expr *floatToInteger(Expr *Value, QualType T);
  /// \p E with exactly the type \p T in C, as overloaded built-ins need.
  Expr *exactly(const clang::Expr *E, QualType T);

  // Calls.cpp
  Expr *call(const clang::CallExpr &E, Use Need, Expr *ResultObject = nullptr);
  Expr *callTo(const clang::FunctionDecl &Callee, std::vector<Expr *> Leading,
               llvm::ArrayRef<const clang::Expr *> Arguments = {});
  Expr *trivialAssignment(const clang::Expr *Target, bool IsPointer,
                          const clang::Expr *Value, Use Need);

  // Builtins.cpp
  /// Null if the callee is to be lowered like any other function.
  Expr *builtinCall(const clang::CallExpr &E, const clang::FunctionDecl &Callee,
                    Use Need);
  Expr *ruleCall(const clang::CallExpr &E, const FunctionRule &Rule, Use Need);
  Expr *mathCall(const clang::CallExpr &E, const FunctionRule &Rule);
  Expr *droppedArguments(const clang::CallExpr &E);
  Expr *indexComponent(StringRef Vector, StringRef Component);
  Expr *indexVector(StringRef Vector, QualType T);

  Expr *failure(const llvm::Twine &Message);

  // Printf.cpp
  Expr *print(const clang::CallExpr &E);
  /// Goes on from \p Format and its \p Values, with the original's \p Rest.
  Expr *print(std::string Format, std::vector<Expr *> Values, StringRef Rest,
              llvm::ArrayRef<const clang::Expr *> Arguments);

  DeviceSource Source;
  const CompileOptions &Options;
  const OpenCLRules &Rules;
  const Linker &Link;
  Module &M;

  std::deque<Pending> Queue;
  FunctionState Current;
  /// What an error would be about.
  clang::SourceLocation Here;

  llvm::DenseMap<const clang::Decl *, Function *> Functions;
  llvm::DenseMap<const clang::Decl *, Variable *> Statics;
  llvm::DenseMap<const clang::Decl *, const Type *> Typedefs;
  llvm::DenseMap<const clang::Decl *, RecordParts *> RecordsByDecl;
  /// By a name that is the same in each file that defines the type.
  std::map<std::string, RecordParts> Records;
  llvm::StringMap<Typedef *> AliasingTypes;
  llvm::StringMap<Variable *> BySymbol;
};

} // namespace curewrite::opencl

// The small C tree that device code is lowered to, and that each pass rewrites.
// It holds nothing that OpenCL C cannot say, except the storage of variables
// that a kernel must be handed.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"

#include <deque>

namespace curewrite::opencl {

struct Expr;
struct Function;
struct Record;
struct Stmt;
struct Type;

/// The CUDA text that a node came from, for messages and for layout.
struct Origin {
  const ParsedFile *File = nullptr;
  clang::SourceRange Range;
};

using curewrite::errorAt;
Diagnostic errorAt(const Origin &Where, const llvm::Twine &Message,
                   llvm::StringRef Name);

struct Named {
  /// What it would like to be called, until the naming pass has decided.
  std::string Name;
  /// Tells it from others of the same name, such as an overload's parameters.
  std::string Distinction;
  Origin Where;
};

enum class Space { Generic, Private, Global, Local, Constant };

struct Typedef : Named {
  const Type *Target = nullptr;
  bool MayAlias = false;
};

struct Type {
  /// Opaque is a struct that the device header declares.
  enum Kind { Void, Bool, Integer, Floating, Opaque, Pointer, Array, Struct };
  Kind Is = Void;
  /// The spelling of a type that is not built from others.
  std::string Name;
  const Type *Element = nullptr;
  Space PointsTo = Space::Generic;
  uint64_t Count = 0;
  /// The count as the user wrote it, if C can take that.
  Expr *Bound = nullptr;
  Record *Members = nullptr;
  /// The name to print it by, if not its own.
  Typedef *Alias = nullptr;
  bool Const = false, Volatile = false, Restrict = false;

  bool isScalar() const { return Is != Array && Is != Struct && Is != Opaque; }
  const Type &innermostElement() const {
    return Is == Array ? Element->innermostElement() : *this;
  }
  /// Whether it is, or has a part that is, of a kind that \p Test accepts.
  bool contains(llvm::function_ref<bool(const Type &)> Test) const;
  bool containsPointer() const;
};

struct Field : Named {
  const Type *Ty = nullptr;
};

struct Record : Named {
  std::deque<Field> Fields;
  uint64_t Size = 0, Alignment = 1;
  bool IsComplete = false, IsUnion = false;
  /// Attributes that make C's layout equal the host's.
  bool Packed = false, Aligned = false;
  bool MayAlias = false;
  /// Some bytes belong to members that are reached by their offset.
  bool HasRawBytes = false;
};

enum class Storage {
  /// A parameter or an automatic variable.
  Private,
  Shared,
  DynamicShared,
  /// Memory that the host library owns, found by Variable::Symbol.
  Device,
  /// At program scope, with a constant initializer.
  Program,
  Enumerator,
};

struct Variable : Named {
  const Type *Ty = nullptr;
  Storage Kept = Storage::Private;
  /// Where the object is, once the passes have placed it.
  Space Lives = Space::Private;
  /// In bytes, if it is more than the type's.
  unsigned Alignment = 0;
  /// Of a Program variable or an Enumerator.
  Expr *Init = nullptr;
  std::string Symbol;
  /// It was `__constant__`, so kernels only read it.
  bool ReadOnly = false;
  bool IsTemporary = false;
};

/// What a call to a built-in does besides giving a value.
enum class Effect {
  None,
  /// Its value differs between threads.
  PerThread,
  Memory,
  /// Waits for the warp, and may exchange values in it. Its first argument says
  /// if the thread takes part.
  WarpBarrier,
  /// The same for the block.
  Collective,
  Barrier,
};

struct Expr {
  enum Kind {
    Literal,     // Text
    Reference,   // Var
    Paren,       // (A)
    Prefix,      // Text A
    Postfix,     // A Text
    Binary,      // A Text B, also assignments and the comma
    Conditional, // A ? B : C
    Index,       // A[B]
    Member,      // A.Part
    Cast,        // (Ty)A
    Call,        // Callee(...), or the built-in Text(...)
    List,        // {...}
    Designated,  // .Part = A
    Compound,    // (Ty){...}, where A is the List
    SizeOf,      // sizeof(Measured)
  };
  Kind Is = Literal;
  const Type *Ty = nullptr;
  std::string Text;
  std::vector<Expr *> Operands;
  Variable *Var = nullptr;
  Field *Part = nullptr;
  Function *Callee = nullptr;
  const Type *Measured = nullptr;
  Effect Does = Effect::None;
  /// Set for calls.
  Origin Where;

  bool is(Kind K, llvm::StringRef Operator) const {
    return Is == K && Text == Operator;
  }
  /// An assignment of any form, or an increment. It changes its first operand.
  bool modifies() const;
  /// `?:`, `&&` or `||`: the first operand decides which others are evaluated.
  bool branches() const;
  bool hasSideEffects() const;
  /// Whether this node itself reads through a pointer.
  bool isIndirect() const;
  Expr *withoutParens();
  /// The variable that this lvalue is, or is a member or element of.
  Variable *containingVariable();
};

struct Stmt {
  enum Kind {
    Block,       // List
    Expression,  // Value
    Declaration, // Var = Value
    If,          // Value, Body, Else
    For,         // Init; Value; Step, Body
    While,       // Value, Body
    Do,          // Body, Value
    Switch,      // Value, Body
    Case,        // Value, or none for `default`
    Label,       // Text
    Goto,        // Text
    Break,
    Continue,
    Return, // Value
  };
  Kind Is = Block;
  Expr *Value = nullptr, *Step = nullptr;
  Variable *Var = nullptr;
  /// Blocks, where they are set.
  Stmt *Init = nullptr, *Body = nullptr, *Else = nullptr;
  std::vector<Stmt *> List;
  /// A label, or a loop's pragma.
  std::string Text;
  Origin Where;
  /// It was made for the statement at Where, and only takes its comments.
  bool Generated = false;
  /// A block that goes without braces if it holds just one statement.
  bool Bare = false;

  bool isLoop() const { return Is == For || Is == While || Is == Do; }
};

using Stmts = std::vector<Stmt *>;

struct Function : Named {
  const Type *Result = nullptr;
  std::vector<Variable *> Parameters;
  Stmt *Body = nullptr;
  /// Its template's integer arguments, declared under their parameters' names.
  std::vector<Variable *> Constants;
  bool IsInline = false, AlwaysInline = false, NeverInline = false;

  // For a kernel: what the host needs to know to launch it.
  bool IsKernel = false;
  std::string Symbol;
  std::vector<std::string> DeviceVariables;
  bool TakesDynamicShared = false, FollowsPointers = false;
  unsigned MaxThreads = 0;
};

/// One OpenCL program. It owns its nodes, and makes them.
class Module {
public:
  /// Kernels first, then what they reach. The ordering pass puts callees first.
  std::vector<Function *> Functions;
  Diagnostics Errors;
  bool UsesDouble = false, HasGenericPointers = true;
  bool FuseMultiplyAdd = true;

  template <class Node> Node *make(Node Value = {}) {
    return &std::get<std::deque<Node>>(Nodes).emplace_back(std::move(Value));
  }

  const Type *voidType() { return make(Type{Type::Void, "void"}); }
  const Type *boolType() { return make(Type{Type::Bool, "bool"}); }
  const Type *integer(llvm::StringRef Name = "int");
  const Type *pointerTo(const Type *Element, Space Where = Space::Generic);
  const Type *arrayOf(const Type *Element, uint64_t Count);
  const Type *withConst(const Type *T, bool Const);
  /// An array's type as a pointer; any other as a plain value of it.
  const Type *valueType(const Type *T);

  Variable *variable(llvm::StringRef Name, const Type *T);
  Variable *temporary(const Type *T, llvm::StringRef Name = "tmp");
  /// The word of shared memory in which the device header counts threads.
  Expr *scratch();
  /// The shared memory through which a warp exchanges values, where the device
  /// has no warps.
  Expr *lanes();

  Expr *literal(llvm::StringRef Text, const Type *T);
  Expr *number(uint64_t Value);
  Expr *boolean(bool Value);
  Expr *reference(Variable *V);
  Expr *operation(Expr::Kind K, llvm::StringRef Text, const Type *T,
                  std::vector<Expr *> Operands);
  Expr *assign(Expr *Target, Expr *Value);
  Expr *logical(llvm::StringRef Operator, std::vector<Expr *> Operands);
  /// Either side may be null.
  Expr *comma(Expr *First, Expr *Second);
  Expr *cast(const Type *T, Expr *Value);
  Expr *addressOf(Expr *Object);
  Expr *dereference(Expr *Pointer);
  Expr *index(Expr *Array, Expr *Position);
  Expr *member(Expr *Object, Field *Part);
  Expr *builtin(llvm::StringRef Name, const Type *T,
                std::vector<Expr *> Arguments, Effect Does = Effect::None);
  /// Copies an object of any type, which may be an array.
  Expr *copyBytes(Expr *Target, Expr *Source);
  Expr *sizeOf(const Type *T);
  Expr *clone(const Expr *E);

  Stmt *statement(Expr *E);
  Stmt *declare(Variable *V, Expr *Init = nullptr);
  Stmt *block(Stmts List);
  Stmt *ifThen(Expr *Condition, Stmts Then);
  Stmt *jump(Stmt::Kind K, llvm::StringRef Label = "");

private:
  std::tuple<std::deque<Type>, std::deque<Typedef>, std::deque<Record>,
             std::deque<Variable>, std::deque<Expr>, std::deque<Stmt>,
             std::deque<Function>>
      Nodes;
  Variable *Scratch = nullptr, *Lanes = nullptr;

  Expr *headerObject(Variable *&Known, llvm::StringRef Name);
};

/// Visits a statement and then those inside it.
void forEachStmt(Stmt *S, llvm::function_ref<void(Stmt &)> Visit);
/// Visits operands first. \p Visit may replace the expression.
void forEachExpr(Expr *&E, llvm::function_ref<void(Expr *&)> Visit);
void forEachExpr(Stmt *S, llvm::function_ref<void(Expr *&)> Visit);
bool anyExpr(Expr *E, llvm::function_ref<bool(Expr &)> Test);
bool anyExpr(Stmt *S, llvm::function_ref<bool(Expr &)> Test);
/// Visits each variable whose address, or a part's, becomes a pointer.
void forEachAddressTaken(Stmt *S, llvm::function_ref<void(Variable &)> Visit);

} // namespace curewrite::opencl

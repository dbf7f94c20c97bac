// What a file's code does, in order. Each function that nothing calls is
// followed into the functions that it calls and the kernels that it launches,
// with what is known of each value. Helpers, members, templates and macros thus
// make no difference to what is seen.
//
// Both sides of a branch are followed and then joined; what they do not agree
// on becomes unknown. A loop's body is recorded once. CUDA calls are taken to
// succeed.
#pragma once

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Value.h"

namespace curewrite {

/// One call of a function that was followed.
struct Activation {
  const clang::FunctionDecl *Function;
  /// The call or launch, and its own activation; null where a trace starts.
  const clang::Expr *Call;
  const Activation *Caller;
};

/// A condition under which code runs.
struct Guard {
  const Value *Condition;
  bool Holds;
  const clang::Expr *At;
  const Guard *Outer;
  const Loop *InLoop;
  /// The threads for which it fails have returned.
  bool OthersReturned = false;
  bool IsLoopCondition = false;
};

/// Whether \p Inner is \p Outer or lies under it. Null is no condition at all.
bool isUnder(const Guard *Inner, const Guard *Outer);

struct Loop {
  const clang::Stmt *At;
  const Loop *Outer;
  /// Its body's events.
  size_t Begin = 0, End = 0;
};

struct Trace;

struct Event {
  enum class Kind {
    /// Of a function that is not followed, or inline assembly. Values has the
    /// arguments.
    Call,
    Launch,
    /// Values has the address.
    Read,
    Write,
    Allocate,
    Delete,
    /// A comparison, a remainder, or a product with a block's index in it.
    /// Values has the result.
    Arithmetic,
  };

  Kind Is;
  const clang::Stmt *At;
  const Activation *In;
  const Guard *When;
  const Loop *InLoop;
  llvm::SmallVector<const Value *, 2> Values;
  /// Null for a call through a pointer.
  const clang::FunctionDecl *Callee = nullptr;
  /// The callee's, if it is a library's function.
  llvm::StringRef Name;
  /// How many bytes are read or written.
  int64_t Bytes = 0;
  /// What a launch runs.
  const Trace *Kernel = nullptr;

  const clang::Expr &expression() const { return *cast<clang::Expr>(At); }
  bool isAccess() const { return Is == Kind::Read || Is == Kind::Write; }
  /// A call into the user's code that could not be followed.
  bool isUnseenCall() const { return Is == Kind::Call && Name.empty(); }
  Region *region() const { return Values[0]->Target; }
  const clang::Expr &argument(unsigned Position) const;
};

/// Whether no run of the program can have both.
bool areExclusive(const Event &First, const Event &Second);

struct LaunchShape {
  std::array<const Value *, 3> Grid{}, Block{};
  const Value *SharedBytes = nullptr, *Stream = nullptr;
};

/// A host function's events, or those of one launch of a kernel, or of a device
/// function that the file does not use.
struct Trace {
  /// Null for a kernel that is launched through an unknown pointer.
  const clang::FunctionDecl *Function = nullptr;
  bool IsOnDevice = false;
  /// Its body was read to the end.
  bool IsComplete = false;
  std::vector<Event> Events;
  std::vector<const Loop *> Loops;
  /// For device code; unknown values if the launch is not in the file.
  LaunchShape Shape;
  const clang::CUDAKernelCallExpr *Launch = nullptr;
  /// The traits of all that device code reads from its variables.
  unsigned Uses = 0;
  /// The first `extern __shared__` array that it names.
  const clang::VarDecl *DynamicShared = nullptr;
};

struct Program {
  /// All of the user's functions that have code, lambdas too.
  std::vector<const clang::FunctionDecl *> Functions;
  std::deque<Trace> Host, Device;
  llvm::DenseSet<const clang::FunctionDecl *> ReachedOnDevice;
  /// By expression and by declaration, if they were asked for.
  bool NotesOrigins = false;
  llvm::DenseMap<const void *, Storage> Origins;

  ValuePool Pool;
  std::deque<Activation> Activations;
  std::deque<Guard> Guards;
  std::deque<Loop> Loops;
};

std::unique_ptr<Program> traceProgram(clang::ASTContext &Context,
                                      bool NotesOrigins = false);

/// The user's, with what is in namespaces and `extern "C"` blocks.
std::vector<clang::Decl *> fileScopeDeclarations(clang::ASTContext &Context);

/// A library function's plain name; empty for one of the user's.
llvm::StringRef libraryName(const clang::FunctionDecl &Function);

/// The kind of memory that a library function of this name allocates.
Storage allocatedBy(llvm::StringRef Name);

/// As `cudaMemcpy` and `cudaFree` are.
bool isRuntimeCall(llvm::StringRef Name);

/// Nothing for a type of no fixed size.
std::optional<int64_t> sizeInBytes(clang::QualType T,
                                   const clang::ASTContext &Context);

} // namespace curewrite

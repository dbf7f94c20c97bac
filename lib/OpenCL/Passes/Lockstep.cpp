// Much CUDA code lets a warp's threads talk through shared memory with no
// barrier, since they run each instruction together. A device that runs them
// one after another needs one: around each `volatile` store, and between a
// store and a later read that may be of another thread's element.
#include "../Print/Syntax.h"
#include "Barriers.h"
#include "SharedPointers.h"
#include "cu-rewrite/OpenCL/Passes.h"

#include "llvm/ADT/StringExtras.h"

namespace curewrite::opencl {
namespace {

struct Access {
  const Variable *Memory;
  /// Two accesses that read alike are taken for a thread's own element. Empty
  /// for a variable that all threads share.
  std::string Element;
  bool Writes;
};

using Accesses = std::vector<Access>;

/// `a[i * n + 1]` and `a[i * n + 2]` are in one row, which is one thread's.
std::string elementOf(Expr *E) {
  if (E->Var)
    return "";
  if (E->Is != Expr::Index)
    return expressionText(E);
  Expr *Position = E->Operands[1];
  if (Position->is(Expr::Binary, "+") &&
      Position->Operands[0]->is(Expr::Binary, "*") &&
      Position->Operands[1]->Is == Expr::Literal &&
      llvm::isDigit(Position->Operands[1]->Text[0]))
    Position = Position->Operands[0];
  return expressionText(E->Operands[0]) + "[" + expressionText(Position);
}

class Separator {
public:
  explicit Separator(Module &M) : M(M), Shared(M), Waiting(M) {}

  /// \p Open holds the accesses since the last barrier.
  void separate(Stmt *Block, Accesses &Open) {
    Stmts List;
    for (Stmt *S : Block->List) {
      if (storesVolatile(*S)) {
        separateStore(S, List);
        Open.clear();
      } else if (Waiting.in(S) != Waits::Nobody) {
        separateInside(S, Open);
        List.push_back(S);
        Open.clear();
      } else {
        Accesses Own = accessesIn(S);
        if (needsBarrier(Open, Own)) {
          List.push_back(lockstep(*S));
          Open.clear();
        }
        separateInside(S, {});
        List.push_back(S);
        llvm::append_range(Open, Own);
      }
    }
    Block->List = std::move(List);
  }

private:
  void separateInside(Stmt *S, const Accesses &Open) {
    // No barrier can be placed in a switch.
    if (S->Is == Stmt::Switch)
      return;
    for (Stmt *Block : {S->Is == Stmt::Block ? S : S->Body, S->Else})
      if (Accesses Own = Open; Block)
        separate(Block, Own);
  }

  const Variable *memoryOf(Expr *E) const {
    if (E->Ty->Is == Type::Array)
      return nullptr;
    if (E->Is != Expr::Index && !E->isIndirect())
      return E->Var && E->Var->Kept == Storage::Shared ? E->Var : nullptr;
    // Dynamic shared memory is carved up, with a pointer for each part.
    const Variable *Whole = Shared.target(E->Operands[0]),
                   *Part = E->Operands[0]->Var;
    return Whole && Whole->Kept == Storage::DynamicShared && Part ? Part
                                                                  : Whole;
  }

  void collect(Expr *E, bool IsUsed, bool Writes, Accesses &Out) const {
    if (!E)
      return;
    if (const Variable *Memory = IsUsed ? memoryOf(E) : nullptr)
      Out.push_back({Memory, elementOf(E), Writes});
    bool IsPart = E->Is == Expr::Member || E->Is == Expr::Paren;
    for (auto [I, Operand] : llvm::enumerate(E->Operands))
      collect(Operand, IsPart ? IsUsed : !E->is(Expr::Prefix, "&"),
              IsPart ? Writes : I == 0 && E->modifies(), Out);
  }

  Accesses accessesIn(Stmt *S) const {
    Accesses Found;
    forEachStmt(S, [&](Stmt &Each) {
      collect(Each.Value, true, false, Found);
      collect(Each.Step, true, false, Found);
    });
    return Found;
  }

  static bool needsBarrier(const Accesses &Earlier, const Accesses &Later) {
    return llvm::any_of(Later, [&](const Access &Read) {
      return !Read.Writes && llvm::any_of(Earlier, [&](const Access &Store) {
        return Store.Writes && Store.Memory == Read.Memory &&
               (Store.Element != Read.Element || Read.Element.empty());
      });
    });
  }

  bool isVolatileElement(Expr &E) const {
    return E.Ty->Volatile && !E.Var && memoryOf(&E);
  }

  bool storesVolatile(const Stmt &S) const {
    return S.Is == Stmt::Expression && anyExpr(S.Value, [&](Expr &E) {
             return E.modifies() &&
                    isVolatileElement(*E.Operands[0]->withoutParens());
           });
  }

  /// All threads read before any of them writes.
  void separateStore(Stmt *S, Stmts &Out) {
    Expr *Store = S->Value->withoutParens();
    if (Store->Is == Expr::Binary && Store->modifies() &&
        anyExpr(Store->Operands[1],
                [&](Expr &E) { return isVolatileElement(E); })) {
      while (Store->Operands[1]->is(Expr::Binary, "="))
        Store = Store->Operands[1];
      Variable *Read =
          M.temporary(M.valueType(Store->Operands[1]->Ty), "value");
      Stmt *Declaration = Out.emplace_back(M.declare(
          Read, std::exchange(Store->Operands[1], M.reference(Read))));
      Declaration->Where = S->Where;
      Declaration->Generated = true;
    }
    llvm::append_values(Out, lockstep(*S), S, lockstep(*S));
  }

  Stmt *lockstep(const Stmt &For) {
    Stmt *S = M.statement(M.builtin("cu_lockstep", M.voidType(),
                                    {M.boolean(true)}, Effect::WarpBarrier));
    S->Value->Where = For.Where;
    return S;
  }

  Module &M;
  SharedPointers Shared;
  Barriers Waiting;
};

} // namespace

void addLockstep(Module &M) {
  Separator Statements(M);
  for (Function *F : M.Functions) {
    Accesses Open;
    Statements.separate(F->Body, Open);
  }
}

} // namespace curewrite::opencl

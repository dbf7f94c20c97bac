#include "Barriers.h"

namespace curewrite::opencl {

/// Working out where an object is does not read it.
static bool hasHarmlessAddress(Expr *Object) {
  if (Object->Is == Expr::Member || Object->Is == Expr::Paren)
    return hasHarmlessAddress(Object->Operands[0]);
  return Object->Is == Expr::Reference ||
         llvm::all_of(Object->isIndirect() || Object->Is == Expr::Index
                          ? llvm::ArrayRef(Object->Operands)
                          : llvm::ArrayRef(Object),
                      isHarmless);
}

static bool mayDivideByZero(Expr &E) {
  if (!E.is(Expr::Binary, "/") && !E.is(Expr::Binary, "%"))
    return false;
  Expr *Divisor = E.Operands[1]->withoutParens();
  if (Divisor->Var && Divisor->Var->Kept == Storage::Enumerator)
    Divisor = Divisor->Var->Init;
  return E.Ty->Is != Type::Floating &&
         (Divisor->Is != Expr::Literal || Divisor->Does != Effect::None ||
          Divisor->Text == "0" || Divisor->Text.starts_with("blockIdx"));
}

bool isHarmless(Expr *E) {
  if (!E)
    return true;
  if (E->hasSideEffects() || mayDivideByZero(*E))
    return false;
  if (E->is(Expr::Prefix, "&"))
    return hasHarmlessAddress(E->Operands[0]);
  if (E->isIndirect() || E->Is == Expr::Index || E->Is == Expr::Member)
    return (E->Ty->Is == Type::Array && hasHarmlessAddress(E)) ||
           (E->Is == Expr::Member && isHarmless(E->Operands[0]));
  return llvm::all_of(E->Operands, isHarmless);
}

Barriers::Barriers(Module &M) : M(M) {
  for (Function *F : M.Functions)
    Functions.try_emplace(F, in(F->Body));
}

Waits Barriers::at(const Expr &E) const {
  if (E.Callee)
    return Functions.lookup(E.Callee);
  if (E.Does == Effect::WarpBarrier)
    return Waits::Warp;
  return E.Does > Effect::WarpBarrier ? Waits::Block : Waits::Nobody;
}

Waits Barriers::in(Stmt *S) const {
  Waits Most = Waits::Nobody;
  forEachExpr(S, [&](Expr *&E) { Most = std::max(Most, at(*E)); });
  return Most;
}

bool Barriers::anyIn(Expr *E) const {
  return anyExpr(E, [&](Expr &Part) { return at(Part) != Waits::Nobody; });
}

Expr *Barriers::isolatedCall(const Stmt &S) const {
  if (S.Is != Stmt::Expression)
    return nullptr;
  Expr *Call = S.Value;
  if (Call->is(Expr::Binary, "=") && Call->Operands[0]->Var &&
      Call->Operands[0]->Var->IsTemporary)
    Call = Call->Operands[1];
  return at(*Call) != Waits::Nobody && llvm::all_of(Call->Operands, isHarmless)
             ? Call
             : nullptr;
}

void Barriers::isolate(Stmt *S, Stmts &Out) const {
  size_t First = Out.size();
  if (!S->isLoop() && !isolatedCall(*S))
    extract(S->Value, Out);
  for (Stmt *Made : llvm::drop_begin(Out, First)) {
    Made->Where = S->Where;
    Made->Generated = true;
  }
  if (S->Is != Stmt::Expression || S->Value->hasSideEffects())
    Out.push_back(S);
}

void Barriers::extractBranches(Expr *&E, Stmts &Out) const {
  Variable *Result = E->Ty->Is == Type::Void
                         ? nullptr
                         : M.temporary(M.valueType(E->Ty), "choice");
  auto Compute = [&](Expr *Value) {
    return M.statement(Result ? M.assign(M.reference(Result), Value) : Value);
  };
  Expr *Condition = E->Operands[0];
  if (E->Is == Expr::Conditional) {
    if (Result)
      Out.push_back(M.declare(Result));
    Out.emplace_back(M.ifThen(Condition, {Compute(E->Operands[1])}))->Else =
        M.block({Compute(E->Operands[2])});
  } else {
    Out.push_back(M.declare(Result, Condition));
    Condition = M.reference(Result);
    Out.push_back(
        M.ifThen(E->Text == "&&" ? Condition : M.logical("!", {Condition}),
                 {Compute(E->Operands[1])}));
  }
  E = Result ? M.reference(Result) : M.number(0);
}

void Barriers::extract(Expr *&E, Stmts &Out) const {
  if (!anyIn(E))
    return;
  if (E->is(Expr::Binary, ",")) {
    isolate(M.statement(E->Operands[0]), Out);
    E = E->Operands[1];
    return extract(E, Out);
  }
  if (E->branches()) {
    extract(E->Operands[0], Out);
    if (anyIn(E))
      extractBranches(E, Out);
    return;
  }

  bool Waiting = at(*E) != Waits::Nobody;
  for (Expr *&Operand : E->Operands) {
    extract(Operand, Out);
    if (!Waiting || isHarmless(Operand))
      continue;
    Variable *Argument = M.temporary(M.valueType(Operand->Ty), "argument");
    Out.push_back(
        M.declare(Argument, std::exchange(Operand, M.reference(Argument))));
  }
  if (!Waiting)
    return;
  if (E->Ty->Is == Type::Void) {
    Out.push_back(M.statement(std::exchange(E, M.number(0))));
    return;
  }
  Variable *Result = M.temporary(E->Ty, "returned");
  Out.push_back(M.declare(Result));
  Out.push_back(M.statement(M.assign(M.reference(Result), E)));
  E = M.reference(Result);
}

} // namespace curewrite::opencl

#include "Exposure.h"

namespace curewrite::opencl {

static void ignore(Expr *) {}

static bool isAddress(const Expr *E) {
  return E->Ty->Is == Type::Pointer || E->Ty->Is == Type::Array;
}

Exposure::Exposure(const Module &M) {
  for (Function *F : M.Functions) {
    for (Variable *Parameter : F->Parameters)
      if (!F->IsKernel && Parameter->Ty->Is == Type::Pointer)
        Readers.insert(Parameter);
    forEachStmt(F->Body, [&](Stmt &S) {
      for (Expr *E : {S.Value, S.Step})
        if (E)
          use(E);
    });
  }

  Loans = Readers;
  for (Function *F : llvm::reverse(M.Functions))
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Callee)
        for (auto [Argument, Parameter] :
             llvm::zip(E->Operands, E->Callee->Parameters))
          if (!isLoan(Argument))
            Loans.erase(Parameter);
    });
}

static bool namesObject(const Expr *E) {
  return E->Is == Expr::Reference || E->Is == Expr::Member ||
         E->is(Expr::Prefix, "*") ||
         (E->Is == Expr::Index && isAddress(E->Operands[0]));
}

Exposure::Base Exposure::baseOfPointer(Expr *E, Visitor Operand) {
  E = E->withoutParens();
  if (E->Ty->Is == Type::Array)
    return baseOfObject(E, Operand);
  if (E->is(Expr::Prefix, "&"))
    return baseOfObject(E->Operands[0], Operand);
  if (E->Is == Expr::Reference)
    return {E->Var, true};
  if (E->Is == Expr::Cast && isAddress(E->Operands[0]))
    return baseOfPointer(E->Operands[0], Operand);
  Operand(E);
  return {};
}

Exposure::Base Exposure::baseOfObject(Expr *E, Visitor Operand) {
  E = E->withoutParens();
  if (!namesObject(E)) {
    Operand(E);
    return {};
  }
  if (E->Is == Expr::Reference)
    return {E->Var, false};
  if (E->Is == Expr::Member)
    return baseOfObject(E->Operands[0], Operand);
  if (E->Is == Expr::Index)
    Operand(E->Operands[1]);
  return baseOfPointer(E->Operands[0], Operand);
}

/// Nothing is known of what becomes of the value of \p E.
void Exposure::use(Expr *E) {
  auto Use = [&](Expr *Operand) { use(Operand); };
  if (E->is(Expr::Prefix, "&"))
    return expose(baseOfObject(E->Operands[0], Use));
  if (namesObject(E)) {
    Base Object = baseOfObject(E, Use);
    if (E->Ty->Is == Type::Array)
      expose(Object);
    else if (!Object.IsPointee)
      Readers.erase(Object.Var);
    return;
  }
  for (auto [I, Operand] : llvm::enumerate(E->Operands)) {
    if (I == 0 && E->modifies()) {
      Base Target = baseOfObject(Operand, Use);
      Readers.erase(Target.Var);
      if (!Operand->containingVariable())
        expose(Target);
    } else if (E->Callee && I < E->Callee->Parameters.size() &&
               Readers.contains(E->Callee->Parameters[I])) {
      // The callee could write through a pointer that it is lent.
      if (Base Lent = baseOfPointer(Operand, Use); !Lent.IsPointee)
        Readers.erase(Lent.Var);
    } else {
      use(Operand);
    }
  }
}

void Exposure::expose(Base Where) {
  Readers.erase(Where.Var);
  if (Where.Var && !Where.IsPointee)
    Exposed.insert(Where.Var);
}

bool Exposure::isLoan(Expr *Pointer) const {
  auto [Var, IsPointee] = baseOfPointer(Pointer, ignore);
  return IsPointee ? Loans.contains(Var)
                   : Var && Var->Kept == Storage::Private && !isExposed(*Var);
}

} // namespace curewrite::opencl

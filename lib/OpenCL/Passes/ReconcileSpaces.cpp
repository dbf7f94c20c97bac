// CUDA's pointers are all generic. In OpenCL, one that comes straight from a
// variable or a kernel parameter has a named space. It turns generic by itself
// when stored or passed, but not when compared, chosen or made a number.
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {

static bool isPointer(const Expr *E) {
  return E->Ty->Is == Type::Pointer || E->Ty->Is == Type::Array;
}

static Space pointedSpace(const Expr *E);

static Space objectSpace(const Expr *E) {
  if (E->Is == Expr::Reference)
    return E->Var->Lives;
  if (E->Is == Expr::Member || E->Is == Expr::Paren)
    return objectSpace(E->Operands[0]);
  if (E->Is == Expr::Index || E->is(Expr::Prefix, "*"))
    return pointedSpace(E->Operands[0]);
  return Space::Private;
}

static Space pointedSpace(const Expr *E) {
  if (E->Is == Expr::Paren || E->is(Expr::Binary, ",") ||
      E->Is == Expr::Conditional)
    return pointedSpace(E->Operands.back());
  if (E->Is == Expr::Reference && E->Var->Ty->Is == Type::Pointer)
    return E->Var->Ty->PointsTo;
  if (E->Ty->Is == Type::Array)
    return objectSpace(E);
  if (E->is(Expr::Prefix, "&"))
    return objectSpace(E->Operands[0]);
  if (E->modifies() || E->Is == Expr::Binary)
    return pointedSpace(E->Operands[isPointer(E->Operands[0]) ? 0 : 1]);
  return E->Ty->PointsTo;
}

void reconcileSpaces(Module &M) {
  auto MakeGeneric = [&](Expr *&Pointer) {
    if (pointedSpace(Pointer) != Space::Generic)
      Pointer = M.cast(M.valueType(Pointer->Ty), Pointer);
  };
  for (Function *F : M.Functions)
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Is == Expr::Cast && E->Ty->Is == Type::Integer &&
          isPointer(E->Operands[0]))
        return MakeGeneric(E->Operands[0]);
      bool Joins =
          E->Is == Expr::Conditional ||
          (E->Is == Expr::Binary && !E->modifies() &&
           !llvm::is_contained({",", "&&", "||"}, llvm::StringRef(E->Text)));
      if (!Joins)
        return;
      Expr *&First = E->Operands.end()[-2], *&Second = E->Operands.back();
      if (!isPointer(First) || !isPointer(Second) ||
          pointedSpace(First) == pointedSpace(Second))
        return;
      if (E->Is == Expr::Conditional ||
          (First->Text != "NULL" && Second->Text != "NULL")) {
        MakeGeneric(First);
        MakeGeneric(Second);
      }
    });
}

} // namespace curewrite::opencl

// OpenCL takes fewer types as kernel parameters than CUDA. Such a parameter is
// passed as another type of the same size, and the kernel starts by recovering
// it.
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {
namespace {

/// OpenCL refuses types whose size depends on the device.
const char *fixedSizeName(const Type &T) {
  if (T.Is == Type::Bool)
    return "uchar";
  if (T.Name == "size_t" || T.Name == "uintptr_t")
    return "ulong";
  return T.Name == "ptrdiff_t" || T.Name == "intptr_t" ? "long" : nullptr;
}

class Shaper {
public:
  explicit Shaper(Module &M) : M(M) {}

  void shape(Function &Kernel) {
    llvm::DenseSet<Variable *> Escapes;
    forEachAddressTaken(Kernel.Body, [&](Variable &V) { Escapes.insert(&V); });
    forEachExpr(Kernel.Body, [&](Expr *&E) {
      if (E->modifies() &&
          (E->Text == "=" || E->Operands[0]->Ty->Is == Type::Bool))
        Escapes.insert(E->Operands[0]->containingVariable());
    });

    Stmts Prologue;
    for (Variable *&Parameter : Kernel.Parameters) {
      const Type &T = *Parameter->Ty;
      Kernel.FollowsPointers |=
          (T.Is == Type::Pointer ? *T.Element : T).containsPointer();
      Parameter = shape(Parameter, Escapes.contains(Parameter), Prologue);
    }
    forEachExpr(Kernel.Body, [&](Expr *&E) {
      if (Variable *View = Views.lookup(E->Var))
        E = M.dereference(M.reference(View));
      else if (E->is(Expr::Prefix, "&"))
        E = M.addressOf(E->Operands[0]);
    });
    Kernel.Body->List.insert(Kernel.Body->List.begin(), Prologue.begin(),
                             Prologue.end());
  }

private:
  Variable *shape(Variable *V, bool Escapes, Stmts &Prologue) {
    const Type &T = *V->Ty;
    auto StandIn = [&](const Type *Passed) {
      Variable *Argument = M.temporary(Passed, V->Name + "_arg");
      Argument->Where = V->Where;
      return Argument;
    };

    if (T.Is == Type::Struct) {
      if (!T.containsPointer() && !T.contains(fixedSizeName))
        return V;
      Variable *Bytes = StandIn(bytesOf(*T.Members));
      // A copy would move the struct from the GPU's parameter space into slow
      // private memory.
      Variable *View = Views[V] = M.variable(V->Name, M.pointerTo(V->Ty));
      Prologue.push_back(
          M.declare(View, M.cast(View->Ty, M.addressOf(M.reference(Bytes)))));
      return Bytes;
    }

    Type *Passed = M.make(T);
    bool Erased = T.Is == Type::Pointer &&
                  T.Element->innermostElement().Is == Type::Pointer;
    if (const char *Name = fixedSizeName(T))
      *Passed = {.Is = Type::Integer, .Name = Name, .Const = T.Const};
    else if (T.Is != Type::Pointer || T.PointsTo == Space::Local)
      return V;
    else
      Passed->PointsTo = Space::Global;
    if (Erased)
      Passed->Element = M.voidType();

    // A global pointer could not be assigned a generic one, nor be pointed to
    // as one.
    if (!Erased && (!Escapes || T.Is == Type::Integer)) {
      V->Ty = Passed;
      return V;
    }
    Variable *Argument = StandIn(Passed);
    Expr *Value = M.reference(Argument);
    Prologue.push_back(M.declare(
        V, Erased ? M.cast(M.withConst(V->Ty, false), Value) : Value));
    return Argument;
  }

  const Type *bytesOf(const Record &R) {
    const Type *&Known = Wrappers[&R];
    if (Known)
      return Known;
    static constexpr const char *Words[] = {"uchar", "ushort", "uint", "ulong"};
    uint64_t Step = std::min<uint64_t>(R.Alignment, 8);
    Record *Wrapper = M.make(Record{{R.Name + "_bytes"}});
    Wrapper->Fields.push_back(
        {{"words"},
         M.arrayOf(M.integer(Words[llvm::Log2_64(Step)]), R.Size / Step)});
    Wrapper->Size = R.Size;
    Wrapper->Alignment = R.Alignment;
    Wrapper->Aligned = R.Alignment > Step;
    Wrapper->IsComplete = Wrapper->MayAlias = true;
    return Known = M.make(Type{.Is = Type::Struct, .Members = Wrapper});
  }

  Module &M;
  llvm::DenseMap<const Record *, const Type *> Wrappers;
  llvm::DenseMap<Variable *, Variable *> Views;
};

/// A cast can make a pointer out of what the parameters' types call plain data.
bool conjuresPointer(Expr &E) {
  return E.Is == Expr::Cast && E.Ty->Is == Type::Pointer &&
         (E.Operands[0]->Ty->Is == Type::Integer ||
          E.Ty->Element->containsPointer());
}

} // namespace

void shapeKernels(Module &M) {
  bool Conjures = llvm::any_of(M.Functions, [](Function *F) {
    return anyExpr(F->Body, conjuresPointer);
  });
  Shaper Kernels(M);
  for (Function *F : M.Functions)
    if (F->IsKernel) {
      F->FollowsPointers = Conjures;
      Kernels.shape(*F);
    }
}

} // namespace curewrite::opencl

// What the functions of CUDA and of the standard library do to values.
#include "Tracer.h"

#include "cu-rewrite/Model/ThreadDependence.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace curewrite {

StringRef libraryName(const FunctionDecl &Function) {
  if (isUserCode(*Function.getCanonicalDecl()) && !Function.isImplicit())
    return "";
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return Constructor->getParent()->getName();
  StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  // The toolkit renames these under a default stream for each thread.
  if (!Name.consume_back("_ptds"))
    Name.consume_back("_ptsz");
  return Name;
}

bool isRuntimeCall(StringRef Name) {
  return Name.consume_front("cuda") && !Name.empty() &&
         llvm::isUpper(Name.front());
}

Storage allocatedBy(StringRef Name) {
  return llvm::StringSwitch<Storage>(Name)
      .Cases({"cudaMalloc", "cudaMallocAsync", "cudaMallocPitch",
              "cudaMallocFromPoolAsync", "cudaGetSymbolAddress"},
             Storage::Device)
      .Case("cudaMallocManaged", Storage::Managed)
      .Cases({"cudaMallocHost", "cudaHostAlloc"}, Storage::Pinned)
      .Cases({"malloc", "calloc", "aligned_alloc", "posix_memalign"},
             Storage::Malloc)
      .StartsWith("cudaStreamCreate", Storage::Handle)
      .StartsWith("cudaEventCreate", Storage::Handle)
      .Default(Storage::Unknown);
}

namespace tracing {

const Value *Tracer::callAllocator(const CallSite &Site, Arguments Given) {
  StringRef Name = libraryName(*Site.Callee);
  if (Name == "cudaHostRegister" && Given[0]->Target)
    Given[0]->Target->IsRegistered = true;
  if (Name == "cudaMemcpyAsync" && Given[0]->Target)
    Given[0]->Target->IsFilledLater = true;
  Region Facts{.Kind = allocatedBy(Name), .Allocation = Site.Call};
  if (Facts.Kind == Storage::Unknown || Current->IsOnDevice || Given.empty() ||
      Given.size() != Site.Callee->getNumParams())
    return nullptr;

  bool ReturnsIt = Site.Call->getType()->isPointerType();
  if (Name == "calloc")
    Facts.Size = Pool.binary(BO_Mul, Given[0], Given[1]);
  else if (Facts.Kind == Storage::Malloc)
    Facts.Size = Given.back();
  else if (Name == "cudaGetSymbolAddress")
    Facts.IsAlias = Facts.Escapes = true;
  else if (Facts.Kind != Storage::Handle && Name != "cudaMallocPitch")
    Facts.Size = Given[1];
  if (QualType Holder =
          Site.Arguments[0]->IgnoreParenCasts()->getType()->getPointeeType();
      !ReturnsIt && !Holder.isNull())
    Facts.Element = Holder->getPointeeType();
  // A pool's memory may be the host's, and a symbol may be managed.
  if (Name == "cudaMallocFromPoolAsync" ||
      (Facts.IsAlias && !Given[1]->points(Storage::Symbol)))
    Facts.Kind = Storage::Unknown;

  const Value *Address = Pool.address(Pool.region(Facts));
  if (!ReturnsIt) {
    callUnseen(Site, nullptr, Given);
    write(Store.asAddress(Given[0]), Context.VoidPtrTy, Address);
  }
  if (!IsTrial && Now.IsReached)
    record(Event::Kind::Allocate, *Site.Call, Address).Name = Name;
  return ReturnsIt ? Address : Pool.number(0);
}

const Value *Tracer::callArithmetic(const CallSite &Site, Arguments Given) {
  StringRef Name = libraryName(*Site.Callee);
  if (Given.size() == 1 &&
      llvm::is_contained({"move", "forward", "addressof", "__builtin_addressof",
                          "as_const", "launder"},
                         Name))
    return Given[0];
  if (Name == "__builtin_expect")
    return Given[0];
  if (Given.size() == 1 && (Name == "ceil" || Name == "ceilf")) {
    const Value *V = Given[0];
    if (V->Is != Value::Form::Quotient)
      return V->Is == Value::Form::Mixed ? nullptr : V;
    return Pool.binary(
        BO_Div,
        Pool.binary(BO_Sub, Pool.binary(BO_Add, V->A, V->B), Pool.number(1)),
        V->B);
  }
  if (Name == "__ldg" && Given.size() == 1)
    return read(Store.asAddress(Given[0]), Site.Call->getType(), Site.Call);
  if (Given.size() != 2)
    return nullptr;

  QualType T = Site.Arguments[0]->getType();
  auto Operand = [&](unsigned I) {
    return Site.Arguments[I]->isGLValue()
               ? read(Store.asAddress(Given[I]), T, Site.Arguments[I])
               : Given[I];
  };
  if (Name == "swap" && T->isScalarType()) {
    const Value *First = Operand(0), *Second = Operand(1);
    write(Store.asAddress(Given[0]), T, Second);
    write(Store.asAddress(Given[1]), T, First);
    return First;
  }
  if (!T->isIntegerType() || !Site.Call->getType()->isIntegerType())
    return nullptr;
  if (Name == "__mul24" || Name == "__umul24")
    return Pool.binary(BO_Mul, Given[0], Given[1], integerType(T));
  if (Name != "min" && Name != "max")
    return nullptr;
  const Value *First = Operand(0), *Second = Operand(1);
  const Value *Result = Pool.choice(
      operate(Name == "min" ? BO_LT : BO_GT, First, T, Second, T, *Site.Call),
      First, Second);
  if (!Site.Call->isGLValue())
    return Result;
  const Value *Address = newObject(T);
  write(Address, T, Result);
  return Address;
}

/// A smart pointer is followed as the address that it holds.
const Value *
Tracer::callSmartPointer(const CallSite &Site,
                         const ClassTemplateSpecializationDecl &Class,
                         const Value *This, Arguments Given) {
  StringRef Name = libraryName(*Site.Callee);
  if ((Name == "reset" || isa<CXXConstructorDecl>(Site.Callee)) &&
      !Given.empty()) {
    const Value *Held = Given[0];
    if (Site.Arguments[0]->isGLValue())
      Held = read(Store.asAddress(Held), Context.VoidPtrTy);
    // A deleter may come as a temporary that holds a function's address.
    llvm::SmallVector<const Value *> Passed(Given);
    if (Given.size() == 2 && Site.Arguments[1]->isGLValue() &&
        Site.Arguments[1]->getType()->isFunctionPointerType())
      Passed[1] = read(Store.asAddress(Given[1]), Context.VoidPtrTy);
    callUnseen(Site, This, Passed);
    Store.escape(Now, Held);
    write(This, Context.VoidPtrTy, Held);
    return This;
  }
  OverloadedOperatorKind Operator = Site.Callee->getOverloadedOperator();
  if (Name != "get" && Operator != OO_Subscript && Operator != OO_Star &&
      Operator != OO_Arrow)
    return nullptr;
  const Value *Held = Store.asAddress(read(This, Context.VoidPtrTy));
  if (const auto *Deleter =
          Class.getName() == "unique_ptr"
              ? Class.getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl()
              : nullptr;
      Deleter && ruleName(*Deleter) == "std::default_delete" &&
      Held->points(Storage::Unknown) &&
      Context.getBaseElementType(Class.getTemplateArgs()[0].getAsType())
          ->isArithmeticType()) {
    Held =
        Pool.address(Pool.region({.Kind = Storage::Container, .Escapes = true}),
                     nullptr, /*MayBeNull=*/true);
    write(This, Context.VoidPtrTy, Held);
  }
  return Operator == OO_Subscript
             ? element(Held, Given[0], Site.Call->getType())
             : Held;
}

/// Follows a `unique_ptr`'s deleter, if that is a class of the user's.
void Tracer::runDeleter(const Value *Owner, const CXXRecordDecl &Class) {
  const auto *Pointer = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  const auto *Deleter =
      Pointer && Pointer->isInStdNamespace()
          ? Pointer->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl()
          : nullptr;
  if (!Deleter || !Deleter->hasDefinition() || !Deleter->isEmpty())
    return;
  const Value *Held = read(Owner, Context.VoidPtrTy);
  for (const CXXMethodDecl *Method : Deleter->methods())
    if (Method->getOverloadedOperator() == OO_Call && Held->Target &&
        Held->Target->Allocation && canEnter(*Method)) {
      enter(*Method, nullptr, Owner, Held);
      return;
    }
}

/// A vector is followed as the address of its elements and their count.
const Value *Tracer::callContainer(const CallSite &Site, const Value *This,
                                   Arguments Given) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  const auto *Class =
      Method ? dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent())
             : nullptr;
  if (!This || !Class || !Class->isInStdNamespace() || Current->IsOnDevice)
    return nullptr;
  StringRef Name = libraryName(*Method);
  bool Indexes =
      Method->getOverloadedOperator() == OO_Subscript || Name == "at";
  const TemplateArgumentList &Parameters = Class->getTemplateArgs();
  if (Class->getName() == "array" && Name == "size")
    return Pool.number(Parameters[1].getAsIntegral().getExtValue());
  if (Class->getName() == "array" && (Indexes || Name == "data"))
    return Indexes ? element(This, Given[0], Parameters[0].getAsType()) : This;
  if (Class->getName().ends_with("_ptr") ||
      Class->getName() == "__shared_ptr_access")
    return callSmartPointer(Site, *Class, This, Given);
  if (Class->getName() != "vector")
    return nullptr;
  // Another allocator may well hand out the device's memory.
  const auto *Allocator = Parameters[1].getAsType()->getAsCXXRecordDecl();
  QualType T = Parameters[0].getAsType();
  if (!Allocator || ruleName(*Allocator) != "std::allocator" ||
      T->isBooleanType())
    return nullptr;

  const Value *CountAt = Pool.advanced(This, Pool.number(8));
  auto Allocate = [&](const Value *Count) {
    Store.escape(Now, read(This, Context.VoidPtrTy));
    write(
        This, Context.VoidPtrTy,
        Pool.address(Pool.region({.Kind = Storage::Container,
                                  .Size = Pool.binary(BO_Mul, Count, sizeOf(T)),
                                  .Element = T})));
    write(CountAt, Context.getSizeType(), Count);
  };
  if ((Name == "vector" || Name == "resize" || Name == "assign") &&
      !Given.empty() && Site.Arguments[0]->getType()->isIntegerType()) {
    Allocate(Given[0]);
    return This;
  }
  bool Iterates = Name.ends_with("begin") || Name.ends_with("end");
  if (!Indexes && !Iterates && Name != "data" && Name != "size" &&
      Name != "front")
    return nullptr;
  if (!read(This, Context.VoidPtrTy)->points(Storage::Container)) {
    Allocate(Pool.fresh());
    // More may have been reserved than is in use.
    Store.asAddress(read(This, Context.VoidPtrTy))->Target->Escapes = true;
  }
  const Value *Elements = Store.asAddress(read(This, Context.VoidPtrTy));
  if (Iterates) {
    Elements->Target->Escapes = true;
    Store.forget(Now, Elements, std::nullopt, 0);
    return unknown(Site.Call->getType(), 0);
  }
  if (Name == "size")
    return read(CountAt, Context.getSizeType());
  return Indexes ? element(Elements, Given[0], T) : Elements;
}

const Value *Tracer::callPerThread(const CallSite &Site, Arguments Given) {
  StringRef Name = libraryName(*Site.Callee);
  if (Name == "thread_rank" &&
      ruleName(*Site.Callee) ==
          "cooperative_groups::thread_block::thread_rank") {
    auto Read = [&](StringRef Variable, int64_t Axis) {
      return read(Pool.address(IndexVariables[Variable], Pool.number(4 * Axis)),
                  Context.UnsignedIntTy);
    };
    const Value *Rank = Read("threadIdx", 0);
    for (int64_t Axis : {1, 2}) {
      // The rank alone does not show that the block has that axis.
      unsigned Used = Current->Uses;
      const Value *Step = Read("blockDim", 0);
      if (Axis == 2)
        Step = Pool.binary(BO_Mul, Step, Read("blockDim", 1));
      Rank = Pool.binary(BO_Add, Rank,
                         Pool.binary(BO_Mul, Read("threadIdx", Axis), Step));
      Current->Uses = Used;
    }
    return Rank;
  }
  if (!Site.Call->getType()->isArithmeticType())
    return nullptr;
  bool IsCollective = Name.starts_with("__syncthreads_");
  if (!IsCollective && !isPerThread(*Site.Callee))
    return nullptr;
  callUnseen(Site, nullptr, Given);
  if (IsCollective)
    return Pool.fresh(FromDeviceMemory);
  if (Name.starts_with("atomic") || Name.starts_with("curand"))
    return Pool.fresh(Varies, Value::Form::PerThread);
  return Name.starts_with("__")
             ? Pool.fresh(Varies | FromExchange, Value::Form::PerWarp)
             : Pool.fresh(Varies);
}

/// Such as `numeric_limits<T>::max()` and `typeid(T) == typeid(float)`.
const Value *Tracer::callConstant(const CallSite &Site) {
  if (Expr::EvalResult Folded;
      Site.Callee->isConstexpr() && Site.Arguments.empty() && !Site.Object &&
      isa<CallExpr>(Site.Call) && Site.Call->EvaluateAsInt(Folded, Context))
    return Pool.number(Folded.Val.getInt().extOrTrunc(64).getSExtValue());
  auto TypeOf = [&](const Expr *E) {
    const auto *Id = dyn_cast_if_present<CXXTypeidExpr>(
        E ? E->IgnoreParenImpCasts() : nullptr);
    return Id && Id->isTypeOperand() ? Id->getTypeOperand(Context) : QualType();
  };
  if (TypeOf(Site.Object).isNull() || Site.Arguments.size() != 1 ||
      TypeOf(Site.Arguments[0]).isNull() ||
      !Site.Callee->isOverloadedOperator())
    return nullptr;
  return Pool.number(
      Context.hasSameType(TypeOf(Site.Object), TypeOf(Site.Arguments[0])) ==
      (Site.Callee->getOverloadedOperator() == OO_EqualEqual));
}

const Value *Tracer::callLibrary(const CallSite &Site, const Value *This,
                                 Arguments Given) {
  if (const Value *Result = callConstant(Site))
    return Result;
  if (const Value *Result = Current->IsOnDevice
                                ? callPerThread(Site, Given)
                                : callContainer(Site, This, Given))
    return Result;
  if (This)
    return nullptr;
  if (libraryName(*Site.Callee) == "raw_pointer_cast" && !Current->IsOnDevice)
    if (const auto *Wrapper =
            Site.Arguments[0]->getType()->getAsCXXRecordDecl();
        Wrapper && Wrapper->getName() == "device_ptr")
      return Pool.address(Pool.region(
          {.Kind = Storage::Device, .Escapes = true, .IsAlias = true}));
  if (const Value *Result = callAllocator(Site, Given))
    return Result;
  return callArithmetic(Site, Given);
}

} // namespace tracing
} // namespace curewrite

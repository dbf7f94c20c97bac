#include "Tracer.h"

#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace curewrite::tracing {

/// Longer arrays are not followed element by element.
static constexpr uint64_t MaxElements = 16;

static bool holdsAddress(QualType T) {
  return T->isPointerType() || T->isReferenceType();
}

const Value *Tracer::unknown(QualType T, unsigned Traits) {
  const Value *V = Pool.fresh(Traits);
  if (T->isRecordType()) {
    const Value *Address = newObject(T);
    Address->Target->Initial = V;
    return Address;
  }
  return holdsAddress(T) ? Store.asAddress(V) : V;
}

const Value *Tracer::sizeOf(QualType T) {
  auto Size = T->isVoidType() ? 1 : sizeInBytes(T, Context);
  return Size ? Pool.number(*Size) : Pool.fresh();
}

const Value *Tracer::element(const Value *Address, const Value *Index,
                             QualType T) {
  return Pool.advanced(Address, Pool.binary(BO_Mul, Index, sizeOf(T)));
}

const Value *Tracer::field(const Value *Object, const FieldDecl &Field) {
  if (Field.isBitField() || Field.getParent()->isInvalidDecl() ||
      Field.getParent()->isDependentType())
    return Store.asAddress(Pool.fresh(unsureTraits()));
  return Pool.advanced(Object, Pool.number(Context.getFieldOffset(&Field) / 8));
}

const Value *Tracer::base(const Value *Object, const CXXRecordDecl &Derived,
                          QualType Base) {
  const CXXRecordDecl *Class = Base->getAsCXXRecordDecl();
  if (!Class || Class->isInvalidDecl() || !Derived.hasDefinition() ||
      Derived.isInvalidDecl() || Derived.getNumVBases() > 0) {
    Store.giveAway(Now, Object->Target, unsureTraits());
    return Store.asAddress(Pool.fresh(unsureTraits()));
  }
  return Pool.advanced(Object, Pool.number(Context.getASTRecordLayout(&Derived)
                                               .getBaseClassOffset(Class)
                                               .getQuantity()));
}

const Value *Tracer::newObject(QualType T, const ValueDecl *Declaration) {
  auto Size = Declaration ? sizeInBytes(T, Context) : std::nullopt;
  return Pool.address(Pool.region(
      {.Kind = Current->IsOnDevice ? Storage::Private : Storage::Local,
       .Declaration = Declaration,
       .Size = Size ? Pool.number(*Size) : nullptr,
       .Element = Context.getBaseElementType(T),
       .Initial = Pool.fresh(0, Value::Form::Undefined)}));
}

const Value *Tracer::global(const VarDecl &Variable) {
  if (isDynamicShared(Variable) && Current->IsOnDevice) {
    if (!Current->DynamicShared)
      DynamicShared->Declaration = Current->DynamicShared = &Variable;
    return Pool.address(DynamicShared);
  }
  Region *&Found = Globals[Variable.getCanonicalDecl()];
  if (!Found) {
    static constexpr Storage Kinds[] = {Storage::Static, Storage::Symbol,
                                        Storage::Symbol, Storage::Managed,
                                        Storage::Shared};
    Storage Kind = Kinds[static_cast<size_t>(memorySpace(Variable))];
    if (Kind == Storage::Static && Current->IsOnDevice &&
        Variable.isStaticLocal())
      Kind = Storage::Symbol;
    auto Size = sizeInBytes(Variable.getType(), Context);
    Found =
        Pool.region({.Kind = Kind,
                     .Declaration = &Variable,
                     .Size = Size ? Pool.number(*Size) : nullptr,
                     .Element = Context.getBaseElementType(Variable.getType()),
                     .Initial = Pool.fresh(
                         Kind == Storage::Static ? 0U : +FromDeviceMemory)});
  }
  return Pool.address(Found);
}

bool Tracer::isTracked(const Region &R) const {
  if (Current->IsOnDevice)
    return R.Kind == Storage::Private ||
           (R.Kind == Storage::Static && R.Declaration &&
            R.Declaration->getType().isConstQualified());
  return R.Kind <= Storage::Managed || R.Kind == Storage::Private;
}

void Tracer::recordAccess(Event::Kind Is, const Value *Address, QualType T,
                          const Expr *At) {
  const Region &R = *Address->Target;
  bool Matters = Current->IsOnDevice ? !isTracked(R)
                                     : (R.Kind >= Storage::Pinned &&
                                        R.Kind != Storage::Private) ||
                                           R.IsRegistered || R.IsFilledLater;
  if (At && Matters && !IsTrial && Now.IsReached)
    record(Is, *At, Address).Bytes = sizeInBytes(T, Context).value_or(1);
}

const Value *Tracer::read(const Value *Address, QualType T, const Expr *At) {
  recordAccess(Event::Kind::Read, Address, T, At);
  if (T->isRecordType() || T->isArrayType())
    return Address;
  const Value *V = nullptr;
  if (isTracked(*Address->Target)) {
    V = Store.load(Now, Address,
                   holdsAddress(T) ? 8 : sizeInBytes(T, Context).value_or(1),
                   holdsAddress(T));
  } else {
    // What a pointer of unknown origin leads to may be the thread's own.
    unsigned Traits = Address->Target->Initial->Traits & Varies;
    V = Pool.mixed(Pool.fresh(Traits | FromDeviceMemory), Address->A);
    if (holdsAddress(T))
      V = Store.asAddress(V);
  }
  Current->Uses |= V->Traits;
  return V;
}

void Tracer::write(const Value *Address, QualType T, const Value *V,
                   const Expr *At) {
  recordAccess(Event::Kind::Write, Address, T, At);
  if (T->isRecordType() || T->isArrayType())
    return copyObject(Address, Store.asAddress(V), T);
  if (!isTracked(*Address->Target))
    return Store.escape(Now, V);
  if (Address->Target->Escapes)
    Store.escape(Now, V);
  // Any of the regions that an alias stands for may have changed.
  if (Address->Target->IsAlias && Address->Target->Kind != Storage::Unknown)
    forgetWhere([&](const Region &R) {
      return R.Escapes && R.Kind == Address->Target->Kind;
    });
  Store.store(Now, Address,
              holdsAddress(T) ? 8 : sizeInBytes(T, Context).value_or(1), V);
}

void Tracer::copyObject(const Value *To, const Value *From, QualType T) {
  --StepsLeft;
  if (!isTracked(*To->Target))
    return Store.giveAway(Now, From->Target, unsureTraits());
  const RecordDecl *Record = T->getAsRecordDecl();
  const ConstantArrayType *Array = Context.getAsConstantArrayType(T);
  auto Size = sizeInBytes(T, Context);
  if (!Record && !T->isArrayType())
    return write(To, T, read(From, T));
  if (Size && *Size <= 512 && Array && Array->getZExtSize() <= MaxElements) {
    QualType Inner = Array->getElementType();
    for (uint64_t I = 0; I < Array->getZExtSize(); ++I)
      copyObject(element(To, Pool.number(I), Inner),
                 element(From, Pool.number(I), Inner), Inner);
  } else if (Size && Record && !Record->isUnion()) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        copyObject(base(To, *Class, Base.getType()),
                   base(From, *Class, Base.getType()), Base.getType());
    for (const FieldDecl *Field : Record->fields())
      copyObject(field(To, *Field), field(From, *Field), Field->getType());
  } else {
    Store.escape(Now, From);
    Store.forget(Now, To, Size, unsureTraits());
  }
}

void Tracer::initializeList(const Value *Address, const InitListExpr &List) {
  QualType T = List.getType();
  if (List.isTransparent())
    return initialize(Address, T, List.getInit(0));
  ArrayRef<Expr *> Rest = List.inits();
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record || Record->isUnion()) {
    Store.forget(Now, Address, sizeInBytes(T, Context), 0);
    for (auto [I, Item] : llvm::enumerate(Rest.take_front(MaxElements)))
      initialize(element(Address, Pool.number(I), Item->getType()),
                 Item->getType(), Item);
    return;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Rest.empty())
        initialize(base(Address, *Class, Base.getType()), Base.getType(),
                   Rest.consume_front());
  // A member's default initializer may name the members before it.
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() && !Rest.empty()) {
      const Value *Outer = Top->This;
      if (isa<CXXDefaultInitExpr>(Rest.front()))
        Top->This = Address;
      initialize(field(Address, *Field), Field->getType(),
                 Rest.consume_front());
      Top->This = Outer;
    }
}

void Tracer::initialize(const Value *Address, QualType T,
                        const Expr *Initializer) {
  if (!Initializer)
    return;
  if (isa<ImplicitValueInitExpr>(Initializer))
    return T->isScalarType()
               ? write(Address, T, Pool.number(0))
               : Store.forget(Now, Address, sizeInBytes(T, Context), 0);
  if (T->isScalarType() || T->isReferenceType() ||
      Initializer->containsErrors())
    return write(Address, T, evaluate(Initializer));

  const Expr *E = Initializer->IgnoreParens();
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (isa<FullExpr, CXXBindTemporaryExpr, MaterializeTemporaryExpr>(E) ||
      (Cast && (Cast->getCastKind() == CK_ConstructorConversion ||
                Cast->getCastKind() == CK_NoOp)))
    return initialize(Address, T, cast<Expr>(*E->child_begin()));
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
    return Construction->isElidable()
               ? initialize(Address, T, Construction->getArg(0))
               : construct(Address, *Construction);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return initializeList(Address, *List);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (auto [Field, Captured] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      initialize(field(Address, *Field), Field->getType(), Captured);
    return;
  }
  write(Address, T, evaluate(E));
}

void Tracer::destroy(const Value *Address, QualType T, const Expr *At) {
  const CXXRecordDecl *Class =
      T.isNull() ? nullptr
                 : T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && !T->isArrayType() && Class->getName() == "unique_ptr")
    return runDeleter(Address, *Class);
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor() ||
      !Class->getDestructor() || !isUserCode(*Class))
    return;
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  const FunctionDecl *Body = Destructor->getDefinition();
  if (T->isArrayType() || (Destructor->isVirtual() && At) ||
      (!Destructor->isDefaulted() && !(Body && canEnter(*Body))))
    return Store.giveAway(Now, Address->Target, unsureTraits());
  if (!Destructor->isDefaulted())
    enter(*Body, At, Address, {});
  for (const FieldDecl *Field : Class->fields())
    destroy(field(Address, *Field), Field->getType(), nullptr);
  for (const CXXBaseSpecifier &Base : Class->bases())
    destroy(base(Address, *Class, Base.getType()), Base.getType(), nullptr);
}

const Value *Tracer::evaluateNew(const CXXNewExpr &New) {
  QualType T = New.getAllocatedType();
  const Value *Size = Pool.withTraits(sizeOf(T), FromSizeof);
  if (auto Count = New.getArraySize())
    Size = Pool.binary(BO_Mul, evaluate(*Count), Size);
  const FunctionDecl *Operator = New.getOperatorNew();
  bool IsPlain =
      Operator && Operator->isReplaceableGlobalAllocationFunction() &&
      !(Operator->hasBody() && isUserCode(*Operator)) && !Current->IsOnDevice;
  for (const Expr *Place : New.placement_arguments())
    passToUnseen(evaluate(Place), *Place, Context.VoidPtrTy, true,
                 unsureTraits());
  const Value *Address =
      IsPlain ? Pool.address(Pool.region(
                    {.Kind = Storage::New,
                     .Allocation = &New,
                     .Size = Size,
                     .Element = T,
                     .Initial = Pool.fresh(0, Value::Form::Undefined)}))
              : Store.asAddress(Pool.fresh(unsureTraits()));
  if (New.isArray())
    Address->Target->Initial = Pool.fresh(unsureTraits());
  else
    initialize(Address, T, New.getInitializer());
  return Address;
}

} // namespace curewrite::tracing

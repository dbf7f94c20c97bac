// How objects come to be and cease to: initializers, constructors,
// temporaries and destructors.
#include "Lowering.h"

#include "llvm/Support/SaveAndRestore.h"

using llvm::dyn_cast;
using llvm::isa;
using llvm::SaveAndRestore;

namespace curewrite::opencl {

static const clang::Expr *wrapped(const clang::Expr *E) {
  if (const auto *Full = dyn_cast<clang::FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Paren = dyn_cast<clang::ParenExpr>(E))
    return Paren->getSubExpr();
  if (const auto *Bound = dyn_cast<clang::CXXBindTemporaryExpr>(E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<clang::CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<clang::CXXDefaultInitExpr>(E))
    return Default->getExpr();
  if (const auto *Literal = dyn_cast<clang::CompoundLiteralExpr>(E))
    return Literal->getInitializer();
  if (const auto *List = dyn_cast<clang::InitListExpr>(E))
    return List->isTransparent() || List->isStringLiteralInit()
               ? List->getInit(0)
               : nullptr;
  if (const auto *Cast = dyn_cast<clang::CastExpr>(E))
    return llvm::is_contained({clang::CK_NoOp, clang::CK_ConstructorConversion,
                               clang::CK_UserDefinedConversion},
                              Cast->getCastKind())
               ? Cast->getSubExpr()
               : nullptr;
  // Before C++17, the copy that compilers leave out is still in the AST.
  if (const auto *Copy = dyn_cast<clang::CXXConstructExpr>(E);
      Copy && Copy->isElidable())
    if (const auto *Temporary =
            dyn_cast<clang::MaterializeTemporaryExpr>(Copy->getArg(0)))
      return Temporary->getSubExpr();
  return nullptr;
}

const clang::Expr *skipWrappers(const clang::Expr *E) {
  while (const clang::Expr *Inner = wrapped(E))
    E = Inner;
  return E;
}

static bool isAggregate(QualType T) {
  return T->isRecordType() || T->isArrayType();
}

static bool isTrivialCopy(const clang::CXXConstructExpr &E) {
  return E.getConstructor()->isTrivial() &&
         E.getConstructor()->isCopyOrMoveConstructor();
}

static bool usesThis(const clang::Stmt *S) {
  if (const auto *Default =
          llvm::dyn_cast_if_present<clang::CXXDefaultInitExpr>(S))
    return usesThis(Default->getExpr());
  return S &&
         (isa<clang::CXXThisExpr>(S) || llvm::any_of(S->children(), usesThis));
}

namespace {
/// A braced or parenthesised list of initializers, or a lambda's captures.
struct Parts {
  llvm::ArrayRef<clang::Expr *> Inits;
  const clang::Expr *Filler = nullptr;
  const clang::FieldDecl *UnionMember = nullptr;
};

std::optional<Parts> partsOf(const clang::Expr &E) {
  if (const auto *List = dyn_cast<clang::InitListExpr>(&E))
    return Parts{List->inits(), List->getArrayFiller(),
                 List->getInitializedFieldInUnion()};
  if (const auto *List = dyn_cast<clang::CXXParenListInitExpr>(&E))
    return Parts{List->getInitExprs(), List->getArrayFiller(),
                 List->getInitializedFieldInUnion()};
  if (const auto *Lambda = dyn_cast<clang::LambdaExpr>(&E))
    return Parts{{Lambda->capture_init_begin(), Lambda->capture_init_end()}};
  return std::nullopt;
}

bool isZero(const clang::Expr *E) {
  if (!E || isa<clang::ImplicitValueInitExpr>(E))
    return true;
  if (const auto *Construct = dyn_cast<clang::CXXConstructExpr>(E))
    return Construct->getConstructor()->isTrivial() &&
           Construct->getNumArgs() == 0;
  auto List = partsOf(*E);
  return List && llvm::all_of(List->Inits, isZero) && isZero(List->Filler);
}
} // namespace

bool Lowering::isPlainValue(const clang::Expr *E) {
  QualType T = E->getType();
  if (!isAggregate(T) || (E->isGLValue() && !T->isArrayType()) || isOpaque(T))
    return true;
  E = skipWrappers(E);
  if (const auto *Construct = dyn_cast<clang::CXXConstructExpr>(E))
    return isTrivialCopy(*Construct)
               ? !T->isArrayType()
               : isZero(E) && Construct->requiresZeroInitialization();
  if (auto List = partsOf(*E))
    return isZero(E) || (isZero(List->Filler) && isPlainList(*E, List->Inits));
  if (const auto *Choice = dyn_cast<clang::AbstractConditionalOperator>(E))
    return isPlainValue(Choice->getTrueExpr()) &&
           isPlainValue(Choice->getFalseExpr()) && !staysInPlace(T);
  if (isa<clang::ImplicitValueInitExpr, clang::StringLiteral>(E) ||
      E->isGLValue())
    return true;
  return !staysInPlace(T) &&
         !isa<clang::ArrayInitLoopExpr, clang::CXXInheritedCtorInitExpr>(E);
}

bool Lowering::isPlainList(const clang::Expr &E,
                           llvm::ArrayRef<clang::Expr *> Inits) {
  const clang::RecordDecl *Record = E.getType()->getAsRecordDecl();
  if (Record && record(*Record).Target->HasRawBytes)
    return false;
  return llvm::all_of(Inits, [&](const clang::Expr *Init) {
    // An empty base has no member to hold its initializer's side effects.
    const auto *Class = Init->getType()->getAsCXXRecordDecl();
    if (Class && Class->isEmpty() && Init->isPRValue() &&
        Init->HasSideEffects(context()))
      return false;
    return isPlainValue(Init) &&
           !(isa<clang::CXXDefaultInitExpr>(Init) && usesThis(Init));
  });
}

Expr *Lowering::zero(QualType T) {
  if (T->isPointerType() || T->isNullPtrType())
    return M.literal("NULL", M.valueType(type(T)));
  if (!isAggregate(T))
    return M.literal("0", M.valueType(type(T)));
  return M.operation(Expr::List, "", type(T), {M.number(0)});
}

/// \p Element gives the initializer of each base and then each field.
Expr *
Lowering::aggregate(QualType T, const clang::FieldDecl *UnionMember,
                    llvm::function_ref<Expr *(unsigned, QualType)> Element) {
  const clang::RecordDecl &Definition = *T->getAsRecordDecl()->getDefinition();
  RecordParts &Parts = record(Definition);
  Expr *List = M.operation(Expr::List, "", M.valueType(type(T)), {});
  bool InOrder = true;
  auto Add = [&](Field *Part, unsigned Index, QualType PartType) {
    Expr *Value = Part ? Element(Index, PartType) : nullptr;
    if (!Value)
      return;
    InOrder = InOrder && Part == &Parts.Target->Fields[List->Operands.size()];
    List->Operands.push_back(InOrder ? Value
                                     : M.make(Expr{.Is = Expr::Designated,
                                                   .Ty = Part->Ty,
                                                   .Operands = {Value},
                                                   .Part = Part}));
  };

  unsigned Index = 0;
  if (const auto *Class = dyn_cast<clang::CXXRecordDecl>(&Definition))
    for (const clang::CXXBaseSpecifier &Base : Class->bases()) {
      Add(Parts.Bases.lookup(Index), Index, Base.getType());
      ++Index;
    }
  for (const clang::FieldDecl *Member : Definition.fields())
    if (!Definition.isUnion() || Member == UnionMember)
      Add(Parts.Fields.lookup(Member->getFieldIndex()), Index++,
          Member->getType());
  return List->Operands.empty() ? zero(T) : List;
}

Expr *Lowering::initializer(const clang::Expr *E) {
  QualType T = E->getType();
  if (!isAggregate(T))
    return expression(E);
  E = skipWrappers(E);
  if (isZero(E))
    return zero(T);
  if (const auto *Text = dyn_cast<clang::StringLiteral>(E))
    return Text->getCharByteWidth() == 1 ? stringLiteral(Text->getBytes())
                                         : stringObject(*Text);
  if (const auto *Construct = dyn_cast<clang::CXXConstructExpr>(E))
    return isOpaque(T) ? zero(T) : expression(Construct->getArg(0));
  if (const auto *Braces = dyn_cast<clang::CXXStdInitializerListExpr>(E))
    return aggregate(T, nullptr, [&](unsigned I, QualType) {
      const clang::Expr *Array = Braces->getSubExpr();
      return I == 0 ? expression(Array, Use::Object)
                    : M.number(context()
                                   .getAsConstantArrayType(Array->getType())
                                   ->getZExtSize());
    });

  auto List = partsOf(*E);
  if (!List)
    return expression(E);
  llvm::ArrayRef<clang::Expr *> Inits = List->Inits;
  while (Inits.size() > 1 && isa<clang::ImplicitValueInitExpr>(Inits.back()))
    Inits = Inits.drop_back();
  if (T->isRecordType())
    return aggregate(T, List->UnionMember,
                     [&](unsigned I, QualType Part) -> Expr * {
                       if (I >= Inits.size())
                         return nullptr;
                       return Part->isReferenceType() ? address(Inits[I])
                                                      : initializer(Inits[I]);
                     });
  Expr *Elements = M.operation(Expr::List, "", type(T), {});
  for (const clang::Expr *Init : Inits)
    Elements->Operands.push_back(initializer(Init));
  return Elements;
}

void Lowering::initialize(Expr *Target, const clang::Expr *E, Stmts &Out) {
  QualType T = E->getType();
  const clang::Expr *Inner = isAggregate(T) ? skipWrappers(E) : E;
  const clang::CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  const auto *Construct = dyn_cast<clang::CXXConstructExpr>(Inner);
  if (Construct && !isOpaque(T))
    return construct(Target, T, *Construct, Out);

  if (T->isArrayType() && (isZero(Inner) || isa<clang::StringLiteral>(Inner))) {
    Out.push_back(M.statement(
        M.builtin("cu_memset", M.voidType(),
                  {M.addressOf(Target), M.number(0), M.sizeOf(Target->Ty)},
                  Effect::Memory)));
    if (const auto *Text = dyn_cast<clang::StringLiteral>(Inner))
      for (unsigned I = 0; I < Text->getLength(); ++I)
        Out.push_back(
            M.statement(M.assign(M.index(M.clone(Target), M.number(I)),
                                 M.number(Text->getCodeUnit(I)))));
    return;
  }
  if (!T->isArrayType() && isPlainValue(E)) {
    // An empty class may share its byte with another member.
    if (!Class || !Class->isEmpty())
      Out.push_back(M.statement(M.assign(Target, initializer(E))));
    else if (Expr *Value = initializer(E); Value->Is != Expr::List)
      Out.push_back(M.statement(Value));
    return;
  }

  if (partsOf(*Inner))
    return initializeParts(Target, *Inner, Out);
  if (const auto *Call = dyn_cast<clang::CallExpr>(Inner))
    return Out.push_back(M.statement(call(*Call, Use::Effect, Target)));
  if (const auto *Inherited =
          dyn_cast<clang::CXXInheritedCtorInitExpr>(Inner)) {
    std::vector<Expr *> Arguments = {M.addressOf(Target)};
    for (Variable *Parameter :
         llvm::drop_begin(Current.Work.Target->Parameters))
      Arguments.push_back(M.reference(Parameter));
    return Out.push_back(
        M.statement(callTo(*Inherited->getConstructor(), Arguments)));
  }
  if (const auto *Copy = dyn_cast<clang::ArrayInitLoopExpr>(Inner)) {
    Expr *Setup = nullptr;
    Expr *From = stable(
        expression(Copy->getCommonExpr()->getSourceExpr(), Use::Object), Setup);
    if (Setup)
      Out.push_back(M.statement(Setup));
    if (T.isTriviallyCopyableType(context()))
      return Out.push_back(M.statement(M.copyBytes(Target, From)));
    Current.Opaques[Copy->getCommonExpr()] = From;
    return forEachElement(0, Copy->getArraySize().getZExtValue(), false, Out,
                          [&](Variable *I, Stmts &Round) {
                            SaveAndRestore Position(Current.ArrayIndex, I);
                            initialize(M.index(Target, M.reference(I)),
                                       Copy->getSubExpr(), Round);
                          });
  }
  if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(Inner)) {
    Expr *Condition = expression(Choice->getCond());
    SaveAndRestore Conditional(Current.InConditional, true);
    auto Branch = [&](const clang::Expr *Value) {
      Stmts Steps;
      initialize(M.clone(Target), Value, Steps);
      return M.cast(M.voidType(),
                    Steps.empty() ? M.number(0) : asExpression(Steps));
    };
    return Out.push_back(
        M.statement(M.operation(Expr::Conditional, "", M.voidType(),
                                {Condition, Branch(Choice->getTrueExpr()),
                                 Branch(Choice->getFalseExpr())})));
  }
  if (const auto *Comma = dyn_cast<clang::BinaryOperator>(Inner);
      Comma && Comma->isCommaOp()) {
    if (Expr *First = expression(Comma->getLHS(), Use::Effect))
      Out.push_back(M.statement(First));
    return initialize(Target, Comma->getRHS(), Out);
  }
  unsupported("this initializer", "build the object with a constructor");
}

void Lowering::initializeField(Expr *Object, const clang::FieldDecl &Member,
                               const clang::Expr *E, Stmts &Out) {
  if (Member.isBitField())
    Out.push_back(M.statement(writeBits(Object, Member, expression(E))));
  else if (Member.getType()->isReferenceType())
    Out.push_back(
        M.statement(M.assign(fieldStorage(Object, Member), address(E))));
  else if (!Member.getType()->isIncompleteArrayType())
    initialize(fieldStorage(Object, Member), E, Out);
}

void Lowering::initializeParts(Expr *Target, const clang::Expr &E, Stmts &Out) {
  Parts List = *partsOf(E);
  if (const auto *Array = context().getAsConstantArrayType(E.getType())) {
    for (auto [I, Init] : llvm::enumerate(List.Inits))
      initialize(M.index(M.clone(Target), M.number(I)), Init, Out);
    if (List.Filler)
      forEachElement(List.Inits.size(), Array->getZExtSize(), false, Out,
                     [&](Variable *I, Stmts &Round) {
                       initialize(M.index(Target, M.reference(I)), List.Filler,
                                  Round);
                     });
    return;
  }

  const clang::CXXRecordDecl &Class =
      *E.getType()->getAsCXXRecordDecl()->getDefinition();
  llvm::ArrayRef<clang::Expr *> Inits = List.Inits;
  for (const clang::CXXBaseSpecifier &Base : Class.bases())
    initialize(base(M.clone(Target), Class, Base.getType()),
               Inits.consume_front(), Out);
  for (const clang::FieldDecl *Member : Class.fields()) {
    if (Inits.empty() || Member->isUnnamedBitField() ||
        (Class.isUnion() && Member != List.UnionMember))
      continue;
    const clang::Expr *Init = Inits.consume_front();
    // In a member's default initializer, `this` is the object being built.
    SaveAndRestore This(Current.This, isa<clang::CXXDefaultInitExpr>(Init)
                                          ? M.addressOf(M.clone(Target))
                                          : Current.This);
    initializeField(M.clone(Target), *Member, Init, Out);
  }
}

void Lowering::construct(Expr *Target, QualType T,
                         const clang::CXXConstructExpr &E, Stmts &Out) {
  const clang::CXXConstructorDecl &Constructor = *E.getConstructor();
  const clang::CXXRecordDecl &Class = *Constructor.getParent();
  SaveAndRestore Place(Here,
                       E.getLocation().isValid() ? E.getLocation() : Here);
  if (Class.isDynamicClass()) {
    unsupported("an object of '" + ruleName(Class) +
                    "', a class with virtual members,",
                "use templates, or a switch on a tag");
    return;
  }
  if (Constructor.isTrivial() && E.getNumArgs() == 0 &&
      !E.requiresZeroInitialization())
    return;
  if (const auto *Array = context().getAsConstantArrayType(T))
    return forEachElement(0, Array->getZExtSize(), false, Out,
                          [&](Variable *I, Stmts &Round) {
                            construct(M.index(Target, M.reference(I)),
                                      Array->getElementType(), E, Round);
                          });

  if (E.requiresZeroInitialization() && !Class.isEmpty())
    Out.push_back(M.statement(M.assign(M.clone(Target), zero(T))));
  if (isTrivialCopy(E)) {
    // An empty class may share its byte with another member.
    Expr *Copy = Class.isEmpty() ? expression(E.getArg(0), Use::Effect)
                                 : M.assign(Target, expression(E.getArg(0)));
    if (Copy)
      Out.push_back(M.statement(Copy));
  } else if (!Constructor.isTrivial()) {
    Out.push_back(M.statement(callTo(Constructor, {M.addressOf(Target)},
                                     {E.getArgs(), E.getNumArgs()})));
  }
}

void Lowering::forEachElement(
    uint64_t Begin, uint64_t End, bool Backwards, Stmts &Out,
    llvm::function_ref<void(Variable *, Stmts &)> Lower) {
  if (Begin >= End)
    return;
  Variable *I = M.variable("i", M.integer());
  Stmt *Loop = Out.emplace_back(M.jump(Stmt::For));
  Loop->Generated = true;
  Loop->Init = M.block({M.declare(I, M.number(Backwards ? End - 1 : Begin))});
  Loop->Value = M.logical(Backwards ? ">=" : "<",
                          {M.reference(I), M.number(Backwards ? Begin : End)});
  Loop->Step = M.operation(Expr::Prefix, Backwards ? "--" : "++", I->Ty,
                           {M.reference(I)});
  Loop->Body = M.block({});
  Loop->Body->Bare = true;
  fullStatement(Loop->Body->List, [&](Stmts &Round) { Lower(I, Round); });
}

void Lowering::destroy(Expr *Object, QualType T, Stmts &Out) {
  if (const auto *Array = context().getAsConstantArrayType(T))
    return forEachElement(0, Array->getZExtSize(), true, Out,
                          [&](Variable *I, Stmts &Round) {
                            destroy(M.index(Object, M.reference(I)),
                                    Array->getElementType(), Round);
                          });
  Out.emplace_back(M.statement(callTo(*T->getAsCXXRecordDecl()->getDestructor(),
                                      {M.addressOf(Object)})))
      ->Generated = true;
}

void Lowering::runCleanup(const Cleanup &Due, Stmts &Out) {
  if (!Due.Exists)
    return destroy(M.clone(Due.Object), Due.Ty, Out);
  // The flag is cleared for the next round of a loop.
  Stmts Steps = {
      M.statement(M.assign(M.reference(Due.Exists), M.boolean(false)))};
  destroy(M.clone(Due.Object), Due.Ty, Steps);
  Out.emplace_back(
         M.statement(M.operation(Expr::Conditional, "", M.voidType(),
                                 {M.reference(Due.Exists), asExpression(Steps),
                                  M.cast(M.voidType(), M.number(0))})))
      ->Generated = true;
}

Variable *Lowering::temporary(const Type *T) {
  Variable *V = M.temporary(T);
  Current.Declarations.push_back(M.declare(V));
  return V;
}

Expr *Lowering::materialize(const clang::Expr *E, bool OutlivesStatement) {
  Variable *V = temporary(type(E->getType()));
  Stmts Steps;
  initialize(M.reference(V), E, Steps);
  if (E->getType().isDestructedType()) {
    Cleanup Due{M.reference(V), E->getType()};
    if (Current.InConditional) {
      Due.Exists = M.temporary(M.boolType(), "alive");
      Current.Declarations.push_back(M.declare(Due.Exists, M.boolean(false)));
      Steps.push_back(
          M.statement(M.assign(M.reference(Due.Exists), M.boolean(true))));
    }
    (OutlivesStatement ? Current.Scopes.back() : Current.Temporaries)
        .push_back(Due);
  }
  return M.dereference(
      M.comma(asExpression(Steps), M.addressOf(M.reference(V))));
}

Expr *Lowering::asExpression(const Stmts &List) {
  Expr *Result = nullptr;
  for (const Stmt *S : List)
    Result = M.comma(
        Result, S->Is == Stmt::Expression
                    ? S->Value
                    : unsupported("a temporary that holds an array of objects",
                                  "give it a variable of its own"));
  return Result;
}

Expr *Lowering::placementNew(const clang::CXXNewExpr &E) {
  if (E.isArray() || !E.getOperatorNew()->isReservedGlobalPlacementOperator())
    return refuse("operator new");
  Variable *Address = temporary(type(E.getType()));
  Stmts Steps = {M.statement(
      M.assign(M.reference(Address),
               M.cast(Address->Ty, expression(E.getPlacementArg(0)))))};
  if (E.hasInitializer())
    initialize(M.dereference(M.reference(Address)), E.getInitializer(), Steps);
  return M.comma(asExpression(Steps), M.reference(Address));
}

} // namespace curewrite::opencl

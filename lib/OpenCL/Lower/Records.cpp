// Classes as C structs with the host's layout. A member that C cannot place,
// such as a bit-field or a base whose padding is reused, is reached by offset.
#include "Lowering.h"

#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"

using llvm::dyn_cast;

namespace curewrite::opencl {
namespace {

struct Slot {
  uint64_t Offset;
  QualType Ty;
  /// Null for a base.
  const clang::FieldDecl *Member;
  unsigned Index;
};

bool fitsInC(QualType T, const clang::ASTContext &Context) {
  T = Context.getBaseElementType(T);
  if (T->isBuiltinType())
    return Context.getTypeSize(T) <= 64 &&
           !T->isSpecificBuiltinType(clang::BuiltinType::LongDouble) &&
           (!T->isFloatingType() || Context.getTypeSize(T) >= 32);
  return T->isPointerType() || T->isReferenceType() || T->isRecordType() ||
         T->isEnumeralType();
}

std::vector<Slot> slotsOf(const clang::RecordDecl &Record) {
  const clang::ASTContext &Context = Record.getASTContext();
  const clang::ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  std::vector<Slot> Slots;
  if (const auto *Class = dyn_cast<clang::CXXRecordDecl>(&Record))
    for (auto [Index, Base] : llvm::enumerate(Class->bases()))
      if (const auto *Parent = Base.getType()->getAsCXXRecordDecl();
          !Parent->isEmpty() && !Base.isVirtual())
        Slots.push_back({static_cast<uint64_t>(
                             Layout.getBaseClassOffset(Parent).getQuantity()),
                         Base.getType(), nullptr,
                         static_cast<unsigned>(Index)});
  for (const clang::FieldDecl *Member : Record.fields())
    if (!Member->isZeroSize(Context))
      Slots.push_back({Layout.getFieldOffset(Member->getFieldIndex()) / 8,
                       Member->getType(), Member, Member->getFieldIndex()});
  std::ranges::sort(Slots, {},
                    [](const Slot &S) { return std::pair(S.Offset, S.Index); });
  return Slots;
}

std::string slotName(const clang::RecordDecl &Record, const Slot &S) {
  if (!S.Member)
    return "base";
  if (S.Member->getIdentifier())
    return S.Member->getName().str();
  if (const auto *Closure = dyn_cast<clang::CXXRecordDecl>(&Record);
      Closure && Closure->isLambda()) {
    const clang::LambdaCapture &Capture = Closure->captures_begin()[S.Index];
    return Capture.capturesVariable()
               ? Capture.getCapturedVar()->getName().str()
               : "outer";
  }
  return "unnamed";
}

} // namespace

Lowering::RecordParts &Lowering::record(const clang::RecordDecl &Declaration) {
  if (RecordParts *Known = RecordsByDecl.lookup(Declaration.getCanonicalDecl()))
    return *Known;

  std::string Key;
  llvm::raw_string_ostream OS(Key);
  if (Declaration.hasExternalFormalLinkage() && !Declaration.isLambda())
    std::unique_ptr<clang::MangleContext>(context().createMangleContext())
        ->mangleCXXRTTIName(context().getCanonicalTagType(&Declaration), OS);
  else
    OS << Declaration.getCanonicalDecl();
  RecordParts &Parts = Records[Key];
  RecordsByDecl[Declaration.getCanonicalDecl()] = &Parts;

  if (!Parts.Target)
    Parts.Target = M.make(Record{recordName(Declaration)});
  if (const clang::RecordDecl *Definition = Declaration.getDefinition();
      Definition && !Parts.Target->IsComplete)
    layOut(*Definition, Parts);
  return Parts;
}

void Lowering::layOut(const clang::RecordDecl &Definition, RecordParts &Parts) {
  const clang::ASTRecordLayout &Layout =
      context().getASTRecordLayout(&Definition);
  Record &R = *Parts.Target;
  R.Where = origin(Definition.getSourceRange());
  R.IsComplete = true;
  R.IsUnion = Definition.isUnion();
  R.Size = Layout.getSize().getQuantity();
  R.Alignment = Layout.getAlignment().getQuantity();
  // Programs read arrays of numbers as CUDA's vector types all the time.
  R.MayAlias =
      Definition.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
      !isUserCode(Definition);

  auto Measure = [&](const Slot &S) {
    QualType T = S.Ty.getCanonicalType();
    auto Info = context().getTypeInfoInChars(
        T->isReferenceType() ? context().VoidPtrTy : T);
    return std::pair<uint64_t, uint64_t>(Info.Width.getQuantity(),
                                         Info.Align.getQuantity());
  };
  std::vector<Slot> All = slotsOf(Definition), Placed;
  uint64_t NaturalAlignment = 1;
  for (auto [I, S] : llvm::enumerate(All)) {
    auto [Size, Alignment] = Measure(S);
    uint64_t Limit =
        R.IsUnion || I + 1 == All.size() ? R.Size : All[I + 1].Offset;
    if ((S.Member && S.Member->isBitField()) || !fitsInC(S.Ty, context()) ||
        Size == 0 || S.Offset + Size > Limit)
      continue;
    Placed.push_back(S);
    R.Packed |= S.Offset % Alignment != 0 || Alignment > R.Alignment;
    NaturalAlignment = std::max(NaturalAlignment, Alignment);
  }
  const auto *Class = dyn_cast<clang::CXXRecordDecl>(&Definition);
  R.HasRawBytes =
      Placed.size() != All.size() || (Class && Class->isDynamicClass());
  R.MayAlias |= R.HasRawBytes;
  R.Aligned = R.Alignment != (R.Packed ? 1 : NaturalAlignment);

  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset, uint64_t Alignment) {
    bool IsImplicit = !R.Packed && !R.HasRawBytes && End != 0 &&
                      llvm::alignTo(End, Alignment) == Offset;
    if (Offset > End && !IsImplicit)
      R.Fields.push_back(
          {{R.HasRawBytes ? "bytes" : "padding"},
           M.arrayOf(M.integer("uchar"), R.IsUnion ? Offset : Offset - End)});
  };
  for (const Slot &S : Placed) {
    auto [Size, Alignment] = Measure(S);
    PadTo(S.Offset, Alignment);
    Field &F =
        R.Fields.emplace_back(Field{{slotName(Definition, S)}, M.integer()});
    (S.Member ? Parts.Fields : Parts.Bases)[S.Index] = &F;
    // A constructor assigns to its const members.
    F.Ty = M.withConst(S.Member ? declaredType(*S.Member) : type(S.Ty), false);
    if (S.Member && !Definition.isLambda())
      F.Where = origin(S.Member->getSourceRange());
    End = std::max(End, S.Offset + Size);
  }
  if (R.IsUnion && R.HasRawBytes)
    End = 0;
  PadTo(R.Size, R.Alignment);
  if (R.Size == 0)
    R.IsComplete = false;
}

Expr *Lowering::atOffset(Expr *Object, int64_t Bytes, QualType T) {
  Expr *Address = M.addressOf(Object);
  if (Bytes != 0) {
    const Type *BytePointer = M.pointerTo(M.integer("char"));
    Address =
        M.operation(Expr::Binary, Bytes < 0 ? "-" : "+", BytePointer,
                    {M.cast(BytePointer, Address), M.number(std::abs(Bytes))});
  }
  return M.dereference(M.cast(M.pointerTo(type(T)), Address));
}

Expr *Lowering::fieldStorage(Expr *Object, const clang::FieldDecl &Member) {
  if (Member.isBitField())
    return unsupported("this use of a bit-field",
                       "copy it to a variable first");
  Field *Part =
      record(*Member.getParent()).Fields.lookup(Member.getFieldIndex());
  if (!Part)
    return atOffset(Object,
                    static_cast<int64_t>(context().getFieldOffset(&Member) / 8),
                    Member.getType());
  Expr *Access = M.member(Object, Part);
  if (Member.isMutable() && Object->Ty->Const)
    return atOffset(Access, 0, Member.getType());
  return Access;
}

Expr *Lowering::field(Expr *Object, const clang::FieldDecl &Member) {
  Expr *Stored = fieldStorage(Object, Member);
  return Member.getType()->isReferenceType() ? M.dereference(Stored) : Stored;
}

Expr *Lowering::base(Expr *Object, const clang::CXXRecordDecl &Derived,
                     QualType Base) {
  const clang::CXXRecordDecl &Definition = *Derived.getDefinition();
  for (auto [Index, Each] : llvm::enumerate(Definition.bases())) {
    if (Each.isVirtual() ||
        !context().hasSameUnqualifiedType(Each.getType(), Base))
      continue;
    if (Field *Part = record(Definition).Bases.lookup(Index))
      return M.member(Object, Part);
    return atOffset(Object,
                    context()
                        .getASTRecordLayout(&Definition)
                        .getBaseClassOffset(Base->getAsCXXRecordDecl())
                        .getQuantity(),
                    Base);
  }
  return unsupported("a virtual base class", "inherit without 'virtual'");
}

static unsigned valueBits(const clang::FieldDecl &Member) {
  return std::min(Member.getBitWidthValue(),
                  Member.getASTContext().getIntWidth(Member.getType()));
}

Expr *Lowering::readBits(Expr *Object, const clang::FieldDecl &Member) {
  bool Signed = Member.getType()->isSignedIntegerOrEnumerationType();
  Expr *Bits = M.builtin(Signed ? "cu_get_signed_bits" : "cu_get_bits",
                         M.integer(Signed ? "long" : "ulong"),
                         {M.addressOf(Object),
                          M.number(context().getFieldOffset(&Member)),
                          M.number(valueBits(Member))},
                         Effect::Memory);
  // C++ promotes a narrow bit-field to int, whatever its declared type.
  bool FitsInt = valueBits(Member) < 32 || (Signed && valueBits(Member) == 32);
  return M.cast(FitsInt ? M.integer() : M.valueType(type(Member.getType())),
                Bits);
}

Expr *Lowering::writeBits(Expr *Object, const clang::FieldDecl &Member,
                          Expr *Value) {
  return M.builtin("cu_set_bits", M.voidType(),
                   {M.addressOf(Object),
                    M.number(context().getFieldOffset(&Member)),
                    M.number(valueBits(Member)),
                    M.cast(M.valueType(type(Member.getType())), Value)},
                   Effect::Memory);
}

} // namespace curewrite::opencl

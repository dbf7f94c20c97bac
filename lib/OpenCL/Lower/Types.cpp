// C++ types as OpenCL C types of the same size, under the user's own names.
#include "Lowering.h"

#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/Support/SaveAndRestore.h"

using llvm::dyn_cast;
using llvm::isa;

namespace curewrite::opencl {

bool staysInPlace(QualType T) {
  const clang::CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         !Class->getDefinition()->canPassInRegisters();
}

bool Lowering::isOpaque(QualType T) const {
  const clang::RecordDecl *Record = T->getAsRecordDecl();
  return Record && !isUserCode(*Record) &&
         Rules.Types.contains(ruleName(*Record));
}

const Type *Lowering::type(QualType T) {
  if (const auto *Array = context().getAsArrayType(T)) {
    if (isa<clang::VariableArrayType>(Array))
      return unsupported("an array of variable length", "give it a fixed size")
          ->Ty;
    const auto *Sized = dyn_cast<clang::ConstantArrayType>(Array);
    return M.arrayOf(type(Array->getElementType()),
                     Sized ? Sized->getZExtSize() : 0);
  }

  const Type *Plain = nullptr;
  for (const auto *Sugar = T->getAs<clang::TypedefType>(); Sugar && !Plain;
       Sugar = Sugar->desugar()->getAs<clang::TypedefType>())
    Plain = namedType(*Sugar->getDecl());
  if (!Plain)
    Plain = canonicalType(T);
  if (!T.hasQualifiers())
    return Plain;

  Type *Qualified = M.make(*Plain);
  Qualified->Const = T.isConstQualified();
  Qualified->Volatile = T.isVolatileQualified();
  Qualified->Restrict = T.isRestrictQualified();
  return Qualified;
}

const Type *Lowering::canonicalType(QualType T) {
  if (T->isPointerType() || T->isReferenceType()) {
    // A function pointer can be stored and copied; a call through it is
    // refused.
    QualType Pointee = T->getPointeeType();
    return M.pointerTo(Pointee->isFunctionType() ? M.voidType()
                                                 : type(Pointee));
  }
  if (const auto *Builtin = T->getAs<clang::BuiltinType>())
    return builtinType(*Builtin);
  if (const clang::EnumDecl *Enumeration = T->getAsEnumDecl()) {
    const Type *&Known = Typedefs[Enumeration];
    if (Known)
      return Known;
    const auto &Underlying =
        *Enumeration->getIntegerType()->castAs<clang::BuiltinType>();
    Type *Result = M.make(*builtinType(Underlying));
    if (Enumeration->getIdentifier() && isUserCode(*Enumeration))
      Result->Alias = M.make(
          Typedef{{Enumeration->getName().str()}, builtinType(Underlying)});
    return Known = Result;
  }
  if (const clang::RecordDecl *Record = T->getAsRecordDecl()) {
    if (isOpaque(T))
      return M.make(Type{Type::Opaque, Rules.Types.lookup(ruleName(*Record))});
    return M.make(Type{.Is = Type::Struct, .Members = record(*Record).Target});
  }
  return unsupported("the type '" + T.getAsString() + "'",
                     "use plain numbers, pointers and classes")
      ->Ty;
}

const Type *Lowering::builtinType(const clang::BuiltinType &T) {
  if (T.isVoidType())
    return M.voidType();
  if (T.isBooleanType())
    return M.boolType();
  if (T.isNullPtrType())
    return M.pointerTo(M.voidType());
  if (T.getKind() == clang::BuiltinType::Float)
    return M.make(Type{Type::Floating, "float"});
  // On the device, CUDA's long double is a double.
  if (T.getKind() == clang::BuiltinType::Double ||
      T.getKind() == clang::BuiltinType::LongDouble) {
    M.UsesDouble = true;
    return M.make(Type{Type::Floating, "double"});
  }
  if (T.isInteger() && context().getTypeSize(&T) <= 64) {
    static constexpr const char *Names[] = {"char", "short", "int", "long"};
    std::string Name = Names[llvm::Log2_64(context().getTypeSize(&T) / 8)];
    return M.integer(T.isUnsignedInteger() ? "unsigned " + Name : Name);
  }
  return unsupported("the type '" + QualType(&T, 0).getAsString() + "'",
                     "use a type of at most 64 bits, or float or double")
      ->Ty;
}

/// Of the C library's names, readers expect only those like `uint32_t`.
static bool isWorthKeeping(const clang::TypedefNameDecl &Name) {
  StringRef Text = Name.getName();
  return isUserCode(Name) ||
         ((Text.starts_with("int") || Text.starts_with("uint")) &&
          Text.ends_with("_t"));
}

const Type *Lowering::namedType(const clang::TypedefNameDecl &Name) {
  if (auto Known = Typedefs.find(Name.getCanonicalDecl());
      Known != Typedefs.end())
    return Known->second;
  QualType Target = Name.getUnderlyingType();
  if (!Name.getDeclContext()->getRedeclContext()->isFileContext() ||
      Target.hasQualifiers() || Target->isDependentType() ||
      Name.getDescribedTemplate() ||
      !(Target->isArithmeticType() || Target->isRecordType()))
    return nullptr;

  const Type *Underlying = type(Target);
  const Type *Result = nullptr;
  static constexpr std::pair<StringRef, StringRef> BuiltIn[] = {
      {"uchar", "unsigned char"},  {"ushort", "unsigned short"},
      {"uint", "unsigned int"},    {"ulong", "unsigned long"},
      {"size_t", "unsigned long"}, {"uintptr_t", "unsigned long"},
      {"ptrdiff_t", "long"},       {"intptr_t", "long"}};
  bool NamesItsRecord = Underlying->Is == Type::Struct &&
                        Underlying->Members->Name == Name.getName();
  if (llvm::is_contained(
          BuiltIn, std::pair(Name.getName(), StringRef(Underlying->Name)))) {
    Result = M.integer(Name.getName());
  } else if (isWorthKeeping(Name) && !NamesItsRecord) {
    Type *Aliased = M.make(*Underlying);
    Aliased->Alias = M.make(Typedef{
        {Name.getName().str(), "", origin(Name.getSourceRange())}, Underlying});
    Result = Aliased;
  }
  // A struct that points to itself has been here in the meantime.
  return Typedefs.try_emplace(Name.getCanonicalDecl(), Result).first->second;
}

static bool isIntegerConstantInC(Expr *E) {
  return !anyExpr(E, [](Expr &Part) {
    if (Part.Is == Expr::Reference)
      return Part.Var->Kept != Storage::Enumerator;
    return Part.Is == Expr::Call || Part.Is == Expr::Member ||
           Part.Is == Expr::Index || Part.Ty->Is == Type::Floating;
  });
}

/// Only arithmetic on literals and named integers is worth trying.
static bool isSimpleArithmetic(const clang::Stmt *S) {
  if (isa<clang::SubstNonTypeTemplateParmExpr>(S))
    return true;
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(S))
    return !Name->getDecl()->getDeclContext()->isFunctionOrMethod();
  return isa<clang::IntegerLiteral, clang::BinaryOperator, clang::ParenExpr,
             clang::ImplicitCastExpr, clang::ConstantExpr>(S) &&
         llvm::all_of(S->children(), isSimpleArithmetic);
}

const Type *Lowering::declaredType(const clang::DeclaratorDecl &D) {
  const Type *Whole = type(D.getType());
  if (Whole->Is != Type::Array || !D.getTypeSourceInfo())
    return Whole;

  const auto *Var = dyn_cast<clang::VarDecl>(&D);
  llvm::SaveAndRestore Constants(
      Current.SeesConstants,
      Var && D.getDeclContext() == Current.Work.Definition &&
          (Var->hasLocalStorage() ||
           (Current.Work.Target->IsKernel &&
            memorySpace(*Var) == MemorySpace::Shared)));
  Type *Result = M.make(*Whole);
  clang::TypeLoc Written = D.getTypeSourceInfo()->getTypeLoc();
  for (Type *Level = Result; Level->Is == Type::Array;) {
    auto Brackets = Written.getUnqualifiedLoc().getAs<clang::ArrayTypeLoc>();
    if (!Brackets)
      break;
    const clang::Expr *Size = Brackets.getSizeExpr();
    if (Size && !Size->isValueDependent() && isSimpleArithmetic(Size))
      if (Expr *Bound = expression(Size);
          isIntegerConstantInC(Bound) &&
          (Bound->Is != Expr::Literal || Size->getBeginLoc().isMacroID()))
        Level->Bound = Bound;
    Written = Brackets.getElementLoc();
    Type *Inner = M.make(*Level->Element);
    Level->Element = Inner;
    Level = Inner;
  }
  return Result;
}

const Type *Lowering::aliasingPointer(const Type *Pointer) {
  const Type &Element = Pointer->Element->innermostElement();
  if (Element.Is == Type::Struct)
    Element.Members->MayAlias = true;
  bool IsNumber = Element.Is == Type::Integer || Element.Is == Type::Floating;
  if (!IsNumber || Pointer->Element->Is == Type::Array ||
      StringRef(Element.Name).ends_with("char"))
    return Pointer;

  Typedef *&Alias = AliasingTypes[Element.Name];
  if (!Alias) {
    StringRef Name = Element.Name;
    std::string Prefix = Name.consume_front("unsigned ") ? "u" : "";
    Alias = M.make(Typedef{{Prefix + Name.str() + "_alias"},
                           M.make(Type{Element.Is, Element.Name}),
                           true});
  }
  Type *Aliasing = M.make(Element);
  Aliasing->Alias = Alias;
  Type *Result = M.make(*Pointer);
  Result->Element = Aliasing;
  return Result;
}

} // namespace curewrite::opencl

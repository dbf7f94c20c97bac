// A texture or surface reference becomes a __constant__ variable that holds an
// object, under the same name. Fetches, helpers and macros thus stay as they
// are. The types and functions are renamed by the mapping.
#include "Passes.h"

#include "cu-rewrite/Model/CallGraph.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

constexpr StringRef Header = "cu13_textures.h";

/// The class's name if it is the library's, looking through a pointer.
std::string libraryClass(QualType T) {
  if (T.isNull())
    return "";
  const Type *Inner = T.getNonReferenceType()->getPointeeOrArrayElementType();
  const NamedDecl *Class = Inner->getAsRecordDecl();
  if (const auto *Open = Inner->getAs<TemplateSpecializationType>();
      !Class && Open)
    Class = Open->getTemplateName().getAsTemplateDecl();
  return Class && Class->getIdentifier() && !isOwn(*Class) ? ruleName(*Class)
                                                           : "";
}

bool isOldReference(QualType T) {
  return llvm::is_contained({"texture", "surface"}, libraryClass(T));
}

bool isOldBase(QualType T) {
  return llvm::is_contained({"textureReference", "surfaceReference"},
                            libraryClass(T));
}

/// An earlier run, with other flags, may have migrated its declaration.
bool isReference(QualType T) {
  return isOldReference(T) ||
         llvm::is_contained({"cu13::Texture", "cu13::Surface"},
                            libraryClass(T));
}

void migrateVariable(Session &S, const VarDecl &Variable) {
  QualType T = Variable.getType();
  if (!Variable.isFileVarDecl() || !T->isRecordType() || !isOldReference(T))
    return;
  std::string Message = ("'" + Variable.getName() + "' is a " +
                         libraryClass(T) + " reference, which CUDA 13 lacks")
                            .str();
  SourceLocation Begin = Variable.getTypeSpecStartLoc();
  auto Parts = S.together({Begin, Variable.getLocation()});
  if (!Parts)
    Parts = S.together({Begin});
  if (!Parts)
    return S.refuseInMacro(Variable.getLocation(), "texture", Message);

  const Spelled &Type = Parts->front();
  Edit Space{Type.start(),
             memorySpace(Variable) == MemorySpace::None ? "__constant__ " : ""};
  // The compiler would take a const one for zero.
  if (StringRef Before = Type.before().rtrim(); T.isConstQualified()) {
    if (!Before.consume_back("const"))
      return S.tell(Variable.getLocation(), Severity::Error, "texture",
                    Message + "; take out its 'const' and run again");
    Space.Range.Begin = Before.size();
  }
  std::vector<Edit> Edits = {Space};

  const auto *Made = dyn_cast_if_present<CXXConstructExpr>(
      Variable.getInit() ? Variable.getInit()->IgnoreImplicit() : nullptr);
  if (Made && Made->getNumArgs() && !isa<CXXDefaultArgExpr>(Made->getArg(0))) {
    SourceRange Brackets = Made->getParenOrBraceRange();
    auto Texts = S.together(
        {Variable.getLocation(), Brackets.getBegin(), Brackets.getEnd()});
    if (!Texts || Variable.getInitStyle() == VarDecl::CInit ||
        !Texts->back().after().ltrim().starts_with(";"))
      return S.tell(Variable.getLocation(), Severity::Error, "texture",
                    Message + "; declare it alone, set its members in a "
                              "function, and run again");
    std::string Name = Texts->front().text().str();
    Edits.push_back({(*Texts)[1], ";\nstatic const bool " + Name +
                                      "_configured = cu13::configure(" + Name +
                                      ", "});
    Edits.push_back({Texts->back(), ")"});
  }
  S.fix(Type, "texture", Message + "; it becomes an object", std::move(Edits),
        {Header});
}

/// The member of a reference that \p Target is, or is part of.
const MemberExpr *settingOf(const Expr *Target) {
  Target = Target->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target))
    return settingOf(Element->getBase());
  const auto *Member = dyn_cast<MemberExpr>(Target);
  if (!Member)
    return nullptr;
  QualType Owner = Member->getBase()->IgnoreImpCasts()->getType();
  if (isa<FieldDecl>(Member->getMemberDecl()) &&
      (isReference(Owner) || isOldBase(Owner)))
    return Member;
  return settingOf(Member->getBase());
}

const ValueDecl *variableOf(const Expr *E) {
  E = E->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return variableOf(Unary->getSubExpr());
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  return Name ? Name->getDecl() : nullptr;
}

/// Settings that no binding follows. They took effect at the next launch, so
/// they have to make a new object.
std::vector<const MemberExpr *> lateSettings(const FunctionDecl &Function) {
  std::vector<const MemberExpr *> Late, Pending;
  forEachStatement(Function, [&](const Stmt &Statement) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Statement);
    const auto *Call = dyn_cast<CallExpr>(&Statement);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Statement);
    const Expr *Target = Binary && Binary->isAssignmentOp() ? Binary->getLHS()
                         : Operator && Operator->isAssignmentOp()
                             ? Operator->getArg(0)
                             : nullptr;
    if (const MemberExpr *Setting = Target ? settingOf(Target) : nullptr)
      Pending.push_back(Setting);
    else if (isa<CUDAKernelCallExpr>(Statement))
      llvm::append_range(Late, std::exchange(Pending, {}));
    else if (Call && libraryCallee(*Call).contains_insensitive("BindTexture"))
      llvm::erase_if(Pending, [&](const MemberExpr *Setting) {
        const ValueDecl *Texture = variableOf(Setting->getBase());
        return Texture && llvm::any_of(Call->arguments(), [&](const Expr *E) {
                 return variableOf(E) == Texture;
               });
      });
  });
  llvm::append_range(Late, Pending);
  return Late;
}

constexpr StringRef SettingsMessage =
    "a texture's settings are no longer its members";

void wrapInState(Session &S, const Expr &Texture, SourceLocation Beside) {
  auto Texts = S.together({Texture.getSourceRange(), Beside});
  if (!Texts)
    return S.refuseInMacro(Texture.getBeginLoc(), "texture", SettingsMessage);
  const Spelled &Text = Texts->front();
  S.fix(Text, "texture", SettingsMessage,
        {{Text.start(), "cu13::state("}, {Text.end(), ")"}}, {Header});
}

void migrateSettings(Session &S) {
  llvm::DenseSet<const Expr *> Done;
  // A macro's text has one form for all its uses.
  std::set<FileRange> LateTexts;
  for (const FunctionDecl *Function : S.Code.all<FunctionDecl>()) {
    if (!Function->doesThisDeclarationHaveABody())
      continue;
    for (const MemberExpr *Setting : lateSettings(*Function))
      if (auto Operator = S.written(Setting->getOperatorLoc()))
        LateTexts.insert(*Operator);
  }

  for (const MemberExpr *Member : S.Code.all<MemberExpr>()) {
    if (settingOf(Member) != Member)
      continue;
    const Expr *Base = Member->getBase();
    for (const Expr *Step = Base; isa<ImplicitCastExpr>(Step);
         Step = cast<ImplicitCastExpr>(Step)->getSubExpr())
      Done.insert(Step);
    auto Parts = S.together({Base->getSourceRange(), Member->getOperatorLoc()});
    if (Parts && LateTexts.contains(Parts->back()))
      S.fix(Parts->front(), "texture", SettingsMessage,
            {{Parts->front().start(), "cu13::Rebinding("},
             {Parts->back(), ")->"}},
            {Header});
    else if (isReference(Base->IgnoreImpCasts()->getType()))
      wrapInState(S, *Base, Member->getOperatorLoc());
  }

  for (const CastExpr *Cast : S.Code.all<CastExpr>())
    if ((Cast->getCastKind() == CK_DerivedToBase ||
         Cast->getCastKind() == CK_UncheckedDerivedToBase) &&
        isReference(Cast->getSubExpr()->getType()) &&
        !isReference(Cast->getType()) && !Done.contains(Cast))
      wrapInState(S, *Cast->getSubExpr(), Cast->getEndLoc());
}

/// Only an instantiation tells whether a setting is a late one.
void reportUninstantiated(Session &S) {
  std::set<SourceLocation> Instantiated;
  for (const MemberExpr *Member : S.Code.all<MemberExpr>())
    Instantiated.insert(Member->getMemberLoc());
  for (const auto *Member : S.Code.all<CXXDependentScopeMemberExpr>()) {
    if (Member->isImplicitAccess() || !isReference(Member->getBaseType()) ||
        Instantiated.contains(Member->getMemberLoc()))
      continue;
    if (auto Parts = S.together(
            {Member->getBase()->getSourceRange(), Member->getOperatorLoc()}))
      S.fix(Parts->front(), Guess, SettingsMessage,
            {{Parts->front().start(), "cu13::Rebinding("},
             {Parts->back(), ")->"}},
            {Header});
  }
}

void checkCall(Session &S, const CallExpr &Call) {
  if (isa<CUDAKernelCallExpr>(Call))
    for (const Expr *Argument : Call.arguments())
      if (isOldReference(Argument->getType()))
        S.tell(Argument->getBeginLoc(), Severity::Error, "texture",
               "the host cannot read a reference's object; name the variable "
               "in the kernel instead of passing it");
  StringRef Name = libraryCallee(Call);
  if ((Name != "cudaGetTextureReference" &&
       Name != "cudaGetSurfaceReference") ||
      Call.getNumArgs() != 2 ||
      isReference(Call.getArg(1)->IgnoreParenImpCasts()->getType()))
    return;
  const auto *Literal =
      dyn_cast<StringLiteral>(Call.getArg(1)->IgnoreParenCasts());
  auto Text = Literal ? S.together({Literal->getSourceRange()}) : std::nullopt;
  if (Text && Text->front().text().trim('"') == Literal->getBytes())
    S.fix(Text->front(), "texture", "a reference is not found by its name",
          {{Text->front(), "&" + Literal->getBytes().str()}});
  else
    S.tell(Call.getArg(1)->getBeginLoc(), Severity::Error, "texture",
           "a reference is not found by its name or through 'void *'; pass the "
           "variable's address");
}

} // namespace

void migrateTextures(Session &S) {
  if (llvm::none_of(S.Code.References, [](const Reference &Use) {
        return llvm::is_contained(
            {"texture", "surface", "textureReference", "Texture", "Surface"},
            Use.Named->getName());
      }))
    return;
  for (const VarDecl *Variable : S.Code.all<VarDecl>())
    migrateVariable(S, *Variable);
  migrateSettings(S);
  reportUninstantiated(S);
  for (const CallExpr *Call : S.Code.all<CallExpr>())
    checkCall(S, *Call);
}

} // namespace curewrite::migrate

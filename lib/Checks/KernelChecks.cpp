// C++ that means something else in device code than it seems to.
#include "Check.h"

#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace curewrite::checks {

static bool isDouble(QualType T) {
  return T->isSpecificBuiltinType(BuiltinType::Double);
}

static bool isFloat(QualType T) {
  return T->isSpecificBuiltinType(BuiltinType::Float);
}

namespace {

/// The operands of a computation in double precision.
struct DoubleComputation {
  /// The constants that make it one.
  llvm::SmallVector<const Expr *> Constants;
  /// An operand that is widened for it.
  const Expr *Float = nullptr;
  bool HasOperation = false, IsMeant = false;

  void add(const Expr &Operand, const ASTContext &Context) {
    const Expr &E = *Operand.IgnoreParens();
    const auto *Cast = dyn_cast<ImplicitCastExpr>(&E);
    if (Cast && (Cast->getCastKind() == CK_FloatingCast ||
                 Cast->getCastKind() == CK_IntegralToFloating)) {
      if (isFloat(Cast->getSubExpr()->getType()))
        Float = Cast->getSubExpr();
    } else if (E.isEvaluatable(Context) || isConstantHelper(E, Context)) {
      Constants.push_back(&E);
    } else if (isOperation(E)) {
      HasOperation |= !isa<ConditionalOperator, UnaryOperator>(E);
      const auto *Call = dyn_cast<CallExpr>(&E);
      for (const Stmt *Child : E.children())
        if (const auto *Inner = dyn_cast<Expr>(Child);
            Inner && isDouble(Inner->getType()) &&
            (!Call || Inner != Call->getCallee()))
          add(*Inner, Context);
    } else {
      IsMeant = true;
    }
  }

  /// `double half() { return 0.5; }`
  static bool isConstantHelper(const Expr &E, const ASTContext &Context) {
    const auto *Call = dyn_cast<CallExpr>(&E);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    const Expr *Result =
        Callee && isUserCode(*Callee) ? onlyResultOf(*Callee) : nullptr;
    return Result && Result->isEvaluatable(Context);
  }

  static bool isOperation(const Stmt &S) {
    const auto *E = dyn_cast<Expr>(&S);
    if (!E || !isDouble(E->getType()) || !E->isPRValue())
      return false;
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return Binary->isAdditiveOp() || Binary->isMultiplicativeOp();
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      return Unary->isArithmeticOp();
    return isa<ConditionalOperator>(E) ||
           (!calledName(*E).empty() && !calledName(*E).starts_with("_"));
  }
};

} // namespace

/// The literals in a constant, if it is made of nothing else.
static bool addLiterals(const Stmt &S,
                        llvm::SmallVector<const Expr *> &Literals) {
  const auto *E = dyn_cast<Expr>(&S);
  if (!E || !isDouble(E->getType()))
    return true;
  if (isa<FloatingLiteral>(E)) {
    Literals.push_back(E);
    return true;
  }
  return isa<BinaryOperator, UnaryOperator, ParenExpr, ImplicitCastExpr>(E) &&
         llvm::all_of(E->children(), [&](const Stmt *Child) {
           return addLiterals(*Child, Literals);
         });
}

static void fixConstants(const Subject &File, Reporter::Warning &Warning,
                         const DoubleComputation &Found,
                         const FunctionDecl &Function) {
  // In a template, the right type is that of the other operand.
  std::string Type = "float";
  if (Function.isTemplateInstantiation()) {
    const auto *Parameter =
        Found.Float ? Found.Float->getType()->getAs<SubstTemplateTypeParmType>()
                    : nullptr;
    if (!Parameter || !Parameter->getReplacedParameter()->getIdentifier())
      return;
    Type = Parameter->getReplacedParameter()->getName();
  } else if (Found.Float && Found.Float->getType()->getAs<TypedefType>()) {
    Type = Found.Float->getType().getUnqualifiedType().getAsString(
        File.Context.getPrintingPolicy());
  }
  llvm::SmallVector<Rewording> Edits;
  for (const Expr *Constant : Found.Constants) {
    llvm::SmallVector<const Expr *> Literals;
    if (Type == "float" && addLiterals(*Constant, Literals) &&
        llvm::all_of(Literals, [&](const Expr *E) {
          double Size =
              std::abs(cast<FloatingLiteral>(E)->getValueAsApproximateDouble());
          auto Text = File.written(E->getSourceRange());
          return Text && !isalpha(Text->text().front()) &&
                 Text->text().front() != '_' &&
                 (Size == 0 || (Size > 1e-37 && Size < 1e38));
        }))
      for (const Expr *Literal : Literals)
        Edits.push_back({Literal->getSourceRange(), "", "f"});
    else
      Edits.push_back(
          {Constant->getSourceRange(), "static_cast<" + Type + ">(", ")"});
  }
  Warning.fix("make the constants '" + Type + "'", Safety::Unsafe, Edits);
}

static bool fitsFloat(const Expr &Constant, const ASTContext &Context) {
  llvm::APFloat Number(0.0);
  bool LosesBits = false;
  if (Constant.EvaluateAsFloat(Number, Context))
    Number.convert(llvm::APFloat::IEEEsingle(),
                   llvm::APFloat::rmNearestTiesToEven, &LosesBits);
  return !LosesBits;
}

/// Whether \p Receiver keeps a value as `auto`.
static bool takesAnyType(const Stmt &Receiver, const FunctionDecl &Function) {
  const auto *Declaration = dyn_cast<DeclStmt>(&Receiver);
  const auto *Variable =
      Declaration ? dyn_cast<VarDecl>(*Declaration->decl_begin()) : nullptr;
  return Variable
             ? Variable->getType()->getContainedAutoType() != nullptr
             : isa<ReturnStmt>(Receiver) &&
                   Function.getDeclaredReturnType()->getContainedAutoType();
}

static void doubleArithmetic(const Subject &File, Reporter &Report) {
  llvm::DenseSet<const FunctionDecl *> UsesDoubles;
  for (auto [S, Function] : File.Statements)
    if (const auto *E = dyn_cast<Expr>(S); E && E->isLValue() &&
                                           isDouble(E->getType()) &&
                                           !E->getType().isConstQualified())
      UsesDoubles.insert(Function);

  for (auto [S, Function] : File.Statements) {
    const auto *Compound = dyn_cast<CompoundAssignOperator>(S);
    const Stmt *Above = File.parent(*S);
    while (isa_and_nonnull<ParenExpr>(Above))
      Above = File.parent(*Above);
    DoubleComputation Found;
    bool EndsAsFloat = true;
    if (!File.Code->ReachedOnDevice.contains(Function))
      continue;
    if (Compound && isFloat(Compound->getType()) &&
        isDouble(Compound->getComputationResultType())) {
      Found = {.Float = Compound->getLHS(), .HasOperation = true};
      Found.add(*Compound->getRHS(), File.Context);
    } else if (const auto *Comparison = dyn_cast<BinaryOperator>(S);
               Comparison && Comparison->isComparisonOp() &&
               isDouble(Comparison->getLHS()->getType()) &&
               !UsesDoubles.contains(Function)) {
      Found.add(*Comparison->getLHS(), File.Context);
      Found.add(*Comparison->getRHS(), File.Context);
      // The compiler narrows a comparison with a constant that a float can
      // hold.
      Found.HasOperation |= llvm::any_of(Found.Constants, [&](const Expr *E) {
        return !fitsFloat(*E, File.Context);
      });
      EndsAsFloat = false;
    } else if (DoubleComputation::isOperation(*S) && Above &&
               !DoubleComputation::isOperation(*Above) &&
               !isa<CompoundAssignOperator>(Above)) {
      const auto *Cast = dyn_cast<CastExpr>(Above);
      EndsAsFloat = Cast && isFloat(Cast->getType());
      // A result that is kept as a double is wanted as one.
      if (!EndsAsFloat && !takesAnyType(*Above, *Function) &&
          (UsesDoubles.contains(Function) || !Cast))
        continue;
      Found.add(*cast<Expr>(S), File.Context);
    }
    if (Found.IsMeant || !Found.HasOperation || Found.Constants.empty() ||
        (!Found.Float && !EndsAsFloat) ||
        llvm::any_of(Found.Constants,
                     [](const Expr *E) { return isa<ExplicitCastExpr>(E); }))
      continue;
    const Expr &First = *Found.Constants.front();
    auto Warning = Report.warn(
        File.SM.getFileLoc(First.getBeginLoc()) ==
                    File.SM.getFileLoc(S->getBeginLoc()) ||
                File.isInMacroBody(S->getSourceRange())
            ? First.getBeginLoc()
            : File.SM.getFileLoc(First.getBeginLoc()),
        File.quote(First, "this constant") +
            " is a double, so this float code computes in double precision");
    if (Warning)
      fixConstants(File, Warning, Found, *Function);
  }
}

static void lambdaCapturesThis(const Subject &File, Reporter &Report) {
  for (auto [S, Function] : File.Statements) {
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    if (!Lambda || runsOnDevice(*Function) ||
        !isDeviceOnly(*Lambda->getCallOperator()))
      continue;
    // A class with its own `operator new` may put itself in managed memory.
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    auto HasOwnNew = [&](const CXXRecordDecl *Class) {
      return !Class
                  ->lookup(
                      File.Context.DeclarationNames.getCXXOperatorName(OO_New))
                  .empty();
    };
    if (!Method || HasOwnNew(Method->getParent()) ||
        !Method->getParent()->forallBases(std::not_fn(HasOwnNew)))
      continue;
    for (const LambdaCapture &Capture : Lambda->captures()) {
      if (Capture.getCaptureKind() != LCK_This)
        continue;
      auto Warning = Report.warn(
          Lambda->getBeginLoc(),
          "this device lambda captures 'this', a pointer to host memory");
      if (Capture.isImplicit())
        Warning.note(Capture.getLocation(), "by naming this member");
      if (!File.Context.getLangOpts().CPlusPlus17 ||
          !Method->getParent()->hasSimpleCopyConstructor() ||
          !Method->getParent()->hasTrivialDestructor())
        continue;
      Warning.fix(
          "capture a copy of the object", Safety::Unsafe,
          {Capture.isImplicit()
               ? Rewording{Lambda->getCaptureDefaultLoc(), "", ", *this"}
               : Rewording{Capture.getLocation(), "*"}});
    }
  }
}

/// Whether default construction stores anything.
static bool hasWorkingConstructor(QualType T) {
  const auto *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() ||
      Class->hasTrivialDefaultConstructor())
    return false;
  if (Class->hasInClassInitializer() || Class->isDynamicClass())
    return true;
  for (const CXXConstructorDecl *Declared : Class->ctors()) {
    if (!Declared->isDefaultConstructor())
      continue;
    const FunctionDecl *Pattern = Declared->getTemplateInstantiationPattern();
    const auto *Constructor = cast_if_present<CXXConstructorDecl>(
        (Pattern ? Pattern : Declared)->getDefinition());
    const auto *Body =
        Constructor ? dyn_cast_if_present<CompoundStmt>(Constructor->getBody())
                    : nullptr;
    if (Body && (!Body->body_empty() ||
                 llvm::any_of(Constructor->inits(),
                              std::mem_fn(&CXXCtorInitializer::isWritten))))
      return true;
  }
  return llvm::any_of(Class->fields(),
                      [](const FieldDecl *F) {
                        return hasWorkingConstructor(F->getType());
                      }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &B) {
           return hasWorkingConstructor(B.getType());
         });
}

static void sharedConstructor(const Subject &File, Reporter &Report) {
  for (auto [S, Function] : File.Statements)
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls()) {
        const auto *Variable = dyn_cast<VarDecl>(D);
        if (!Variable || memorySpace(*Variable) != MemorySpace::Shared ||
            isDynamicShared(*Variable) ||
            !hasWorkingConstructor(Variable->getType()))
          continue;
        // A library's types are made to be set up after their declaration.
        const auto *Class = Variable->getType()
                                ->getBaseElementTypeUnsafe()
                                ->getAsCXXRecordDecl();
        if (isUserCode(*Class))
          Report.warn(Variable->getLocation(), "the constructor of '" +
                                                   Class->getName() +
                                                   "' is not run for the "
                                                   "__shared__ variable '" +
                                                   Variable->getName() + "'");
      }
}

ArrayRef<Check> kernelChecks() {
  static constexpr Check All[] = {
      {"kernel-double-arithmetic", Needs::Device, doubleArithmetic},
      {"kernel-lambda-captures-this", Needs::Host, lambdaCapturesThis},
      {"kernel-shared-constructor", Needs::Device, sharedConstructor}};
  return All;
}

} // namespace curewrite::checks

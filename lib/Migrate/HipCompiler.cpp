// What nvcc does or takes, and a HIP compiler does not.
#include "Passes.h"

#include "cu-rewrite/Frontend/Inputs.h"
#include "cu-rewrite/Model/CallGraph.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

constexpr StringRef Runtime = "<hip/hip_runtime.h>";

/// nvcc includes the runtime before a source's first line.
void includeRuntime(Session &S) {
  Spelled Main = S.wholeFile(S.SM.getMainFileID());
  const Outline &File = S.outline(Main);
  ArrayRef<RawToken> Rest = File.tokens();
  if (Rest.empty())
    return;
  // A line that becomes it will do, if only standard headers precede it.
  for (const WrittenInclude &Line : File.includes()) {
    if (Rest.empty() || Rest.front().Offset != Line.Line.Begin)
      break;
    const NameRule *Rule = S.Map.findHeader(Line.Name.text());
    if (Rule && Rule->To == Runtime)
      return;
    if (Rule || !Line.IsAngled || Line.Name.text().starts_with("thrust/") ||
        llvm::any_of(S.Parsed.log().inclusions(), [&](const Inclusion &I) {
          return !I.IsSystem && I.Spelling == Line.Name.text();
        }))
      break;
    Rest = Rest.drop_while(
        [&](const RawToken &Tok) { return Tok.Offset < Line.Line.End; });
  }
  S.fix(File.at(File.tokens().front()), "header",
        "a HIP source has to include the runtime",
        {File.includeFirst(Runtime)});
}

/// nvcc takes `<< <` and `>> >`, which the parse saw with the blanks moved.
void joinBrackets(Session &S, const CUDAKernelCallExpr &Launch) {
  const CallExpr &Configuration = *Launch.getConfig();
  for (SourceLocation Loc :
       {Configuration.getBeginLoc(), Configuration.getRParenLoc()}) {
    auto Seen = S.written(Loc);
    if (!Seen)
      continue;
    StringRef Text =
        writtenText(S.Parsed, S.SM.getFileID(S.SM.getSpellingLoc(Loc)));
    if (Text.slice(Seen->Begin, Seen->End) == Seen->text())
      continue;
    // The parse has the blanks after an opening, and before a closing.
    Spelled Apart = *Seen;
    StringRef Sign = Seen->text().take_front();
    while (Text.slice(Apart.Begin, Apart.End).count(Sign) < 3 && Apart.Begin &&
           Apart.End < Text.size())
      Sign == "<" ? ++Apart.End : --Apart.Begin;
    S.fix(*Seen, "launch", "a launch's brackets are one token",
          {{Apart, Seen->text().str()}});
  }
}

void refuseAssembly(Session &S, const FunctionDecl &Function) {
  if (!Function.doesThisDeclarationHaveABody() || !runsOnDevice(Function))
    return;
  forEachStatement(Function, [&](const Stmt &Statement) {
    const auto *Assembly = dyn_cast<GCCAsmStmt>(&Statement);
    if (Assembly && !StringRef(Assembly->getAsmString()).trim().empty())
      S.tell(Assembly->getAsmLoc(), Severity::Error, "unsupported",
             "an AMD GPU cannot run PTX; write this in C++ or with HIP's "
             "intrinsics");
  });
}

bool isPlainGlobal(const FunctionDecl &Function) {
  return Function.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         Function.getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
         Function.getNumParams() >= 2 && isOwn(Function);
}

/// Users write the atomic functions that CUDA lacks, and HIP has some of them.
bool isHipsAtomic(const FunctionDecl &Function) {
  if (!Function.getIdentifier() ||
      !llvm::is_contained({"atomicAdd", "atomicSub", "atomicMin", "atomicMax",
                           "atomicExch", "atomicCAS", "atomicAnd", "atomicOr",
                           "atomicXor"},
                          Function.getName()))
    return false;
  const auto *Value = Function.getParamDecl(1)->getType()->getAs<BuiltinType>();
  return Value &&
         llvm::is_contained({BuiltinType::Float, BuiltinType::Double,
                             BuiltinType::ULong, BuiltinType::LongLong},
                            Value->getKind());
}

/// The vector type of `*`, `/` or an operator such as `+=` on two of them.
/// HIP's other operators are templates, and lose to the user's.
const RecordDecl *vectorOfHipsOperator(const FunctionDecl &Function) {
  auto RecordAt = [&](unsigned Index) {
    return Function.getParamDecl(Index)
        ->getType()
        .getNonReferenceType()
        ->getAsRecordDecl();
  };
  const RecordDecl *Vector = RecordAt(0);
  OverloadedOperatorKind Operator = Function.getOverloadedOperator();
  bool IsHips = CXXOperatorCallExpr::isAssignmentOp(Operator) ||
                Operator == OO_Star || Operator == OO_Slash;
  return IsHips && Vector && Vector == RecordAt(1) && !isOwn(*Vector) &&
                 !Vector->getName().starts_with("__") &&
                 Vector->getName() != "dim3" && !Vector->field_empty() &&
                 Vector->field_begin()->getName() == "x"
             ? Vector
             : nullptr;
}

/// The field, if \p E names one of \p Parameter.
const ValueDecl *fieldOf(const Expr *E, const ParmVarDecl *Parameter) {
  const auto *Member = dyn_cast<MemberExpr>(E->IgnoreParenImpCasts());
  const auto *Base =
      Member ? dyn_cast<DeclRefExpr>(Member->getBase()->IgnoreParenImpCasts())
             : nullptr;
  return Base && Base->getDecl() == Parameter ? Member->getMemberDecl()
                                              : nullptr;
}

/// The statements of \p Body, or the parts of the vector that it returns.
std::vector<const Stmt *> stepsOf(const CompoundStmt &Body) {
  std::vector<const Stmt *> Steps;
  for (const Stmt *Statement : Body.body()) {
    const auto *Return = dyn_cast<ReturnStmt>(Statement);
    const Expr *Result =
        Return && Return->getRetValue()
            ? Return->getRetValue()->IgnoreUnlessSpelledInSource()
            : nullptr;
    if (const auto *Call = dyn_cast_if_present<CallExpr>(Result);
        Call && libraryCallee(*Call).starts_with("make_"))
      llvm::append_range(Steps, Call->arguments());
    else if (const auto *List = dyn_cast_if_present<InitListExpr>(Result))
      llvm::append_range(Steps, List->inits());
    else if (!isa<NullStmt>(Statement) && !isa_and_present<DeclRefExpr>(Result))
      Steps.push_back(Statement);
  }
  return Steps;
}

/// `a.x += b.x; a.y += b.y;`, which is what HIP's operator does.
bool isComponentwise(const FunctionDecl &Function, const RecordDecl &Vector) {
  const FunctionDecl *Definition = Function.getDefinition();
  const auto *Body =
      Definition ? dyn_cast<CompoundStmt>(Definition->getBody()) : nullptr;
  auto IsFor = [&](const Stmt *Step, const FieldDecl *Field) {
    const auto *Value = dyn_cast<Expr>(Step);
    const auto *Binary =
        Value ? dyn_cast<BinaryOperator>(Value->IgnoreParenImpCasts())
              : nullptr;
    return Binary &&
           BinaryOperator::getOverloadedOperator(Binary->getOpcode()) ==
               Function.getOverloadedOperator() &&
           fieldOf(Binary->getLHS(), Definition->getParamDecl(0)) == Field &&
           fieldOf(Binary->getRHS(), Definition->getParamDecl(1)) == Field;
  };
  return Body && llvm::equal(stepsOf(*Body), Vector.fields(), IsFor);
}

/// As a template it loses to HIP's function, in the releases that have one.
void yieldToHip(Session &S, const FunctionDecl &Function) {
  if (!isPlainGlobal(Function))
    return;
  const RecordDecl *Vector = vectorOfHipsOperator(Function);
  if (!Vector && !isHipsAtomic(Function))
    return;
  std::string Message =
      "HIP has its own '" + Function.getNameAsString() + "' for these types";
  auto Texts = S.together({Function.getSourceRange()});
  if (!Texts || Function.isExternC() ||
      (Vector && !isComponentwise(Function, *Vector)))
    return S.tell(Function.getLocation(), Severity::Error, "unsupported",
                  Message + "; give this one another name");
  bool HasDefault = Function.isFirstDecl();
  S.fix(Texts->front(), "overload", Message,
        {{Texts->front().start(),
          HasDefault ? "template <class = void> " : "template <class> "}});
  if (!Vector)
    S.tell(Function.getLocation(), Severity::Note, "overload",
           Message + ", which is called in place of this one");
}

/// The tiles of HIP 5 do not know their place in the group that they came from.
/// It can be worked out if that group is a block.
void placeTiles(Session &S) {
  for (const CallExpr *Call : S.Code.all<CallExpr>())
    if (libraryCallee(*Call) == "tiled_partition" && Call->getNumArgs()) {
      const RecordDecl *Parent = Call->getArg(0)->getType()->getAsRecordDecl();
      if (Parent && Parent->getName() != "thread_block")
        return;
    }
  for (const MemberExpr *Member : S.Code.all<MemberExpr>()) {
    const ValueDecl &Method = *Member->getMemberDecl();
    if (!Method.getIdentifier() || isOwn(Method) || Member->isArrow() ||
        !Method.getName().starts_with("meta_group_") ||
        !StringRef(ruleName(Method)).contains("thread_block_tile"))
      continue;
    auto Parts = S.together(
        {Member->getBase()->getSourceRange(), Member->getMemberLoc()});
    if (!Parts || !Parts->back().after().starts_with("()"))
      continue;
    const Spelled &Tile = Parts->front(), &Name = Parts->back();
    S.fix(Name, "name", "early releases of HIP lack '" + Name.text() + "'",
          {{Tile.start(), "hipx::" + Name.text().str() + "("},
           {Name.slice(Tile.End, Name.End + 1), ""}},
          {"hip_extras.h"});
  }
}

} // namespace

void adaptToHipCompiler(Session &S) {
  for (const FunctionDecl *Function : S.Code.all<FunctionDecl>()) {
    refuseAssembly(S, *Function);
    yieldToHip(S, *Function);
  }
  for (const CUDAKernelCallExpr *Launch : S.Code.all<CUDAKernelCallExpr>())
    joinBrackets(S, *Launch);
  placeTiles(S);
  if (S.Parsed.context().getLangOpts().CUDA)
    includeRuntime(S);
}

} // namespace curewrite::migrate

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

/// Users write the atomic functions that CUDA lacks, and HIP has some of them.
bool clashesWithHip(const FunctionDecl &Function) {
  if (!Function.getIdentifier() || !Function.isGlobal() ||
      !Function.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      Function.isTemplated() || Function.isTemplateInstantiation() ||
      Function.getNumParams() < 2 || !isOwn(Function) ||
      !llvm::is_contained({"atomicAdd", "atomicSub", "atomicMin", "atomicMax",
                           "atomicExch", "atomicCAS", "atomicAnd", "atomicOr",
                           "atomicXor"},
                          Function.getName()))
    return false;
  QualType Value = Function.getParamDecl(1)->getType();
  return Value->isSpecificBuiltinType(BuiltinType::Float) ||
         Value->isSpecificBuiltinType(BuiltinType::Double) ||
         Value->isSpecificBuiltinType(BuiltinType::ULong) ||
         Value->isSpecificBuiltinType(BuiltinType::LongLong);
}

} // namespace

void adaptToHipCompiler(Session &S) {
  if (!S.Parsed.context().getLangOpts().CUDA)
    return;
  includeRuntime(S);
  for (const CUDAKernelCallExpr *Launch : S.Code.all<CUDAKernelCallExpr>())
    joinBrackets(S, *Launch);
  for (const FunctionDecl *Function : S.Code.all<FunctionDecl>()) {
    refuseAssembly(S, *Function);
    if (clashesWithHip(*Function))
      S.tell(Function->getLocation(), Severity::Error, "unsupported",
             "HIP has its own '" + Function->getName() +
                 "' for this type; remove or rename this one");
  }
}

} // namespace curewrite::migrate

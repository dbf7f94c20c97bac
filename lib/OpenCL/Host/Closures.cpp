// C++ leaves a lambda's layout open and gives its type no name. One that goes
// to a kernel gets its captures spelled out in Clang's order, and is wrapped in
// a `cucl::Closure`, which the table at the end of the file can name.
#include "Steps.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace curewrite::opencl {
namespace {

using Closures = llvm::SetVector<const CXXRecordDecl *>;

void findClosures(ArrayRef<TemplateArgument> Arguments, Closures &Found);

void findClosures(QualType T, Closures &Found) {
  while (!T->getPointeeType().isNull())
    T = T->getPointeeType();
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && Class->isLambda() && Found.insert(Class))
    for (const FieldDecl *Capture : Class->fields())
      findClosures(Capture->getType(), Found);
  if (const auto *Instance =
          dyn_cast_if_present<ClassTemplateSpecializationDecl>(Class))
    findClosures(Instance->getTemplateArgs().asArray(), Found);
}

void findClosures(ArrayRef<TemplateArgument> Arguments, Closures &Found) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      findClosures(Argument.getAsType(), Found);
    else if (Argument.getKind() == TemplateArgument::Pack)
      findClosures(Argument.getPackAsArray(), Found);
  }
}

/// The function, itself no lambda, that the lambda is written in.
const FunctionDecl *homeOf(const CXXRecordDecl &Closure) {
  const DeclContext *Scope = Closure.getParentFunctionOrMethod();
  while (Scope && isLambdaCallOperator(Scope))
    Scope = cast<Decl>(Scope)->getParentFunctionOrMethod();
  return cast_if_present<FunctionDecl>(Scope);
}

/// The same in each file that has the lambda.
std::string siteNumber(const CXXRecordDecl &Closure) {
  const SourceManager &SM = Closure.getASTContext().getSourceManager();
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Closure.getLocation());
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  std::string Place =
      llvm::formatv("{0}:{1}:{2}", Path(pathOf(SM, File)).filename().string(),
                    Before.count('\n'), Before.rsplit('\n').second.size());
  return llvm::formatv("{0:x8}", llvm::xxh3_64bits(Place) >> 32);
}

/// `cucl::Site<...>` as the lambda's function spells it, or else with that
/// function's template arguments filled in.
std::string site(const CXXRecordDecl &Closure, bool AsWritten) {
  std::vector<std::string> Parts = {siteNumber(Closure)};
  const FunctionDecl *Home = homeOf(Closure);
  if (const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Home);
      Method && Method->getParent()->getTemplateInstantiationPattern())
    Parts.push_back(
        AsWritten ? Method->getParent()->getNameAsString()
                  : hostTypeName(Closure.getASTContext().getCanonicalTagType(
                                     Method->getParent()),
                                 Closure.getASTContext()));
  const FunctionDecl *Pattern =
      Home ? Home->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern || !Pattern->getDescribedFunctionTemplate())
    return "cucl::Site<" + llvm::join(Parts, ", ") + ">";

  for (auto [Parameter, Argument] : llvm::zip(
           *Pattern->getDescribedFunctionTemplate()->getTemplateParameters(),
           Home->getTemplateSpecializationArgs()->asArray())) {
    if (!Parameter->getIdentifier() || Parameter->isImplicit() ||
        isa<TemplateTemplateParmDecl>(Parameter))
      continue;
    auto Add = [&](const std::string &Text, StringRef Dots) {
      Parts.push_back((isa<TemplateTypeParmDecl>(Parameter)
                           ? Text
                           : "cucl::Value<" + Text + ">") +
                      Dots.str());
    };
    if (AsWritten)
      Add(Parameter->getNameAsString(),
          Parameter->isParameterPack() ? "..." : "");
    else
      for (const TemplateArgument &Each :
           Parameter->isParameterPack() ? Argument.getPackAsArray() : Argument)
        Add(hostArguments(Each, Closure.getASTContext()), "");
  }
  return "cucl::Site<" + llvm::join(Parts, ", ") + ">";
}

std::string closureName(const CXXRecordDecl &Closure) {
  const ASTContext &Context = Closure.getASTContext();
  std::string Signature = "void";
  if (const CXXMethodDecl *Call = Closure.getLambdaCallOperator();
      !Closure.isGenericLambda()) {
    std::vector<std::string> Parameters;
    for (const ParmVarDecl *Parameter : Call->parameters())
      Parameters.push_back(hostTypeName(Parameter->getType(), Context));
    Signature = hostTypeName(Call->getReturnType(), Context) + "(" +
                llvm::join(Parameters, ", ") + ")";
  }
  TypeInfoChars Layout =
      Context.getTypeInfoInChars(Context.getCanonicalTagType(&Closure));
  return llvm::formatv("cucl::Closure<{0}, {1}, {2}, {3}>",
                       site(Closure, false), Layout.Width.getQuantity(),
                       Layout.Align.getQuantity(), Signature);
}

class Wrapper : public ConstDynamicRecursiveASTVisitor {
public:
  Wrapper(const HostInput &In, const Closures &Wanted, HostSide &Out)
      : In(In), Wanted(Wanted), Out(Out) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitLambdaExpr(const LambdaExpr *Lambda) override {
    if (!Wanted.contains(Lambda->getLambdaClass()))
      return true;
    auto Whole = spell(In, Lambda->getSourceRange());
    if (!Whole || !spellCaptures(*Lambda) || !dropBody(*Lambda)) {
      Out.Errors.push_back(errorAt(
          In.Parsed.sources(), Lambda->getBeginLoc(),
          "cannot pass this lambda to a kernel, since macros cut across it; "
          "pass a struct with a __device__ operator()",
          CannotEdit));
      return true;
    }
    Out.Edits.replace(Whole->start(),
                      "cucl::closure<" + site(*Lambda->getLambdaClass(), true) +
                          (isDeviceOnly(*Lambda->getCallOperator())
                               ? ">("
                               : ", cucl::hostToo>("));
    Out.Edits.replace(Whole->end(), ")");
    return true;
  }

private:
  /// Instantiations that capture different things give edits that conflict.
  bool spellCaptures(const LambdaExpr &Lambda) {
    if (Lambda.getCaptureDefault() == LCD_None)
      return true;
    auto Default = spell(In, Lambda.getCaptureDefaultLoc());
    auto List = spell(In, Lambda.getIntroducerRange());
    if (!Default || !List || !List->contains(*Default))
      return false;
    std::vector<std::string> Names;
    StringRef Written =
        List->slice(Default->End, List->End - 1).text().trim(" \t,");
    if (!Written.empty())
      Names.push_back(Written.str());
    const ValueDecl *Previous = nullptr;
    for (const LambdaCapture &Capture : Lambda.implicit_captures()) {
      const ValueDecl *Variable =
          Capture.capturesVariable() ? Capture.getCapturedVar() : nullptr;
      if (Variable && Previous &&
          Variable->getLocation() == Previous->getLocation())
        continue;
      Previous = Variable;
      Names.push_back(!Variable
                          ? "this"
                          : (Capture.getCaptureKind() == LCK_ByRef ? "&" : "") +
                                Variable->getNameAsString() +
                                (isFromPack(*Variable) ? "..." : ""));
    }
    Out.Edits.replace(List->slice(Default->Begin, List->End - 1),
                      llvm::join(Names, ", "));
    return true;
  }

  static bool isFromPack(const ValueDecl &Variable) {
    const auto *Owner = dyn_cast<FunctionDecl>(Variable.getDeclContext());
    const FunctionDecl *Pattern =
        Owner ? Owner->getTemplateInstantiationPattern() : nullptr;
    return Pattern &&
           llvm::any_of(Pattern->parameters(), [&](const ParmVarDecl *P) {
             return P->isParameterPack() &&
                    P->getLocation() == Variable.getLocation();
           });
  }

  /// The host keeps a body that it may call, or whose type it must deduce.
  bool dropBody(const LambdaExpr &Lambda) {
    const CXXMethodDecl &Call = *Lambda.getCallOperator();
    bool IsDeduced =
        !Lambda.hasExplicitResultType() && !Call.getReturnType()->isVoidType();
    const FunctionDecl *Home = homeOf(*Lambda.getLambdaClass());
    bool MayVary =
        Lambda.isGenericLambda() || !Home || Home->isTemplateInstantiation();
    if (!needsDevice(Call) && (!isDeviceOnly(Call) || (IsDeduced && MayVary)))
      return true;
    auto Body = spell(In, Lambda.getBody()->getSourceRange());
    if (!Body)
      return false;
    std::string Result;
    if (IsDeduced && !Lambda.isGenericLambda())
      Result = (Lambda.hasExplicitParameters() ? "-> " : "() -> ") +
               hostTypeName(Call.getReturnType(), In.Parsed.context()) + " ";
    Out.Edits.supersede(*Body, Result + "{ " + DeviceOnlyBody.str() + " }");
    return true;
  }

  const HostInput &In;
  const Closures &Wanted;
  HostSide &Out;
};

} // namespace

PrintingPolicy compilablePolicy(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.PrintAsCanonical = true;
  Policy.FullyQualifiedName = true;
  Policy.SuppressDefaultTemplateArgs = false;
  return Policy;
}

std::string hostTypeName(QualType T, const ASTContext &Context) {
  T = T.getCanonicalType();
  Closures Inside;
  findClosures(T, Inside);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (Inside.empty() || T->isArrayType())
    return T.getAsString(compilablePolicy(Context));
  std::string Const = T.isConstQualified() ? " const" : "";
  if (!Class)
    return hostTypeName(T->getPointeeType(), Context) +
           (T->isPointerType()           ? "*"
            : T->isLValueReferenceType() ? "&"
                                         : "&&") +
           Const;
  if (Class->isLambda())
    return closureName(*Class) + Const;
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Class->printQualifiedName(OS, compilablePolicy(Context));
  return Name + "<" +
         hostArguments(cast<ClassTemplateSpecializationDecl>(Class)
                           ->getTemplateArgs()
                           .asArray(),
                       Context) +
         ">" + Const;
}

std::string hostArguments(ArrayRef<TemplateArgument> Arguments,
                          const ASTContext &Context) {
  std::vector<std::string> Texts;
  for (const TemplateArgument &Argument : Arguments) {
    std::string &Text = Texts.emplace_back();
    llvm::raw_string_ostream OS(Text);
    if (Argument.getKind() == TemplateArgument::Type)
      Text = hostTypeName(Argument.getAsType(), Context);
    else if (Argument.getKind() == TemplateArgument::Pack)
      Text = hostArguments(Argument.getPackAsArray(), Context);
    else
      Argument.print(compilablePolicy(Context), OS, /*IncludeType=*/true);
  }
  llvm::erase(Texts, "");
  return llvm::join(Texts, ", ");
}

void wrapClosures(const HostInput &In, HostSide &Out) {
  Closures Wanted;
  for (const FunctionDecl *Kernel : In.Model.Kernels)
    if (const TemplateArgumentList *Arguments =
            Kernel->getTemplateSpecializationArgs())
      findClosures(Arguments->asArray(), Wanted);
  if (Wanted.empty())
    return;
  Wrapper Lambdas(In, Wanted, Out);
  for (const Decl *D : userDeclarations(In.Parsed.context()))
    Lambdas.TraverseDecl(D);
}

} // namespace curewrite::opencl

#include "cu-rewrite/Model/MatcherParser.h"

#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Model/Matchers.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/Dynamic/Parser.h"

using namespace clang;
using namespace clang::ast_matchers;
using clang::ast_matchers::internal::DynTypedMatcher;
using clang::ast_matchers::internal::Matcher;

namespace curewrite {
namespace {

using dynamic::MatcherCtor;
using dynamic::VariantMatcher;
using dynamic::VariantValue;

/// One of the CUDA matchers. It gives nothing for an argument it cannot take.
struct CudaMatcher {
  StringRef Name;
  /// What its one argument is; empty if it has none.
  StringRef Argument;
  VariantMatcher (*Make)(const VariantValue &);
};

template <class... Nodes, class Polymorphic>
VariantMatcher forNodes(const Polymorphic &M) {
  return VariantMatcher::PolymorphicMatcher({Matcher<Nodes>(M)...});
}

template <LaunchPart Part>
VariantMatcher launchPartMatcher(const VariantValue &V) {
  if (!V.isMatcher() || !V.getMatcher().hasTypedMatcher<Expr>())
    return {};
  return forNodes<CUDAKernelCallExpr>(
      matchers::hasLaunchPart(Part, V.getMatcher().getTypedMatcher<Expr>()));
}

VariantMatcher memorySpaceMatcher(const VariantValue &V) {
  for (MemorySpace Space : {MemorySpace::Device, MemorySpace::Constant,
                            MemorySpace::Managed, MemorySpace::Shared})
    if (V.isString() &&
        (StringRef(V.getString()).trim('_') == nameOf(Space) ||
         (V.getString() == "device" && Space == MemorySpace::Device)))
      return forNodes<VarDecl>(matchers::hasMemorySpace(Space));
  return {};
}

constexpr StringRef ExprArgument = "a matcher for an expression";

const CudaMatcher CudaMatchers[] = {
    {"isKernel", "",
     [](const VariantValue &) {
       return forNodes<FunctionDecl>(matchers::isKernel());
     }},
    {"isDeviceFunction", "",
     [](const VariantValue &) {
       return forNodes<FunctionDecl>(matchers::isDeviceFunction());
     }},
    {"isInDeviceCode", "",
     [](const VariantValue &) {
       return forNodes<Stmt, Decl>(matchers::isInDeviceCode());
     }},
    {"isInHostCode", "",
     [](const VariantValue &) {
       return forNodes<Stmt, Decl>(matchers::isInHostCode());
     }},
    {"isThreadDependent", "",
     [](const VariantValue &) {
       return forNodes<Expr, VarDecl>(matchers::isThreadDependent());
     }},
    {"hasMemorySpace", R"("global", "constant", "managed" or "shared")",
     memorySpaceMatcher},
    {"hasGrid", ExprArgument, launchPartMatcher<LaunchPart::Grid>},
    {"hasBlock", ExprArgument, launchPartMatcher<LaunchPart::Block>},
    {"hasSharedBytes", ExprArgument,
     launchPartMatcher<LaunchPart::SharedBytes>},
    {"hasStream", ExprArgument, launchPartMatcher<LaunchPart::Stream>},
};

/// Clang's parser only hands a matcher's handle back, so ours can be anything.
MatcherCtor handleOf(const CudaMatcher &M) {
  return reinterpret_cast<MatcherCtor>(&M);
}

const CudaMatcher *ours(MatcherCtor Handle) {
  for (const CudaMatcher &M : CudaMatchers)
    if (handleOf(M) == Handle)
      return &M;
  return nullptr;
}

class CudaSema : public dynamic::Parser::RegistrySema {
public:
  std::set<std::string> Bound;

  std::optional<MatcherCtor> lookupMatcherCtor(StringRef Name) override {
    for (const CudaMatcher &M : CudaMatchers)
      if (M.Name == Name)
        return handleOf(M);
    return RegistrySema::lookupMatcherCtor(Name);
  }

  bool isBuilderMatcher(MatcherCtor Handle) const override {
    return !ours(Handle) && RegistrySema::isBuilderMatcher(Handle);
  }

  ASTNodeKind nodeMatcherType(MatcherCtor Handle) const override {
    return ours(Handle) ? ASTNodeKind() : RegistrySema::nodeMatcherType(Handle);
  }

  VariantMatcher
  actOnMatcherExpression(MatcherCtor Handle, dynamic::SourceRange Name,
                         StringRef BindID,
                         ArrayRef<dynamic::ParserValue> Arguments,
                         dynamic::Diagnostics *Errors) override {
    const CudaMatcher *M = ours(Handle);
    if (!BindID.empty())
      Bound.insert(BindID.str());
    if (!M)
      return RegistrySema::actOnMatcherExpression(Handle, Name, BindID,
                                                  Arguments, Errors);
    unsigned Count = M->Argument.empty() ? 0 : 1;
    if (!BindID.empty()) {
      Errors->addError(Name, Errors->ET_RegistryNotBindable);
      return {};
    }
    if (Arguments.size() != Count) {
      Errors->addError(Name, Errors->ET_RegistryWrongArgCount)
          << Count << Arguments.size();
      return {};
    }
    VariantMatcher Made = M->Make(Count ? Arguments[0].Value : VariantValue());
    if (Made.isNull())
      Errors->addError(Arguments[0].Range, Errors->ET_RegistryWrongArgType)
          << 1 << M->Argument << Arguments[0].Text;
    return Made;
  }
};

constexpr StringRef RootName = "cu-rewrite root";

struct Gatherer : MatchFinder::MatchCallback {
  void run(const MatchFinder::MatchResult &Result) override {
    const auto &Nodes = Result.Nodes.getMap();
    MatcherResult Found{Nodes.find(RootName)->second,
                        {Nodes.begin(), Nodes.end()}};
    Found.Bound.erase(RootName.str());
    SourceLocation Start = Found.Root.getSourceRange().getBegin();
    if (Start.isValid() && !Result.SourceManager->isInSystemHeader(Start))
      All.push_back(std::move(Found));
  }

  std::vector<MatcherResult> All;
};

} // namespace

llvm::Expected<DynTypedMatcher> parseMatcher(StringRef Text,
                                             std::set<std::string> *Names) {
  // Clang's parser recurses.
  constexpr size_t MaxCalls = 500;
  if (Text.count('(') > MaxCalls)
    return failure("a matcher may have at most " + Twine(MaxCalls) + " parts");
  CudaSema Known;
  dynamic::Diagnostics Errors;
  Text = Text.trim();
  auto Parsed = dynamic::Parser::parseMatcherExpression(Text, &Known, &Errors);
  if (!Parsed)
    return failure("in the matcher, at " + Errors.toString());
  if (!Text.trim().empty())
    return failure("the matcher is followed by '" + Text.trim() + "'");
  if (Names)
    Names->merge(Known.Bound);
  return *Parsed;
}

llvm::Expected<DynTypedMatcher>
parseSearchMatcher(StringRef Text, std::set<std::string> *Names) {
  auto Parsed = parseMatcher(Text, Names);
  if (!Parsed)
    return Parsed.takeError();
  Parsed->setAllowBind(true);
  auto Bound = Parsed->tryBind(RootName);
  Gatherer Unused;
  if (!Bound || !MatchFinder().addDynamicMatcher(*Bound, &Unused))
    return failure("the matcher must start with a kind of declaration, "
                   "statement or type, such as callExpr(...)");
  return *Bound;
}

bool looksLikeMatcher(StringRef Text) {
  std::vector<RawToken> Tokens = rawTokens(Text);
  if (llvm::any_of(Tokens, [](const RawToken &Tok) {
        return Tok.Text.starts_with("$");
      }))
    return false;
  // One with a misspelt name still has others that give it away.
  for (size_t I = 0; I + 1 < Tokens.size(); ++I) {
    StringRef Name = Tokens[I].Text;
    if (Tokens[I + 1].Kind == tok::l_paren &&
        (Name.ends_with("Expr") || Name.ends_with("Decl") ||
         Name.ends_with("Stmt") ||
         ((I == 0 || Name.starts_with("has")) &&
          CudaSema().lookupMatcherCtor(Name))))
      return true;
  }
  return false;
}

std::vector<MatcherResult> runMatcher(const DynTypedMatcher &Matcher,
                                      ASTContext &Context) {
  limitToUserCode(Context);
  Gatherer Found;
  MatchFinder Finder;
  Finder.addDynamicMatcher(Matcher, &Found);
  Finder.matchAST(Context);
  return std::move(Found.All);
}

} // namespace curewrite

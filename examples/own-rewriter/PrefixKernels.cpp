// A rewriter built on the library: it prints a diff that gives each kernel's
// name the prefix `k_`.
//
//   prefix-kernels PATH...
#include "cu-rewrite/Project/Rewrite.h"

#include "clang/AST/Attr.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang::ast_matchers;
using namespace curewrite;

static FindingList findKernels(Side, const ParsedFile &Parsed) {
  auto Kernel = functionDecl(hasAttr(clang::attr::CUDAGlobal),
                             unless(matchesName("::k_[^:]*$")),
                             unless(isExpansionInSystemHeader()));
  clang::ASTContext &Context = Parsed.context();
  std::vector<clang::SourceLocation> Names;
  for (const BoundNodes &Found : match(Kernel.bind("it"), Context))
    Names.push_back(Found.getNodeAs<clang::Decl>("it")->getLocation());
  for (const BoundNodes &Found :
       match(declRefExpr(to(Kernel)).bind("it"), Context))
    Names.push_back(Found.getNodeAs<clang::DeclRefExpr>("it")->getLocation());

  FindingList Findings;
  for (clang::SourceLocation Name : Names) {
    Finding &F = Findings.emplace_back(Finding{
        errorAt(Parsed.sources(), Name, "name lacks 'k_'", "kernel-prefix")});
    if (auto Text = spell(Name, Parsed.sources(), Context.getLangOpts()))
      F.Repair = Fix{.Edits = {{Text->start(), "k_"}}};
  }
  return Findings;
}

int main(int Argc, char **Argv) {
  llvm::ExitOnError OrExit("prefix-kernels: ", 2);
  Project P = OrExit(discoverProject({.Paths = {Argv + 1, Argv + Argc}}));
  Environment Env{OrExit(findToolkit()), Cache::open()};
  Analysis Found = analyze(P, Env, {.Identity = {"1"}, .Find = findKernels});

  confineFixes(P, Found);
  Changes Planned = planChanges(Found, Fixes::All);
  llvm::outs() << unifiedDiff(Planned, P.Root);
  Diagnostics Problems = Found.errors();
  for (const Finding &F : Planned.Left)
    Problems.push_back(F.What);
  for (const Diagnostic &D : Problems)
    print(D, llvm::errs());
  return Problems.empty() ? 0 : 1;
}

// cu-rewrite inspect [--ast | --ir | --resources] PATH...
#include "Common.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Inspect/Inventory.h"
#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Json.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/CudaCompiler.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace curewrite::tool {
namespace {

llvm::Expected<int> inspect(const Invocation &S);

Subcommand Command("inspect",
                   "List kernels, launches, device calls and variables",
                   inspect, Reading::InContext);
FormatOption Format(Command);
Option<bool> Ast(Command, "ast", "Print the AST of your own code instead");
Option<bool> IR(Command, "ir", "Print the device side's LLVM IR instead");
Option<bool>
    WithResources(Command, "resources",
                  "Add each kernel's registers, spills and shared memory");

llvm::Expected<int> printAst(const Invocation &S) {
  bool AsJson = Format == OutputFormat::Json;
  std::vector<std::vector<std::string>> Dumps(S.Input.Sources.size());
  Diagnostics Errors = forEachParse(
      S.Input, S.Env, [&](size_t I, Side Which, const ParsedFile &Parsed) {
        if (Which == Side::Host && S.Input.Sources[I].Lang == Language::Cuda)
          return;
        const clang::SourceManager &SM = Parsed.sources();
        for (const clang::Decl *D : userDeclarations(Parsed.context())) {
          if (!S.Input.covers(pathOf(
                  SM, SM.getFileID(SM.getExpansionLoc(D->getLocation())))))
            continue;
          llvm::raw_string_ostream OS(Dumps[I].emplace_back());
          D->dump(OS, false, AsJson ? clang::ADOF_JSON : clang::ADOF_Default);
        }
      });
  llvm::ListSeparator Between(AsJson ? ",\n" : "");
  llvm::outs() << (AsJson ? "[" : "");
  for (const std::vector<std::string> &Source : Dumps)
    for (const std::string &Dump : Source)
      llvm::outs() << Between << Dump;
  llvm::outs() << (AsJson ? "]\n" : "");
  return report(Errors) ? BadInput : Done;
}

llvm::Expected<int> printIR(const Invocation &S) {
  std::vector<std::string> Texts(S.Input.Sources.size());
  llvm::Error Error = tryEachIndex(Texts.size(), S.Env.Jobs, [&](size_t I) {
    const CompileCommand &Source = S.Input.Sources[I];
    return Source.Lang == Language::Cuda
               ? deviceIR(Source, S.Env).moveInto(Texts[I])
               : llvm::Error::success();
  });
  llvm::json::Array Modules;
  for (auto [Source, Text] : llvm::zip(S.Input.Sources, Texts))
    if (Format == OutputFormat::Text)
      llvm::outs() << Text;
    else if (!Text.empty())
      Modules.push_back(llvm::json::Object{
          {"file", jsonText(Source.File.string())}, {"ir", jsonText(Text)}});
  if (Format == OutputFormat::Json)
    llvm::outs() << pretty(std::move(Modules));
  return report(diagnosticsOf(std::move(Error))) ? BadInput : Done;
}

llvm::Expected<int> inspect(const Invocation &S) {
  if (Ast + IR + WithResources > 1)
    return failure("choose one of --ast, --ir and --resources");
  if (Ast)
    return printAst(S);
  if (IR)
    return printIR(S);
  if (WithResources)
    if (llvm::Error Error = S.Env.Cuda.require("--resources"))
      return Error;

  std::vector<Inventory> Each(S.Input.Sources.size());
  Environment Env = S.Env;
  Env.SharesPrefixes = true;
  Diagnostics Errors = forEachParse(
      S.Input, Env, [&](size_t I, Side Which, const ParsedFile &Parsed) {
        Each[I].add(Parsed, Which);
      });
  if (WithResources)
    llvm::append_range(Errors, gather(Each.size(), S.Env.Jobs, [&](size_t I) {
                         if (Each[I].Kernels.empty())
                           return Diagnostics();
                         auto Report =
                             resourceReport(S.Input.Sources[I], S.Env);
                         if (Report)
                           Each[I].addResources(*Report);
                         return diagnosticsOf(Report.takeError());
                       }));

  Inventory All;
  for (Inventory &Found : Each)
    All.merge(std::move(Found));
  All.keepOnly([&](const Path &File) { return S.Input.covers(File); });
  if (Format == OutputFormat::Json)
    llvm::outs() << pretty(toJSON(All));
  else if (!hasErrors(Errors) || !All.Kernels.empty())
    printText(All, llvm::outs());
  return report(Errors) ? BadInput : Done;
}

} // namespace
} // namespace curewrite::tool

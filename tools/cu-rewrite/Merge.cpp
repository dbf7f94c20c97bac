// cu-rewrite merge FIXES...
#include "Rewriting.h"
#include "cu-rewrite/Checks/Checks.h"
#include "cu-rewrite/Migrate/Migration.h"
#include "cu-rewrite/Project/ExportedFixes.h"
#include "cu-rewrite/Rules/RuleSet.h"

namespace cl = llvm::cl;
namespace fs = std::filesystem;

namespace curewrite::tool {
namespace {

llvm::Expected<int> merge(const Invocation &S);

Subcommand Command("merge", "Join the fixes that shards exported", merge,
                   Reading::ByItself);
RewriteOptions Output(Command);
Option<std::string> Root(Command, "root",
                         "Where the tree is, if not where the shards read it",
                         cl::value_desc("DIR"));

/// A folder stands for the YAML files in it.
std::vector<Path> exportedFiles(llvm::ArrayRef<Path> Given) {
  std::vector<Path> Files;
  for (const Path &Named : Given) {
    if (!fs::is_directory(Named)) {
      Files.push_back(Named);
      continue;
    }
    for (const Path &File : fs::directory_iterator(Named))
      if (File.extension() == ".yaml")
        Files.push_back(File);
  }
  std::ranges::sort(Files);
  return Files;
}

void weigh(llvm::StringRef Title, FindingList &All) {
  if (Title.starts_with("check"))
    checks::settle(All);
  else if (Title.starts_with("apply"))
    rules::heedObjections(All);
  else
    Migration::dropGuesses(All);
}

llvm::Expected<int> merge(const Invocation &S) {
  std::vector<Path> Files = exportedFiles(S.Request.Paths);
  if (Files.empty())
    return failure("no .yaml file to merge");
  auto Whole = mergeShards(
      Files, Root.empty() ? Path() : realPath(Root.getValue()), weigh);
  if (!Whole)
    return Whole.takeError();
  if (!fs::is_directory(Whole->Root))
    return failure("there is no folder " + Whole->Root +
                   "; say where the tree is with --root");

  const RunRequest &Asked = Whole->Request;
  if (Asked.Make == Fixes::None &&
      (Output.writesInPlace() || !Output.outputFolder().empty()))
    return failure("the shards were asked for no fixes; run them with --fix");
  Invocation Tree = S;
  Tree.Request.Paths.clear();
  for (const std::string &Given : Asked.Paths)
    Tree.Request.Paths.push_back(Path(Whole->Root) / Given);
  if (llvm::Error Error = discoverFiles(Tree.Request).moveInto(Tree.Input))
    return Error;
  auto Result = Output.deliver(
      Tree, std::move(Whole->Found),
      {.Title = Asked.Title, .Make = Asked.Make, .FailsAt = Asked.FailsAt});
  if (!Result)
    return Result.takeError();
  return Output.conclude(*Result);
}

} // namespace
} // namespace curewrite::tool

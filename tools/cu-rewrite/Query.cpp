// cu-rewrite query MATCHER PATH...
#include "cu-rewrite/Inspect/Query.h"
#include "Common.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Json.h"

namespace curewrite::tool {
namespace {

llvm::Expected<int> query(const Invocation &S);

Subcommand Command("query", "Search with an AST matcher expression", query,
                   Reading::InContext, "MATCHER");
FormatOption Format(Command);

llvm::Expected<int> query(const Invocation &S) {
  auto Wanted = Query::parse(S.Operand);
  if (!Wanted)
    return Wanted.takeError();
  std::vector<std::vector<QueryMatch>> Each(S.Input.Sources.size());
  Diagnostics Errors = forEachParse(
      S.Input, S.Env, [&](size_t I, Side, const ParsedFile &Parsed) {
        llvm::append_range(Each[I], Wanted->run(Parsed));
      });

  std::vector<QueryMatch> Matches;
  for (const std::vector<QueryMatch> &Found : Each)
    llvm::copy_if(Found, std::back_inserter(Matches), [&](const QueryMatch &M) {
      const Diagnostic &At = M.Root.At;
      return S.Input.covers(At.Notes.empty() ? At.File : At.Notes[0].File);
    });
  sortAndMerge(Matches);
  if (Format == OutputFormat::Json)
    llvm::outs() << pretty(Matches);
  else
    for (const QueryMatch &Match : Matches)
      print(Match, llvm::outs());
  if (report(Errors))
    return BadInput;
  return Matches.empty() ? Done : Findings;
}

} // namespace
} // namespace curewrite::tool

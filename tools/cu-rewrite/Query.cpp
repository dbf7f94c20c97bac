// cu-rewrite query PATTERN|MATCHER|RULES.yaml PATH...
#include "cu-rewrite/Inspect/Query.h"
#include "Common.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Json.h"

namespace curewrite::tool {
namespace {

llvm::Expected<int> query(const Invocation &S);

Subcommand Command(
    "query",
    "Search with a code pattern, an AST matcher expression or a rule file",
    query, Reading::InContext, "QUERY");
FormatOption Format(Command);
Option<QueryForm>
    Form(Command, "as", "How to read QUERY (default: by its look)",
         llvm::cl::values(clEnumValN(QueryForm::Pattern, "pattern",
                                     "Code with $placeholders"),
                          clEnumValN(QueryForm::Matcher, "matcher",
                                     "An AST matcher expression"),
                          clEnumValN(QueryForm::Rules, "rules",
                                     "A rule file, or a folder of them")));

llvm::Expected<int> query(const Invocation &S) {
  auto Wanted = Query::parse(S.Operand, Form);
  if (!Wanted)
    return Wanted.takeError();
  std::vector<std::vector<QueryMatch>> Each(S.Input.Sources.size());
  Environment Env = S.Env;
  Env.SharesPrefixes = true;
  Project Input = S.Input;
  llvm::for_each(Input.Sources, rules::readOldCodeToo);
  Diagnostics Errors =
      forEachParse(Input, Env, [&](size_t I, Side, const ParsedFile &Parsed) {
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

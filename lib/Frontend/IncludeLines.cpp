#include "cu-rewrite/Frontend/IncludeLines.h"

#include "clang/Lex/DependencyDirectivesScanner.h"

namespace scan = clang::dependency_directives_scan;

namespace curewrite {

std::vector<IncludeLine> includeLines(const std::string &Text) {
  llvm::SmallVector<scan::Token> Tokens;
  llvm::SmallVector<scan::Directive> Directives;
  clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);

  std::vector<IncludeLine> Lines;
  std::vector<bool> Conditional = {false};
  for (const scan::Directive &Directive : Directives) {
    switch (Directive.Kind) {
    case scan::pp_if:
    case scan::pp_ifdef:
    case scan::pp_ifndef:
      Conditional.push_back(Conditional.back() ||
                            Directive.Kind != scan::pp_ifndef);
      break;
    case scan::pp_else:
    case scan::pp_elif:
      Conditional.back() = true;
      break;
    case scan::pp_endif:
      if (Conditional.size() > 1)
        Conditional.pop_back();
      break;
    case scan::pp_include:
      for (const scan::Token &Tok : Directive.Tokens)
        if (Tok.is(clang::tok::header_name) ||
            Tok.is(clang::tok::string_literal))
          Lines.push_back({Text.substr(Tok.Offset + 1, Tok.Length - 2),
                           Text[Tok.Offset] == '"', Conditional.back()});
      break;
    default:
      break;
    }
  }
  return Lines;
}

} // namespace curewrite

#include "cu-rewrite/Support/Html.h"

#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {

static constexpr llvm::StringLiteral CommonStyle = R"(
:root { color-scheme: light dark;
  --text: light-dark(#1f2328, #e6edf3); --dim: light-dark(#59636e, #9198a1);
  --page: light-dark(#fff, #0d1117); --panel: light-dark(#f6f8fa, #161b22);
  --line: light-dark(#d1d9e0, #3d444d); --link: light-dark(#0969da, #4493f8);
  --good: light-dark(#1a7f37, #3fb950); --warn: light-dark(#9a6700, #d29922);
  --bad: light-dark(#cf222e, #f85149); }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--text);
  background: var(--page); max-width: 72rem; margin: 2rem auto;
  padding: 0 1rem; }
h1 { font-size: 1.6rem; margin-bottom: .25rem; overflow-wrap: anywhere; }
h2 { font-size: 1.2rem; margin-top: 2rem; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: 13px/1.45 ui-monospace, monospace; tab-size: 4; }
pre { overflow-x: auto; margin: 0; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem;
  border-bottom: 1px solid var(--line); }
.dim { color: var(--dim); }
)";

std::string htmlText(StringRef Bytes) {
  std::string Result;
  llvm::raw_string_ostream OS(Result);
  llvm::printHTMLEscaped(asUtf8(Bytes), OS);
  return Result;
}

std::string htmlPage(StringRef Title, StringRef Body, StringRef Style,
                     StringRef Script) {
  return ("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
          "'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<title>" +
          htmlText(Title) + "</title>\n<style>" + CommonStyle + Style +
          "</style>\n<body>\n" + Body + "<script>" + Script +
          "</script>\n</body>\n</html>\n")
      .str();
}

} // namespace curewrite

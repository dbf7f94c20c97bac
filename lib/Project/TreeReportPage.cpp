// A TreeReport as one HTML page.
#include "cu-rewrite/Project/TreeReport.h"

#include "cu-rewrite/Support/Html.h"
#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {
namespace {

constexpr llvm::StringLiteral Style = R"(
.states { display: flex; flex-wrap: wrap; gap: .5rem; margin: 1rem 0; }
.states button { font: inherit; color: inherit; background: var(--panel);
  border: 1px solid var(--line); border-radius: 6px; padding: .4rem .9rem;
  cursor: pointer; text-align: left; }
.states button[aria-pressed=true] { outline: 2px solid var(--link); }
.states b { display: block; font-size: 1.4rem; }
input { font: inherit; width: 100%; box-sizing: border-box; padding: .35rem .6rem;
  margin-bottom: .5rem; }
details, .plain { border-bottom: 1px solid var(--line); }
summary, .plain { padding: .35rem 0; overflow-wrap: anywhere; }
summary { cursor: pointer; }
.plain { padding-left: 1.05em; }
details > table, details > pre { margin-bottom: .8rem; }
td:first-child { width: 30%; overflow-wrap: anywhere; }
td pre { white-space: pre-wrap; overflow-wrap: anywhere; color: var(--dim); }
.state { display: inline-block; min-width: 9em; font-weight: 600; }
.failed, .error { color: var(--bad); }
.needs-work, .partly-changed, .warning { color: var(--warn); }
.changed { color: var(--good); }
.not-read, .excluded, .unchanged, .note { color: var(--dim); }
.diff { background: var(--panel); border-radius: 6px; padding: .4rem 0; }
.diff > * { display: block; padding: 0 .6rem; text-decoration: none;
  white-space: pre-wrap; overflow-wrap: anywhere; }
ins { background: color-mix(in srgb, var(--good) 18%, transparent); }
del { background: color-mix(in srgb, var(--bad) 15%, transparent); }
)";

constexpr llvm::StringLiteral Script = R"(
const buttons = [...document.querySelectorAll('.states button')];
const search = document.querySelector('input');
function filter() {
  const chosen = buttons.find(b => b.ariaPressed == 'true');
  for (const file of document.querySelectorAll('[data-state]'))
    file.hidden = chosen && chosen.value != file.dataset.state ||
        !file.querySelector('code').textContent.includes(search.value);
}
search.oninput = filter;
for (const button of buttons)
  button.onclick = () => {
    const on = button.ariaPressed != 'true';
    for (const b of buttons) b.ariaPressed = on && b == button;
    filter();
    if (on) search.scrollIntoView({block: 'nearest'});
  };
function show() {
  const file = document.getElementById(location.hash.slice(1));
  if (!file) return;
  file.hidden = false;
  file.open = true;
  file.scrollIntoView();
}
onhashchange = show;
show();
)";

class Page {
public:
  explicit Page(const TreeReport &Report) : Report(Report) {
    for (const auto &File : Report.Files) {
      Numbers.emplace(File.first, Numbers.size());
      ByState[File.second.State].push_back(&File);
    }
  }

  std::string render() {
    OS << "<h1>cu-rewrite " << htmlText(Report.Title) << "</h1>\n<p class=dim>"
       << counted(Report.Files.size(), "file") << " in <code>"
       << htmlText(Report.Root.native()) << "</code>. "
       << (Report.IsApplied ? "The changes were written."
                            : "No file was written: this is what would change.")
       << "</p>\n<div class=states>\n";
    for (const auto &[State, Files] : ByState)
      OS << "<button value=" << nameOf(State)
         << " aria-pressed=false><b class=" << nameOf(State) << '>'
         << Files.size() << "</b>" << label(State) << "</button>\n";
    OS << "</div>\n";
    printCauses();
    OS << "<h2>Files</h2>\n<input type=search placeholder=\"Filter by path\" "
          "aria-label=\"Filter by path\">\n";
    for (const auto &Files : llvm::make_second_range(ByState))
      for (const auto *File : Files)
        printFile(File->first, File->second);
    return htmlPage("cu-rewrite " + Report.Title, Body, Style, Script);
  }

private:
  static std::string label(FileState State) {
    return llvm::join(llvm::split(nameOf(State), '-'), " ");
  }

  void printCauses() {
    auto Causes = Report.causes();
    OS << "<h2>What is left</h2>\n";
    if (Causes.empty())
      OS << "<p>Nothing.</p>\n";
    for (const auto &[Name, All] : Causes) {
      std::set<StringRef> Files;
      for (const Diagnostic &D : All)
        Files.insert(D.File);
      OS << "<details><summary><b>" << htmlText(Name) << "</b> <span class=dim>"
         << counted(All.size(), "place") << " in "
         << counted(Files.size(), "file") << "</span></summary>\n";
      printTable(All);
      OS << "</details>\n";
    }
  }

  void printPlace(const Diagnostic &D) {
    if (D.File.empty())
      return;
    std::string Name = Report.nameOf(D.File);
    auto Number = Numbers.find(Name);
    OS << "<a";
    if (Number != Numbers.end())
      OS << " href=#f" << Number->second;
    OS << "><code>" << htmlText(Name) << ':' << D.Line << "</code></a> ";
  }

  void printTable(const Diagnostics &All) {
    constexpr size_t MaxLineBytes = 400;

    OS << "<table>\n";
    for (const Diagnostic &D : All) {
      StringRef Level = nameOf(D.Level);
      OS << "<tr><td>";
      printPlace(D);
      OS << "<td><span class=" << Level << '>' << Level << ":</span> "
         << htmlText(D.Message) << "<pre>"
         << htmlText(StringRef(D.SourceLine).trim().take_front(MaxLineBytes))
         << "</pre>";
      for (const Diagnostic &Note : D.Notes) {
        OS << "<div class=note>";
        printPlace(Note);
        OS << htmlText(Note.Message) << "</div>";
      }
      OS << '\n';
    }
    OS << "</table>\n";
  }

  void printDiff(StringRef Hunks) {
    OS << "<pre class=diff>";
    for (StringRef Line : llvm::split(Hunks.drop_back(), '\n')) {
      StringRef Tag = Line[0] == '+' ? "ins" : Line[0] == '-' ? "del" : "span";
      OS << '<' << Tag << (Line[0] == '@' ? " class=dim>" : ">")
         << htmlText(Line.rtrim('\r')) << "</" << Tag << '>';
    }
    OS << "</pre>\n";
  }

  void printFile(const std::string &Name, const FileReport &File) {
    bool Opens = !File.Hunks.empty() || !File.Left.empty();
    OS << (Opens ? "<details" : "<div class=plain") << " id=f" << Numbers[Name]
       << " data-state=" << nameOf(File.State) << (Opens ? "><summary>" : ">")
       << "<span class=\"state " << nameOf(File.State) << "\">"
       << label(File.State) << "</span> <code>" << htmlText(Name)
       << "</code> <span class=dim>";
    llvm::ListSeparator Comma;
    if (File.IsNew)
      OS << Comma << "new file";
    if (File.Fixes)
      OS << Comma << counted(File.Fixes, "fix", "fixes");
    if (!File.Left.empty())
      OS << Comma << File.Left.size() << " left";
    OS << "</span>" << (Opens ? "</summary>\n" : "</div>\n");
    if (!File.Left.empty())
      printTable(File.Left);
    if (!File.Hunks.empty())
      printDiff(File.Hunks);
    if (Opens)
      OS << "</details>\n";
  }

  const TreeReport &Report;
  std::map<std::string, size_t> Numbers;
  std::map<FileState,
           std::vector<const std::pair<const std::string, FileReport> *>>
      ByState;
  std::string Body;
  llvm::raw_string_ostream OS{Body};
};

} // namespace

std::string reportAsHtml(const TreeReport &Report) {
  return Page(Report).render();
}

} // namespace curewrite

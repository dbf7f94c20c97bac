#include "Replies.h"

#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Support/Json.h"

namespace json = llvm::json;
using llvm::StringRef;
using llvm::lsp::DiagnosticSeverity;
using llvm::lsp::URIForFile;

namespace curewrite::lsp {
namespace {

class Writer {
public:
  explicit Writer(const Snapshot &Document)
      : Document(Document), Own(Document.text()) {}

  /// What lies in another file is shown where this one leads to it.
  llvm::lsp::Range rangeOf(const Diagnostic &D) const {
    if (D.File == Document.File)
      return Own.rangeOf(D);
    for (const Diagnostic &Note : D.Notes)
      if (Note.File == Document.File)
        return Own.rangeOf(Note);
    std::string Name = Path(D.File).filename();
    for (const RawToken &Tok :
         D.File.empty() ? std::vector<RawToken>() : rawTokens(Document.text()))
      if (Tok.Directive == "include" && Tok.Text.trim('"').ends_with(Name))
        return Own.rangeOf(Tok.Offset, Tok.Offset + Tok.Text.size());
    return Own.rangeOf(Diagnostic());
  }

  json::Value diagnostic(const Diagnostic &D, StringRef Lead = "") const {
    std::string Message = Lead.str() + D.Message;
    json::Array Related;
    auto Relate = [&](const Diagnostic &Place) {
      auto Name = nameOf(Place.File);
      auto Text =
          Name ? llvm::expectedToOptional(textOf(Place.File)) : std::nullopt;
      if (Text && *Text)
        Related.push_back(json::Object{
            {"location", json::Object{{"uri", Name->uri().str()},
                                      {"range", Lines(**Text).rangeOf(Place)}}},
            {"message", jsonText(Place.Message)}});
      else
        Message += "\n" + Place.Message;
    };
    if (!D.File.empty() && D.File != Document.File) {
      Message = llvm::formatv("{0} ({1}:{2})", Message,
                              Path(D.File).filename().string(), D.Line);
      Relate(D);
    }
    llvm::for_each(D.Notes, Relate);
    auto Level = D.Level == Severity::Error ? DiagnosticSeverity::Error
                 : D.Level == Severity::Warning
                     ? DiagnosticSeverity::Warning
                     : DiagnosticSeverity::Information;
    json::Object Fields{{"range", rangeOf(D)},
                        {"severity", static_cast<int>(Level)},
                        {"source", "cu-rewrite"},
                        {"message", jsonText(Message)}};
    if (!D.Name.empty())
      Fields["code"] = D.Name;
    if (!Related.empty())
      Fields["relatedInformation"] = std::move(Related);
    return Fields;
  }

  /// Nothing if no fix can be made.
  std::optional<json::Object> action(const llvm::Twine &Title, StringRef Kind,
                                     const FindingList &Findings,
                                     Fixes Make) const {
    Changes Made = planChanges(
        Findings, Make, [&](StringRef File) { return textOf(File.str()); });
    json::Object Edits;
    for (const auto &[File, Change] : Made.Files) {
      auto Name = nameOf(File);
      if (!Name || Change.IsNew)
        return std::nullopt;
      Lines Old(Change.Old);
      json::Array Each;
      for (const Edit &E : Change.Applied)
        Each.push_back(
            json::Object{{"range", Old.rangeOf(E.Range.Begin, E.Range.End)},
                         {"newText", jsonText(E.Text)}});
      Edits[Name->uri().str()] = std::move(Each);
    }
    if (Edits.empty())
      return std::nullopt;
    json::Array Resolved;
    for (const Finding &F : Made.Fixed)
      Resolved.push_back(diagnostic(F.What));
    return json::Object{{"title", jsonText(Title.str())},
                        {"kind", Kind},
                        {"diagnostics", std::move(Resolved)},
                        {"edit", json::Object{{"changes", std::move(Edits)}}}};
  }

  /// A comment on a line of its own cannot stand in a macro's definition.
  Finding suppressed(Finding F) const {
    StringRef Text = Document.text();
    auto Start =
        static_cast<unsigned>(Own.offsetOf({rangeOf(F.What).start.line, 0}));
    Spelled Line{{Document.File, Start, Start}, Text};
    Line.End += restOfLine(Line).size();
    StringRef Indent = indentationOf(Line.end());
    F.Repair =
        Fix{"",
            true,
            {{{Document.File, Start, Start},
              (Indent + "// NOLINTNEXTLINE(" + F.What.Name + ")\n").str()}}};
    if (Text.take_front(Start).rtrim("\r\n").ends_with("\\"))
      F.Repair.reset();
    return F;
  }

private:
  std::optional<URIForFile> nameOf(const std::string &File) const {
    auto Open = Document.Names.find(File);
    return Open != Document.Names.end()
               ? Open->second
               : llvm::expectedToOptional(URIForFile::fromFile(File));
  }

  llvm::Expected<std::optional<std::string>>
  textOf(const std::string &File) const {
    auto Open = Document.Texts.find(File);
    if (Open != Document.Texts.end())
      return Open->second;
    return readFile(File);
  }

  const Snapshot &Document;
  Lines Own;
};

} // namespace

json::Array diagnosticsOf(const Snapshot &Document, bool ShowsCompileErrors) {
  Writer Write(Document);
  const Reading &Found = Document.Found;
  json::Array All;
  for (const Diagnostic &D : Found.SetupErrors)
    All.push_back(Write.diagnostic(D));
  for (Diagnostic D : Found.CompileErrors) {
    if (ShowsCompileErrors) {
      All.push_back(Write.diagnostic(D));
      continue;
    }
    D.Level = Severity::Note;
    All.push_back(Write.diagnostic(D, "the CUDA checks wait for this: "));
    break;
  }
  for (const Finding &F : Found.Findings)
    All.push_back(Write.diagnostic(F.What));
  return All;
}

json::Array codeActions(const Snapshot &Document, llvm::lsp::Range Selection,
                        llvm::ArrayRef<std::string> Kinds) {
  auto IsWanted = [&](StringRef Kind) {
    return Kinds.empty() || llvm::any_of(Kinds, [&](const std::string &Each) {
             return Kind == Each || Kind.starts_with(Each + ".");
           });
  };
  Writer Write(Document);
  json::Array Actions, Suppressions;
  for (const Finding &F : Document.Found.Findings) {
    int Line = Write.rangeOf(F.What).start.line;
    if (!IsWanted("quickfix") || Line < Selection.start.line ||
        Line > Selection.end.line)
      continue;
    if (F.Repair)
      if (auto Action = Write.action(F.Repair->Description +
                                         (F.Repair->IsSafe ? "" : " (unsafe)"),
                                     "quickfix", {F}, Fixes::All)) {
        (*Action)["isPreferred"] = F.Repair->IsSafe;
        Actions.push_back(std::move(*Action));
      }
    if (auto Action =
            Write.action("suppress " + F.What.Name + " on this line",
                         "quickfix", {Write.suppressed(F)}, Fixes::All))
      Suppressions.push_back(std::move(*Action));
  }
  llvm::copy(Suppressions, std::back_inserter(Actions));

  // It can run on every save, so it keeps to this file.
  FindingList Here;
  llvm::copy_if(
      Document.Found.Findings, std::back_inserter(Here), [&](const Finding &F) {
        return F.Repair && llvm::all_of(F.Repair->Edits, [&](const Edit &E) {
                 return E.Range.File == Document.File;
               });
      });
  if (IsWanted(FixAllKind))
    if (auto Action = Write.action("make all safe CUDA fixes in this file",
                                   FixAllKind, Here, Fixes::Safe))
      Actions.push_back(std::move(*Action));
  return Actions;
}

} // namespace curewrite::lsp

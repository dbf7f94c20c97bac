#include "cu-rewrite/Checks/Report.h"

#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;

namespace curewrite::checks {

static Object toJson(const Diagnostic &D) {
  Object Result{{"level", nameOf(D.Level)}, {"message", jsonText(D.Message)}};
  if (!D.Name.empty())
    Result["check"] = jsonText(D.Name);
  if (!D.File.empty()) {
    Result["file"] = jsonText(displayPath(D.File));
    Result["line"] = D.Line;
    Result["column"] = D.Column;
    Result["source"] = jsonText(D.SourceLine);
  }
  Array Notes;
  for (const Diagnostic &Note : D.Notes)
    Notes.push_back(toJson(Note));
  Result["notes"] = std::move(Notes);
  return Result;
}

llvm::json::Value toJson(const FindingList &Findings,
                         const Diagnostics &Errors) {
  Array All, Failures;
  for (const Finding &F : Findings) {
    Object Entry = toJson(F.What);
    if (F.Repair) {
      Array Edits;
      for (const Edit &E : F.Repair->Edits)
        Edits.push_back(Object{{"file", jsonText(displayPath(E.Range.File))},
                               {"offset", E.Range.Begin},
                               {"length", E.Range.End - E.Range.Begin},
                               {"text", jsonText(E.Text)}});
      Entry["fix"] = Object{{"description", jsonText(F.Repair->Description)},
                            {"safe", F.Repair->IsSafe},
                            {"edits", std::move(Edits)}};
    }
    All.push_back(std::move(Entry));
  }
  for (const Diagnostic &D : Errors)
    Failures.push_back(toJson(D));
  return Object{{"version", 1},
                {"findings", std::move(All)},
                {"errors", std::move(Failures)}};
}

static std::string percentEncoded(StringRef File) {
  std::string Uri;
  for (char C : File)
    Uri += llvm::isAlnum(C) || StringRef("-._~/").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

static Object artifact(StringRef File) {
  Path Shown = displayPath(File.str());
  if (Shown.is_absolute())
    return Object{{"uri", "file://" + percentEncoded(Shown.native())}};
  return Object{{"uri", percentEncoded(Shown.native())},
                {"uriBaseId", "SRCROOT"}};
}

/// A single brace would start a placeholder.
static Object message(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  return Object{{"text", jsonText(Escaped)}};
}

static Object location(const Diagnostic &D) {
  StringRef Before = StringRef(D.SourceLine).take_front(D.Column - 1);
  size_t Column =
      1 +
      (llvm::json::isUTF8(Before)
           ? llvm::count_if(Before, [](char C) { return (C & 0xC0) != 0x80; })
           : Before.size());
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(D.File)},
                        {"region", Object{{"startLine", std::max(D.Line, 1U)},
                                          {"startColumn", Column}}}}}};
}

static Object result(const Diagnostic &D) {
  Object Result{{"level", nameOf(D.Level)}, {"message", message(D.Message)}};
  if (!D.File.empty())
    Result["locations"] = Array{location(D)};
  return Result;
}

static Object fix(const Fix &Repair) {
  std::map<std::string, Array> ByFile;
  for (const Edit &E : Repair.Edits)
    ByFile[E.Range.File].push_back(Object{
        {"deletedRegion", Object{{"byteOffset", E.Range.Begin},
                                 {"byteLength", E.Range.End - E.Range.Begin}}},
        {"insertedContent", Object{{"binary", llvm::encodeBase64(E.Text)},
                                   {"text", jsonText(E.Text)}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", message(Repair.Description)},
                {"artifactChanges", std::move(Changes)},
                {"properties", Object{{"safe", Repair.IsSafe}}}};
}

llvm::json::Value toSarif(const FindingList &Findings,
                          const Diagnostics &Errors,
                          llvm::ArrayRef<CheckInfo> Checks,
                          StringRef ToolVersion) {
  Array Rules, Results, Notifications;
  for (const CheckInfo &Info : Checks) {
    Object Rule{{"id", jsonText(Info.Name)},
                {"shortDescription", message(Info.Summary)}};
    if (!Info.Page.empty())
      Rule["help"] = Object{{"text", jsonText(Info.Summary)},
                            {"markdown", jsonText(Info.Page)}};
    Rules.push_back(std::move(Rule));
  }
  for (const Finding &F : Findings) {
    Object Entry = result(F.What);
    Entry["ruleId"] = jsonText(F.What.Name);
    Array Related;
    for (const Diagnostic &Note : F.What.Notes)
      if (!Note.File.empty()) {
        Object Place = location(Note);
        Place["id"] = Related.size();
        Place["message"] = message(Note.Message);
        Related.push_back(std::move(Place));
      }
    Entry["relatedLocations"] = std::move(Related);
    if (F.Repair)
      Entry["fixes"] = Array{fix(*F.Repair)};
    Results.push_back(std::move(Entry));
  }
  for (const Diagnostic &D : Errors)
    Notifications.push_back(result(D));

  std::string Root = "file://" + percentEncoded((realPath(".") / "").native());
  Object Run{
      {"tool", Object{{"driver", Object{{"name", "cu-rewrite"},
                                        {"version", ToolVersion},
                                        {"rules", std::move(Rules)}}}}},
      {"originalUriBaseIds", Object{{"SRCROOT", Object{{"uri", Root}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations",
       Array{Object{{"executionSuccessful", !hasErrors(Errors)},
                    {"toolExecutionNotifications", std::move(Notifications)}}}},
      {"results", std::move(Results)}};
  return Object{{"$schema",
                 "https://docs.oasis-open.org/sarif/sarif/v2.1.0/cos02/"
                 "schemas/sarif-schema-2.1.0.json"},
                {"version", "2.1.0"},
                {"runs", Array{std::move(Run)}}};
}

} // namespace curewrite::checks

#include "cu-rewrite/Instrument/Sites.h"

#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace curewrite::instrument {
namespace {

/// What goes before and after a text.
using Brackets = std::pair<std::string, std::string>;

std::string call(const std::string &Function, const SiteKey &Key) {
  return "cuprobe::" + Function + "(" + siteNumber(Key);
}

std::string functionOf(const Site &Each, const char *Suffix = "") {
  return Each.Function + Suffix +
         (Each.IsOpenEnded ? "<cuprobe::testsStart>" : "");
}

std::string callEnd(const Site &Each) {
  return Each.Origin.empty() ? ")" : ", " + Each.Origin + ")";
}

Brackets bracketsOf(const SiteKey &Key, const Site &Each, bool IsSwept,
                    const Sites &All) {
  std::string Call = call(functionOf(Each), Key);
  auto Kernel = All.LaunchFlags.find(Each.Name);
  bool HasKernel =
      Key.second == Role::Launch && Kernel != All.LaunchFlags.end();
  std::string Flags =
      ", " + std::to_string(Each.Flags | (HasKernel ? Kernel->second : 0));
  switch (Key.second) {
  case Role::Statement:
    return {Call + "); ", ""};
  case Role::Branch:
    return {Call + ", bool(", "))"};
  case Role::Launch:
    return {"(" + Call + Flags + "), ", ")"};
  case Role::Event:
    if (Each.Function == "syncthreads")
      return {"CUPROBE_SYNCTHREADS(" + siteNumber(Key) + ", ", ")"};
    return {"(" + Call + "), ", ")"};
  case Role::Runtime:
    return {Call + ").", ""};
  case Role::Name:
    return {};
  default:
    if (IsSwept && !Each.Swept->First.empty())
      Call = formatv("cuprobe::{0}(CUPROBE_PROVEN({1}), {2}",
                     functionOf(Each, "Unless"), Each.Swept->Start.Begin,
                     siteNumber(Key));
    else if (IsSwept)
      Call = call(functionOf(Each, "Swept"), Key);
    return {Call + ", ", Each.Flags ? Flags + ")" : callEnd(Each)};
  }
}

class Placer {
public:
  Placer(const Sites &All, const ProbeRequest &Request, const Path &Root)
      : All(All), Request(Request), Root(Root) {
    Result.Skipped = All.Skipped;
    for (const auto &[Place, Each] : All.Prologues)
      if (takesOrigins(Place, Each))
        TakingOrigins.insert(Each.Name);
    for (const auto &[Key, Each] : All.Found)
      if (Key.second == Role::Arguments && !isWithin(Key.first.File, Root))
        TakingOrigins.erase(Each.Name);
  }

  Instrumentation place(const std::map<Path, std::string> &Texts) {
    for (const Site &Each : llvm::make_second_range(All.Found))
      if (Each.Swept)
        ++GroupSizes[Each.Swept->Start];
    for (const auto &[Key, Each] : All.Found)
      addSite(Key, Each);
    for (const auto &[Start, Accesses] : Loops)
      addSweep(Start, Accesses);
    for (const auto &[Place, Each] : All.Prologues)
      if (isWithin(Place.File, Root))
        addPrologue(Place, Each);
    // All that is put in at one offset has to be one edit.
    llvm::sort(Wrappers, [](const auto &A, const auto &B) {
      const FileRange &X = A.first.first, &Y = B.first.first;
      return std::tie(X.File, X.Begin, Y.End, A.first.second) <
             std::tie(Y.File, Y.Begin, X.End, B.first.second);
    });
    for (const auto &[Key, Around] : Wrappers) {
      const auto &[File, Begin, End] = Key.first;
      Insertions[{File, Begin, Begin}] += Around.first;
      Insertions[{File, End, End}].insert(0, Around.second);
    }
    for (const auto &[Range, Text] : Insertions)
      if (!Text.empty())
        Result.Edits.replace(Range, Text);
    Result.Table = table(Texts);
    Result.Hooks = hooksHeader(Request, Kernels);
    return std::move(Result);
  }

private:
  using Entry = std::pair<SiteKey, const Site *>;

  bool takesOrigins(const FileRange &Place, const Prologue &Each) const {
    return !Each.Told.empty() && isWithin(Place.File, Root) &&
           !All.FixedSignatures.contains(Each.Name);
  }

  void addSite(const SiteKey &Key, const Site &Each) {
    bool IsInside = isWithin(Key.first.File, Root);
    if (Key.second == Role::Arguments) {
      if (!Each.Origin.empty() && TakingOrigins.contains(Each.Name))
        Wrappers.push_back({Key, {"", ", " + Each.Origin}});
      return;
    }
    if (Each.IsTorn ||
        (!Each.Function.empty() && !IsInside && Key.second != Role::Name)) {
      Result.Skipped.emplace_back(Each.Place).Message =
          Each.IsTorn ? "not checked: a macro or template uses this text in "
                        "several ways"
                      : "not checked: the file is outside the given paths";
      return;
    }
    if (Each.Function.empty())
      return;
    bool IsSwept = Each.Swept && (!Each.Swept->Counter.empty() ||
                                  GroupSizes[Each.Swept->Start] > 1);
    Wrappers.emplace_back(Key, bracketsOf(Key, Each, IsSwept, All));
    if (IsSwept)
      Loops[Each.Swept->Start].emplace_back(Key, &Each);
    if (Key.second == Role::Launch || Each.Function == "kernel")
      Kernels[siteNumber(Key)] = Each.Name;
    const Diagnostic &At = Each.Place;
    Described.insert(At.File);
    std::string Use =
        At.Notes.empty() ? ""
                         : formatv("{0}:{1}:{2}", At.Notes.back().File,
                                   At.Notes.back().Line, At.Notes.back().Column)
                               .str();
    Rows += formatv("  {{{0}, {1}, {2}, {3}, {4}, {5}},\n", siteNumber(Key),
                    text(At.File), text(Each.Name), literal(Use), At.Line,
                    At.Column);
  }

  /// It may go into the profile's JSON.
  static std::string text(llvm::StringRef Bytes) {
    return literal(asUtf8(Bytes));
  }

  void addSweep(const FileRange &Start, llvm::ArrayRef<Entry> Accesses) {
    std::map<unsigned, std::string> Locals;
    std::string Tests;
    for (const auto &[Key, Each] : Accesses) {
      Locals.insert(Each->Swept->Locals.begin(), Each->Swept->Locals.end());
      Tests += formatv("cuprobe_test({0}, {1}{2}, {3}); ",
                       call(functionOf(*Each), Key), Each->Swept->Base,
                       callEnd(*Each), Each->Swept->Index);
    }
    std::string Declarations;
    for (const std::string &Each : llvm::make_second_range(Locals))
      Declarations += "[[maybe_unused]] " + Each + " ";
    const Sweep &Loop = *Accesses.front().second->Swept;
    std::string Rounds =
        formatv("cuprobe::sweep<{0}, {1}>({2}, {3}, [&](auto cuprobe_test, "
                "[[maybe_unused]] auto {4}) {{ {5}{6}})",
                Loop.Type, Loop.IsInclusive, Loop.Limit, Loop.Step,
                Loop.Counter, Declarations, Tests);
    if (Loop.Counter.empty())
      Wrappers.push_back(
          {{Start, Role::Sweep},
           {"CUPROBE_ON_CUDA(cuprobe::ahead([&](auto cuprobe_test) { " +
                Declarations + Tests + "});) ",
            ""}});
    else if (Loop.First.empty())
      Wrappers.push_back(
          {{Start, Role::Sweep}, {"CUPROBE_ON_CUDA((" + Rounds + "))(", ")"}});
    else
      Wrappers.push_back(
          {{Start, Role::Copies},
           {formatv("CUPROBE_COPIES({0}, {1}.from({2})){3}", Start.Begin,
                    Rounds, Loop.First,
                    Loop.PragmaLine
                        ? "\n#line " + std::to_string(Loop.PragmaLine) + "\n"
                        : " "),
            " CUPROBE_COPIES_END "}});
  }

  /// The probes take registers, and a large block must still fit.
  void limitRegisters(const Prologue &Kernel, bool KnowsAllLaunches) {
    constexpr uint64_t FitsAlways = 256;
    auto Known = All.BlockSizes.find(Kernel.Name);
    uint64_t Size =
        Known == All.BlockSizes.end() ? LargestBlock : Known->second;
    if (Size > FitsAlways)
      Insertions[*Kernel.NameStart] += formatv(
          "CUPROBE_ON_CUDA(__launch_bounds__({0})) ",
          KnowsAllLaunches ? std::min(Size, LargestBlock) : LargestBlock);
  }

  void addPrologue(const FileRange &Place, const Prologue &Each) {
    std::string &Text = Insertions[Place];
    bool IsTold =
        takesOrigins(Place, Each) && TakingOrigins.contains(Each.Name);
    if (Each.NameStart)
      limitRegisters(Each, IsTold);
    if (IsTold)
      for (const std::string &Name : Each.Told)
        Insertions[Each.ListEnd] +=
            formatv(", cuprobe::{1} cuprobe_told_{0} = cuprobe::{1}()", Name,
                    Each.Kernel ? "Bounds" : "Origin");
    if (Each.Kernel)
      Text +=
          formatv(" {0}, cuprobe::{1}Barriers);", call("enter", *Each.Kernel),
                  Each.HasDoubtfulBarriers ? "doubtful"
                  : Each.HasBarriers       ? "even"
                                           : "no");
    if (Each.Kernel && Request.Probes & Hooks)
      Text += " cuprobe::Exit cuprobe_exit{" + siteNumber(*Each.Kernel) + "};";
    std::vector<std::string> Origins;
    for (const auto &[Name, Usage] : Each.Parameters) {
      Origins.push_back("cuprobe_" + Name);
      Text += " [[maybe_unused]] auto " + Origins.back() + " = cuprobe::";
      Text += Each.Kernel ? formatv("parameter({0}, {1}", Name, Usage).str()
                          : "originOf(" + Name;
      if (IsTold && llvm::is_contained(Each.Told, Name))
        Text += ", cuprobe_told_" + Name;
      Text += ");";
    }
    if (Each.Kernel && Request.Probes & Race && !Origins.empty())
      Text += " cuprobe::relate(" + llvm::join(Origins, ", ") + ");";
  }

  std::string table(const std::map<Path, std::string> &Texts) const {
    std::string Sources;
    for (const auto &[File, Text] : Texts)
      if (Request.Probes & Profile && Described.contains(File))
        Sources += formatv("  {{{0}, {1}},\n", text(File.string()), text(Text));
    return formatv(R"(// The places in the original source that have a probe.
#pragma once

#include "state.h"

namespace cuprobe {{

constexpr unsigned probes = {0};

static const Description sites[] = {{
{1}  {{}};

static const SourceText sources[] = {{
{2}  {{}};

} // namespace cuprobe
)",
                   Request.Probes, Rows, Sources);
  }

  const Sites &All;
  const ProbeRequest &Request;
  const Path &Root;
  Instrumentation Result;
  std::set<std::string> TakingOrigins, Described;
  std::vector<std::pair<SiteKey, Brackets>> Wrappers;
  std::map<FileRange, std::vector<Entry>> Loops;
  std::map<FileRange, unsigned> GroupSizes;
  std::map<FileRange, std::string> Insertions;
  std::map<std::string, std::string> Kernels;
  std::string Rows;
};

} // namespace

Instrumentation placeProbes(const Sites &All, const ProbeRequest &Request,
                            const Path &Root,
                            const std::map<Path, std::string> &Texts) {
  return Placer(All, Request, Root).place(Texts);
}

} // namespace curewrite::instrument

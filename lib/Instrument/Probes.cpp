#include "cu-rewrite/Instrument/Probes.h"

#include "cu-rewrite/Instrument/Sites.h"
#include "cu-rewrite/Support/Yaml.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/GlobPattern.h"

using llvm::StringRef;

namespace curewrite::instrument {

static constexpr StringRef DeviceEvents[] = {"entry", "exit",   "load",
                                             "store", "atomic", "barrier"};

/// A list, or one word.
static std::vector<std::string> wordsOf(const YAML::Node &Node,
                                        llvm::ArrayRef<StringRef> Known = {}) {
  if (!Node)
    return {};
  auto Words = Node.IsSequence() ? Node.as<std::vector<std::string>>()
                                 : std::vector{Node.as<std::string>()};
  for (const std::string &Word : Words)
    if (!Known.empty() && !llvm::is_contained(Known, Word))
      throw YAML::Exception(Node.Mark(), "'" + Word + "' is not one of: " +
                                             llvm::join(Known, ", "));
  return Words;
}

static Hook readHook(const YAML::Node &Node) {
  requireKeys(Node, {"call", "on", "kernels", "spaces"});
  if (!Node["call"] || !Node["on"])
    throw YAML::Exception(Node.Mark(), "a hook needs 'call' and 'on'");
  llvm::SmallVector<StringRef> Events(std::begin(DeviceEvents),
                                      std::end(DeviceEvents));
  Events.push_back("launch");
  Hook Result{Node["call"].as<std::string>(), wordsOf(Node["on"], Events),
              wordsOf(Node["kernels"]),
              wordsOf(Node["spaces"], {"global", "shared"})};
  for (StringRef Part : llvm::split(Result.Function, "::"))
    if (!clang::isValidAsciiIdentifier(Part))
      throw YAML::Exception(Node["call"].Mark(),
                            "'" + Result.Function + "' is no function's name");
  for (const std::string &Kernel : Result.Kernels)
    if (auto Pattern = llvm::GlobPattern::create(Kernel); !Pattern)
      throw YAML::Exception(Node["kernels"].Mark(),
                            toString(Pattern.takeError()));
  return Result;
}

static llvm::Error addHooks(const Path &File, ProbeRequest &Request) {
  return readYaml(File, [&](const YAML::Node &Top) {
    requireKeys(Top, {"version", "include", "hooks"});
    if (Top["version"] && Top["version"].as<int>() != 1)
      throw YAML::Exception(Top["version"].Mark(),
                            "this release reads version 1");
    if (!Top["hooks"] || !Top["hooks"].IsSequence() || !Top["include"])
      throw YAML::Exception(Top.Mark(),
                            "give 'include', and 'hooks' as a list");
    for (const std::string &Name : wordsOf(Top["include"])) {
      auto Text = readFile(File.parent_path() / Name);
      if (!Text)
        throw YAML::Exception(Top["include"].Mark(),
                              toString(Text.takeError()));
      Request.Headers.emplace_back(realPath(File.parent_path() / Name), *Text);
    }
    for (const YAML::Node &Each : Top["hooks"])
      Request.Calls.push_back(readHook(Each));
  });
}

llvm::Expected<ProbeRequest> parseProbes(llvm::ArrayRef<std::string> Words) {
  ProbeRequest Request;
  for (StringRef Word : Words) {
    unsigned Bit = llvm::StringSwitch<unsigned>(Word)
                       .Case("memory", Memory)
                       .Case("init", Init)
                       .Case("race", Race)
                       .Case("profile", Profile)
                       .EndsWith(".yaml", Hooks)
                       .EndsWith(".yml", Hooks)
                       .Default(0);
    if (!Bit)
      return failure("'" + Word +
                     "' is no probe; give memory, init, race, profile or a "
                     ".yaml file of hooks");
    if (Bit == Hooks)
      if (llvm::Error Error = addHooks(Word.str(), Request))
        return Error;
    Request.Probes |= Bit;
  }
  return Request;
}

/// `(what == a || what == b)`
static std::string oneOf(StringRef What, llvm::ArrayRef<std::string> Values,
                         StringRef Prefix = "", StringRef Suffix = "") {
  std::string Text;
  for (const std::string &Value : Values)
    Text +=
        ((Text.empty() ? "" : " || ") + What + " == " + Prefix + Value + Suffix)
            .str();
  return "(" + (Text.empty() ? "false" : Text) + ")";
}

std::string hooksHeader(const ProbeRequest &Request,
                        const std::map<std::string, std::string> &Kernels) {
  std::string OnDevice, OnHost;
  for (const Hook &Each : Request.Calls) {
    std::vector<std::string> Chosen, Events = Each.Events;
    for (const auto &[Number, Name] : Kernels)
      if (llvm::any_of(Each.Kernels, [&](StringRef Pattern) {
            return cantFail(llvm::GlobPattern::create(Pattern)).match(Name);
          }))
        Chosen.push_back(Number);
    auto Call = [&](std::string Condition, StringRef Kernel) {
      if (!Each.Kernels.empty())
        Condition += " && " + oneOf(Kernel, Chosen);
      return "  if (" + Condition + ")\n    ::" + Each.Function + "(event);\n";
    };
    if (std::erase(Events, "launch"))
      OnHost += Call("true", "event.launch.site");
    if (!Events.empty())
      OnDevice += Call(
          oneOf("event.kind", Events, "Event::") +
              (Each.Spaces.empty()
                   ? ""
                   : " && " + oneOf("event.space", Each.Spaces, "", "Space")),
          "event.kernel");
  }
  std::string Includes;
  for (const Path &Header : llvm::make_first_range(Request.Headers))
    Includes += "#include \"hooks/" + Header.filename().string() + "\"\n";
  return llvm::formatv(R"(// Calls the user's own hooks.
#pragma once

#include "reports.h"

#ifdef __CUDACC__
{0}#endif

namespace cuprobe {{

#ifdef __CUDACC__
static __device__ inline void callHooks([[maybe_unused]] const Event& event) {{
{1}}
#endif

static inline void callHooks([[maybe_unused]] const LaunchEvent& event) {{
#ifdef __CUDACC__
{2}#endif
}

} // namespace cuprobe
)",
                       Includes, OnDevice, OnHost);
}

} // namespace curewrite::instrument

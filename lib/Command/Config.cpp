#include "cu-rewrite/Command/Config.h"

#include "cu-rewrite/Support/Ignore.h"
#include "cu-rewrite/Support/Yaml.h"

using llvm::StringRef;

namespace curewrite {

bool Config::excludes(const Path &Source) const {
  IgnoreRules Patterns;
  for (const std::string &Pattern : Excludes)
    Patterns.add(File.parent_path(), Pattern);
  return Patterns.ignores(Source);
}

std::optional<Path> findUpwards(Path Folder,
                                llvm::ArrayRef<const char *> Names) {
  for (;; Folder = Folder.parent_path()) {
    std::error_code Unreadable;
    for (const char *Name : Names)
      if (exists(Folder / Name, Unreadable))
        return Folder / Name;
    if (Folder == Folder.root_path())
      return std::nullopt;
  }
}

namespace {

class ConfigReader {
public:
  explicit ConfigReader(Config &Result) : Result(Result) {}

  void read(const YAML::Node &Root) {
    requireKeys(Root, {"version", "flags", "checks", "options", "exclude",
                       "rules", "baseline"});
    if (YAML::Node Version = Root["version"];
        Version && word(Version).Text != "1")
      throw YAML::Exception(Version.Mark(),
                            "this release reads only version 1");
    for (const YAML::Node &Item : list(Root, "flags", "[-Iinclude, -DN=4]")) {
      std::string Flag = word(Item).Text;
      if (Flag.starts_with("-") && StringRef(Flag).contains(" -"))
        throw YAML::Exception(
            Item.Mark(),
            "'" + Flag +
                "' holds several flags; make each an item of the list");
      Result.Flags.push_back(Flag);
    }
    for (const YAML::Node &Item :
         list(Root, "checks", "[perf-*, -unchecked-call]"))
      Result.Checks.push_back(word(Item));
    for (const YAML::Node &Item : list(Root, "exclude", "[third_party]"))
      Result.Excludes.push_back(word(Item).Text);
    for (const YAML::Node &Item : list(Root, "rules", "[lint/team.yaml]")) {
      Result.RuleFiles.push_back(path(Item));
      if (!exists(Result.RuleFiles.back()))
        throw YAML::Exception(Item.Mark(),
                              "there is no file '" + Item.Scalar() + "'");
    }
    if (YAML::Node Baseline = Root["baseline"])
      Result.Baseline = path(Baseline);
    if (YAML::Node Options = Root["options"]; Options && !Options.IsNull()) {
      if (!Options.IsMap())
        throw YAML::Exception(
            Options.Mark(),
            "'options' is a map, such as {unchecked-call.macro: CHECK}");
      for (const auto &Entry : Options)
        Result.Options.emplace_back(word(Entry.first), word(Entry.second));
    }
  }

private:
  Setting word(const YAML::Node &Node) const {
    if (!Node.IsScalar() || Node.Scalar().empty())
      throw YAML::Exception(Node.Mark(), "expected a single word here");
    return {Node.Scalar(), placeOf(Result.File, Node.Mark())};
  }

  Path path(const YAML::Node &Node) const {
    return realPath(Result.File.parent_path() / word(Node).Text);
  }

  static std::vector<YAML::Node>
  list(const YAML::Node &Root, const std::string &Key, const char *Example) {
    YAML::Node List = Root[Key];
    if (!List || List.IsNull())
      return {};
    if (!List.IsSequence())
      throw YAML::Exception(List.Mark(),
                            "'" + Key + "' is a list, such as " + Example);
    return {List.begin(), List.end()};
  }

  Config &Result;
};

} // namespace

llvm::Expected<Config> readConfig(const Path &File) {
  Config Result{realPath(absolute(File).parent_path()) / File.filename()};
  if (llvm::Error Error = readYaml(File, [&](const YAML::Node &Root) {
        ConfigReader(Result).read(Root);
      }))
    return Error;
  return Result;
}

llvm::Expected<Config> findConfig(const Path &Folder) {
  std::optional<Path> File = findUpwards(Folder, {".cu-rewrite.yaml"});
  return File ? readConfig(*File) : Config();
}

} // namespace curewrite

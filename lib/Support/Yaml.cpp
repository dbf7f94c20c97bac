#include "cu-rewrite/Support/Yaml.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/StringExtras.h"

namespace curewrite {

llvm::Error readYaml(const Path &File,
                     llvm::function_ref<void(const YAML::Node &)> Read) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  try {
    Read(YAML::Load(*Text));
  } catch (const YAML::Exception &Error) {
    return failure(displayPath(File) + ":" + llvm::Twine(Error.mark.line + 1) +
                   ": " + Error.msg);
  }
  return llvm::Error::success();
}

void requireKeys(const YAML::Node &Map, llvm::ArrayRef<llvm::StringRef> Known) {
  std::string Expected = "expected one of: " + llvm::join(Known, ", ");
  if (!Map.IsMap() && !Map.IsNull())
    throw YAML::Exception(Map.Mark(), "no keys here; " + Expected);
  std::set<std::string> Seen;
  for (const auto &Entry : Map) {
    const std::string &Key = Entry.first.Scalar();
    if (!llvm::is_contained(Known, Key))
      throw YAML::Exception(Entry.first.Mark(),
                            "unknown key '" + Key + "'; " + Expected);
    if (!Seen.insert(Key).second)
      throw YAML::Exception(Entry.first.Mark(), "'" + Key + "' is given twice");
  }
}

} // namespace curewrite

#include "cu-rewrite/Support/Yaml.h"

#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace curewrite {

llvm::Error readYaml(const Path &File,
                     llvm::function_ref<void(const YAML::Node &)> Read) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  try {
    std::vector<YAML::Node> Documents = YAML::LoadAll(*Text);
    llvm::erase_if(Documents, std::mem_fn(&YAML::Node::IsNull));
    if (Documents.size() > 1)
      throw YAML::Exception(
          Documents[1].Mark(),
          "a second document starts here; join it with the first");
    Read(Documents.empty() ? YAML::Load("") : Documents[0]);
  } catch (const YAML::Exception &Error) {
    Diagnostic Problem = placeOf(File, Error.mark);
    Problem.Message = Error.msg;
    return failure(Diagnostics{Problem});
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
    if (!llvm::is_contained(Known, Key)) {
      std::string Hint = didYouMean(Key, Known);
      throw YAML::Exception(Entry.first.Mark(),
                            "unknown key '" + Key + "'" +
                                (Hint.empty() ? "; " + Expected : Hint));
    }
    if (!Seen.insert(Key).second)
      throw YAML::Exception(Entry.first.Mark(), "'" + Key + "' is given twice");
  }
}

Diagnostic placeOf(const Path &File, const YAML::Mark &Mark) {
  std::string Text = llvm::expectedToOptional(readFile(File)).value_or("");
  // yaml-cpp starts counting after a byte order mark.
  size_t Offset =
      std::max(Mark.pos, 0) + (Text.starts_with(std::string_view(ByteOrderMark))
                                   ? ByteOrderMark.size()
                                   : 0);
  return errorAt(realPath(File).string(), Text, std::min(Offset, Text.size()),
                 "", "");
}

} // namespace curewrite

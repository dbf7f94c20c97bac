#include "Steps.h"

#include "cu-rewrite/Support/FolderLock.h"
#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace curewrite {

static llvm::Expected<json::Array> readEntries(const Path &File) {
  if (!exists(File))
    return json::Array();
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  llvm::StringRef Json = *Text;
  Json.consume_front(ByteOrderMark);
  auto Parsed =
      llvm::expectedToOptional(json::parse(Json.trim().empty() ? "[]" : Json));
  if (!Parsed || !Parsed->getAsArray())
    return failure(displayPath(File) +
                   " is no compile database, so --record leaves it alone");
  return std::move(*Parsed->getAsArray());
}

llvm::Error recordCommand(const BuildCommand &Build, const Path &Source,
                          const Path &Object) {
  std::vector<std::string> Words = {"nvcc"};
  llvm::append_range(Words, Build.NvccFlags);
  Words.push_back(Source);
  std::string Folder = std::filesystem::current_path();
  if (!json::isUTF8(llvm::join(Words, "") + Folder))
    return failure("--record cannot write a command that is not UTF-8");
  json::Object Entry{{"directory", Folder},
                     {"file", realPath(Source).string()},
                     {"output", realPath(Object).string()},
                     {"arguments", Words}};

  Path File = realPath(Build.Record);
  create_directories(File.parent_path());
  Descriptor Lock = lockFolder(File.parent_path());
  auto Entries = readEntries(File);
  if (!Entries)
    return Entries.takeError();
  auto Earlier = llvm::find_if(*Entries, [&](const json::Value &Old) {
    const json::Object *Fields = Old.getAsObject();
    return Fields && Fields->getString("file") == Entry.getString("file") &&
           Fields->getString("output") == Entry.getString("output");
  });
  if (Earlier == Entries->end())
    Entries->push_back(std::move(Entry));
  else
    *Earlier = std::move(Entry);
  return writeFile(File, pretty(std::move(*Entries)));
}

} // namespace curewrite

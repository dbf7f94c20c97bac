#include "cu-rewrite/Frontend/Inputs.h"

#include "ParseDetails.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"

namespace curewrite {

std::string stampOf(const std::string &File) {
  return stampOf(llvm::vfs::getRealFileSystem()->status(File));
}

llvm::StringRef writtenText(const ParsedFile &Parsed, clang::FileID File) {
  const auto &Texts = Parsed.details().Files->Respelled;
  auto Found = Texts.find(pathOf(Parsed.sources(), File));
  return Found == Texts.end() ? Parsed.sources().getBufferData(File)
                              : Found->second;
}

ParseInputs inputsOf(const ParsedFile &Parsed) {
  const ParsedFile::Details &Made = Parsed.details();
  ParseInputs Inputs{.Stamps = Made.Files->Stamps};
  for (clang::FileID File : Parsed.log().files()) {
    std::string Name =
        Parsed.sources().getFileEntryRefForID(File)->getName().str();
    Inputs.Stamps.erase(Name);
    // A link may come to lead to an equal file in another place.
    Inputs.Contents[Name] = digest(
        {pathOf(Parsed.sources(), File), writtenText(Parsed, File).str()});
  }
  for (const Prefix *Part = Made.Headers.get(); Part; Part = Part->Base.get())
    Inputs.Prefixes.push_back(Part->Name);
  Inputs.UserDirs = Made.UserDirs;
  return Inputs;
}

bool areUnchanged(const ParseInputs &Inputs, const Cache &Store) {
  auto HasContents = [](const auto &File) {
    auto Text = llvm::expectedToOptional(readFile(File.first));
    return Text && digest({realPath(File.first), *Text}) == File.second;
  };
  return llvm::all_of(Inputs.Contents, HasContents) &&
         haveStamps(Inputs.Stamps) &&
         llvm::all_of(Inputs.Prefixes, [&](const std::string &Name) {
           return isPrefixCurrent(Name, Inputs.UserDirs, Store);
         });
}

llvm::Error requireReadableSize(const Path &File) {
  std::error_code Unreadable;
  uintmax_t Size = file_size(File, Unreadable);
  if (Unreadable || Size <= MaxSourceBytes)
    return llvm::Error::success();
  return failure(Diagnostics{
      {.File = File,
       .Line = 1,
       .Column = 1,
       .Message = llvm::formatv("this file has {0} bytes, and the most that is "
                                "read as source is {1} MiB",
                                Size, MaxSourceBytes >> 20),
       .Name = "size-limit"}});
}

} // namespace curewrite

#include "cu-rewrite/Support/Files.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace fs = std::filesystem;

namespace curewrite {

Path realPath(const Path &File) {
  std::error_code Unreadable;
  Path Absolute = fs::absolute(File);
  Path Real = fs::weakly_canonical(Absolute, Unreadable);
  if (Unreadable)
    Real = Absolute.lexically_normal();
  return Real.has_filename() ? Real : Real.parent_path();
}

std::string pathOf(const clang::SourceManager &SM, clang::FileID File) {
  clang::OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? SM.getFileManager().getCanonicalName(*Entry).str() : "";
}

std::string displayPath(const Path &File) {
  Path Here = fs::current_path();
  return isWithin(File, Here) ? File.lexically_relative(Here) : File;
}

bool isWithin(const Path &File, const Path &Folder) {
  return std::ranges::mismatch(Folder, File).in1 == Folder.end();
}

Path commonFolder(Path Folder, const Path &File) {
  while (!isWithin(File, Folder))
    Folder = Folder.parent_path();
  return Folder;
}

llvm::Expected<std::string> readFile(const Path &File) {
  auto Buffer = llvm::MemoryBuffer::getFile(File.string());
  if (!Buffer)
    return llvm::createFileError(displayPath(File), Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

llvm::Error writeFile(const Path &File, llvm::StringRef Contents) {
  if (std::error_code Error = llvm::sys::fs::create_directories(
          fs::absolute(File).parent_path().string()))
    return llvm::createFileError(displayPath(File.parent_path()), Error);
  return llvm::writeToOutput(File.string(), [&](llvm::raw_ostream &OS) {
    OS << Contents;
    OS.flush();
    auto &Stream = static_cast<llvm::raw_fd_ostream &>(OS);
    std::error_code Error = Stream.error();
    Stream.clear_error();
    return Error ? llvm::createFileError(displayPath(File), Error)
                 : llvm::Error::success();
  });
}

llvm::Expected<ScratchFolder> ScratchFolder::create() {
  llvm::SmallString<128> Folder;
  if (std::error_code Error =
          llvm::sys::fs::createUniqueDirectory("cu-rewrite", Folder))
    return llvm::createFileError("the temporary folder", Error);
  return ScratchFolder(realPath(Folder.c_str()));
}

ScratchFolder::~ScratchFolder() {
  std::error_code Ignored;
  if (!Folder.empty())
    fs::remove_all(Folder, Ignored);
}

} // namespace curewrite

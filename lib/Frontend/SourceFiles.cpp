#include "SourceFiles.h"

#include "cu-rewrite/Frontend/Inputs.h"

namespace vfs = llvm::vfs;
using llvm::ErrorOr;

namespace curewrite {

std::string stampOf(const ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return "";
  if (Status->isDirectory())
    return "/";
  return std::to_string(Status->getSize()) + ' ' +
         std::to_string(Status->getUniqueID().getFile()) + ' ' +
         std::to_string(
             Status->getLastModificationTime().time_since_epoch().count());
}

bool haveStamps(const TextByPath &Stamps) {
  return llvm::all_of(Stamps, [](const auto &File) {
    return stampOf(File.first) == File.second;
  });
}

class SourceFiles::File : public vfs::File {
public:
  File(SourceFiles &Owner, vfs::Status Status, std::unique_ptr<vfs::File> Real)
      : Owner(Owner), Status(std::move(Status)), Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::string> getName() override {
    return Real ? Real->getName() : Status.getName().str();
  }
  std::error_code close() override {
    return Real ? Real->close() : std::error_code();
  }

  ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &Name, int64_t Size, bool NeedsTerminator,
            bool) override {
    if (Status.getSize() > MaxSourceBytes)
      return std::make_error_code(std::errc::file_too_large);
    // It is copied, since a mapped file would change as the user saves it.
    auto Buffer = Real ? Real->getBuffer(Name, Size, NeedsTerminator,
                                         /*IsVolatile=*/true)
                       : llvm::MemoryBuffer::getMemBufferCopy(
                             *Owner.unsavedText(Status.getName().str()), Name);
    if (!Buffer)
      return Buffer;
    llvm::StringRef Text = (*Buffer)->getBuffer();
    std::string Changed = respell(Name.str(), Text, Owner.Arrays);
    if (Changed == Text)
      return Buffer;
    Owner.Respelled[realPath(Name.str())] = Text;
    return llvm::MemoryBuffer::getMemBufferCopy(Changed, Name);
  }

private:
  SourceFiles &Owner;
  vfs::Status Status;
  /// Null for unsaved text.
  std::unique_ptr<vfs::File> Real;
};

SourceFiles::SourceFiles(TextByPath Unsaved, ClearedArrays Arrays,
                         std::string CacheFolder)
    : ProxyFileSystem(vfs::getRealFileSystem()), Unsaved(std::move(Unsaved)),
      Arrays(std::move(Arrays)), CacheFolder(std::move(CacheFolder)) {}

bool SourceFiles::isInCache(const std::string &Name) const {
  return Name.starts_with(CacheFolder + "/llvmcache-");
}

const std::string *SourceFiles::unsavedText(const std::string &Name) const {
  for (const auto &[File, Text] : Unsaved)
    if (Path(File).filename() == Path(Name).filename() &&
        File == realPath(Name))
      return &Text;
  return nullptr;
}

ErrorOr<vfs::Status> SourceFiles::noted(const std::string &Name,
                                        ErrorOr<vfs::Status> Status) {
  if (!isInCache(Name))
    Stamps.try_emplace(Name, stampOf(Status));
  const std::string *Text = unsavedText(Name);
  if (!Text)
    return Status;
  if (Status)
    return vfs::Status::copyWithNewSize(*Status, Text->size());
  llvm::sys::fs::UniqueID New(0, reinterpret_cast<uintptr_t>(Text));
  return vfs::Status(Name, New, {}, 0, 0, Text->size(),
                     llvm::sys::fs::file_type::regular_file,
                     llvm::sys::fs::all_read);
}

ErrorOr<vfs::Status> SourceFiles::status(const llvm::Twine &Name) {
  return noted(Name.str(), ProxyFileSystem::status(Name));
}

bool SourceFiles::exists(const llvm::Twine &Name) {
  return static_cast<bool>(status(Name));
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFiles::openFileForRead(const llvm::Twine &Given) {
  std::string Name = Given.str();
  if (unsavedText(Name))
    return std::make_unique<File>(*this, *status(Name), nullptr);
  auto Real = ProxyFileSystem::openFileForRead(Name);
  if (isInCache(Name))
    return Real;
  auto Status = noted(Name, Real ? (*Real)->status() : Real.getError());
  if (!Status)
    return Status.getError();
  return std::make_unique<File>(*this, *Status, std::move(*Real));
}

} // namespace curewrite

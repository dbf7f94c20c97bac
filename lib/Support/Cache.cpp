#include "cu-rewrite/Support/Cache.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>

namespace fs = llvm::sys::fs;

namespace curewrite {

static constexpr size_t DigestBytes = 16;

std::string digest(llvm::ArrayRef<std::string> Parts) {
  llvm::BLAKE3 Hash;
  for (const std::string &Part : Parts)
    Hash.update(llvm::StringRef(Part.c_str(), Part.size() + 1));
  return llvm::toHex(Hash.final<DigestBytes>());
}

Cache Cache::open() {
  llvm::SmallString<128> Folder;
  if (auto Chosen = llvm::sys::Process::GetEnv("CU_REWRITE_CACHE"))
    Folder = *Chosen;
  else if (llvm::sys::path::cache_directory(Folder))
    llvm::sys::path::append(Folder, "cu-rewrite");

  Cache Result;
  if (!Folder.empty() && !fs::create_directories(Folder)) {
    Result.Folder = realPath(Folder.c_str());
    Result.prune(/*EvenIfRecent=*/false);
  }
  return Result;
}

void Cache::prune(bool EvenIfRecent) const {
  uint64_t MiB = 2048;
  llvm::to_integer(
      llvm::sys::Process::GetEnv("CU_REWRITE_CACHE_MIB").value_or(""), MiB);
  llvm::CachePruningPolicy Policy;
  Policy.MaxSizeBytes = std::max<uint64_t>(MiB, 1) << 20;
  if (EvenIfRecent)
    Policy.Interval = std::chrono::seconds(0);
  llvm::pruneCache(Folder.native(), Policy);
}

Descriptor Cache::claim(llvm::ArrayRef<std::string> Key) const {
  Descriptor Locks(
      ::open((Folder / "locks").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  // Each key has a byte of that one file.
  struct flock Byte = {
      .l_type = F_WRLCK,
      .l_start = static_cast<off_t>(llvm::xxh3_64bits(digest(Key)) >> 2),
      .l_len = 1};
  return fcntl(Locks.get(), F_OFD_SETLK, &Byte) ? Descriptor()
                                                : std::move(Locks);
}

Path Cache::entry(llvm::ArrayRef<std::string> Key) const {
  // pruneCache touches only files with this prefix.
  return Folder / ("llvmcache-" + digest(Key));
}

bool Cache::put(llvm::ArrayRef<std::string> Key, llvm::StringRef Text) const {
  return !Folder.empty() &&
         !errorToBool(writeFile(entry(Key), digest(Text.str()) + Text.str()));
}

std::optional<std::string> Cache::read(llvm::ArrayRef<std::string> Key) const {
  if (Folder.empty())
    return std::nullopt;
  auto Stored = llvm::expectedToOptional(readFile(entry(Key)));
  if (!Stored)
    return std::nullopt;
  std::string Text = llvm::StringRef(*Stored).substr(2 * DigestBytes).str();
  if (!Stored->starts_with(digest(Text)))
    return std::nullopt;
  return Text;
}

} // namespace curewrite

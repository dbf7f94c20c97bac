// Keeps the links of prefixes in the cache, and tells when one is out of date.
#include "Prefix.h"

#include "cu-rewrite/Frontend/Inputs.h"
#include "cu-rewrite/Support/Packing.h"

#include "clang/Basic/Version.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <atomic>
#include <fstream>

using Clock = std::chrono::steady_clock;

namespace curewrite {

void fields(auto &Visit, PrefixInputs &I) { Visit(I.Stamps, I.Searched); }

void fields(auto &Visit, PrefixContents &C) {
  Visit(C.Names, C.Includes, C.Paths, C.Checksum);
}

/// Raise it when a link is built or stored in another way.
static constexpr const char *LinkVersion = "link 3";

FileKey keyOf(llvm::sys::fs::UniqueID File) {
  constexpr uint64_t Odd = 0x9E3779B97F4A7C15;
  return File.getDevice() * Odd + File.getFile();
}

bool Prefix::spells(llvm::StringRef Identifier) const {
  return llvm::StringRef(Contents.Names)
      .contains(("\n" + Identifier + "\n").str());
}

const Prefix *Prefix::holderOf(FileKey Key) const {
  if (const Prefix *Earlier = Base ? Base->holderOf(Key) : nullptr)
    return Earlier;
  return Contents.Includes.contains(Key) ? this : nullptr;
}

namespace {

/// Clang believes what it reads from a precompiled header. 0 if it is missing.
uint64_t checksumOf(const Path &File) {
  std::ifstream In(File, std::ios::binary);
  std::vector<char> Block(size_t{1} << 18);
  uint64_t Sum = 0;
  while (In.read(Block.data(), std::ssize(Block)), In.gcount() > 0)
    Sum = Sum * 31 +
          llvm::xxh3_64bits(llvm::StringRef(Block.data(), In.gcount()));
  return Sum;
}

template <class T>
std::optional<T> readPart(const std::string &Name, const char *Part,
                          const Cache &Store) {
  auto Bytes = Store.read({Name, Part});
  return Bytes ? unpack<T>(*Bytes) : std::nullopt;
}

/// What this process knows of a link.
struct Known {
  std::optional<PrefixInputs> Inputs;
  Clock::time_point TrustedUntil;
  std::shared_ptr<const Prefix> Loaded;
  std::string FileStamp;
};
std::mutex KnownGuard;
std::map<std::string, Known> KnownLinks;

enum class Fit { Current, Stale, Shadowed };

Fit fitOf(const std::string &Name, llvm::ArrayRef<std::string> UserDirs,
          const Cache &Store) {
  std::scoped_lock Hold(KnownGuard);
  Known &Link = KnownLinks[Name];
  if (!Link.Inputs)
    Link.Inputs = readPart<PrefixInputs>(Name, "inputs", Store);
  if (!Link.Inputs)
    return Fit::Stale;
  // A run over many sources looks at a thousand system headers now and then.
  if (Clock::now() >= Link.TrustedUntil) {
    if (!haveStamps(Link.Inputs->Stamps))
      return Fit::Stale;
    Link.TrustedUntil = Clock::now() + std::chrono::seconds(2);
  }
  for (const std::string &Dir : UserDirs)
    for (const auto &[Top, Names] : Link.Inputs->Searched)
      if (llvm::sys::fs::exists(Dir + '/' + Top) &&
          llvm::any_of(Names, [&](const std::string &Header) {
            return llvm::sys::fs::is_regular_file(Dir + '/' + Header);
          }))
        return Fit::Shadowed;
  return Fit::Current;
}

/// Null if it is damaged.
std::shared_ptr<const Prefix>
load(const std::string &Name, const LinkRecipe &Recipe, const Cache &Store) {
  std::scoped_lock Hold(KnownGuard);
  Known &Link = KnownLinks[Name];
  std::string File = Store.entry(Name), Stamp = stampOf(File);
  if (Link.Loaded && Link.FileStamp == Stamp)
    return Link.Loaded;
  auto Contents = readPart<PrefixContents>(Name, "contents", Store);
  if (!Contents || Contents->Checksum != checksumOf(File))
    return nullptr;
  Link.FileStamp = Stamp;
  return Link.Loaded = std::make_shared<Prefix>(Name, File, Recipe.Base,
                                                Recipe.Text.empty(),
                                                std::move(*Contents));
}

void build(const LinkRecipe &Recipe, const std::string &Key,
           const Cache &Store) {
  if (auto Old = Store.read(Key))
    std::ignore = llvm::sys::fs::remove(Store.entry(*Old).native());
  std::string Name =
      digest({Key, std::to_string(llvm::sys::Process::getProcessId()),
              std::to_string(Clock::now().time_since_epoch().count())});
  auto [Inputs, Contents] = buildLink(Recipe, Store.entry(Name));
  Contents.Checksum = checksumOf(Store.entry(Name));
  if (Store.put({Name, "inputs"}, pack(Inputs)) &&
      Store.put({Name, "contents"}, pack(Contents)))
    Store.put(Key, Name);
  Store.prune();
}

} // namespace

bool isPrefixCurrent(const std::string &Name,
                     llvm::ArrayRef<std::string> UserDirs, const Cache &Store) {
  return fitOf(Name, UserDirs, Store) == Fit::Current;
}

std::shared_ptr<const Prefix> obtainLink(const LinkRecipe &Recipe,
                                         llvm::ArrayRef<std::string> UserDirs,
                                         const Cache &Store) {
  std::vector<std::string> Parts = Recipe.Invocation.getCC1CommandLine();
  llvm::append_values(Parts, LinkVersion, clang::getClangFullVersion(),
                      Recipe.Text);
  std::string Key = digest(Parts);

  // Nothing if it has to be built.
  auto LookUp = [&]() -> std::optional<std::shared_ptr<const Prefix>> {
    auto Name = Store.read(Key);
    Fit How = Name ? fitOf(*Name, UserDirs, Store) : Fit::Stale;
    if (How == Fit::Shadowed)
      return nullptr;
    auto Link = How == Fit::Current ? load(*Name, Recipe, Store) : nullptr;
    if (!Link)
      return std::nullopt;
    return Link->Contents.Names.empty() ? nullptr : Link;
  };
  if (auto Found = LookUp())
    return *Found;
  // A large tree would fill the cache with links that serve one source each. So
  // after the first few, one is built only when it is wanted again.
  constexpr unsigned BuiltOnTrust = 32;
  static std::atomic<unsigned> RareLinks;
  if (Recipe.IsRare && ++RareLinks > BuiltOnTrust &&
      !Store.read({Key, "wanted"})) {
    Store.put({Key, "wanted"}, "");
    return nullptr;
  }
  // To read the headers is quicker than to wait for another who builds them.
  Descriptor Claim = Store.claim(Key);
  if (!Claim)
    return nullptr;
  if (auto Found = LookUp())
    return *Found;
  build(Recipe, Key, Store);
  return LookUp().value_or(nullptr);
}

} // namespace curewrite

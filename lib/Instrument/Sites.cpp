#include "cu-rewrite/Instrument/Sites.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace curewrite::instrument {

void Sites::add(const SiteKey &Key, Site New) {
  Site &Old = Found.try_emplace(Key, New).first->second;
  // A kernel takes bounds only if each of its launches gives them.
  if (Key.second == Role::Arguments && New.Function == "bounds" &&
      (Old.Origin != New.Origin || Old.Name != New.Name))
    FixedSignatures.insert({Old.Name, New.Name});
  if (Key.second == Role::Launch && Old.Name != New.Name)
    Old.Flags |= AnyKernel;
  // `in` does for any pointer or array.
  if (Key.second == Role::Bounds && Old.Function != New.Function &&
      !Old.Function.empty() && !New.Function.empty())
    Old.Function = New.Function = "in";
  Old.IsTorn |= New.IsTorn || Old.Function != New.Function;
  Old.Flags |= New.Flags;
  Old.IsOpenEnded |= New.IsOpenEnded;
  if (Old.Origin != New.Origin ||
      (Key.second == Role::Arguments && Old.Name != New.Name))
    Old.Origin.clear();
  if (Old.Swept != New.Swept)
    Old.Swept.reset();
}

void Sites::add(const FileRange &Place, Prologue New) {
  Prologue &Old = Prologues.try_emplace(Place, New).first->second;
  Old.HasBarriers |= New.HasBarriers;
  Old.HasDoubtfulBarriers |= New.HasDoubtfulBarriers;
  for (const auto &[Name, Usage] : New.Parameters)
    Old.Parameters[Name] |= Usage;
  if (!New.NameStart)
    Old.NameStart.reset();
  if (Old.Told != New.Told)
    FixedSignatures.insert(New.Name);
}

void Sites::addLaunch(const std::string &Kernel, uint64_t BlockSize) {
  BlockSizes[Kernel] = std::max(BlockSizes[Kernel], BlockSize);
}

void Sites::merge(Sites Other) {
  for (const auto &[Kernel, Size] : Other.BlockSizes)
    addLaunch(Kernel, Size);
  for (auto &[Key, Each] : Other.Found)
    add(Key, std::move(Each));
  for (auto &[Place, Each] : Other.Prologues)
    add(Place, std::move(Each));
  for (const auto &[Kernel, Flags] : Other.LaunchFlags)
    LaunchFlags[Kernel] |= Flags;
  FixedSignatures.merge(Other.FixedSignatures);
  llvm::append_range(Skipped, Other.Skipped);
}

std::string siteNumber(const SiteKey &Key) {
  const auto &[Range, Purpose] = Key;
  std::string Identity = llvm::formatv("{0}:{1}:{2}:{3}", Range.File,
                                       Range.Begin, Range.End, int(Purpose));
  // 0 stands for no site, and the numbers after a site for its kinds of fault.
  return llvm::formatv("{0:x8}", llvm::xxh3_64bits(Identity) % 0xffffff00 + 1);
}

std::string literal(llvm::StringRef Text) {
  std::string Result = "\"";
  llvm::raw_string_ostream(Result).write_escaped(Text);
  return Result + '"';
}

} // namespace curewrite::instrument

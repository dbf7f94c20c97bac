#include "cu-rewrite/Project/Targets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace curewrite {

std::optional<size_t> findProvider(const Project &P,
                                   llvm::ArrayRef<Linkage> Links, size_t From,
                                   const std::string &Symbol) {
  std::optional<size_t> Best;
  auto Nearness = [&](size_t I) {
    return std::pair(
        commonFolder(P.Sources[From].File.parent_path(), P.Sources[I].File)
            .string()
            .size(),
        !Links[I].HasMain);
  };
  for (size_t I = 0; I < Links.size(); ++I)
    if (I != From && llvm::is_contained(Links[I].Exports, Symbol) &&
        (!Best || Nearness(I) > Nearness(*Best)))
      Best = I;
  return Best;
}

static std::string targetName(std::string Wish, llvm::ArrayRef<Target> Others) {
  std::ranges::replace_if(
      Wish, [](char C) { return !llvm::isAlnum(C) && C != '-'; }, '_');
  // CMake and the support library have these names, in the same build folder.
  static constexpr llvm::StringRef Reserved[] = {
      "",     "all",     "clean",   "cucl",       "help",
      "test", "install", "package", "CMakeFiles", "Makefile"};
  std::string Name =
      llvm::is_contained(Reserved, Wish) ? Wish + "_program" : Wish;
  for (unsigned Number = 2;
       llvm::any_of(Others, [&](auto &T) { return T.Name == Name; }); ++Number)
    Name = Wish + "_" + std::to_string(Number);
  return Name;
}

std::vector<Target> findTargets(const Project &P,
                                llvm::ArrayRef<Linkage> Links) {
  std::vector<size_t> Mains, Unused;
  for (size_t I = 0; I < Links.size(); ++I) {
    Unused.push_back(I);
    if (Links[I].HasMain)
      Mains.push_back(I);
  }
  if (Mains.size() <= 1)
    return {{targetName(P.Name, {}), Mains.empty(), Unused}};

  std::vector<Target> Targets;
  for (size_t Main : Mains) {
    llvm::SetVector<size_t> Needed;
    Needed.insert(Main);
    for (size_t Next = 0; Next < Needed.size(); ++Next)
      for (const std::string &Symbol : Links[Needed[Next]].Imports) {
        if (llvm::is_contained(Links[Main].Exports, Symbol))
          continue;
        if (auto Provider = findProvider(P, Links, Main, Symbol);
            Provider && !Links[*Provider].HasMain)
          Needed.insert(*Provider);
      }
    llvm::erase_if(Unused, [&](size_t I) { return Needed.contains(I); });
    const Path &File = P.Sources[Main].File;
    Targets.push_back(
        {targetName(File.stem() == "main" ? File.parent_path().filename()
                                          : File.stem(),
                    Targets),
         false,
         {Needed.begin(), Needed.end()}});
  }
  if (!Unused.empty())
    Targets.push_back({targetName(P.Name + "_library", Targets), true, Unused});
  return Targets;
}

} // namespace curewrite

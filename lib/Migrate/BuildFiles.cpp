// The C++ standard, libraries and flags in Makefiles and CMake files.
#include "BuildStatements.h"

#include "llvm/ADT/StringSwitch.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace curewrite {
namespace migrate {
namespace {

class BuildFile {
public:
  BuildFile(Report &Out, ArrayRef<BuildStatement> All, bool UsesCccl)
      : Out(Out), All(All), UsesCccl(UsesCccl) {}

  void migrate() {
    for (const BuildStatement &Statement : All) {
      if (Statement.IsTest)
        continue;
      for (size_t I = Statement.Value; I < Statement.Words.size(); ++I) {
        migrateStandard(Statement, I);
        migrateLibrary(Statement.Words[I]);
      }
      if (Statement.IsRecipe)
        linkCxxLibrary(Statement);
    }
  }

private:
  bool mentions(StringRef Text) const {
    return llvm::any_of(All, [&](const BuildStatement &Statement) {
      return llvm::any_of(Statement.Words, [&](const Spelled &Word) {
        return Word.text().contains_insensitive(Text);
      });
    });
  }

  /// The `11` of `-std=c++11`, `CUDA_STANDARD 11` and their kin.
  std::optional<Spelled> standardAt(const BuildStatement &Statement,
                                    size_t I) const {
    const Spelled &Word = Statement.Words[I];
    StringRef Before = I ? Statement.Words[I - 1].text() : "";
    StringRef Text = Word.text().rtrim('>');
    if (!isBeforeCxx17(Text.take_back(2)))
      return std::nullopt;
    StringRef Stem = Text.drop_back(2);
    bool IsStandard = Stem.empty()
                          ? Before.ends_with("CUDA_STANDARD") ||
                                (Before.ends_with("CXX_STANDARD") &&
                                 !mentions("CUDA_STANDARD"))
                          : Stem == "cuda_std_" || Stem.ends_with("-std=c++") ||
                                Stem.ends_with("-std=gnu++") ||
                                (Stem == "c++" && Before.ends_with("-std"));
    unsigned Begin = Word.Begin + Stem.size();
    return IsStandard ? std::optional(Word.slice(Begin, Begin + 2))
                      : std::nullopt;
  }

  void migrateStandard(const BuildStatement &Statement, size_t I) {
    std::optional<Spelled> Standard = standardAt(Statement, I);
    StringRef Message = "CUDA 13's Thrust, CUB and libcu++ need C++17";
    if (Standard && UsesCccl)
      Out.fix(*Standard, "build", Message, {{*Standard, "17"}});
    else if (Standard && (mentions("cuda") || mentions("nvcc")))
      Out.tell(*Standard, Severity::Note, "build",
               Message + "; no source here includes them, so this stays");
  }

  void migrateLibrary(const Spelled &Word) {
    StringRef Text = Word.text();
    // NVTX 3 is all in its headers, and loads a profiler with dlopen.
    StringRef To = llvm::StringSwitch<StringRef>(Text)
                       .Case("-lnvToolsExt", "-ldl")
                       .Case("CUDA::nvToolsExt", "CUDA::nvtx3")
                       .Cases({"nvToolsExt", "${CUDA_nvToolsExt_LIBRARY}"},
                              isLinked(Word) ? "${CMAKE_DL_LIBS}" : "")
                       .Default("");
    if (!To.empty())
      return Out.fix(Word, "build", Out.lacks(Text), {{Word, To.str()}});

    // A library may be named in three ways.
    StringRef Library = Text;
    std::string Flag = Library.consume_front("CUDA::") || isLinked(Word)
                           ? "-l" + Library.str()
                           : Text.str();
    StringRef Advice =
        llvm::StringSwitch<StringRef>(Text.starts_with("-") ? Text : Flag)
            .Case("-lcublas_device", "call cuBLAS from the host")
            .Case("-lnvgraph", "use RAPIDS cuGraph")
            .Case("-lnppicom", "use nvJPEG")
            .Case("-lnppi", "link the parts that you use, such as nppial")
            .Case("-deviceemu", "remove it; there is no emulation mode")
            .Default(Text.contains("nvToolsExt")
                         ? "NVTX 3 needs no library, so link only libdl"
                         : "");
    if (!Advice.empty())
      Out.tell(Word, Severity::Warning, "build",
               Out.lacks(Text) + "; " + Advice);
  }

  bool isLinked(const Spelled &Word) const {
    auto Holder = llvm::partition_point(All, [&](const BuildStatement &Each) {
      return Each.Words.back().End < Word.End;
    });
    return Holder->Words[0].text().equals_insensitive("target_link_libraries");
  }

  /// The words, each with the values that this file gives its variable.
  void expand(ArrayRef<Spelled> Words, std::vector<Spelled> &Into,
              llvm::StringSet<> &Seen) const {
    for (const Spelled &Word : Words) {
      Into.push_back(Word);
      StringRef Name = Word.text().ltrim("@-");
      if (!Name.consume_front("$") || !Seen.insert(Name.trim("(){}")).second)
        continue;
      for (const BuildStatement &Statement : All)
        if (Statement.Variable == Name.trim("(){}"))
          expand(ArrayRef(Statement.Words).drop_front(Statement.Value), Into,
                 Seen);
    }
  }

  std::vector<Spelled> expanded(ArrayRef<Spelled> Words) const {
    std::vector<Spelled> Result;
    llvm::StringSet<> Seen;
    expand(Words, Result, Seen);
    return Result;
  }

  /// The launch code that nvcc now generates needs the C++ library, which a C
  /// compiler does not link by itself.
  void linkCxxLibrary(const BuildStatement &Recipe) {
    std::vector<Spelled> Program = expanded(Recipe.Words.front());
    bool IsC = llvm::any_of(Program, [&](const Spelled &Word) {
      StringRef Name = Word.text().ltrim("@-");
      Name = Name.substr(Name.rfind('/') + 1).split('-').first;
      return llvm::is_contained({"gcc", "cc", "clang", "icc"}, Name) ||
             (Name == "$(CC)" && Program.size() == 1);
    });
    std::vector<Spelled> Words = expanded(Recipe.Words);
    auto Runtime = llvm::find_if(Words, [](const Spelled &Word) {
      return Word.text().starts_with("-lcudart");
    });
    if (IsC && Runtime != Words.end() &&
        llvm::none_of(Words, [](const Spelled &Word) {
          return Word.text() == "-lstdc++" || Word.text() == "-lc++" ||
                 Word.text() == "-c";
        }))
      Out.fix(*Runtime, "build",
              "objects from nvcc 13 need the C++ library, which a C compiler "
              "does not link",
              {{Runtime->end(), " -lstdc++"}});
  }

  Report &Out;
  ArrayRef<BuildStatement> All;
  bool UsesCccl;
};

void tellOfHipCompiler(Report &Out, ArrayRef<BuildStatement> All) {
  for (const BuildStatement &Statement : All)
    for (const Spelled &Word : Statement.Words)
      if (Word.text().ends_with("nvcc") || Word.text() == "CUDA" ||
          Word.text() == "CUDAToolkit")
        return Out.tell(
            Word, Severity::Note, "build",
            isCMakeFile(Word.File)
                ? "this builds CUDA; enable the language HIP, and make it the "
                  "LANGUAGE of the .cu files"
                : "this builds with nvcc; use hipcc, with --offload-arch in "
                  "place of -arch and -gencode");
}

} // namespace
} // namespace migrate

FindingList Migration::findInBuildFile(StringRef File, StringRef Text,
                                       bool UsesCccl) const {
  migrate::Report Out(*this);
  auto All = migrate::readBuildFile({{File.str()}, Text});
  if (Out.toHip()) {
    migrate::tellOfHipCompiler(Out, All);
  } else {
    migrate::migrateArchitectures(Out, All);
    migrate::BuildFile(Out, All, UsesCccl).migrate();
  }
  return std::move(Out.Found);
}

} // namespace curewrite

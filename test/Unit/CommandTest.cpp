#include "cu-rewrite/Command/ClangCommand.h"

#include "cu-rewrite/Command/BuildCommand.h"

#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

namespace curewrite {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CompileOptions optionsOf(llvm::StringRef Line) {
  CompileOptions Options;
  EXPECT_EQ(toString(parseFlags(splitWords(Line), "/project", Options)), "");
  return Options;
}

TEST(Flags, MacrosKeepTheirOrderInEverySpelling) {
  EXPECT_THAT(
      optionsOf(
          "-DA=1,B -U C --define-macro=D=x=y -D=E '-DF(a,b)=a' -DG=1\\\\,2")
          .Macros,
      ElementsAre("-DA=1", "-DB", "-UC", "-DD=x=y", "-DE", "-DF(a,b)=a",
                  "-DG=1,2"));
}

TEST(Flags, PathsStartAtTheCommandsFolder) {
  CompileOptions Options = optionsOf("-Ia,../b -I c -isystem=d -Llib");
  EXPECT_THAT(Options.IncludeDirs,
              ElementsAre("/project/a", "/b", "/project/c"));
  EXPECT_THAT(Options.SystemIncludeDirs, ElementsAre("/project/d"));
  EXPECT_THAT(Options.LibraryDirs, ElementsAre("/project/lib"));
}

TEST(Flags, LongerNamesAreNotTakenForJoinedValues) {
  CompileOptions Options = optionsOf(
      "-lineinfo -lm -Ofc max -O3 -lto -o x.o -Xptxas -v -Werror all-warnings");
  EXPECT_THAT(Options.Libraries, ElementsAre("m"));
  EXPECT_EQ(Options.Optimization, "-O3");
  EXPECT_THAT(Options.Unknown, IsEmpty());
}

TEST(Flags, HostOptionsAreRead) {
  CompileOptions Options = optionsOf(
      "-Xcompiler -fopenmp,-DX --compiler-options '-fPIC -Wall' --no-such");
  EXPECT_TRUE(Options.OpenMP);
  EXPECT_THAT(Options.Macros, ElementsAre("-DX"));
  EXPECT_THAT(Options.HostFlags, ElementsAre("-fPIC"));
  EXPECT_THAT(Options.Unknown, ElementsAre("--no-such"));
}

TEST(Flags, DeviceCodeIsReadForTheLowestArchitecture) {
  EXPECT_EQ(deviceArchitecture(optionsOf(
                "-arch=sm_90a -gencode arch=compute_86,code=[sm_86,sm_100]")),
            "sm_86");
  EXPECT_EQ(deviceArchitecture(optionsOf("-arch sm_60")), "sm_75");
  EXPECT_EQ(deviceArchitecture(optionsOf("-arch=native")), "sm_75");
}

/// Such as `80: 80 86 ptx` for each pass.
std::vector<std::string> targetsOf(llvm::StringRef Line) {
  auto Targets = deviceTargets(optionsOf(Line).architectures(),
                               {{75, 80, 86, 90, 100, 103}, 86});
  if (!Targets)
    return {toString(Targets.takeError())};
  std::vector<std::string> Texts;
  for (const DeviceTarget &Target : *Targets)
    Texts.push_back(Target.Virtual + ": " + llvm::join(Target.Real, " ") +
                    (Target.EmbedsPtx ? " ptx" : ""));
  return Texts;
}

TEST(Architectures, EachSpellingMeansWhatItDoesToNvcc) {
  EXPECT_THAT(targetsOf(""), ElementsAre("75: 75 ptx"));
  EXPECT_THAT(targetsOf("-arch=native"), ElementsAre("86: 86 ptx"));
  EXPECT_THAT(targetsOf("-arch=sm_90a"),
              ElementsAre("90:  ptx", "90a: 90a ptx"));
  EXPECT_THAT(targetsOf("-arch compute_80 -code sm_80,sm_86"),
              ElementsAre("80: 80 86"));
  EXPECT_THAT(targetsOf("-arch=all-major"),
              ElementsAre("75: 75", "80: 80", "90: 90", "100: 100 ptx"));
  EXPECT_THAT(targetsOf("-gencode code=sm_90,arch=compute_90 "
                        "-gencode=arch=compute_90,code=compute_90"),
              ElementsAre("90: 90 ptx"));
  EXPECT_THAT(targetsOf("-arch=compute_90 -code=sm_80"),
              ElementsAre(HasSubstr("which is newer")));
}

TEST(BuildCommand, KeepsTheLinkersOrderAndOnlyNvccsFlags) {
  auto Build = parseBuildCommand(splitWords(
      "--record a.o -Xlinker -z,now --on opencl b.cu -Xcompiler -Wall -O2"));
  ASSERT_TRUE(!!Build);
  EXPECT_THAT(llvm::to_vector(
                  llvm::map_range(Build->Inputs, std::mem_fn(&LinkItem::Text))),
              ElementsAre("a.o", "-z", "now", "b.cu"));
  EXPECT_THAT(Build->NvccFlags,
              ElementsAre("-Xlinker", "-z,now", "-Xcompiler", "-Wall", "-O2"));
  EXPECT_EQ(Build->Record, "compile_commands.json");
}

TEST(Flags, AMissingValueIsAnError) {
  CompileOptions Options;
  EXPECT_THAT(toString(parseFlags({"-I"}, "/", Options)),
              HasSubstr("'-I' needs a value"));
}

} // namespace
} // namespace curewrite

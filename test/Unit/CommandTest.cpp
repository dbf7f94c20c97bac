#include "cu-rewrite/Command/ClangCommand.h"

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

TEST(Flags, AMissingValueIsAnError) {
  CompileOptions Options;
  EXPECT_THAT(toString(parseFlags({"-I"}, "/", Options)),
              HasSubstr("'-I' needs a value"));
}

} // namespace
} // namespace curewrite

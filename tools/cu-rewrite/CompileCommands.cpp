// cu-rewrite compile-commands PATH... [-o DIR]
#include "Common.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Command/CompileDatabase.h"
#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace cl = llvm::cl;
namespace json = llvm::json;

namespace curewrite::tool {
namespace {

llvm::Expected<int> writeDatabase(const Invocation &S);

Subcommand Command("compile-commands",
                   "Write a compile_commands.json with Clang's flags, for "
                   "clangd and clang-tidy",
                   writeDatabase);
Option<std::string> Folder(Command, "o",
                           "The folder to write it to (default: print it)",
                           cl::value_desc("DIR"));
Option<Side> Which(Command, "side",
                   "Which side of CUDA sources the flags are for",
                   cl::values(clEnumValN(Side::Host, "host", "The default"),
                              clEnumValN(Side::Device, "device",
                                         "With __CUDA_ARCH__ defined")));

std::vector<std::string> argumentsFor(const CompileCommand &Source,
                                      const Toolkit &Cuda) {
  std::vector<std::string> Words =
      sideArguments(Source, Which, Cuda, deviceArchitecture(Source.Options));
  // Here, warnings are wanted.
  llvm::erase(Words, "-w");
  if (Source.Lang == Language::Cuda)
    llvm::append_values(Words, "-Wno-unknown-cuda-version", "-Xclang",
                        "-target-sdk-version=" + Cuda.release().getAsString());
  if (Source.Options.OpenMP)
    Words.emplace_back("-D_OPENMP=201511");
  llvm::append_values(Words, "-c", Source.File.string());
  return Words;
}

/// The tool would read its own result in place of the build's.
llvm::Error checkPlace(const Path &File, const Invocation &S) {
  const Path &Given = S.Request.Database;
  bool IsGiven = !Given.empty() && (realPath(Given) == File ||
                                    realPath(Given) == File.parent_path());
  Path Base = File.parent_path().filename() == "build"
                  ? File.parent_path().parent_path()
                  : File.parent_path();
  if (IsGiven ||
      llvm::any_of(S.Input.Sources, [&](const CompileCommand &Source) {
        return isWithin(Source.File, Base);
      }))
    return failure(displayPath(File) +
                   " is where the build's own commands are looked for; "
                   "name another folder, such as build/clang");
  return llvm::Error::success();
}

llvm::Expected<int> writeDatabase(const Invocation &S) {
  json::Array Entries;
  for (const CompileCommand &Source : S.Input.Sources) {
    std::vector<std::string> Words = argumentsFor(Source, S.Env.Cuda);
    if (!json::isUTF8(llvm::join(Words, "")))
      return failure("the command for " + displayPath(Source.File) +
                     " is not UTF-8, as JSON must be");
    Entries.push_back(
        json::Object{{"directory", Source.File.parent_path().string()},
                     {"file", Source.File.string()},
                     {"arguments", Words}});
  }
  std::string Text = pretty(std::move(Entries));
  if (Folder.empty()) {
    llvm::outs() << Text;
    return Done;
  }
  Path File = realPath(Folder.getValue()) / "compile_commands.json";
  if (llvm::Error Error = checkPlace(File, S))
    return Error;
  if (llvm::Error Error = writeFile(File, Text))
    return Error;
  return Done;
}

} // namespace
} // namespace curewrite::tool

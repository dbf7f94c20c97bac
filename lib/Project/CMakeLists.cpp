// The build file of a written OpenCL project.
#include "cu-rewrite/Project/OpenCLProject.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {
namespace {

using Words = std::vector<std::string>;

/// The user's text stays text: no variable, list or generator expression.
std::string escaped(StringRef Text) {
  std::string Result;
  for (; !Text.empty(); Text = Text.drop_front()) {
    if (Text.starts_with("$<"))
      Result += "$<1:$>";
    else if (Text[0] == '\n')
      Result += "\\n";
    else
      Result += (StringRef("\\\"$;").contains(Text[0]) ? "\\" : "") +
                std::string(1, Text[0]);
  }
  return Result;
}

std::string argument(const std::string &Escaped) {
  bool IsPlain = !Escaped.empty() && llvm::all_of(Escaped, [](char C) {
    return llvm::isAlnum(C) || StringRef("_-+=./:${}").contains(C);
  });
  return IsPlain ? Escaped : '"' + Escaped + '"';
}

std::string pathText(const Path &Name) {
  if (Name == ".")
    return "${PROJECT_SOURCE_DIR}";
  return (Name.is_relative() ? "${PROJECT_SOURCE_DIR}/" : "") +
         escaped(Name.string());
}

/// A source's flags, by the CMake property that takes them. All are escaped.
struct Properties {
  Words Definitions, IncludeDirs, Options;

  bool operator==(const Properties &) const = default;
};

Properties propertiesOf(const CompileCommand &Source) {
  const CompileOptions &Options = Source.Options;
  Properties Result;
  // CMake sorts definitions, and drops those with parameters or a '#'.
  bool ArePlain = llvm::all_of(Options.Macros, [](StringRef Macro) {
    return Macro.starts_with("-D") && !Macro.contains('#') &&
           !Macro.split('=').first.contains('(');
  });
  for (StringRef Macro : Options.Macros)
    (ArePlain ? Result.Definitions : Result.Options)
        .push_back(escaped(Macro.drop_front(ArePlain ? 2 : 0)));
  if (Options.PerThreadDefaultStream)
    Result.Definitions.emplace_back("CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  for (const Path &Dir : Options.IncludeDirs)
    Result.IncludeDirs.push_back(pathText(Dir));
  for (const Path &Dir : Options.SystemIncludeDirs)
    Result.Options.push_back("-isystem" + pathText(Dir));
  for (const Path &File : Options.ForcedIncludes)
    Result.Options.push_back("-include" + pathText(File));
  if (StringRef(Options.Standard).contains("++") ==
          (Source.Lang != Language::C) &&
      !Options.Standard.empty())
    Result.Options.push_back("-std=" + escaped(Options.Standard));
  for (const std::string &Flag : translatedCompileFlags(Options, Source.Lang))
    Result.Options.push_back(escaped(Flag));
  return Result;
}

class Writer {
public:
  explicit Writer(const OpenCLProject &Out) : Out(Out) {}

  std::string Text;

  void target(const Target &T) {
    Words Files;
    llvm::SetVector<std::string, Words, std::set<std::string>> Libraries,
        LibraryDirs;
    for (size_t I : T.Sources) {
      const CompileCommand &Source = Out.Sources[I];
      Files.push_back(escaped(Source.File.string()));
      Libraries.insert_range(
          llvm::map_range(Source.Options.Libraries, escaped));
      LibraryDirs.insert_range(
          llvm::map_range(Source.Options.LibraryDirs, pathText));
      if (Source.Options.OpenMP)
        Libraries.insert(Source.Lang == Language::C ? "OpenMP::OpenMP_C"
                                                    : "OpenMP::OpenMP_CXX");
    }
    Text += "\n";
    command(T.IsLibrary ? "add_library(" + T.Name : "add_executable(" + T.Name,
            Files);
    command("target_link_directories(" + T.Name + " PUBLIC",
            LibraryDirs.takeVector());
    Libraries.insert("cucl");
    command("target_link_libraries(" + T.Name + " PUBLIC",
            Libraries.takeVector());

    Properties First = propertiesOf(Out.Sources[T.Sources[0]]);
    bool AllAlike = llvm::all_of(T.Sources, [&](size_t I) {
      return propertiesOf(Out.Sources[I]) == First;
    });
    if (AllAlike) {
      command("target_compile_definitions(" + T.Name + " PRIVATE",
              First.Definitions);
      command("target_include_directories(" + T.Name + " PRIVATE",
              First.IncludeDirs);
      command("target_compile_options(" + T.Name + " PRIVATE", First.Options);
    }
    for (size_t I : T.Sources)
      if (Described.insert(I).second)
        source(Out.Sources[I],
               AllAlike ? Properties() : propertiesOf(Out.Sources[I]));
  }

private:
  void source(const CompileCommand &Source, const Properties &Own) {
    std::string Start = "set_property(SOURCE " +
                        argument(escaped(Source.File.string())) + " PROPERTY ";
    command(Start + "COMPILE_DEFINITIONS", Own.Definitions);
    command(Start + "INCLUDE_DIRECTORIES", Own.IncludeDirs);
    command(Start + "COMPILE_OPTIONS", Own.Options);
    for (const auto &[Name, File] : Out.Files)
      if (File.Host == Source.File)
        command(Start + "OBJECT_DEPENDS", {pathText(Name)});
  }

  void command(const std::string &Start, const Words &Arguments) {
    if (Arguments.empty())
      return;
    std::string Line = Start;
    for (const std::string &Argument : Arguments) {
      if (Line.size() + Argument.size() > 78)
        Text += std::exchange(Line, " ") + "\n";
      Line += " " + argument(Argument);
    }
    Text += Line + ")\n";
  }

  const OpenCLProject &Out;
  std::set<size_t> Described;
};

} // namespace

std::string cmakeLists(const OpenCLProject &Out) {
  auto Any = [&](auto Test) { return llvm::any_of(Out.Sources, Test); };
  Writer File(Out);
  File.Text = "cmake_minimum_required(VERSION 3.16)\nproject(" +
              Out.Targets.front().Name + " CXX" +
              (Any([](auto &S) { return S.Lang == Language::C; }) ? " C" : "") +
              ")\n\nset(CMAKE_CXX_STANDARD 17)\nadd_subdirectory(cucl)\n";
  if (Any([](auto &S) { return S.Options.OpenMP; }))
    File.Text += "find_package(OpenMP REQUIRED)\n";
  for (const Target &T : Out.Targets)
    File.target(T);
  return File.Text;
}

} // namespace curewrite

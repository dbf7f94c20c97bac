#include "OutputLayout.h"
#include "OwnHeaders.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/OpenCL/Host.h"
#include "cu-rewrite/Project/OpenCLProject.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/SourceManager.h"

using llvm::StringRef;

namespace curewrite {
namespace {

/// An #include of one of the user's files.
struct UserInclude {
  Path Includer, File, SearchDir;
  std::string Spelling;
  std::optional<FileRange> Name;
};

/// What is left of a source once its ASTs are gone.
struct Unit {
  ParseErrors Errors;
  bool IsRead = false, UsesBlas = false;
  std::vector<UserInclude> Includes;
  /// Those of nvcc's macros for its flags that the source looks at.
  std::set<std::string> FlagMacros;
  opencl::HostSide Host;
  opencl::DeviceProgram Device;
};

/// It describes the build, or came out of it.
bool belongsToCudaBuild(const Path &File) {
  StringRef Name = File.c_str();
  Name = Name.rsplit('/').second;
  return Name.starts_with_insensitive("makefile") || Name == "CMakeLists.txt" ||
         Name == "compile_commands.json" || Name.ends_with(".o");
}

class Translator {
public:
  Translator(const Project &In, const Environment &Env,
             const OpenCLRules &Rules)
      : In(In), Env(Env), Rules(Rules), Layout(In), Units(In.Sources.size()),
        Links(In.Sources.size()) {}

  llvm::Expected<OpenCLProject> run() {
    if (llvm::Error Error = addSupportLibrary())
      return Error;
    // Device code that calls into other files waits until all host sides tell
    // what they define.
    forEachIndex(Units.size(), Env.Jobs, [&](size_t I) { readHost(I); });
    forEachIndex(Units.size(), Env.Jobs, [&](size_t I) { readDevice(I); });
    collectErrors();
    if (!Out.CompileErrors.empty() || !Out.TranslationErrors.empty())
      return std::move(Out);

    Out.Targets = findTargets(In, Links);
    if (llvm::Error Error = addSources())
      return Error;
    for (const Path &File : In.Files)
      if (!belongsToCudaBuild(File) && !Read.contains(File))
        Out.Copies[Layout.placeOf(File)] = File;
    Out.Files["CMakeLists.txt"] = {cmakeLists(Out)};
    std::erase_if(Out.Copies, [&](const auto &Copy) {
      return Out.Files.contains(Copy.first);
    });
    return std::move(Out);
  }

private:
  llvm::Error addSupportLibrary() {
    auto Files = supportLibraryFiles(Env.Cuda);
    if (!Files)
      return Files.takeError();
    for (auto &[Name, Text] : *Files) {
      if (isWithin(Name, "include"))
        Support.insert(Name.lexically_relative("include").string());
      Out.Files["cucl" / Name] = {std::move(Text)};
    }
    return llvm::Error::success();
  }

  std::string nameOf(size_t I) const {
    return Layout.placeOf(In.Sources[I].File);
  }

  void readHost(size_t I) {
    Unit &U = Units[I];
    auto Parsed =
        parseForTranslation(In.Sources[I], Side::Host, Env, Rules, U.Errors);
    U.IsRead = Parsed != nullptr;
    if (!Parsed)
      return;
    CudaModel Model = buildModel(Parsed->context());
    Links[I] = Model.Links;
    U.UsesBlas =
        llvm::any_of(Parsed->log().tokens(), [](const clang::Token &Tok) {
          return Tok.is(clang::tok::identifier) &&
                 Tok.getIdentifierInfo()->getName().starts_with("cublasCreate");
        });
    std::string Name = nameOf(I);
    U.Host =
        opencl::rewriteHost({*Parsed, Model, Name, Env.Cuda, Rules, Support});

    for (StringRef Macro : flagMacros(In.Sources[I].Options))
      for (const MacroUse &Use :
           llvm::make_second_range(Parsed->log().macroUses()))
        if (Use.Name == Macro.split('=').first)
          U.FlagMacros.insert("-D" + Macro.str());

    const clang::SourceManager &SM = Parsed->sources();
    for (const Inclusion &Include : Parsed->log().inclusions()) {

      if (Include.IsSystem ||
          isWithin(Include.File, realPath(dataFolder() / "runtime")))
        continue;
      U.Includes.push_back({Include.Includer, Include.File, Include.SearchDir,
                            Include.Spelling});
      if (Include.NameRange.getBegin().isFileID() && !Include.Includer.empty())
        U.Includes.back().Name = {
            Include.Includer, SM.getFileOffset(Include.NameRange.getBegin()),
            SM.getFileOffset(Include.NameRange.getEnd())};
    }
  }

  void readDevice(size_t I) {
    Unit &U = Units[I];
    if (In.Sources[I].Lang != Language::Cuda || !U.IsRead)
      return;
    auto Parsed =
        parseForTranslation(In.Sources[I], Side::Device, Env, Rules, U.Errors);
    if (!Parsed)
      return;

    std::map<size_t, std::unique_ptr<ParsedFile>> Others;
    auto Link = [&](const std::string &Symbol)
        -> std::optional<opencl::ForeignFunction> {
      auto Provider = findProvider(In, Links, I, Symbol).value_or(I);
      if (In.Sources[Provider].Lang != Language::Cuda)
        return std::nullopt;
      if (Provider != I && !Others.contains(Provider))
        Others[Provider] = parseForTranslation(
            In.Sources[Provider], Side::Device, Env, Rules, U.Errors);
      if (const ParsedFile *File =
              Provider == I ? Parsed.get() : Others[Provider].get())
        for (const clang::FunctionDecl *Function :
             buildModel(File->context()).Definitions)
          if (Function->hasExternalFormalLinkage() &&
              symbolName(*Function) == Symbol)
            return {{{File, nameOf(Provider)}, Function}};
      return std::nullopt;
    };
    Path Folder = Layout.deviceFileOf(In.Sources[I]).parent_path();
    U.Device = opencl::translateDevice(
        {Parsed.get(), nameOf(I)}, In.Sources[I].Options, Rules, Link,
        Path("cucl/device.h").lexically_relative(Folder).string());
  }

  void collectErrors() {
    for (Unit &U : Units) {
      llvm::append_range(Out.CompileErrors, U.Errors.Compile);
      llvm::append_range(Out.TranslationErrors, U.Errors.Unsupported);
      llvm::append_range(Out.TranslationErrors, U.Host.Errors);
      llvm::append_range(Out.TranslationErrors, U.Device.Errors);
      Out.KernelCount += U.Host.Kernels.size();
      for (const opencl::HostKernel &Kernel : U.Host.Kernels)
        if (U.Host.Errors.empty() && U.Device.Errors.empty() &&
            U.Errors.Unsupported.empty() &&
            !U.Device.Kernels.contains(Kernel.Symbol))
          Out.TranslationErrors.push_back(Kernel.Missing);
    }
  }

  /// Without -rdc, nvcc gives each file its own copy of a device variable.
  void separateDeviceVariables(EditSet &Edits) {
    std::map<std::string, unsigned> Definitions;
    for (const Unit &U : Units)
      for (const opencl::HostVariable &Variable : U.Host.Variables)
        ++Definitions[Variable.ExternalSymbol];
    bool AnyImports = llvm::any_of(
        Links, [](const Linkage &L) { return L.ImportsDeviceCode; });
    for (auto [Source, U] : llvm::zip(In.Sources, Units))
      for (opencl::HostVariable &Variable : U.Host.Variables) {
        bool MayClash = !In.IsWhole && !Source.Options.RelocatableDeviceCode;
        if ((MayClash || Definitions[Variable.ExternalSymbol] > 1) &&
            Variable.Start)
          Edits.replace(*Variable.Start, "static ");
        if (MayClash || (!AnyImports && llvm::any_of(Out.Targets, [](auto &T) {
              return !T.IsLibrary;
            })))
          Variable.ExternalSymbol.clear();
      }
  }

  /// An #include that would no longer find its file gets the new way there.
  void redirect(const UserInclude &Include, const CompileCommand &Written,
                EditSet &Edits) const {
    if (!Include.Name)
      return;
    Path Target = Layout.placeOf(Include.File),
         From = Layout.placeOf(Include.Includer).parent_path();
    auto Finds = [&](const Path &Dir) {
      return (Dir / Include.Spelling).lexically_normal() == Target;
    };
    bool FoundBeside =
        Include.SearchDir == Include.Includer.parent_path() && Finds(From);
    if (!FoundBeside && llvm::none_of(Written.Options.IncludeDirs, Finds))
      Edits.replace(*Include.Name,
                    "\"" + Target.lexically_relative(From).string() + "\"");
  }

  llvm::Error addSources() {
    EditSet Edits;
    separateDeviceVariables(Edits);
    std::map<Path, Path> Headers;
    for (const Unit &U : Units)
      for (const UserInclude &Include : U.Includes)
        Layout.addOutside(Include.File);

    for (auto [Source, U] : llvm::zip(In.Sources, Units)) {
      Out.Sources.push_back(Layout.translated(Source, Env.Cuda.Root));
      llvm::append_range(Out.Sources.back().Options.Macros, U.FlagMacros);
      if (U.UsesBlas)
        Out.Sources.back().Options.Libraries.emplace_back("clblast");
      Edits.merge(std::move(U.Host.Edits));
      for (const UserInclude &Include : U.Includes) {
        Headers[Layout.placeOf(Include.File)] = Include.File;
        redirect(Include, Out.Sources.back(), Edits);
      }
    }
    for (const auto &[Place, File] : Headers)
      if (llvm::Error Error = addHostFile(Place, File, Edits))
        return Error;

    for (auto [Source, U] : llvm::zip(In.Sources, Units)) {
      Path DeviceFile = Layout.deviceFileOf(Source);
      std::optional<std::string> Table;
      if (Source.Lang == Language::Cuda)
        Table = opencl::registration(U.Host, U.Device, DeviceFile.string(),
                                     Source.Options);
      if (llvm::Error Error =
              addHostFile(Layout.hostFileOf(Source), Source.File, Edits, Table))
        return Error;
      if (!U.Device.Text.empty())
        Out.Files[DeviceFile] = {.Text = std::move(U.Device.Text),
                                 .Host = Layout.hostFileOf(Source),
                                 .Origins = std::move(U.Device.Origins)};
    }
    return llvm::Error::success();
  }

  /// \p Table is set for a file that was compiled as CUDA.
  llvm::Error
  addHostFile(const Path &Place, const Path &File, const EditSet &Shared,
              const std::optional<std::string> &Table = std::nullopt) {
    auto Text = readFile(File);
    if (!Text)
      return Text.takeError();
    Read.insert(File);
    EditedFile Edited = Shared.apply(File.string(), *Text);
    llvm::append_range(Out.TranslationErrors, Edited.Conflicts);

    std::string Result = Edited.Text;
    if (Table) {
      EditSet Frame;
      Edit Prologue = opencl::prologue(File.string(), Result);
      Frame.replace(Prologue.Range, Prologue.Text);
      auto End = static_cast<unsigned>(Result.size());
      if (!Table->empty())
        Frame.replace({File, End, End},
                      (Result.ends_with('\n') ? "" : "\n") + *Table);
      Out.Files[Place].Edits.push_back(Frame.apply(File.string(), Result));
      Result = Out.Files[Place].Edits.back().Text;
    }
    WrittenFile &Written = Out.Files[Place];
    Written.Edits.push_back(std::move(Edited));
    Written.Text = std::move(Result);
    Written.Original = File;
    Written.OriginalText = std::move(*Text);
    return llvm::Error::success();
  }

  const Project &In;
  const Environment &Env;
  const OpenCLRules &Rules;
  llvm::StringSet<> Support;
  OutputLayout Layout;
  std::vector<Unit> Units;
  std::vector<Linkage> Links;
  std::set<Path> Read;
  OpenCLProject Out;
};

} // namespace

llvm::Expected<OpenCLProject> translateToOpenCL(const Project &P,
                                                const Environment &Env) {
  auto Rules = loadOpenCLRules(dataFolder() / "rules/opencl");
  if (!Rules)
    return Rules.takeError();
  return Translator(P, Env, **Rules).run();
}

} // namespace curewrite

#include "Programs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <iostream>

namespace cl = llvm::cl;

namespace curewrite::tool {

ProgramOptions::ProgramOptions(Subcommand &Owner)
    : Arguments("args",
                cl::desc("The program's arguments, quoted as for a shell"),
                cl::sub(Owner), cl::cat(category())),
      Name("program", cl::desc("Which program, if there are several"),
           cl::value_desc("NAME"), cl::sub(Owner), cl::cat(category())) {}

llvm::Expected<std::string> chooseName(llvm::ArrayRef<std::string> Names,
                                       std::string Wanted) {
  if (Names.empty())
    return failure("there is nothing to run: no source defines 'main'");
  if (Wanted.empty() && Names.size() == 1)
    return Names[0];
  if (Wanted.empty() && llvm::sys::Process::StandardInIsUserInput()) {
    llvm::errs() << "Which program (" << llvm::join(Names, ", ") << ")? ";
    std::getline(std::cin, Wanted);
  }
  if (!llvm::is_contained(Names, Wanted))
    return failure("choose one of these with --program: " +
                   llvm::join(Names, ", "));
  return Wanted;
}

llvm::Expected<std::vector<CompileCommand>>
chooseProgram(llvm::ArrayRef<Target> Targets,
              llvm::ArrayRef<CompileCommand> Sources,
              const std::string &Wanted) {
  std::vector<std::string> Names;
  for (const Target &T : Targets)
    if (!T.IsLibrary)
      Names.push_back(T.Name);
  auto Name = chooseName(Names, Wanted);
  if (!Name)
    return Name.takeError();
  std::vector<CompileCommand> Chosen;
  for (size_t I : std::ranges::find(Targets, *Name, &Target::Name)->Sources)
    Chosen.push_back(Sources[I]);
  return Chosen;
}

llvm::Expected<int> withTranslation(
    const Project &Input, const Environment &Env,
    llvm::function_ref<llvm::Expected<int>(const OpenCLProject &, const Path &)>
        Continue,
    llvm::function_ref<llvm::Error(const OpenCLProject &, const Diagnostics &)>
        Failed) {
  auto Out = translateToOpenCL(Input, Env);
  if (!Out)
    return Out.takeError();
  auto Fail = [&](int Status, const Diagnostics &Left) -> llvm::Expected<int> {
    if (llvm::Error Error =
            Failed ? Failed(*Out, Left) : llvm::Error::success())
      return Error;
    return Status;
  };
  if (report(Out->CompileErrors))
    return Fail(BadInput, Out->TranslationErrors);
  if (report(Out->TranslationErrors))
    return Fail(Findings, Out->TranslationErrors);

  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  if (llvm::Error Error = writeSources(*Out, Scratch->path()))
    return Error;
  if (Diagnostics Left = validateKernels(*Out, Scratch->path(), Env);
      report(Left))
    return Fail(Findings, Left);
  return Continue(*Out, Scratch->path());
}

} // namespace curewrite::tool

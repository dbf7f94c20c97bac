#include "Common.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cl = llvm::cl;
using namespace curewrite;

static llvm::Expected<int> dispatch(std::vector<std::string> CompilerFlags) {
  const tool::Subcommand *Command = tool::Subcommand::chosen();
  if (!Command)
    return failure("name a command; see 'cu-rewrite --help'");
  try {
    return Command->run(std::move(CompilerFlags));
  } catch (const std::filesystem::filesystem_error &Error) {
    return failure(Error.path1().string() + ": " + Error.code().message());
  }
}

int main(int Argc, const char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  llvm::setBugReportMsg("cu-rewrite crashed. Please report it with the input "
                        "that made it do so.\n");
  for (cl::SubCommand *Command : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(tool::category(), *Command);
  cl::SetVersionPrinter([](llvm::raw_ostream &OS) {
    OS << "cu-rewrite " CU_REWRITE_VERSION "\n";
  });

  const char **End = Argv + Argc;
  const char **Separator = std::find(Argv, End, llvm::StringRef("--"));
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Separator - Argv), Argv,
          "Reads CUDA projects as nvcc does, and rewrites them.\n",
          &llvm::errs()))
    return tool::BadInput;

  llvm::Expected<int> Status =
      dispatch({Separator == End ? End : Separator + 1, End});
  if (Status)
    return *Status;
  print({.Message = toString(Status.takeError())}, llvm::errs());
  return tool::BadInput;
}

#include "Common.h"

#include "cu-rewrite/Support/Crashes.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cl = llvm::cl;
using namespace curewrite;

static llvm::Expected<int> dispatch(llvm::ArrayRef<const char *> Words) {
  if (Words.size() > 1 && Words[1] == llvm::StringRef("cc"))
    return tool::runCc(
        std::vector<std::string>(Words.begin() + 2, Words.end()));

  for (cl::SubCommand *Command : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(tool::category(), *Command);
  cl::SetVersionPrinter([](llvm::raw_ostream &OS) {
    OS << "cu-rewrite " CU_REWRITE_VERSION "\n";
  });
  auto Own =
      Words.take_until([](llvm::StringRef Word) { return Word == "--"; });
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Own.size()), Own.data(),
          "Reads CUDA projects as nvcc does, and rewrites them.\n",
          &llvm::errs()))
    return tool::BadInput;

  const tool::Subcommand *Command = tool::Subcommand::chosen();
  if (!Command)
    return failure("name a command; see 'cu-rewrite --help'");
  auto Flags = Words.drop_front(std::min(Own.size() + 1, Words.size()));
  return Command->run({Flags.begin(), Flags.end()});
}

static llvm::Expected<int> dispatchGuarded(llvm::ArrayRef<const char *> Words) {
  try {
    return dispatch(Words);
  } catch (const std::filesystem::filesystem_error &Error) {
    return failure(Error.path1().string() + ": " + Error.code().message());
  }
}

int main(int Argc, const char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  llvm::setBugReportMsg("cu-rewrite crashed. Please report it with the input "
                        "that made it do so.\n");
  reportCrashesAtSources(tool::BadInput);
  llvm::Expected<int> Status = dispatchGuarded({Argv, Argv + Argc});
  if (Status)
    return *Status;
  tool::report(diagnosticsOf(Status.takeError()));
  return tool::BadInput;
}

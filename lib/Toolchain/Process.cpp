#include "cu-rewrite/Toolchain/Process.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>

using llvm::StringRef;

namespace curewrite {

llvm::Expected<std::string> captureTool(const CommandLine &Command,
                                        const Redirects &Files) {
  auto Program = llvm::sys::findProgramByName(Command[0]);
  if (!Program)
    return failure("cannot find the program '" + Command[0] + "'");
  llvm::SmallString<128> Log;
  if (std::error_code Error =
          llvm::sys::fs::createTemporaryFile("cu-rewrite", "log", Log))
    return llvm::createFileError("the temporary folder", Error);
  llvm::FileRemover Remove(Log);

  std::vector<StringRef> Words(Command.begin(), Command.end());
  std::string Problem;
  // LLVM does not empty a file that it redirects to.
  if (!Files.Output.empty())
    if (llvm::Error Error = writeFile(Files.Output, ""))
      return Error;
  int Status = llvm::sys::ExecuteAndWait(
      *Program, Words, std::nullopt,
      {Files.Input.c_str(),
       Files.Output.empty() ? Log.c_str() : Files.Output.c_str(), Log},
      0, 0, &Problem);
  auto Output = readFile(Log.c_str());
  if (!Output || Status == 0)
    return Output;
  return failure(Path(Command[0]).filename().string() + " failed" +
                 (Problem.empty() ? "" : ": ") + Problem + ":\n" +
                 StringRef(*Output).rtrim());
}

llvm::Expected<int> runProgram(const CommandLine &Command) {
  std::vector<StringRef> Words(Command.begin(), Command.end());
  std::string Problem;
  llvm::sys::ProcessInfo Child = llvm::sys::ExecuteNoWait(
      Command[0], Words, std::nullopt, {}, 0, &Problem);
  if (Child.Pid == llvm::sys::ProcessInfo::InvalidPid)
    return failure("cannot run the program: " + Problem);

  // Ctrl-C is for the program; this process stays to clean up after it.
  auto *Handler = std::signal(SIGINT, SIG_IGN);
  int Status = 0;
  while (waitpid(Child.Pid, &Status, 0) < 0 && errno == EINTR) {
  }
  std::signal(SIGINT, Handler);
  if (!WIFSIGNALED(Status))
    return WEXITSTATUS(Status);
  llvm::errs() << "cu-rewrite: the program was ended by a signal: "
               << strsignal(WTERMSIG(Status)) << '\n';
  return 128 + WTERMSIG(Status);
}

} // namespace curewrite

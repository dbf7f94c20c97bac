// cu-rewrite lsp
#include "Common.h"
#include "cu-rewrite/LanguageServer/Server.h"

namespace cl = llvm::cl;

namespace curewrite::tool {
namespace {

llvm::Expected<int> serve(const Invocation &S);

Subcommand
    Command("lsp",
            "Serve checks, fixes and hover to an editor, on stdin and stdout",
            serve, Reading::Optionally);
Option<std::string> Checks(Command, "checks",
                           "Globs of checks to turn on, or with '-' off",
                           cl::value_desc("GLOBS"));
Option<bool> BesideClangd(Command, "beside-clangd",
                          "Leave compile errors to another server");
// Many clients pass it to every server.
cl::opt<bool> Stdio("stdio", cl::Hidden, cl::sub(Command), cl::cat(category()));

llvm::Expected<int> serve(const Invocation &S) {
  if (!S.Request.Paths.empty())
    return failure("'lsp' takes no paths; the editor names the files");
  bool WasShutDown =
      lsp::serve(stdin, llvm::outs(),
                 {S.Request, Checks, !BesideClangd, CU_REWRITE_VERSION}, S.Env);
  // The protocol fixes both.
  return WasShutDown ? 0 : 1;
}

} // namespace
} // namespace curewrite::tool

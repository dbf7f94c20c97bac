#include "cu-rewrite/OpenCL/DeviceProgram.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using llvm::StringRef;

namespace curewrite::opencl {

/// A licence at the top of a file holds for the code taken from it.
static std::string licences(const Module &M) {
  llvm::SetVector<StringRef> Notices;
  llvm::DenseSet<const char *> Seen;
  for (const Function *F : llvm::reverse(M.Functions)) {
    if (F->Where.Range.isInvalid())
      continue;
    const clang::SourceManager &SM = F->Where.File->sources();
    clang::SourceLocation Loc = SM.getExpansionLoc(F->Where.Range.getBegin());
    StringRef Text = SM.getBufferData(SM.getFileID(Loc));
    if (SM.isInSystemHeader(Loc) || !Seen.insert(Text.data()).second)
      continue;
    Text.consume_front(ByteOrderMark);
    // It ends with the last paragraph of comments that speaks of it.
    size_t End = 0;
    for (const RawToken &Tok : rawTokens(Text)) {
      if (Tok.Kind != clang::tok::comment)
        break;
      if (Tok.Text.contains_insensitive("copyright") ||
          Tok.Text.contains_insensitive("licen") ||
          (End != 0 && Text.slice(End, Tok.Offset).count('\n') <= 1 &&
           Text.slice(End, Tok.Offset).trim().empty()))
        End = Tok.Offset + Tok.Text.size();
    }
    if (End != 0)
      Notices.insert(Text.take_front(End).trim());
  }
  std::string Result;
  for (StringRef Notice : Notices)
    Result += Notice.str() + "\n\n";
  llvm::erase(Result, '\r');
  return Result;
}

static std::string preamble(const Module &M, StringRef SourceName,
                            StringRef HeaderPath) {
  std::string Text = licences(M) + "// The kernels of " + SourceName.str() +
                     ", translated to OpenCL C by cu-rewrite.\n"
                     "#ifndef CUCL_DEVICE_H\n#include \"" +
                     HeaderPath.str() + "\"\n#endif\n";
  if (M.UsesDouble)
    Text += "#ifndef cl_khr_fp64\n#error \"these kernels need double "
            "precision\"\n#endif\n";
  if (!M.FuseMultiplyAdd)
    Text += "#pragma OPENCL FP_CONTRACT OFF\n";
  return Text + "\n";
}

DeviceProgram translateDevice(const DeviceSource &Source,
                              const CompileOptions &Options,
                              const OpenCLRules &Rules, const Linker &Link,
                              StringRef HeaderPath) {
  Module M;
  lower(Source, Options, Rules, Link, M);
  orderFunctions(M);
  for (auto *Pass : {sequenceTemporaries, addLockstep, converge, placeVariables,
                     shapeKernels, inferSpaces})
    if (M.Errors.empty())
      Pass(M);
  if (!M.Errors.empty() || M.Functions.empty())
    return {.Errors = std::move(M.Errors)};
  assignNames(M, Rules);

  PrintedProgram Printed = print(M, Rules);
  DeviceProgram Result{preamble(M, Source.Name, HeaderPath)};
  size_t Offset = StringRef(Result.Text).count('\n');
  Result.Text += Printed.Text;
  Result.NeedsGenericSpace = M.HasGenericPointers;
  for (const Function *F : M.Functions)
    if (F->IsKernel)
      Result.Kernels[F->Symbol] = {F->Name, F->DeviceVariables,
                                   F->TakesDynamicShared, F->FollowsPointers,
                                   F->MaxThreads};
  for (const auto &[Line, Where] : Printed.Origins)
    Result.Origins[Line + Offset] = errorAt(Where, "", "");
  return Result;
}

} // namespace curewrite::opencl

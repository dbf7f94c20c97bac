// OpenCL C through Clang and libclc to PTX.
#include "IR.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Toolchain/Gpu.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace curewrite {

static CommandLine clangForOpenCL(const Path &Source, const std::string &Chip,
                                  const Path &Output, const Toolkit &Cuda) {
  CommandLine Command = {clangProgram(),
                         "--driver-mode=gcc",
                         "--target=nvptx64-nvidia-nvcl",
                         "-march=" + Chip,
                         "-nocudalib",
                         "-cl-std=CL3.0",
                         "-Xclang",
                         "-cl-ext=+all",
                         "-w",
                         "-include",
                         dataFolder() / "runtime/nvcc/opencl_prelude.cl",
                         "-xcl",
                         Source,
                         "-o",
                         Output};
  append_values(Command, "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
                libclcLibrary());
  // Else Clang goes by a toolkit in /usr/local, and with none it is too old.
  Command.push_back("--cuda-feature=+ptx" + std::to_string(Cuda.ptxVersion()));
  return Command;
}

Error checkOpenCL(const Path &Source, const Toolkit &Cuda) {
  CommandLine Command = clangForOpenCL(Source, "sm_75", Source + ".ptx", Cuda);
  append_values(Command, "-O1", "-S");
  if (Cuda.isInstalled())
    append_values(Command, "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
                  Cuda.libdevice());
  return runTool(Command);
}

/// The driver's `vprintf` takes generic pointers, and its arguments in the
/// buffer that LLVM makes for any variadic call.
static Error lowerPrintf(Module &M) {
  Function *Printf = M.getFunction("printf");
  if (!Printf)
    return Error::success();
  for (User *U : to_vector(Printf->users())) {
    auto *Call = cast<CallInst>(U);
    StringRef Format;
    if (getConstantStringInfo(Call->getArgOperand(0), Format) &&
        Regex("%[-+ #0-9.]*v[0-9]").match(Format))
      return failure("printf cannot print a vector here; print its elements");
    IRBuilder<> B(Call);
    SmallVector<Value *> Arguments;
    for (Value *Argument : Call->args())
      Arguments.push_back(Argument->getType()->isPointerTy()
                              ? B.CreateAddrSpaceCast(Argument, B.getPtrTy())
                              : Argument);
    Value *Status = B.CreateCall(
        M.getOrInsertFunction(
            "vprintf", FunctionType::get(B.getInt32Ty(), B.getPtrTy(), true)),
        Arguments);
    Call->replaceAllUsesWith(B.CreateAShr(Status, 31));
    Call->eraseFromParent();
  }
  Printf->eraseFromParent();
  return Error::success();
}

/// The driver would refuse such PTX, without the function's name.
static Error checkAllDefined(const Module &M) {
  SetVector<const Function *> Reached;
  for (const Function &F : M)
    if (F.getCallingConv() == CallingConv::PTX_Kernel)
      Reached.insert(&F);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Function &F = *Reached[Next];
    if (F.isDeclaration() && !F.isIntrinsic() && F.getName() != "vprintf" &&
        !F.getName().starts_with("__nvvm_reflect"))
      return failure("neither the source nor libclc defines '" +
                     demangle(F.getName()) + "'");
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction())
        Reached.insert(Call->getCalledFunction());
  }
  return Error::success();
}

Error compileOpenCLToPtx(const CompileCommand &Source, const Path &Ptx,
                         Workbench &Bench) {
  auto Targets = resolveTargets(Source.Options, Bench.Env.Cuda);
  if (!Targets)
    return Targets.takeError();
  if (Source.Options.architectures().size() > 1)
    return failure("--ptx needs one architecture");
  std::string Chip = "sm_" + Targets->back().Virtual;
  Path Stem = Bench.fileFor(Source.File, "." + Chip);

  CommandLine Command =
      clangForOpenCL(Source.File, Chip, Stem + ".cl.bc", Bench.Env.Cuda);
  append_values(Command, "-O3", "-Xclang", "-disable-llvm-passes", "-c",
                "-emit-llvm");
  append_range(Command, preprocessorArguments(Source.Options, Language::C));
  if (Error Problem = Bench.run(Command))
    return Problem;

  LLVMContext Context;
  SMDiagnostic Unreadable;
  auto M = parseIRFile((Stem + ".cl.bc").string(), Unreadable, Context);
  if (!M)
    return failure(Unreadable.getMessage());
  if (Error Problem = lowerPrintf(*M))
    return Problem;
  if (Error Problem = linkLibdevice(*M, Source.Options, Bench.Env.Cuda))
    return Problem;
  if (Error Problem = checkAllDefined(*M))
    return Problem;
  internalizeFunctions(*M);
  // Clang keeps each kernel's body in a function of its own.
  for (Function &F : *M)
    if (F.getName().starts_with("__clang_ocl_kern_imp_")) {
      F.removeFnAttr(Attribute::NoInline);
      F.addFnAttr(Attribute::AlwaysInline);
      for (User *Call : F.users())
        cast<CallInst>(Call)->removeFnAttr(Attribute::NoInline);
    }
  if (Error Problem = emitPtx(*M, Source.Options, Chip, Stem, Bench))
    return Problem;
  auto Text = readFile(Stem + ".ptx");
  if (!Text)
    return Text.takeError();
  // For OpenCL, LLVM marks no declaration as external.
  if (size_t Name = Text->find(") vprintf\n"); Name != std::string::npos)
    Text->insert(Text->rfind('\n', Name) + 1, ".extern ");
  return writeFile(Ptx, *Text);
}

} // namespace curewrite

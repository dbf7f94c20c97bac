#include "IR.h"

#include "clang/AST/Attr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;

namespace curewrite {

void lowerIndexVariables(Module &Device) {
  using namespace Intrinsic;
  static constexpr std::pair<const char *, std::array<ID, 3>> Registers[] = {
      {"threadIdx",
       {nvvm_read_ptx_sreg_tid_x, nvvm_read_ptx_sreg_tid_y,
        nvvm_read_ptx_sreg_tid_z}},
      {"blockIdx",
       {nvvm_read_ptx_sreg_ctaid_x, nvvm_read_ptx_sreg_ctaid_y,
        nvvm_read_ptx_sreg_ctaid_z}},
      {"blockDim",
       {nvvm_read_ptx_sreg_ntid_x, nvvm_read_ptx_sreg_ntid_y,
        nvvm_read_ptx_sreg_ntid_z}},
      {"gridDim",
       {nvvm_read_ptx_sreg_nctaid_x, nvvm_read_ptx_sreg_nctaid_y,
        nvvm_read_ptx_sreg_nctaid_z}}};

  for (const auto &[Name, Components] : Registers) {
    GlobalVariable *Variable = Device.getNamedGlobal(Name);
    if (!Variable)
      continue;
    convertUsersOfConstantsToInstructions(Variable);
    // A copy in each function also serves references to the variable.
    DenseMap<Function *, Value *> Copies;
    for (User *U : to_vector(Variable->users())) {
      auto *ToGeneric = dyn_cast<AddrSpaceCastInst>(U);
      if (!ToGeneric)
        continue;
      Value *&Copy = Copies[ToGeneric->getFunction()];
      if (!Copy) {
        BasicBlock &Entry = ToGeneric->getFunction()->getEntryBlock();
        IRBuilder<> B(&Entry, Entry.begin());
        Copy = B.CreateAlloca(ArrayType::get(B.getInt32Ty(), 3), nullptr, Name);
        for (auto [I, Register] : enumerate(Components))
          B.CreateStore(B.CreateIntrinsic(Register, {}),
                        B.CreateConstGEP1_64(B.getInt32Ty(), Copy, I));
      }
      ToGeneric->replaceAllUsesWith(Copy);
      ToGeneric->eraseFromParent();
    }
    if (Variable->use_empty())
      Variable->eraseFromParent();
  }
}

void addKernelAttributes(Module &Device, const ParsedFile &Parsed) {
  auto Number = [&](const clang::Expr *E) {
    return E ? toString(E->EvaluateKnownConstInt(Parsed.context()), 10) : "1";
  };
  for (Function &F : Device) {
    const clang::Decl *Kernel =
        F.getCallingConv() == CallingConv::PTX_Kernel && !F.isDeclaration()
            ? Parsed.generator().GetDeclForMangledName(F.getName())
            : nullptr;
    if (!Kernel)
      continue;
    if (const auto *Shape = Kernel->getAttr<clang::CUDAClusterDimsAttr>())
      F.addFnAttr("nvvm.cluster_dim", Number(Shape->getX()) + "," +
                                          Number(Shape->getY()) + "," +
                                          Number(Shape->getZ()));
    for (const auto *Note : Kernel->specific_attrs<clang::AnnotateAttr>())
      if (Note->getAnnotation() == "maxnreg" && Note->args_size() == 1)
        F.addFnAttr("nvvm.maxnreg", Number(*Note->args_begin()));
  }
}

void restoreRegisterSigns(Module &Device) {
  for (Function &F : Device)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->isInlineAsm())
        continue;
      auto *Old = cast<InlineAsm>(Call->getCalledOperand());
      std::string Text = Old->getAsmString().str();
      std::ranges::replace(Text, LoneRegisterSign, '%');
      Call->setCalledOperand(InlineAsm::get(Old->getFunctionType(), Text,
                                            Old->getConstraintString(),
                                            Old->hasSideEffects()));
    }
}

/// As nvcc does, it fuses only a product that nothing else reads. powf relies
/// on that for its accuracy.
static void allowFusion(Function &F) {
  for (Instruction &I : instructions(F))
    if (I.getOpcode() == Instruction::FAdd ||
        I.getOpcode() == Instruction::FSub ||
        (I.getOpcode() == Instruction::FMul && I.hasOneUse()))
      I.setHasAllowContract(true);
}

Error linkLibdevice(Module &Device, const CompileOptions &Options,
                    const Toolkit &Cuda) {
  SMDiagnostic Problem;
  auto Library = getLazyIRFileModule(Cuda.libdevice().string(), Problem,
                                     Device.getContext());
  if (!Library)
    return failure(Cuda.libdevice().string() + ": " + Problem.getMessage());
  Library->setTargetTriple(Device.getTargetTriple());
  Library->setDataLayout(Device.getDataLayout());
  // Its functions must treat subnormal numbers as their callers do.
  for (const Function &Caller : Device)
    if (Attribute Mode = Caller.getFnAttribute("denormal-fp-math-f32");
        Mode.isValid()) {
      for (Function &F : *Library)
        if (!F.isIntrinsic())
          F.addFnAttr(Mode);
      break;
    }
  if (Linker::linkModules(Device, std::move(Library), Linker::LinkOnlyNeeded,
                          [&](Module &M, const StringSet<> &Linked) {
                            for (Function &F : M)
                              if (Options.FuseMultiplyAdd &&
                                  Linked.contains(F.getName()))
                                allowFusion(F);
                            internalizeModule(M, [&](const GlobalValue &G) {
                              return !Linked.contains(G.getName());
                            });
                          }))
    return failure("cannot link " + Cuda.libdevice().string());
  return Error::success();
}

void internalizeFunctions(Module &Device) {
  internalizeModule(Device, [](const GlobalValue &G) {
    const auto *F = dyn_cast<Function>(&G);
    return !F || F->getCallingConv() == CallingConv::PTX_Kernel;
  });
}

Error writeModule(const Module &M, const Path &File) {
  std::string Contents;
  raw_string_ostream OS(Contents);
  if (File.extension() == ".ll")
    M.print(OS, nullptr);
  else
    WriteBitcodeToFile(M, OS);
  return writeFile(File, Contents);
}

} // namespace curewrite

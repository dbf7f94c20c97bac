#include "IR.h"

#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace curewrite {

std::vector<std::string> managedSymbols(const ParsedFile &Parsed) {
  std::set<std::string> Symbols;
  for (const clang::VarDecl *Variable : buildModel(Parsed.context()).Variables)
    if (memorySpace(*Variable) == MemorySpace::Managed)
      Symbols.insert(Parsed.generator().GetMangledName(Variable).str());
  return {Symbols.begin(), Symbols.end()};
}

void markManaged(Module &Device, ArrayRef<std::string> Symbols) {
  LLVMContext &Context = Device.getContext();
  for (const std::string &Symbol : Symbols)
    if (GlobalVariable *Variable = Device.getNamedGlobal(Symbol))
      Device.getOrInsertNamedMetadata("nvvm.annotations")
          ->addOperand(
              MDNode::get(Context, {ValueAsMetadata::get(Variable),
                                    MDString::get(Context, "managed"),
                                    ValueAsMetadata::get(ConstantInt::get(
                                        Type::getInt32Ty(Context), 1))}));
}

static GlobalVariable *pointerSlot(Module &M, const Twine &Name) {
  auto *Pointer = PointerType::getUnqual(M.getContext());
  return new GlobalVariable(M, Pointer, false, GlobalValue::InternalLinkage,
                            Constant::getNullValue(Pointer), Name);
}

/// The runtime fills in the address when it loads the device code, which it
/// puts off until something asks.
static void defineAccessor(Function &Accessor, CallInst &Registration) {
  Module &M = *Accessor.getParent();
  GlobalVariable *Address = pointerSlot(M, Accessor.getName() + ".value"),
                 *Handle = pointerSlot(M, Accessor.getName() + ".module");
  IRBuilder<> B(&Registration);
  B.CreateStore(Registration.getArgOperand(0), Handle);
  Registration.setArgOperand(1, Address);
  Registration.setCalledFunction(M.getOrInsertFunction(
      "__cudaRegisterManagedVar", Registration.getFunctionType()));

  auto Block = [&] {
    return BasicBlock::Create(M.getContext(), "", &Accessor);
  };
  BasicBlock *Entry = Block(), *Load = Block(), *Done = Block();
  B.SetInsertPoint(Entry);
  B.SetCurrentDebugLocation({});
  B.CreateCondBr(B.CreateIsNull(B.CreateLoad(B.getPtrTy(), Address)), Load,
                 Done);
  B.SetInsertPoint(Load);
  B.CreateCall(
      M.getOrInsertFunction("__cudaInitModule", B.getInt8Ty(), B.getPtrTy()),
      B.CreateLoad(B.getPtrTy(), Handle));
  B.CreateBr(Done);
  B.SetInsertPoint(Done);
  B.CreateRet(B.CreateLoad(B.getPtrTy(), Address));
}

static Instruction *placeBefore(Use &U) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  return Phi ? Phi->getIncomingBlock(U)->getTerminator()
             : cast<Instruction>(U.getUser());
}

static void findHolders(Value &V, SetVector<GlobalVariable *> &Holders) {
  for (User *U : V.users()) {
    if (auto *Holder = dyn_cast<GlobalVariable>(U))
      Holders.insert(Holder);
    else if (isa<Constant>(U))
      findHolders(*U, Holders);
  }
}

/// Clang makes a constant of a local `{&variable}`. It is now filled in before
/// each use.
static Error fillConstantsLate(GlobalVariable &Variable) {
  SetVector<GlobalVariable *> Holders;
  findHolders(Variable, Holders);
  for (GlobalVariable *Holder : Holders) {
    if (Holder->getName().starts_with("llvm."))
      continue;
    if (!Holder->isConstant() || !Holder->hasLocalLinkage())
      return failure("'" + demangle(Holder->getName()) +
                     "' starts out with the address of the __managed__ "
                     "variable '" +
                     demangle(Variable.getName()) +
                     "', which is not known until the program runs");
    Constant *Contents = Holder->getInitializer();
    Holder->setInitializer(Constant::getNullValue(Contents->getType()));
    Holder->setConstant(false);
    convertUsersOfConstantsToInstructions(Holder);
    for (Use *U : to_vector(make_pointer_range(Holder->uses())))
      if (isa<Instruction>(U->getUser()))
        IRBuilder<>(placeBefore(*U))
            .CreateAlignedStore(Contents, Holder, Align(1));
  }
  return Error::success();
}

Error redirectManaged(Module &Host, ArrayRef<std::string> Symbols) {
  for (const std::string &Symbol : Symbols) {
    GlobalVariable *Variable = Host.getNamedGlobal(Symbol);
    if (!Variable)
      continue;
    if (Error Problem = fillConstantsLate(*Variable))
      return Problem;
    convertUsersOfConstantsToInstructions(Variable);

    Function *Accessor = Function::Create(
        FunctionType::get(Variable->getType(), false),
        Variable->isWeakForLinker() && !Variable->isDeclaration()
            ? GlobalValue::WeakODRLinkage
            : Variable->getLinkage(),
        Symbol + ".address", Host);
    Accessor->setDoesNotThrow();
    for (Use *U : to_vector(make_pointer_range(Variable->uses()))) {
      auto *Call = dyn_cast<CallInst>(U->getUser());
      if (Call && Call->getCalledOperand()->getName() == "__cudaRegisterVar")
        defineAccessor(*Accessor, *Call);
      else if (isa<Instruction>(U->getUser()))
        U->set(IRBuilder<>(placeBefore(*U)).CreateCall(Accessor));
    }
    if (Accessor->use_empty() && Accessor->isDeclaration())
      Accessor->eraseFromParent();
  }
  return Error::success();
}

Error checkLambdaKernels(const Module &Host,
                         const std::set<std::string> &DeviceKernels) {
  const Function *Register = Host.getFunction("__cudaRegisterFunction");
  if (!Register)
    return Error::success();
  for (const User *Call : Register->users())
    if (StringRef Symbol; getConstantStringInfo(Call->getOperand(2), Symbol) &&
                          !DeviceKernels.contains(Symbol.str()) &&
                          StringRef(demangle(Symbol)).contains("'lambda"))
      return failure("the two sides number the lambdas of " + demangle(Symbol) +
                     " differently; no lambda in that function may depend on "
                     "__CUDA_ARCH__");
  return Error::success();
}

void embedFatbin(Module &Host, StringRef Fatbin) {
  auto IsStandIn = [](const GlobalVariable &G) {
    return G.getSection() == ".nv_fatbin" || G.getSection() == "__nv_relfatbin";
  };
  auto StandIn = find_if(Host.globals(), IsStandIn);
  if (StandIn == Host.global_end())
    return;
  StandIn->replaceInitializer(
      ConstantDataArray::getString(Host.getContext(), Fatbin, false));

  GlobalVariable *List = Host.getNamedGlobal("llvm.global_ctors");
  auto *Constructors = cast<ConstantArray>(List->getInitializer());
  SmallVector<Constant *> Ordered;
  for (Value *Entry : Constructors->operands()) {
    bool Registers = cast<Constant>(Entry)->getAggregateElement(1)->getName() ==
                     "__cuda_module_ctor";
    Ordered.insert(Registers ? Ordered.begin() : Ordered.end(),
                   cast<Constant>(Entry));
  }
  List->setInitializer(ConstantArray::get(Constructors->getType(), Ordered));
}

} // namespace curewrite

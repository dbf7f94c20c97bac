// An LLVM pass for `cu-rewrite cc --device-pass`. In a file that defines
//
//   __device__ unsigned long long storeCount;
//
// it makes the device code add 1 to that variable at each store.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct CountStores : PassInfoMixin<CountStores> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    GlobalVariable *Counter = M.getNamedGlobal("storeCount");
    if (!Counter)
      return PreservedAnalyses::all();
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (isa<StoreInst>(I)) {
          IRBuilder<> Before(&I);
          Before.CreateAtomicRMW(AtomicRMWInst::Add, Counter,
                                 Before.getInt64(1), MaybeAlign(),
                                 AtomicOrdering::Monotonic);
        }
    return PreservedAnalyses::none();
  }
};

void addToPipeline(PassBuilder &Builder) {
  // After optimisation, only the stores that really happen are left.
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(CountStores());
      });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "CountStores", "1", addToPipeline};
}

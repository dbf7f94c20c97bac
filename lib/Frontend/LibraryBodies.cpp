#include "LibraryBodies.h"

#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace curewrite {
namespace {

class Skipper : public SemaConsumer {
  void InitializeSema(Sema &Given) override { Actions = &Given; }

  /// Clang has just queued it.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    auto &Queue = Actions->PendingInstantiations;
    if (Queue.empty() || Queue.back().first != Function ||
        !Actions->getSourceManager().isInSystemHeader(Function->getLocation()))
      return;
    Queue.pop_back();
    // Otherwise, one that takes a lambda or a local class is an error.
    Function->setWillHaveBody();
  }

  Sema *Actions = nullptr;
};

} // namespace

std::unique_ptr<ASTConsumer> libraryBodySkipper() {
  return std::make_unique<Skipper>();
}

} // namespace curewrite

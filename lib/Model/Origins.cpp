#include "cu-rewrite/Model/Origins.h"

using namespace clang;

namespace curewrite {

Storage PointerOrigins::of(const ValueDecl &Pointer) const {
  return Code->Origins.lookup(&Pointer);
}

Storage PointerOrigins::of(const Expr &Pointer) const {
  return Code->Origins.lookup(Pointer.IgnoreParenCasts());
}

StringRef describe(Storage Kind) {
  switch (Kind) {
  case Storage::Unknown:
    return "memory of unknown origin";
  case Storage::Local:
    return "a local variable of the host";
  case Storage::Static:
    return "a static variable of the host";
  case Storage::Malloc:
    return "host memory from malloc";
  case Storage::New:
    return "host memory from new";
  case Storage::Container:
    return "host memory that a container owns";
  case Storage::Pinned:
    return "pinned host memory";
  case Storage::Managed:
    return "managed memory";
  case Storage::Device:
    return "device memory";
  case Storage::Symbol:
    return "a device variable";
  case Storage::Shared:
    return "shared memory";
  case Storage::Private:
    return "a thread's own variable";
  case Storage::Handle:
    return "a handle";
  }
  llvm_unreachable("all kinds are listed");
}

} // namespace curewrite

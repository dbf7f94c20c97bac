// What users' hooks are given.
#pragma once

#include "state.h"

namespace cuprobe {

struct Event {
  enum Kind : unsigned { entry, exit, load, store, atomic, barrier };
  Kind kind;
  /// On the host, `describe` tells where they are.
  Site site, kernel;
  /// Of an access, which has not yet happened.
  const volatile void* address;
  unsigned bytes;
  Space space;
};

struct LaunchEvent {
  /// After a launch, its kernel has finished.
  enum Kind : unsigned { before, after };
  Kind kind;
  /// Its `name` is the kernel's as the launch spells it.
  const Description& launch;
};

inline const Description& describe(Site site);

} // namespace cuprobe

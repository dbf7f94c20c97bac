// A progress bar on stderr, if that is a terminal.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <chrono>

namespace curewrite::tool {

class ProgressBar {
public:
  /// Takes the bar away.
  ~ProgressBar();

  void show(size_t Done, size_t Total, const Path &Last);

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point Started = Clock::now(), Drawn = Started;
};

} // namespace curewrite::tool

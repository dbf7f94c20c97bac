#include "Progress.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace std::chrono_literals;

namespace curewrite::tool {

static constexpr const char *ClearLine = "\r\x1b[K";

ProgressBar::~ProgressBar() {
  if (Drawn != Started)
    llvm::errs() << ClearLine;
}

void ProgressBar::show(size_t Done, size_t Total, const Path &Last) {
  constexpr size_t Width = 20, UsualColumns = 80;
  Clock::time_point Now = Clock::now();
  if (Now - Drawn < 100ms || !llvm::sys::Process::StandardErrHasColors())
    return;
  Drawn = Now;
  size_t Filled = Width * Done / Total;
  size_t Left = (Now - Started) / 1ms * (Total - Done) / Done / 1000;
  std::string Line = llvm::formatv(
      "[{0}{1}] {2}/{3}, {4}:{5,0+2} left  {6}", std::string(Filled, '#'),
      std::string(Width - Filled, '.'), Done, Total, Left / 60, Left % 60,
      Last.filename().native());
  std::ranges::replace_if(Line, std::not_fn(llvm::isPrint), '?');
  size_t Columns = llvm::sys::Process::StandardErrColumns();
  llvm::errs() << ClearLine +
                      Line.substr(0, (Columns ? Columns : UsualColumns) - 1);
}

} // namespace curewrite::tool

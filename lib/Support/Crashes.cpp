#include "cu-rewrite/Support/Crashes.h"

#include <csignal>
#include <cstring>
#include <unistd.h>

namespace curewrite {

namespace {

/// All that the handler needs is made ahead, since it may not allocate.
struct Blame {
  Blame() {
    stack_t Own{Stack.data(), 0, Stack.size()};
    sigaltstack(&Own, &Earlier);
  }
  ~Blame();

  std::string Place;
  /// The thread's own stack may be what ran out.
  std::vector<char> Stack = std::vector<char>(size_t{1} << 17);
  stack_t Earlier{};
};

thread_local const std::string *Blamed = nullptr;
struct sigaction EarlierActions[NSIG];
int ExitStatus;

Blame::~Blame() {
  Blamed = nullptr;
  sigaltstack(&Earlier, nullptr);
}

void onCrash(int Signal) {
  if (!Blamed) {
    sigaction(Signal, &EarlierActions[Signal], nullptr);
    raise(Signal);
    return;
  }
  for (const char *Part :
       {Blamed->c_str(), ":1:1: error: reading this source crashed (",
        sigdescr_np(Signal), "), so the command stops [crash]\n"})
    std::ignore = write(STDERR_FILENO, Part, strlen(Part));
  _exit(ExitStatus);
}

} // namespace

void reportCrashesAtSources(int Status) {
  ExitStatus = Status;
  struct sigaction Action{};
  Action.sa_handler = onCrash;
  Action.sa_flags = SA_ONSTACK;
  for (int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(Signal, &Action, &EarlierActions[Signal]);
}

void blameCrashesOn(const Path &Source) {
  Blamed = nullptr;
  if (Source.empty())
    return;
  thread_local Blame Own;
  Own.Place = displayPath(Source);
  Blamed = &Own.Place;
}

} // namespace curewrite

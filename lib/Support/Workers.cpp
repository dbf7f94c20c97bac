#include "cu-rewrite/Support/Workers.h"

#include "cu-rewrite/Support/Descriptor.h"
#include "cu-rewrite/Support/Parallel.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"

#include <chrono>
#include <csignal>
#include <list>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

using llvm::sys::RetryAfterSignal;
using Clock = std::chrono::steady_clock;

namespace curewrite {
namespace {

constexpr int OutOfMemoryStatus = 99;
bool sendAll(int Socket, llvm::StringRef Bytes) {
  while (!Bytes.empty()) {
    ssize_t Sent = RetryAfterSignal(-1, send, Socket, Bytes.data(),
                                    Bytes.size(), MSG_NOSIGNAL);
    if (Sent <= 0)
      return false;
    Bytes = Bytes.drop_front(Sent);
  }
  return true;
}

bool receiveAll(int Socket, char *Into, size_t Size) {
  while (Size > 0) {
    ssize_t Got = RetryAfterSignal(-1, recv, Socket, Into, Size, 0);
    if (Got <= 0)
      return false;
    Into += Got;
    Size -= Got;
  }
  return true;
}

bool sendNumber(int Socket, size_t Number) {
  return sendAll(Socket, {reinterpret_cast<char *>(&Number), sizeof Number});
}

bool receiveNumber(int Socket, size_t &Number) {
  return receiveAll(Socket, reinterpret_cast<char *>(&Number), sizeof Number);
}

void setLimit(int Resource, rlim_t Value) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

[[noreturn]] void serve(int Socket, unsigned MemoryMiB,
                        llvm::function_ref<std::string(size_t)> Job) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  llvm::sys::unregisterHandlers();
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_STACK, ParserStackBytes);
  if (MemoryMiB)
    setLimit(RLIMIT_DATA, rlim_t{MemoryMiB} << 20);
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });

  for (size_t Index = 0; receiveNumber(Socket, Index);) {
    std::string Result = Job(Index);
    if (!sendNumber(Socket, Result.size()) || !sendAll(Socket, Result))
      break;
  }
  _exit(0);
}

struct Worker {
  pid_t Process;
  Descriptor Socket;
  size_t Job = 0;
  Clock::time_point Started;

  /// Gives its wait status.
  int stop() const {
    kill(Process, SIGKILL);
    int Status = 0;
    RetryAfterSignal(-1, waitpid, Process, &Status, 0);
    return Status;
  }
};

class Pool {
public:
  size_t Count;
  const WorkerLimits &Limits;
  llvm::function_ref<std::string(size_t)> Job;
  llvm::function_ref<void(size_t, JobEnd, llvm::StringRef)> Done;
  std::list<Worker> Busy;
  size_t Next = 0;

  void run() {
    size_t Wanted =
        llvm::hardware_concurrency(Limits.Processes).compute_thread_count();
    while (Next < Count || !Busy.empty()) {
      while (Next < Count && Busy.size() < Wanted)
        if (!hire()) {
          Wanted = std::max<size_t>(Busy.size(), 1);
          if (Busy.empty())
            Done(Next++, JobEnd::Crashed,
                 "no process could be started: " + llvm::sys::StrError());
        }
      if (!Busy.empty())
        attend();
    }
  }

private:
  bool hire() {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
      return false;
    Descriptor Ours(Ends[0]), Theirs(Ends[1]);
    llvm::outs().flush();
    pid_t Process = fork();
    if (Process < 0)
      return false;
    if (Process == 0) {
      Ours = Descriptor();
      Busy.clear();
      serve(Theirs.get(), Limits.MemoryMiB, Job);
    }
    assign(Busy.emplace_back(Process, std::move(Ours)));
    return true;
  }

  void assign(Worker &W) {
    W.Job = Next++;
    W.Started = Clock::now();
    // A worker that has died is noticed when its answer is read.
    sendNumber(W.Socket.get(), W.Job);
  }

  void attend() {
    constexpr int TickMilliseconds = 250;
    std::vector<pollfd> Sockets;
    Sockets.reserve(Busy.size());
    for (const Worker &W : Busy)
      Sockets.push_back({W.Socket.get(), POLLIN, 0});
    poll(Sockets.data(), Sockets.size(), TickMilliseconds);
    auto W = Busy.begin();
    for (const pollfd &Socket : Sockets) {
      bool Stays = Socket.revents ? collect(*W) : isInTime(*W);
      W = Stays ? std::next(W) : Busy.erase(W);
    }
  }

  bool isInTime(const Worker &W) {
    if (!Limits.Seconds ||
        Clock::now() - W.Started < std::chrono::seconds(Limits.Seconds))
      return true;
    W.stop();
    Done(W.Job, JobEnd::OutOfTime, "");
    return false;
  }

  /// Tells whether the worker has a new job.
  bool collect(Worker &W) {
    size_t Ended = W.Job, Size = 0;
    std::string Result;
    if (receiveNumber(W.Socket.get(), Size)) {
      Result.resize(Size);
      if (receiveAll(W.Socket.get(), Result.data(), Size)) {
        bool HasMore = Next < Count;
        if (HasMore)
          assign(W);
        else
          W.stop();
        Done(Ended, JobEnd::Finished, Result);
        return HasMore;
      }
    }
    int Status = W.stop();
    if (WIFSIGNALED(Status))
      Done(Ended, JobEnd::Crashed, strsignal(WTERMSIG(Status)));
    else if (WEXITSTATUS(Status) == OutOfMemoryStatus)
      Done(Ended, JobEnd::OutOfMemory, "");
    else
      Done(Ended, JobEnd::Crashed,
           "exit status " + std::to_string(WEXITSTATUS(Status)));
    return false;
  }
};

} // namespace

void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Job,
    llvm::function_ref<void(size_t, JobEnd, llvm::StringRef)> Done) {
  Pool{Count, Limits, Job, Done}.run();
}

} // namespace curewrite

// Work that a stream does on the host. A thread waits for the queue to get there, and the queue
// then waits for a user event.
#include "graphs.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace cucl {

/// Each stream has a thread of its own while it has such work, so that one cannot hold up another.
class HostWork : public std::enable_shared_from_this<HostWork> {
public:
  void add(std::function<void()> task) {
    std::lock_guard<std::mutex> hold(guard);
    tasks.push_back(std::move(task));
    if (!std::exchange(isRunning, true))
      std::thread([self = shared_from_this()] { self->run(); }).detach();
  }

  bool endsSoon() {
    std::unique_lock<std::mutex> hold(guard);
    return ended.wait_for(hold, std::chrono::seconds(1), [&] { return !isRunning; });
  }

private:
  void run() {
    while (std::function<void()> task = next())
      task();
  }

  std::function<void()> next() {
    std::lock_guard<std::mutex> hold(guard);
    if (tasks.empty()) {
      isRunning = false;
      ended.notify_all();
      return nullptr;
    }
    std::function<void()> task = std::move(tasks.front());
    tasks.pop_front();
    return task;
  }

  std::mutex guard;
  std::condition_variable ended;
  std::deque<std::function<void()>> tasks;
  bool isRunning = false;
};

bool endsSoon(HostWork& work) { return work.endsSoon(); }

void Submission::onHost(std::function<void(cudaError_t)> task) {
  Lock hold = lock();
  count();
  Marker before = stream->isIdle() ? Marker() : stream->tail();
  cl_int status = CL_SUCCESS;
  cl_event event = clCreateUserEvent(stream->device.context, &status);
  require(status, "clCreateUserEvent");
  Marker done{{event, clReleaseEvent}, &stream->device};
  await(done);
  count();
  if (!stream->hostWork)
    stream->hostWork = std::make_shared<HostWork>();
  stream->hostWork->add([before, done, task = std::move(task)] {
    task(before.wait());
    clSetUserEventStatus(done.event.get(), CL_COMPLETE);
  });
}

} // namespace cucl

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (!function)
    return cucl::badValue();
  if (cudaHostNodeParams call{function, data}; cucl::isCapturing(stream))
    return cucl::record(stream, cucl::operationOf(&call));
  cucl::Submission work(stream);
  if (!work.error)
    work.onHost([=](cudaError_t fault) {
      if (!fault)
        function(data);
    });
  return work.error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  if (!callback || flags)
    return cucl::badValue();
  if (cudaError_t error = cucl::refuseInCapture(stream))
    return error;
  cucl::Submission work(stream);
  if (!work.error)
    work.onHost([=](cudaError_t fault) { callback(stream, fault, data); });
  return work.error;
}

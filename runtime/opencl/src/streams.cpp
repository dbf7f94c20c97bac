// Streams are in-order queues, and events are markers in them.
#include "internal.h"

#include <set>

struct CUstream_st {
  cl_command_queue queue;
  unsigned flags;
  /// Counts the work put in, so that a stream waits for another only if that has news.
  unsigned long submitted = 0;
  unsigned long awaitedByDefault = 0;
  unsigned long awaitedOfDefault = 0;
};

struct CUevent_st {
  unsigned flags;
  cl_event marker = nullptr;
};

namespace cucl {
namespace {

CUstream_st* createStream(unsigned flags) {
  const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_int status = CL_SUCCESS;
  cl_command_queue queue =
      clCreateCommandQueueWithProperties(device().context, device().id, properties, &status);
  require(status, "clCreateCommandQueueWithProperties");
  return new CUstream_st{queue, flags};
}

struct Streams {
  CUstream_st* byDefault = nullptr;
  std::set<CUstream_st*> created;
  std::set<CUevent_st*> events;
};

Streams& streams() { return immortal<Streams>(); }

/// A thread's own default stream is the shared one here, which only orders more.
CUstream_st* findStream(cudaStream_t stream) {
  if (!streams().byDefault)
    streams().byDefault = createStream(cudaStreamDefault);
  if (!stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread)
    return streams().byDefault;
  return streams().created.count(stream) ? stream : nullptr;
}

/// Owns a reference to an OpenCL event, so that it can be waited for without the lock.
class Marker {
public:
  /// Completes with all that is in the queue now.
  explicit Marker(cl_command_queue queue) {
    if (check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event)) == cudaSuccess)
      clFlush(queue);
  }
  explicit Marker(cudaEvent_t recorded) {
    Lock hold = lock();
    exists = streams().events.count(recorded) != 0;
    if (exists && recorded->marker)
      clRetainEvent(event = recorded->marker);
  }
  Marker(const Marker&) = delete;
  ~Marker() {
    if (event)
      clReleaseEvent(event);
  }

  void blockQueue(cl_command_queue queue) const {
    if (event)
      check(clEnqueueBarrierWithWaitList(queue, 1, &event, nullptr));
  }

  /// "Not ready" is an answer, not a failure to remember.
  cudaError_t query() const {
    cl_int state = CL_COMPLETE;
    if (event)
      clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
    return state > CL_COMPLETE ? cudaErrorNotReady : check(state);
  }

  cl_ulong nanoseconds() const {
    cl_ulong time = 0;
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr);
    return time;
  }

  cl_event event = nullptr;
  bool exists = true;
};

void orderAgainstDefault(CUstream_st& stream) {
  CUstream_st& byDefault = *streams().byDefault;
  auto await = [](CUstream_st& waiter, CUstream_st& other, unsigned long& awaited) {
    if (std::exchange(awaited, other.submitted) != other.submitted)
      Marker(other.queue).blockQueue(waiter.queue);
  };
  if (&stream != &byDefault) {
    if (!(stream.flags & cudaStreamNonBlocking))
      await(stream, byDefault, stream.awaitedOfDefault);
    return;
  }
  for (CUstream_st* other : streams().created)
    if (!(other->flags & cudaStreamNonBlocking))
      await(byDefault, *other, other->awaitedByDefault);
}

cudaError_t badHandle() { return fail(cudaErrorInvalidResourceHandle); }

} // namespace

cl_command_queue queueFor(cudaStream_t handle) {
  device();
  Lock hold = lock();
  CUstream_st* stream = findStream(handle);
  if (!stream)
    return nullptr;
  orderAgainstDefault(*stream);
  ++stream->submitted;
  return stream->queue;
}

cl_command_queue sideQueue() {
  static CUstream_st* const stream = createStream(cudaStreamNonBlocking);
  return stream->queue;
}

cudaError_t finish(cl_command_queue queue) {
  if (cudaError_t error = check(clFinish(queue)))
    return error;
  return checkAssertion();
}

void destroyStreams() {
  Lock hold = lock();
  while (!streams().created.empty())
    cudaStreamDestroy(*streams().created.begin());
  while (!streams().events.empty())
    cudaEventDestroy(*streams().events.begin());
}

} // namespace cucl

using cucl::badHandle;
using cucl::Marker;
using cucl::streams;

cudaError_t cudaDeviceSynchronize() {
  cucl::device();
  std::vector<cl_command_queue> queues;
  {
    cucl::Lock hold = cucl::lock();
    queues.push_back(cucl::findStream(nullptr)->queue);
    for (CUstream_st* stream : streams().created)
      queues.push_back(stream->queue);
    for (cl_command_queue queue : queues)
      clRetainCommandQueue(queue);
  }
  for (cl_command_queue queue : queues) {
    cucl::finish(queue);
    clReleaseCommandQueue(queue);
  }
  return cucl::deviceFault();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (!stream || flags > cudaStreamNonBlocking)
    return cucl::fail(cudaErrorInvalidValue);
  *stream = cucl::createStream(flags);
  cucl::Lock hold = cucl::lock();
  streams().created.insert(*stream);
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  for (int* priority : {least, greatest})
    if (priority)
      *priority = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  cucl::Lock hold = cucl::lock();
  CUstream_st* found = cucl::findStream(stream);
  if (!found)
    return badHandle();
  *flags = found->flags;
  return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t, int* priority) {
  return cudaDeviceGetStreamPriorityRange(priority, nullptr);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  {
    cucl::Lock hold = cucl::lock();
    if (!streams().created.erase(stream))
      return badHandle();
  }
  // Once it is off the list, nothing else would wait for its work.
  cudaError_t result = cucl::finish(stream->queue);
  clReleaseCommandQueue(stream->queue);
  delete stream;
  return result;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  if (cucl::isCapturing(stream))
    return cucl::invalidateCapture(stream);

  cl_command_queue queue = cucl::queueFor(stream);
  return queue ? cucl::finish(queue) : badHandle();
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  // OpenCL cannot ask whether a queue is empty, and a new marker is never complete at once.
  return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  if (cucl::passCapture(event, stream))
    return cudaSuccess;
  cl_command_queue queue = cucl::queueFor(stream);
  Marker marker(event);
  if (!queue || !marker.exists)
    return badHandle();
  marker.blockQueue(queue);
  return cucl::deviceFault();
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (cucl::isCapturing(stream))
    return cucl::record(stream,
                        [=](cudaStream_t on) { return cudaLaunchHostFunc(on, function, data); });
  cudaError_t error = cudaStreamSynchronize(stream);
  if (!error)
    function(data);
  return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned) {
  cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaErrorInvalidResourceHandle)
    return status;
  callback(stream, status, data);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  if (!event)
    return cucl::fail(cudaErrorInvalidValue);
  cucl::device();
  cucl::Lock hold = cucl::lock();
  *event = *streams().events.insert(new CUevent_st{flags}).first;
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  cucl::Lock hold = cucl::lock();
  if (!streams().events.erase(event))
    return badHandle();
  if (event->marker)
    clReleaseEvent(event->marker);
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (cucl::passCapture(stream, event))
    return cudaSuccess;

  cl_command_queue queue = cucl::queueFor(stream);
  cucl::Lock hold = cucl::lock();
  if (!queue || !streams().events.count(event))
    return badHandle();
  Marker marker(queue);
  std::swap(marker.event, event->marker);
  return cucl::deviceFault();
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned) {
  return cudaEventRecord(event, stream);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  Marker marker(event);
  return marker.exists ? marker.query() : badHandle();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  Marker marker(event);
  if (!marker.exists)
    return badHandle();
  if (!marker.event)
    return cudaSuccess;
  if (cudaError_t error = cucl::check(clWaitForEvents(1, &marker.event)))
    return error;
  return cucl::checkAssertion();
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  Marker first(start), last(end);
  if (!first.event || !last.event || ((start->flags | end->flags) & cudaEventDisableTiming))
    return badHandle();
  for (const Marker* marker : {&first, &last})
    if (cudaError_t state = marker->query())
      return state;
  *milliseconds = float(double(cl_long(last.nanoseconds() - first.nanoseconds())) * 1e-6);
  return cudaSuccess;
}

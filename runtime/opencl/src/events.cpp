// An event is the marker of its last recording.
#include "graphs.h"
#include "memory.h"

#include <deque>

namespace cucl {
namespace {

std::set<cudaEvent_t>& events() { return immortal<std::set<cudaEvent_t>>(); }

/// A copy, which can be waited for without the lock.
cudaError_t markerOf(cudaEvent_t event, Marker& marker) {
  Lock hold = lock();
  if (!exists(event))
    return badHandle();
  if (event->point.capture)
    return isOpen(event->point) ? invalidate(event->point, cudaErrorCapturedEvent) : badValue();
  marker = event->marker;
  return cudaSuccess;
}

constexpr const char* stampSource = R"(
__kernel void stamp(ulong address) {
  ulong now;
  __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  *(__global ulong*)address = now;
})";

/// One device's kernel that writes the time, and words of pinned memory for it.
class Stamper {
public:
  static Stamper& of(Device& device) { return immortal<std::map<Device*, Stamper>>()[&device]; }

  void prepare() {
    if (kernel)
      return;
    cl_int status = CL_SUCCESS;
    kernel = clCreateKernel(
        build("the kernel for events", stampSource, "-w -cl-std=" + device().language), "stamp",
        &status);
    require(status, "clCreateKernel");
    addWords();
  }

  cl_event stamp(CUevent_st& event, cl_command_queue queue) {
    takeBack(event);
    if (spare.empty() || spare.front().second.isPending())
      addWords();
    event.stamp = spare.front().first;
    spare.pop_front();
    const size_t one = 1;
    cl_event done = nullptr;
    check(clSetKernelArg(kernel, 0, sizeof(void*), static_cast<void*>(&event.stamp)));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, &done));
    return done;
  }

  /// The word of the event's last recording, which may still be on its way.
  void takeBack(CUevent_st& event) {
    if (event.stamp)
      spare.emplace_back(std::exchange(event.stamp, nullptr), event.marker);
  }

private:
  void addWords() {
    constexpr size_t count = 512;
    auto* words = reinterpret_cast<cl_ulong*>(pinnedBytes(count * sizeof(cl_ulong)));
    if (!words)
      fatal("no pinned memory is left for the times of events");
    for (size_t i = 0; i < count; ++i)
      spare.emplace_front(words + i, Marker());
  }

  cl_kernel kernel = nullptr;
  std::deque<std::pair<cl_ulong*, Marker>> spare;
};

bool isStamped(const CUevent_st& event) {
  return event.device->stampsTime() && !(event.flags & cudaEventDisableTiming);
}

cl_ulong nanosecondsOf(const CUevent_st& event) {
  cl_ulong time = 0;
  if (event.stamp)
    return *event.stamp;
  clGetEventProfilingInfo(event.marker.event.get(), CL_PROFILING_COMMAND_END, sizeof time, &time,
                          nullptr);
  return time;
}

} // namespace

bool exists(cudaEvent_t event) { return events().count(event) != 0; }

void destroyEvents(const Device& device) {
  for (cudaEvent_t event : std::vector<cudaEvent_t>(events().begin(), events().end()))
    if (event->device == &device)
      cudaEventDestroy(event);
}

} // namespace cucl

using cucl::badHandle;
using cucl::badValue;
using cucl::Marker;
using cucl::Stamper;

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  if (!event || flags & ~(cudaEventBlockingSync | cudaEventDisableTiming))
    return badValue();
  *event = new CUevent_st{&cucl::device(), flags, {}, {}};
  cucl::Lock hold = cucl::lock();
  cucl::events().insert(*event);
  if (cucl::isStamped(**event))
    Stamper::of(cucl::device()).prepare();
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  cucl::Lock hold = cucl::lock();
  if (!cucl::events().erase(event))
    return badHandle();
  Stamper::of(*event->device).takeBack(*event);
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags > cudaEventRecordExternal)
    return badValue();
  cucl::Lock hold = cucl::lock();
  cucl::Stream found = cucl::findStream(stream);
  if (!found || !cucl::exists(event) || event->device != &found->device)
    return badHandle();
  if (found->point.capture && flags)
    return cucl::record(stream, cucl::operationOf(cudaGraphNodeTypeEventRecord, event));
  if (flags)
    return cucl::fail(cudaErrorIllegalState);
  event->point = found->point;
  if (found->point.capture)
    return cudaSuccess;

  cucl::Submission work(stream);
  if (work.error)
    return work.error;
  cucl::OnDevice scope(found->device);
  // Even a marker is work that a later wait for the stream must see done.
  cl_command_queue queue = work.queue();
  unsigned long count = found->submitted + 1;
  cl_event stamped =
      cucl::isStamped(*event) ? Stamper::of(found->device).stamp(*event, queue) : nullptr;
  event->marker = found->mark(count, stamped);
  return cucl::deviceFault();
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  if (flags > cudaEventWaitExternal)
    return badValue();
  cucl::Lock hold = cucl::lock();
  cucl::Stream found = cucl::findStream(stream);
  if (!found || !cucl::exists(event))
    return badHandle();
  if (found->point.capture && flags)
    return cucl::record(stream, cucl::operationOf(cudaGraphNodeTypeWaitEvent, event));
  if (cucl::isOpen(event->point))
    return cucl::isLegacy(stream) ? cucl::invalidate(event->point, cudaErrorStreamCaptureImplicit)
                                  : cucl::joinCapture(*found, event->point);
  if (event->point.capture)
    return badValue();
  if (found->point.capture)
    return event->marker.event ? cucl::invalidate(found->point, cudaErrorStreamCaptureIsolation)
                               : cudaSuccess;

  cucl::Submission work(stream);
  if (!work.error)
    work.await(event->marker);
  return work.error;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  Marker marker;
  if (cudaError_t error = cucl::markerOf(event, marker))
    return error;
  return marker.isPending() ? cudaErrorNotReady : marker.wait();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  Marker marker;
  cudaError_t error = cucl::markerOf(event, marker);
  return error ? error : marker.wait();
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  if (!milliseconds)
    return badValue();
  cucl::Lock hold = cucl::lock();
  Marker first, last;
  for (cudaError_t error : {cucl::markerOf(start, first), cucl::markerOf(end, last)})
    if (error)
      return error;
  if (!first.event || !last.event || first.device != last.device ||
      ((start->flags | end->flags) & cudaEventDisableTiming))
    return badHandle();
  if (first.isPending() || last.isPending())
    return cudaErrorNotReady;
  auto nanoseconds = cl_long(cucl::nanosecondsOf(*end) - cucl::nanosecondsOf(*start));
  *milliseconds = float(double(nanoseconds) * 1e-6);
  return cucl::deviceFault();
}

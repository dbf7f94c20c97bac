// An event is the marker of its last recording.
#include "graphs.h"

namespace cucl {
namespace {

std::set<cudaEvent_t>& events() { return immortal<std::set<cudaEvent_t>>(); }

/// A copy, which can be waited for without the lock.
cudaError_t markerOf(cudaEvent_t event, Marker& marker) {
  Lock hold = lock();
  if (!exists(event))
    return badHandle();
  if (isOpen(event->point))
    return invalidate(event->point, cudaErrorCapturedEvent);
  marker = event->marker;
  return cudaSuccess;
}

cl_ulong nanosecondsOf(const Marker& marker) {
  cl_ulong time = 0;
  clGetEventProfilingInfo(marker.event.get(), CL_PROFILING_COMMAND_END, sizeof time, &time,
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

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  if (!event || flags & ~(cudaEventBlockingSync | cudaEventDisableTiming))
    return badValue();
  *event = new CUevent_st{&cucl::device(), flags, {}, {}};
  cucl::Lock hold = cucl::lock();
  cucl::events().insert(*event);
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  cucl::Lock hold = cucl::lock();
  if (!cucl::events().erase(event))
    return badHandle();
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
  if (!(event->flags & cudaEventDisableTiming))
    found->startTiming();
  // The marker is work that a later wait for the stream must see done.
  work.queue();
  work.count();
  event->marker = found->mark();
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
  Marker first, last;
  for (cudaError_t error : {cucl::markerOf(start, first), cucl::markerOf(end, last)})
    if (error)
      return error;
  if (!first.event || !last.event || first.device != last.device ||
      ((start->flags | end->flags) & cudaEventDisableTiming))
    return badHandle();
  if (first.isPending() || last.isPending())
    return cudaErrorNotReady;
  auto nanoseconds = cl_long(cucl::nanosecondsOf(last) - cucl::nanosecondsOf(first));
  *milliseconds = float(double(nanoseconds) * 1e-6);
  return cucl::deviceFault();
}

// The table of streams, and the order between them.
#include "graphs.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <thread>

namespace cucl {
namespace {

struct Streams {
  /// All but the legacy ones.
  std::map<cudaStream_t, Stream> created;
  std::map<const Device*, Stream> legacy;
  std::map<std::pair<std::thread::id, const Device*>, Stream> perThread;
  std::vector<Stream> retired;
  std::atomic<unsigned long long> lastId{0};
};

Streams& streams() { return immortal<Streams>(); }

Stream createStream(unsigned flags) {
  auto stream = std::make_shared<CUstream_st>(device(), flags);
  Lock hold = lock();
  return streams().created[stream.get()] = stream;
}

const Stream& legacyStream(Device& d) {
  Stream& stream = streams().legacy[&d];
  if (!stream)
    stream = std::make_shared<CUstream_st>(d, cudaStreamDefault);
  return stream;
}

/// Its work goes on, and others wait for it as before.
void retire(const Stream& stream) {
  stream->isRetired = true;
  std::vector<Stream>& retired = streams().retired;
  retired.push_back(stream);
  auto isDone = [](const Stream& old) {
    if (!old->isIdle() && old->tail().isPending())
      return false;
    if (!old->isIdle())
      old->finish();
    streams().created.erase(old.get());
    return true;
  };
  retired.erase(std::remove_if(retired.begin(), retired.end(), isDone), retired.end());
}

template <class Which> void retirePerThread(Which which) {
  Lock hold = lock();
  auto& own = streams().perThread;
  for (auto entry = own.begin(); entry != own.end();)
    if (which(entry->first))
      retire(own.extract(entry++).mapped());
    else
      ++entry;
}

Stream perThreadStream() {
  struct AtThreadExit {
    ~AtThreadExit() {
      retirePerThread([](auto key) { return key.first == std::this_thread::get_id(); });
    }
  };
  static thread_local AtThreadExit cleanUp;
  Stream& stream = streams().perThread[{std::this_thread::get_id(), &device()}];
  if (!stream)
    stream = createStream(cudaStreamDefault);
  return stream;
}

std::vector<Stream> allStreams() {
  Lock hold = lock();
  std::vector<Stream> all;
  all.reserve(streams().legacy.size() + streams().created.size());
  for (const auto& [owner, stream] : streams().legacy)
    all.push_back(stream);
  for (const auto& [handle, stream] : streams().created)
    all.push_back(stream);
  return all;
}

void finishBeforeExit() {
  std::vector<Stream> all = allStreams();
  // Any stream may stand behind a host function that will never return.
  for (const Stream& stream : all)
    if (stream->hostWork && !endsSoon(*stream->hostWork))
      return;
  for (const Stream& stream : all)
    if (!stream->isIdle())
      stream->finish();
}

template <class Use> cudaError_t withStream(cudaStream_t handle, Use use) {
  Lock hold = lock();
  Stream stream = findStream(handle);
  return stream ? use(*stream) : badHandle();
}

} // namespace

bool Marker::isPending() const {
  cl_int state = CL_COMPLETE;
  if (event)
    clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  return state > CL_COMPLETE;
}

cudaError_t Marker::wait() const {
  cl_event raw = event.get();
  if (!raw)
    return deviceFault();
  check(clWaitForEvents(1, &raw));
  return checkAssertion(*device);
}

bool isLegacy(cudaStream_t handle) {
  return handle ? handle == cudaStreamLegacy : !defaultIsPerThread;
}

Stream findStream(cudaStream_t handle) {
  Lock hold = lock();
  if (isLegacy(handle))
    return legacyStream(device());
  if (!handle || handle == cudaStreamPerThread)
    return perThreadStream();
  auto found = streams().created.find(handle);
  return found == streams().created.end() || handle->isRetired ? nullptr : found->second;
}

std::vector<Stream> streamsOf(const Device& device) {
  std::vector<Stream> own = allStreams();
  own.erase(std::remove_if(own.begin(), own.end(),
                           [&](const Stream& stream) { return &stream->device != &device; }),
            own.end());
  return own;
}

cudaError_t finishAll(Device& device) {
  for (const Stream& stream : streamsOf(device))
    if (!stream->isIdle())
      stream->finish();
  return deviceFault();
}

cudaError_t finishAll() {
  for (Device* each : devices())
    finishAll(*each);
  return deviceFault();
}

void waitAtExit() {
  // Of all that a thread does on `exit`, this comes first, ahead of the drivers' own clean-up.
  static thread_local struct AtExit {
    ~AtExit() { finishBeforeExit(); }
  } atExit;
}

void destroyStreams(const Device& device) {
  retirePerThread([&](auto key) { return key.second == &device; });
  for (const Stream& stream : streamsOf(device))
    if (streams().created.count(stream.get()) && !stream->isRetired)
      retire(stream);
}

Submission::Submission(cudaStream_t handle, bool addsWork) {
  Lock hold = lock();
  stream = findStream(handle);
  error = stream ? deviceFault() : badHandle();
  // For an `exit` on another thread than the first.
  [[maybe_unused]] static int isRegistered = std::atexit(finishBeforeExit);
  if (!error && (addsWork || isLegacy(handle)))
    orderAgainstLegacy(isLegacy(handle));
}

void Submission::orderAgainstLegacy(bool isLegacy) {
  auto follow = [&](CUstream_st& other, unsigned long& awaited) {
    unsigned long submitted = other.submitted;
    if (std::exchange(awaited, submitted) != submitted && !other.isIdle())
      await(other.tail());
  };
  auto blocks = [&](const CUstream_st& other) {
    return !(other.flags & cudaStreamNonBlocking) && &other.device == &stream->device;
  };
  if (!isLegacy && blocks(*stream))
    follow(*legacyStream(stream->device), stream->awaitedOfLegacy);
  if (isLegacy)
    for (const auto& [handle, other] : streams().created) {
      if (blocks(*other) && other->point.capture)
        error = invalidate(other->point, cudaErrorStreamCaptureImplicit);
      if (blocks(*other))
        follow(*other, other->awaitedByLegacy);
    }
  count();
}

void Submission::count() {
  if (!std::exchange(hasNews, false))
    return;
  ++stream->submitted;
  // Other drivers may hold work back until they are asked.
  if (!stream->device.isNvidia)
    clFlush(stream->queue);
}

void Submission::await(const Marker& marker) {
  cl_event event = marker.event.get();
  if (event && marker.device == &stream->device)
    check(clEnqueueBarrierWithWaitList(queue(), 1, &event, nullptr));
  else if (marker.isPending())
    onHost([marker](cudaError_t) { marker.wait(); });
}

cudaError_t Submission::finish() {
  count();
  return stream->isIdle() ? deviceFault() : stream->finish();
}

} // namespace cucl

using cucl::answer;
using cucl::badHandle;
using cucl::badValue;
using cucl::withStream;

CUstream_st::CUstream_st(cucl::Device& device, unsigned flags)
    : device(device), flags(flags), id(++cucl::streams().lastId),
      queue(cucl::createQueue(device, device.stampsTime() ? 0 : CL_QUEUE_PROFILING_ENABLE)) {}

CUstream_st::~CUstream_st() { clReleaseCommandQueue(queue); }

const cucl::Marker& CUstream_st::mark(unsigned long count, cl_event last) {
  marked = count;
  if (!last)
    cucl::check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &last));
  lastMarker = last ? cucl::Marker{{last, clReleaseEvent}, &device} : cucl::Marker();
  clFlush(queue);
  return lastMarker;
}

const cucl::Marker& CUstream_st::tail() {
  return marked == submitted ? lastMarker : mark(submitted);
}

cudaError_t CUstream_st::finish() {
  unsigned long count = submitted;
  cucl::check(clFinish(queue));
  cudaError_t result = cucl::checkAssertion(device);
  cucl::Lock hold = cucl::lock();
  finished = std::max(finished.load(), count);
  if (stagedUntil <= count) {
    staged.clear();
    stagedBytes = 0;
  }
  return result;
}

cudaError_t cudaDeviceSynchronize() {
  cucl::Device& device = cucl::device();
  if (cudaError_t error = cucl::invalidateCaptures(device))
    return error;
  return cucl::finishAll(device);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (!stream || flags > cudaStreamNonBlocking)
    return badValue();
  if (cudaError_t fault = cucl::deviceFault())
    return fault;
  *stream = cucl::createStream(flags).get();
  cucl::Lock hold = cucl::lock();
  cucl::Stream legacy = cucl::findStream(cudaStreamLegacy);
  bool mustWait = flags && !std::exchange(legacy->device.hasIndependentStreams, true) &&
                  legacy->unawaitedUntil > legacy->finished;
  hold.unlock();
  if (mustWait)
    legacy->finish();
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  cucl::offer(least, 0);
  cucl::offer(greatest, 0);
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return withStream(stream, [&](CUstream_st& found) { return answer(flags, found.flags); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return withStream(stream, [&](CUstream_st&) { return answer(priority, 0); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return withStream(stream, [&](CUstream_st& found) { return answer(id, found.id); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return withStream(stream,
                    [&](CUstream_st& found) { return answer(device, found.device.ordinal); });
}

// The attributes are hints.
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID which,
                                   const cudaStreamAttrValue* value) {
  return withStream(stream, [&](CUstream_st& found) {
    if (value && which == cudaStreamAttributeAccessPolicyWindow)
      found.accessPolicy = value->accessPolicyWindow;
    return value ? cudaSuccess : badValue();
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID which,
                                   cudaStreamAttrValue* value) {
  return withStream(stream, [&](CUstream_st& found) {
    cudaStreamAttrValue result{};
    if (which == cudaStreamAttributeAccessPolicyWindow)
      result.accessPolicyWindow = found.accessPolicy;
    else if (which == cudaStreamAttributeSynchronizationPolicy)
      result.syncPolicy = cudaSyncPolicyAuto;
    return answer(value, result);
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  cucl::Lock hold = cucl::lock();
  cucl::Stream found = cucl::findStream(stream);
  if (!found || found.get() != stream)
    return badHandle();
  cucl::abandonCapture(*found);
  cucl::retire(found);
  return cucl::deviceFault();
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  if (cudaError_t error = cucl::refuseInCapture(stream))
    return error;
  cucl::Submission work(stream, false);
  return work.error ? work.error : work.finish();
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  if (cudaError_t error = cucl::refuseInCapture(stream))
    return error;
  cucl::Submission work(stream, false);
  if (work.error || work.stream->isIdle())
    return work.error;
  cucl::Lock hold = cucl::lock();
  bool isNew = work.stream->marked != work.stream->submitted;
  cucl::Marker tail = work.stream->tail();
  hold.unlock();

  // OpenCL cannot ask whether a queue is empty, and even there a new marker takes a moment.
  using Clock = std::chrono::steady_clock;
  auto end = Clock::now() + std::chrono::microseconds(work.stream->device.isNvidia ? 100 : 2000);
  while (isNew && tail.isPending() && Clock::now() < end)
    std::this_thread::yield();
  // "Not ready" is an answer, not a failure to remember.
  return tail.isPending() ? cudaErrorNotReady : tail.wait();
}

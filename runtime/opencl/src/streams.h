// Streams are in-order queues, and events are markers in them.
#pragma once

#include "internal.h"

#include <functional>

namespace cucl {

/// A point in a queue. An empty one has been reached.
struct Marker {
  std::shared_ptr<_cl_event> event;
  Device* device = nullptr;

  bool isPending() const;
  /// Reports what went wrong before it.
  cudaError_t wait() const;
};

struct Capture;
class HostWork;

/// What a stream or an event stands behind while it is part of a capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> frontier;
};

} // namespace cucl

struct CUstream_st : std::enable_shared_from_this<CUstream_st> {
  CUstream_st(cucl::Device& device, unsigned flags);
  CUstream_st(const CUstream_st&) = delete;
  ~CUstream_st();

  bool isIdle() const { return finished >= submitted; }
  /// Stands behind all that was submitted. Needs the lock.
  const cucl::Marker& tail();
  /// Makes a new tail: the event of the last work, or else a marker. `count` was read before
  /// either went into the queue.
  const cucl::Marker& mark(unsigned long count, cl_event last = nullptr);
  /// Waits, and reports what went wrong.
  cudaError_t finish();

  cucl::Device& device;
  const unsigned flags;
  const unsigned long long id;
  const cl_command_queue queue;
  /// It has no handle any more, and goes when its work is done.
  bool isRetired = false;

  /// Work is counted once it is in the queue, so that no thread takes it for awaited too early. The
  /// other counts tell how much had been submitted at some event.
  std::atomic<unsigned long> submitted{0}, finished{0};
  unsigned long marked = 0, awaitedByLegacy = 0, awaitedOfLegacy = 0;
  cucl::Marker lastMarker;

  /// Copies of pageable memory that queued work still reads.
  std::vector<std::unique_ptr<char[]>> staged;
  size_t stagedBytes = 0;
  unsigned long stagedUntil = 0;
  /// The last cudaMemcpy that returned before its bytes had arrived.
  unsigned long unawaitedUntil = 0;
  std::shared_ptr<cucl::HostWork> hostWork;
  cucl::CapturePoint point;
  cudaAccessPolicyWindow accessPolicy{};
};

struct CUevent_st {
  cucl::Device* device;
  unsigned flags;
  cucl::Marker marker;
  cucl::CapturePoint point;
  /// Where its time is, on a device that stamps it.
  cl_ulong* stamp = nullptr;
};

namespace cucl {

using Stream = std::shared_ptr<CUstream_st>;

/// Set during a call from code that was compiled for per-thread default streams.
inline thread_local bool defaultIsPerThread = false;

/// Null if there is none.
Stream findStream(cudaStream_t handle);
bool isLegacy(cudaStream_t handle);
/// Needs the lock.
std::vector<Stream> streamsOf(const Device& device);
cudaError_t finishAll(Device& device);
/// Of all devices.
cudaError_t finishAll();
/// Drivers can crash if the process ends while they work.
void waitAtExit();
void destroyStreams(const Device& device);

/// One call's work for a stream, behind what CUDA's rules for the default stream put first.
class Submission {
public:
  /// A call that only waits or asks does not come behind the legacy stream.
  explicit Submission(cudaStream_t handle, bool addsWork = true);
  Submission(const Submission&) = delete;
  ~Submission() { count(); }

  cl_command_queue queue() {
    hasNews = true;
    return stream->queue;
  }
  void await(const Marker& marker);
  /// Runs on another thread, and later work waits for it. It is told of a fault.
  void onHost(std::function<void(cudaError_t)> task);
  cudaError_t finish();
  /// Makes what was put into the queue known to other calls.
  void count();

  Stream stream;
  /// If it is set, there may be no stream.
  cudaError_t error = cudaSuccess;

private:
  void orderAgainstLegacy(bool isLegacy);

  bool hasNews = false;
};

// host_work.cpp

/// Gives the host's work a moment to end. False if it goes on, and may wait for the caller.
bool endsSoon(HostWork& work);

// events.cpp

/// Needs the lock.
bool exists(cudaEvent_t event);
void destroyEvents(const Device& device);

} // namespace cucl

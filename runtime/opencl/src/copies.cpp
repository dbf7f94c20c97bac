// Copies. Each is one of a box, which may be a single row.
#include "graphs.h"
#include "memory.h"

#include <algorithm>
#include <cstring>

namespace cucl {
namespace {

/// As in CUDA, a copy of up to this much pageable memory to the device need not wait.
constexpr size_t mostStaged = 64 << 10;

struct Side {
  /// Managed memory is `mapped` where the host has it in that way. No driver may then be given it.
  enum Place { pageable, pinned, managed, mapped, device } place;
  char* start;
  size_t pitch, slicePitch;
  Device* owner = nullptr;
  /// Its allocation, or null.
  const char* whole = nullptr;
  /// For a box of several rows on a device.
  cl_mem view = nullptr;
  size_t offset = 0;

  char* row(size_t y, size_t z) const { return start + z * slicePitch + y * pitch; }
  bool isHostOnly() const { return place == pageable || place == pinned; }
  bool suits(const Device& user) const {
    return isHostOnly() || place == managed || (place == device && owner == &user);
  }
};

struct Transfer {
  Side to, from;
  /// Its width is in bytes.
  cudaExtent size;

  size_t rows() const { return size.height * size.depth; }

  template <class Act> void forEachRow(Act act) const {
    for (size_t z = 0; z < size.depth; ++z)
      for (size_t y = 0; y < size.height; ++y)
        act(to.row(y, z), from.row(y, z));
  }

  /// Makes one row, or one slice, of those that follow each other with no gap.
  void join() {
    if (to.slicePitch == to.pitch * size.height && from.slicePitch == from.pitch * size.height)
      size.height *= std::exchange(size.depth, 1);
    if (to.pitch == size.width && from.pitch == size.width && size.depth == 1)
      size.width *= std::exchange(size.height, 1);
  }
};

cudaError_t findSide(Side& side, cudaArray_t array, cudaPitchedPtr memory, cudaPos at,
                     cudaExtent size, bool mustBeOnDevice) {
  if (array) {
    memory = array->memory;
    at.x *= texelBytes(array->format);
  }
  bool hasSlices = array || size.depth > 1 || at.z, isRow = size.height == 1 && !hasSlices && !at.y;
  if (isRow && !memory.pitch)
    memory.pitch = at.x + size.width;
  if (!array && !isRow && (size.width > memory.pitch || (hasSlices && size.height > memory.ysize)))
    return fail(cudaErrorInvalidPitchValue);
  if (!memory.ptr || at.x > memory.pitch || size.width > memory.pitch - at.x ||
      (hasSlices && (at.y > memory.ysize || size.height > memory.ysize - at.y)))
    return badValue();
  side = {Side::pageable, static_cast<char*>(memory.ptr), memory.pitch,
          hasSlices ? memory.pitch * memory.ysize : 0};
  Allocation* found = allocationAt(memory.ptr);
  if (!found && mustBeOnDevice)
    return badValue();
  size_t end = span(side.slicePitch, at.z + size.depth,
                    span(side.pitch, at.y + size.height, at.x + size.width));
  side.start = side.row(at.y, at.z) + at.x;
  if (!found)
    return cudaSuccess;
  if (!found->holds(memory.ptr, end))
    return badValue();
  side.place = found->staysOnDevice() ? Side::device
               : found->isMapped()    ? Side::mapped
               : found->isManaged()   ? Side::managed
                                      : Side::pinned;
  side.owner = found->owner;
  side.whole = found->start;
  return cudaSuccess;
}

/// Leaves no rows if there is nothing to copy.
cudaError_t plan(Transfer& t, const cudaMemcpy3DParms& box) {
  t = {};
  if (unsigned(box.kind) > cudaMemcpyDefault)
    return fail(cudaErrorInvalidMemcpyDirection);
  // Sizes count an array's elements, and bytes otherwise.
  auto unit = [](cudaArray_t array) { return array ? texelBytes(array->format) : 1; };
  cudaExtent size = box.extent;
  size.width *= std::max(unit(box.srcArray), unit(box.dstArray));
  if (!size.width || !size.height || !size.depth)
    return cudaSuccess;
  if ((box.srcArray && box.srcPtr.ptr) || (box.dstArray && box.dstPtr.ptr) ||
      (box.srcArray && box.dstArray && unit(box.srcArray) != unit(box.dstArray)))
    return badValue();

  bool within = box.kind == cudaMemcpyDeviceToDevice;
  Lock hold = lock();
  cudaError_t error = findSide(t.to, box.dstArray, box.dstPtr, box.dstPos, size,
                               within || box.kind == cudaMemcpyHostToDevice);
  if (!error)
    error = findSide(t.from, box.srcArray, box.srcPtr, box.srcPos, size,
                     within || box.kind == cudaMemcpyDeviceToHost);
  if (error)
    return error;
  t.size = size;
  t.join();
  for (Side* side : {&t.to, &t.from})
    if (side->place == Side::device && t.rows() > 1)
      side->view = bufferAt(*allocationAt(side->whole), *side->owner, side->start, side->offset);
  return cudaSuccess;
}

/// False if the driver refuses, as it may where a last row ends short of its pitch.
bool enqueueBox(cl_command_queue queue, const Transfer& t) {
  const Side &to = t.to, &from = t.from;
  const size_t region[] = {t.size.width, t.size.height, t.size.depth};
  const size_t toOrigin[] = {to.offset, 0, 0}, fromOrigin[] = {from.offset, 0, 0};
  size_t toSlice = t.size.depth > 1 ? to.slicePitch : 0;
  size_t fromSlice = t.size.depth > 1 ? from.slicePitch : 0;
  if (to.view == from.view)
    return false;
  if (!from.view)
    return !clEnqueueWriteBufferRect(queue, to.view, CL_FALSE, toOrigin, fromOrigin, region,
                                     to.pitch, toSlice, from.pitch, fromSlice, from.start, 0,
                                     nullptr, nullptr);
  if (!to.view)
    return !clEnqueueReadBufferRect(queue, from.view, CL_FALSE, fromOrigin, toOrigin, region,
                                    from.pitch, fromSlice, to.pitch, toSlice, to.start, 0, nullptr,
                                    nullptr);
  return !clEnqueueCopyBufferRect(queue, from.view, to.view, fromOrigin, toOrigin, region,
                                  from.pitch, fromSlice, to.pitch, toSlice, 0, nullptr, nullptr);
}

void enqueueTransfer(cl_command_queue queue, const Transfer& t) {
  if (t.rows() > 1 && enqueueBox(queue, t))
    return;
  t.forEachRow([&](char* to, const char* from) {
    cl_int status = to == from ? CL_SUCCESS
                               : clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, t.size.width, 0,
                                                    nullptr, nullptr);
    if (status == CL_MEM_COPY_OVERLAP)
      fatal("a copy's source and destination overlap, which CUDA leaves undefined");
    check(status);
  });
}

Side packed(char* start, cudaExtent size) {
  return {Side::pageable, start, size.width, size.width * size.height};
}

/// Waits for no stream, and needs no lock. What no one device can copy goes through the host.
void copyNow(const Transfer& t) {
  Device* user = t.to.place == Side::device     ? t.to.owner
                 : t.from.place == Side::device ? t.from.owner
                                                : nullptr;
  if (!user) {
    t.forEachRow([&](char* to, const char* from) { std::memmove(to, from, t.size.width); });
  } else if (t.to.suits(*user) && t.from.suits(*user)) {
    enqueueTransfer(user->sideQueue, t);
    check(clFinish(user->sideQueue));
  } else {
    std::unique_ptr<char[]> bytes(new char[t.size.width * t.rows()]);
    copyNow({packed(bytes.get(), t.size), t.from, t.size});
    copyNow({t.to, packed(bytes.get(), t.size), t.size});
  }
}

/// Takes the source aside, so that the caller may reuse it at once.
bool stage(Submission& work, Transfer& t) {
  constexpr size_t mostAtOnce = 32 << 20, upkeep = 256;
  size_t size = t.size.width * t.rows();
  CUstream_st& stream = *work.stream;
  Lock hold = lock();
  if (size > mostStaged || stream.stagedBytes > mostAtOnce)
    return false;
  stream.stagedBytes += size + upkeep;
  Side aside = packed(stream.staged.emplace_back(new char[size]).get(), t.size);
  copyNow({aside, std::exchange(t.from, aside), t.size});
  enqueueTransfer(work.queue(), t);
  work.count();
  stream.stagedUntil = stream.submitted;
  return true;
}

/// cudaMemcpy waits for earlier work, but not for its own bytes while all work comes behind them.
bool stageAfterWaiting(Submission& work, Transfer& t) {
  CUstream_st& stream = *work.stream;
  Lock hold = lock();
  auto isOrdered = [&] { return !stream.device.hasIndependentStreams && devices().size() == 1; };
  if (!isOrdered() || t.size.width * t.rows() > mostStaged)
    return false;
  if (stream.unawaitedUntil != stream.submitted) {
    hold.unlock();
    work.finish();
    hold.lock();
  }
  if (!isOrdered() || !stage(work, t))
    return false;
  stream.unawaitedUntil = stream.submitted;
  return true;
}

/// False if the copy is too large for the device's landing, or another thread has that.
bool land(Submission& work, const Transfer& t) {
  std::atomic<char*>& landing = work.stream->device.landing;
  char* bytes = t.size.width * t.rows() <= landingSize ? landing.exchange(nullptr) : nullptr;
  if (!bytes)
    return false;
  enqueueTransfer(work.queue(), {packed(bytes, t.size), t.from, t.size});
  if (!work.finish())
    copyNow({t.to, packed(bytes, t.size), t.size});
  landing = bytes;
  return true;
}

cudaError_t copyPeers(cudaMemcpy3DParms box, int to, int from, cudaStream_t stream, Timing timing) {
  if (!deviceNumbered(to) || !deviceNumbered(from))
    return cudaErrorInvalidDevice;
  box.kind = cudaMemcpyDeviceToDevice;
  if (timing == Timing::asynchronous)
    return copy(box, stream, timing);
  finishAll();
  cudaError_t error = copy(box, stream, timing);
  return error ? error : finishAll();
}

cudaError_t copyPeers(const cudaMemcpy3DPeerParms* p, cudaStream_t stream, Timing timing) {
  return p ? copyPeers({p->srcArray, p->srcPos, p->srcPtr, p->dstArray, p->dstPos, p->dstPtr,
                        p->extent, cudaMemcpyDefault},
                       p->dstDevice, p->srcDevice, stream, timing)
           : badValue();
}

} // namespace

cudaMemcpy3DParms rectangle(void* to, size_t toPitch, const void* from, size_t fromPitch,
                            size_t width, size_t height, cudaMemcpyKind kind) {
  cudaMemcpy3DParms box{};
  box.dstPtr = {to, toPitch, width, height};
  box.srcPtr = {const_cast<void*>(from), fromPitch, width, height};
  box.extent = {width, height, 1};
  box.kind = kind;
  return box;
}

cudaError_t checkCopy(const cudaMemcpy3DParms& box) {
  Transfer unused;
  return plan(unused, box);
}

cudaError_t copy(const cudaMemcpy3DParms& box, cudaStream_t stream, Timing timing) {
  Transfer t;
  if (cudaError_t error = plan(t, box); error || !t.rows())
    return error ? error : deviceFault();
  if (isCapturing(stream))
    return timing == Timing::synchronous ? refuseInCapture(stream)
                                         : record(stream, operationOf(&box));
  Submission work(stream);
  if (work.error)
    return work.error;

  const Device& user = work.stream->device;
  bool isAwaited = timing == Timing::synchronous;
  bool usesPageable = t.to.place == Side::pageable || t.from.place == Side::pageable;
  bool isOnHost = t.to.isHostOnly() && t.from.isHostOnly();
  if ((t.to.place != Side::device && t.from.place != Side::device) || !t.to.suits(user) ||
      !t.from.suits(user)) {
    // The default stream's copies are ordered against all work on the devices that they touch.
    for (const Side& side : {t.to, t.from})
      if (side.place == Side::device && side.owner != &user && (isAwaited || isLegacy(stream))) {
        finishAll(*side.owner);
        isAwaited = true;
      }
    if (timing == Timing::inGraph ? !isAwaited : !isAwaited && !usesPageable && !isOnHost)
      work.onHost([t](cudaError_t) { copyNow(t); });
    else if (!work.finish())
      copyNow(t);
    return deviceFault();
  }

  if (t.from.place == Side::pageable && timing != Timing::inGraph &&
      (isAwaited ? isLegacy(stream) && stageAfterWaiting(work, t) : stage(work, t)))
    return deviceFault();
  if (t.to.place == Side::pageable && land(work, t))
    return deviceFault();
  enqueueTransfer(work.queue(), t);
  bool staysOnDevice = t.to.place == Side::device && t.from.place == Side::device;
  return usesPageable || (isAwaited && !staysOnDevice) ? work.finish()
                                                       : check(clFlush(work.queue()));
}

} // namespace cucl

using cucl::copy;
using cucl::copyPeers;
using cucl::line;
using cucl::Timing;

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return copy(line(to, from, size, kind), nullptr, Timing::synchronous);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy(line(to, from, size, kind), stream, Timing::asynchronous);
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return copy(cucl::rectangle(to, toPitch, from, fromPitch, width, height, kind), nullptr,
              Timing::synchronous);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy(cucl::rectangle(to, toPitch, from, fromPitch, width, height, kind), stream,
              Timing::asynchronous);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* box) {
  return box ? copy(*box, nullptr, Timing::synchronous) : cucl::badValue();
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* box, cudaStream_t stream) {
  return box ? copy(*box, stream, Timing::asynchronous) : cucl::badValue();
}

cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size) {
  return copyPeers(line(to, from, size, cudaMemcpyDefault), toDevice, fromDevice, nullptr,
                   Timing::synchronous);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                                size_t size, cudaStream_t stream) {
  return copyPeers(line(to, from, size, cudaMemcpyDefault), toDevice, fromDevice, stream,
                   Timing::asynchronous);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* box) {
  return copyPeers(box, nullptr, Timing::synchronous);
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* box, cudaStream_t stream) {
  return copyPeers(box, stream, Timing::asynchronous);
}

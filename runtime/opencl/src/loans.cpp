// Memory that the host uses, lent to the device for one piece of work.
#include "memory.h"
#include "streams.h"

#include <algorithm>

namespace cucl {

char* Loan::borrow(const void* pointer, Use use) {
  char* address = static_cast<char*>(const_cast<void*>(pointer));
  Allocation* memory = use == asBuffer || mayNeedLoans() ? allocationAt(pointer) : nullptr;
  const Device& user = work.stream->device;
  if (!memory || memory->staysOnDevice() ||
      (memory->isReachedBy(user) && !(use == asBuffer && memory->buffer)))
    return address;
  // Its copy lies at another address.
  if (use == followingPointers && memory->kind == Allocation::managed && memory->owner != &user)
    fatal("a kernel that finds pointers in memory gets managed memory of another device; allocate "
          "it on the device that runs the kernel");
  char* onDevice = mirrorOf(*memory);
  bool isReadOnly =
      memory->kind == Allocation::registered && memory->flags & cudaHostRegisterReadOnly;
  if (std::none_of(lent.begin(), lent.end(),
                   [&](const Lent& other) { return other.onDevice == onDevice; }))
    lent.push_back({memory->start, onDevice, memory->size, !isReadOnly});
  return onDevice + (address - memory->start);
}

void Loan::open() {
  if (isOpen())
    return;
  // Whole allocations go there and back, which would undo what other work did to them meanwhile.
  static std::mutex& oneAtATime = *new std::mutex;
  if (!turn) {
    turn = std::unique_lock<std::mutex>(oneAtATime);
    finishAll();
  }
  for (; opened < lent.size(); ++opened) {
    auto [onHost, onDevice, size, isWritable] = lent[opened];
    check(onHost == onDevice ? clEnqueueSVMUnmap(work.queue(), onHost, 0, nullptr, nullptr)
                             : clEnqueueSVMMemcpy(work.queue(), CL_FALSE, onDevice, onHost, size, 0,
                                                  nullptr, nullptr));
  }
}

cudaError_t Loan::settle() {
  if (lent.empty())
    return deviceFault();
  lent.resize(std::exchange(opened, 0));
  for (auto [onHost, onDevice, size, isWritable] : std::exchange(lent, {})) {
    if (onHost == onDevice)
      check(clEnqueueSVMMap(work.queue(), CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, onHost, size, 0,
                            nullptr, nullptr));
    else if (isWritable)
      check(
          clEnqueueSVMMemcpy(work.queue(), CL_FALSE, onHost, onDevice, size, 0, nullptr, nullptr));
  }
  cudaError_t result = work.finish();
  turn = {};
  return result;
}

} // namespace cucl

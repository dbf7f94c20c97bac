// Memory that the host uses, lent to the device for one piece of work.
#include "internal.h"

#include <algorithm>

namespace cucl {

char* Loan::borrow(const void* pointer) {
  char* address = static_cast<char*>(const_cast<void*>(pointer));
  Allocation* memory = allocationAt(pointer);
  if (!memory || (memory->forKernels == memory->start && !memory->isMapped()))
    return address;
  mirror(*memory);
  if (std::none_of(lent.begin(), lent.end(),
                   [&](const Allocation& other) { return other.start == memory->start; })) {
    lent.push_back(*memory);
    check(memory->isMapped()
              ? clEnqueueSVMUnmap(queue, memory->start, 0, nullptr, nullptr)
              : clEnqueueSVMMemcpy(queue, CL_FALSE, memory->forKernels, memory->start, memory->size,
                                   0, nullptr, nullptr));
  }
  return memory->forKernels + (address - memory->start);
}

cudaError_t Loan::settle() {
  if (lent.empty())
    return deviceFault();
  for (const Allocation& memory : std::exchange(lent, {}))
    check(memory.isMapped() ? clEnqueueSVMMap(queue, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE,
                                              memory.start, memory.size, 0, nullptr, nullptr)
                            : clEnqueueSVMMemcpy(queue, CL_FALSE, memory.start, memory.forKernels,
                                                 memory.size, 0, nullptr, nullptr));
  return finish(queue);
}

} // namespace cucl

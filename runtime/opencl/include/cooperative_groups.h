// The names that host code may still mention, as in `using` declarations.
// Their uses have moved to the OpenCL files.
#pragma once

namespace cooperative_groups {
class thread_group {};
class thread_block : public thread_group {};
thread_block this_thread_block();
void sync(const thread_group& group);
} // namespace cooperative_groups

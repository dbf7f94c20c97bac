// Prints what the probes found, in a compiler's form.
#pragma once

#include "events.h"

#include <cstdio>
#include <map>
#include <set>
#include <string>

namespace cuprobe {

/// Never destroyed, since static destructors may still call CUDA.
inline std::map<Site, const Description*>& descriptions() {
  static auto& all = *new std::map<Site, const Description*>;
  return all;
}

inline const Description& describe(Site site) {
  static const Description unknown{0, "cuprobe", "?", "", 0, 0};
  auto found = descriptions().find(site);
  return found == descriptions().end() ? unknown : *found->second;
}

inline std::string nameOf(Site site) { return std::string("'") + describe(site).name + "'"; }

inline bool hasReported = false;

inline void note(Site site, const std::string& message, const char* level = "note") {
  const Description& place = describe(site);
  std::fprintf(stderr, "%s:%u:%u: %s: %s\n", place.file, place.line, place.column, level,
               message.c_str());
  if (*place.macroUse)
    std::fprintf(stderr, "%s: note: in the macro used here\n", place.macroUse);
}

inline bool isNew(Site site, const std::string& kind) {
  static auto& told = *new std::set<std::pair<Site, std::string>>;
  return told.emplace(site, kind).second;
}

/// Once for each site.
inline bool tell(Site site, const std::string& message, const char* name) {
  if (!isNew(site, name))
    return false;
  hasReported = true;
  note(site, message + " [" + name + "]", "error");
  return true;
}

inline void tellIncomplete(Site site, const std::string& message) {
  if (isNew(site, message))
    note(site, message + " [probe-incomplete]", "warning");
}

inline std::string coordinates(Address rank, const unsigned* size) {
  using std::to_string;
  return '(' + to_string(rank % size[0]) + ',' + to_string(rank / size[0] % size[1]) + ',' +
         to_string(rank / size[0] / size[1]) + ')';
}

inline std::string threadName(Address block, unsigned thread, const Shape& shape) {
  return "block " + coordinates(block, shape.grid) + ", thread " + coordinates(thread, shape.block);
}

inline std::string limitOf(const Report& report) {
  using std::to_string;
  switch (report.fault) {
  case someBlocks:
    return "its shared memory is followed in the first and last " + to_string(shadowedBlocks / 2) +
           " of " + to_string(report.shape.blocks()) + " blocks";
  case someThreads:
    return "races are looked for in the first " + to_string(report.block) + " of " +
           to_string(report.shape.blocks()) + " blocks";
  case someWords:
    return "races are looked for in about " + to_string(2 * maxLoosePairs) +
           " words of the memory that libraries allocated";
  default:
    return "races within a block are looked for up to its barrier number " +
           to_string(Stamp::lastBarrier);
  }
}

/// \p count is 0 if a fault on the device has lost it.
inline void tell(const Report& report, unsigned count) {
  using std::to_string;
  std::string kernel = report.kernel ? "kernel " + nameOf(report.kernel) : "a library's kernel";
  if (report.fault >= someBlocks)
    return tellIncomplete(report.site, kernel + " is checked in part: " + limitOf(report));
  if (report.fault == skippedBarrier) {
    if (tell(report.site,
             "some threads of block " + coordinates(report.block, report.shape.grid) + " of " +
                 kernel + " skip this barrier",
             "race-barrier") &&
        report.other)
      note(report.other, "they wait here instead");
    return;
  }
  std::string object = nameOf(report.object), offset = to_string(report.offset);
  bool hasOffset = report.fault < unwritten || report.offset >= 0;
  std::string access = "access of " + to_string(report.width) + " bytes " +
                       (hasOffset ? "at offset " + offset + " of " : "to ") + object;
  const std::pair<std::string, const char*> messages[] = {
      {access + ", which has " + to_string(report.size) + " bytes", "memory-out-of-bounds"},
      {"index " + offset + " of " + object + ", which has " + to_string(report.size) + " elements",
       "memory-out-of-bounds"},
      {access + " after it was freed", "memory-use-after-free"},
      {"access to host memory through " + object, "memory-host-pointer"},
      {"access through " + object + ", which is null", "memory-null-pointer"},
      {"access through " + object + " is not aligned to " + to_string(report.width) + " bytes",
       "memory-misaligned"},
      {access + " reads what nothing has written", "init-unwritten"},
      {access + " races with another thread's", "race-data"}};
  if (!tell(report.site,
            messages[report.fault].first + ", in " + kernel + ", " +
                threadName(report.block, report.thread, report.shape) +
                (count > 1 ? " (" + to_string(count) + " times so far)" : ""),
            messages[report.fault].second))
    return;
  if (unsigned size = report.shape.blockSize(); report.other)
    note(report.other,
         "the other access, by " +
             threadName(report.otherThread / size, report.otherThread % size, report.shape));
  if (report.object != report.site)
    note(report.object, object + " comes from here");
}

} // namespace cuprobe

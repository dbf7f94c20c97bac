// Prints what the probes found, in a compiler's form.
#pragma once

#include "sites.h"

#include <cstdio>
#include <string>

namespace cuprobe {

inline bool hasReported = false;

/// Once for each site.
inline bool tell(Site site, const std::string& message, const char* name,
                 const char* level = "error") {
  static bool told[siteCount];
  if (told[site])
    return false;
  told[site] = true;
  hasReported |= *level == 'e';
  std::fprintf(stderr, "%s: %s: %s [%s]\n", sites[site].place, level, message.c_str(), name);
  if (*sites[site].macroUse)
    std::fprintf(stderr, "%s: note: in the macro used here\n", sites[site].macroUse);
  return true;
}

inline void note(Site site, const std::string& message) {
  std::fprintf(stderr, "%s: note: %s\n", sites[site].place, message.c_str());
}

inline std::string nameOf(Site site) { return std::string("'") + sites[site].name + "'"; }

inline void tell(Site site, const Report& report, Site launch, unsigned blockSize) {
  using std::to_string;
  auto triple = [](const unsigned* v) {
    return '(' + to_string(v[0]) + ',' + to_string(v[1]) + ',' + to_string(v[2]) + ')';
  };
  std::string object = nameOf(report.object), offset = to_string(report.offset);
  std::string access =
      "access of " + to_string(report.width) + " bytes at offset " + offset + " of " + object;
  const std::pair<std::string, const char*> messages[] = {
      {access + ", which has " + to_string(report.size) + " bytes", "memory-out-of-bounds"},
      {"index " + offset + " of " + object + ", which has " + to_string(report.size) + " elements",
       "memory-out-of-bounds"},
      {access + " after it was freed", "memory-use-after-free"},
      {"access to host memory through " + object, "memory-host-pointer"},
      {"access at offset " + offset + " of " + object + " is not aligned to " +
           to_string(report.width) + " bytes",
       "memory-misaligned"},
      {access + " reads what nothing has written", "init-unwritten"},
      {access + " races with another thread's", "race-data"}};
  std::string kernel = launch < siteCount ? "kernel " + nameOf(launch) : "a library's kernel";
  if (!tell(site,
            messages[report.fault].first + ", in " + kernel + ", block " + triple(report.block) +
                ", thread " + triple(report.thread) +
                (report.count > 1 ? " (" + to_string(report.count) + " times in this launch)" : ""),
            messages[report.fault].second))
    return;
  if (Stamp other{report.other}; other.bits && other.site() != Stamp::unknownSite)
    note(other.site(), "the other access, by thread " + to_string(other.thread() % blockSize) +
                           " of block " + to_string(other.thread() / blockSize));
  if (report.object != site)
    note(report.object, object + " comes from here");
}

} // namespace cuprobe

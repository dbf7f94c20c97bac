// The `profile` probe's results: a table on standard error, a JSON file and an HTML page.
#pragma once

#include "page.h"
#include "reports.h"

#include <cstdlib>
#include <cstring>

namespace cuprobe {

class Profile {
public:
  void addLaunch(Site site, double seconds) {
    Kernel& kernel = kernels[describe(site).name];
    ++kernel.launches, kernel.seconds += seconds;
  }

  void add(Site site, const Counters& counts) {
    if (!counts.warps)
      return;
    Line& line = lines[{describe(site).file, describe(site).line}];
    line.bytes += counts.bytes, line.bankConflicts += counts.bankConflicts;
    line.sectors += counts.sectors, line.leastSectors += counts.leastSectors;
    line.divergences += counts.divergences;
    // A line runs as often as its most frequent part.
    Counters& sum = perSite[site];
    sum.threads += counts.threads, sum.warps += counts.warps;
    if (sum.threads > line.threads)
      line.threads = sum.threads, line.warps = sum.warps;
  }

  /// Tells whether the files could be written.
  bool write() const {
    const char* chosen = std::getenv("CUPROBE_PROFILE");
    std::string stem = chosen ? chosen : "cuprobe-profile", data = json();
    printTable();
    if (!save(stem + ".json", data + '\n') || !save(stem + ".html", pageHead + data + pageTail))
      return false;
    std::fprintf(stderr, "\ncuprobe: wrote %s.json and %s.html\n", stem.c_str(), stem.c_str());
    return true;
  }

  std::map<std::string, const char*> sources;

private:
  using Line = Counters;
  using Place = std::pair<std::string, unsigned>;
  struct Kernel {
    Address launches;
    double seconds;
  };

  static bool save(const std::string& name, const std::string& text) {
    FILE* file = std::fopen(name.c_str(), "w");
    bool isWritten = file && std::fputs(text.c_str(), file) >= 0;
    if ((file && std::fclose(file)) || !isWritten)
      return std::perror(("cuprobe: error: " + name).c_str()), false;
    return true;
  }

  /// No `<` stays, so that the text can stand in a page's script.
  static std::string quoted(const std::string& text) {
    std::string result = "\"";
    for (unsigned char c : text) {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", c);
      result += c < ' ' || std::strchr("\"\\<", c) ? escape : std::string(1, char(c));
    }
    return result + '"';
  }

  std::string json() const {
    std::string kernelList, lineList, sourceList;
    auto append = [](std::string& list, const std::string& item) {
      list += (list.empty() ? "\n  " : ",\n  ") + item;
    };
    auto field = [](const char* name, auto value) {
      return std::string(", \"") + name + "\": " + std::to_string(value);
    };
    for (const auto& [name, kernel] : kernels)
      append(kernelList, "{\"name\": " + quoted(name) + field("launches", kernel.launches) +
                             field("microseconds", Address(kernel.seconds * 1e6)) + '}');
    for (const auto& [place, line] : lines)
      append(lineList, "{\"file\": " + quoted(place.first) + field("line", place.second) +
                           field("executions", line.threads) + field("warps", line.warps) +
                           field("bytes", line.bytes) + field("sectors", line.sectors) +
                           field("leastSectors", line.leastSectors) +
                           field("bankConflicts", line.bankConflicts) +
                           field("divergences", line.divergences) + '}');
    for (const auto& [file, text] : sources)
      append(sourceList, quoted(file) + ": " + quoted(text));
    return "{\"version\": 1,\n\"kernels\": [" + kernelList + "],\n\"lines\": [" + lineList +
           "],\n\"sources\": {" + sourceList + "}}";
  }

  void printTable() const {
    std::fprintf(stderr, "\n%10s %12s  %s\n", "launches", "ms", "kernel");
    for (const auto& [name, kernel] : kernels)
      std::fprintf(stderr, "%10llu %12.3f  %s\n", kernel.launches, kernel.seconds * 1e3,
                   name.c_str());
    std::multimap<Address, const std::pair<const Place, Line>*> byCost;
    for (const auto& entry : lines)
      byCost.emplace(~(entry.second.warps + entry.second.sectors + entry.second.bankConflicts),
                     &entry);
    std::fprintf(stderr, "\n%12s %13s %9s %10s %10s  %s\n", "executions", "bytes", "coalesced",
                 "conflicts", "divergent", "line");
    unsigned shown = 0;
    for (auto each = byCost.begin(); each != byCost.end() && shown < 20; ++each, ++shown) {
      const auto& [place, line] = *each->second;
      std::string share =
          line.sectors ? std::to_string(100 * line.leastSectors / line.sectors) + '%' : "-";
      std::fprintf(stderr, "%12llu %13llu %9s %10llu %10llu  %s:%u\n", line.threads, line.bytes,
                   share.c_str(), line.bankConflicts, line.divergences, place.first.c_str(),
                   place.second);
    }
  }

  std::map<std::string, Kernel> kernels;
  std::map<Place, Line> lines;
  std::map<Site, Counters> perSite;
};

} // namespace cuprobe

// Runs an original and a rewritten program, compares them, and tells how far it got. It has no LLVM
// in it, so that it can go into a bundle.
//
// compare [--tolerance X] [--absolute-tolerance X] [--ignore REGEX]... [--timeout SECONDS]
//         [--needs-gpu] [--not-independent] -- ORIGINAL REWRITTEN [ARGUMENT]...
#include "cuda_gpu.h"
#include "outputs.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <getopt.h>
#include <iostream>
#include <sys/wait.h>
#include <unistd.h>

namespace {

enum ExitStatus { noDifference = 0, mismatch = 1, badUsage = 2 };

struct Settings {
  Leniency leniency;
  unsigned timeout = 0;
  bool needsGpu = false, isIndependent = true;
  char* programs[2] = {};
  std::vector<char*> arguments;
};

[[noreturn]] void fail(const std::string& message) {
  std::cerr << "cu-rewrite: error: " << message << '\n';
  std::exit(badUsage);
}

std::shared_ptr<regex_t> compile(const char* pattern) {
  auto compiled = std::make_shared<regex_t>();
  if (int error = regcomp(compiled.get(), pattern, REG_EXTENDED | REG_NOSUB)) {
    char reason[200];
    regerror(error, compiled.get(), reason, sizeof reason);
    fail(std::string("--ignore '") + pattern + "': " + reason);
  }
  return compiled;
}

Settings readSettings(int count, char** words) {
  static const option options[] = {{"tolerance", required_argument, nullptr, 'r'},
                                   {"absolute-tolerance", required_argument, nullptr, 'a'},
                                   {"ignore", required_argument, nullptr, 'i'},
                                   {"timeout", required_argument, nullptr, 't'},
                                   {"needs-gpu", no_argument, nullptr, 'g'},
                                   {"not-independent", no_argument, nullptr, 'n'},
                                   {}};
  Settings settings;
  for (int letter; (letter = getopt_long(count, words, "+", options, nullptr)) != -1;) {
    if (letter == '?')
      std::exit(badUsage);
    if (letter == 'r' || letter == 'a')
      (letter == 'r' ? settings.leniency.relative : settings.leniency.absolute) =
          std::strtod(optarg, nullptr);
    if (letter == 'i')
      settings.leniency.ignored.push_back(compile(optarg));
    if (letter == 't')
      settings.timeout = std::strtoul(optarg, nullptr, 10);
    settings.needsGpu |= letter == 'g';
    settings.isIndependent &= letter != 'n';
  }
  if (count - optind < 2)
    fail("name two programs");
  std::copy_n(words + optind, 2, settings.programs);
  settings.arguments.assign(words + optind + 2, words + count);
  return settings;
}

struct Run {
  /// Standard output, standard error, and the trace of launches if it writes one.
  std::shared_ptr<FILE> files[3];
  int status = 0;
  /// What the OpenCL support library said.
  std::string device, refusal;

  std::string path(int which) const {
    return "/proc/self/fd/" + std::to_string(fileno(files[which].get()));
  }
  std::ifstream open(int which) const { return std::ifstream(path(which)); }
  bool timedOut() const { return WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM; }
  std::string ending() const {
    return timedOut() ? "passed the time limit"
           : WIFEXITED(status)
               ? "exited with status " + std::to_string(WEXITSTATUS(status))
               : std::string("was ended by a signal: ") + strsignal(WTERMSIG(status));
  }
};

constexpr std::string_view deviceLine = "cucl: running on ", libraryLine = "cucl: ";

Run execute(char* program, const Settings& settings) {
  Run run;
  for (auto& file : run.files) {
    FILE* opened = std::tmpfile();
    if (!opened)
      fail(std::string("cannot make a temporary file: ") + std::strerror(errno));
    file.reset(opened, std::fclose);
  }
  if (access(program, X_OK) != 0)
    fail(std::string(program) + ": " + std::strerror(errno));
  // Both get the same name, since programs print theirs.
  static char name[] = "program";
  std::vector<char*> words = {name};
  words.insert(words.end(), settings.arguments.begin(), settings.arguments.end());
  words.push_back(nullptr);

  pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(fileno(run.files[0].get()), STDOUT_FILENO);
    dup2(fileno(run.files[1].get()), STDERR_FILENO);
    setenv("CU_REWRITE_TRACE", run.path(2).c_str(), 1);
    alarm(settings.timeout);
    execv(program, words.data());
    _exit(127);
  }
  if (child < 0 || waitpid(child, &run.status, 0) < 0)
    fail(std::string("cannot run ") + program + ": " + std::strerror(errno));

  std::ifstream errors = run.open(1);
  for (std::string line; std::getline(errors, line);) {
    if (line.rfind(deviceLine, 0) == 0)
      run.device = line.substr(deviceLine.size()) + " (OpenCL)";
    else if (line.rfind(libraryLine, 0) == 0 ||
             line.find("error while loading shared libraries") != std::string::npos)
      run.refusal = line;
  }
  return run;
}

/// Empty if there is none.
std::string firstDifference(const Run& first, const Run& second, const Leniency& leniency,
                            size_t& equalLines) {
  std::string found;
  if (first.ending() != second.ending())
    found =
        "the original " + first.ending() + ", and the rewritten program " + second.ending() + "\n";
  for (int which : {0, 1}) {
    std::ifstream a = first.open(which), b = second.open(which);
    Comparison result = compareOutputs(a, b, leniency);
    equalLines += result.equalLines;
    if (!result.difference)
      continue;
    auto show = [](const Line& line) {
      return ", line " + std::to_string(line.number) + ": " +
             line.text.value_or("(the end of the output)") + "\n";
    };
    return found + (which ? "standard error" : "standard output") + " differs\n  original" +
           show(result.difference->first) + "  rewritten" + show(result.difference->second);
  }
  return found;
}

/// Where the traces part, in the original's words. Empty if they agree.
std::string firstDeparture(const Run& first, const Run& second, Leniency leniency) {
  leniency.ignored = {compile("^#")};
  std::ifstream a = first.open(2), b = second.open(2);
  Comparison result = compareOutputs(a, b, leniency);
  if (!result.difference)
    return "";
  if (!result.difference->first.text)
    return "the rewritten program launches more kernels";
  a = first.open(2);
  std::string heading;
  for (size_t line = 1; line < result.difference->first.number; ++line)
    std::getline(a, heading);
  return heading.substr(2);
}

int conclude(const char* level, const std::string& remark, ExitStatus status = noDifference) {
  std::cout << "level reached: " << level << " (" << remark << ")\n";
  return status;
}

} // namespace

int main(int count, char** words) {
  Settings settings = readSettings(count, words);
  std::optional<CudaGpu> gpu = settings.needsGpu ? firstCudaGpu() : std::nullopt;
  if (settings.needsGpu && !gpu)
    return conclude("compiled", "nothing ran: there is no NVIDIA GPU");
  setenv("CUCL_VERBOSE", "1", 1);
  settings.leniency.ignored.push_back(compile(("^" + std::string(deviceLine)).c_str()));

  Run original = execute(settings.programs[0], settings);
  if (!original.refusal.empty())
    return conclude("compiled", "the original cannot run here: " + original.refusal);
  if (original.timedOut())
    return conclude("compiled", "the original passed the time limit; raise --timeout", badUsage);
  Run rewritten = execute(settings.programs[1], settings);
  std::string otherwise = gpu ? gpu->name + " (CUDA)" : "the host alone";
  std::cout << "ran: the original on " << (original.device.empty() ? otherwise : original.device)
            << ", the rewritten program on "
            << (rewritten.device.empty() ? otherwise : rewritten.device) << '\n';

  bool isTraced = original.open(2).peek() != EOF;
  std::string place = isTraced ? firstDeparture(original, rewritten, settings.leniency) : "";
  if (isTraced)
    std::cout << (place.empty() ? "traced: the buffers agree after each launch"
                                : "first departure: " + place)
              << '\n';
  size_t lines = 0;
  std::string difference = firstDifference(original, rewritten, settings.leniency, lines);
  if (!difference.empty()) {
    std::cout << "mismatch: " << difference;
    if (!firstDifference(original, execute(settings.programs[0], settings), settings.leniency,
                         lines)
             .empty())
      std::cout << "note: two runs of the original differ too; leave out lines such as timings "
                   "with --ignore\n";
    if (!isTraced)
      std::cout << "note: 'validate --trace' names the first launch and buffer that differ\n";
    return conclude("ran", "the programs differ", mismatch);
  }
  std::string agreed = "each " + original.ending() + ", and " + std::to_string(lines) +
                       (lines == 1 ? " line of output agrees" : " lines of output agree");
  if (!place.empty())
    return conclude("ran", agreed + ", but buffers differ", mismatch);
  if (!settings.isIndependent)
    return conclude("ran", agreed + ", but with no NVIDIA GPU the original went through the "
                                    "translator too; use --bundle to test the translation");
  if (!WIFEXITED(original.status))
    return conclude("ran", agreed, mismatch);
  return conclude("matched", agreed);
}

// Builds OpenCL source, and keeps the driver's binary for the next run.
#include "../include/cucl/cucl.h"
#include "internal.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <unistd.h>

CUCL_EMBED(cuclBase, "cucl/device.h");
CUCL_EMBED(cuclBarriers, "cucl/device/barriers.h");
CUCL_EMBED(cuclWarps, "cucl/device/warps.h");
CUCL_EMBED(cuclAtomics, "cucl/device/atomics.h");
CUCL_EMBED(cuclIntegers, "cucl/device/integers.h");
CUCL_EMBED(cuclFloats, "cucl/device/floats.h");
CUCL_EMBED(cuclHalf, "cucl/device/half.h");
CUCL_EMBED(cuclMemory, "cucl/device/memory.h");
CUCL_EMBED(cuclAssertions, "cucl/device/assertions.h");

namespace cucl {
namespace {

namespace fs = std::filesystem;

/// Changes when the same source would be stored as another binary.
constexpr const char* cacheFormat = "cucl 2\n";

std::string digest(const std::string& bytes) {
  return std::to_string(std::hash<std::string>()(bytes));
}

/// Empty if nothing is to be cached.
fs::path cacheFolder() {
  if (const char* chosen = std::getenv("CUCL_CACHE"))
    return chosen;
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches && *caches)
    return fs::path(caches) / "cucl";
  const char* home = std::getenv("HOME");
  return home ? fs::path(home) / ".cache/cucl" : fs::path();
}

cl_int compile(cl_program program, const std::string& options) {
  return clBuildProgram(program, 1, &device().id, options.c_str(), nullptr, nullptr);
}

cl_program fromBinary(const std::string& binary, const std::string& options) {
  size_t size = binary.size();
  const auto* data = reinterpret_cast<const unsigned char*>(binary.data());
  cl_program program =
      clCreateProgramWithBinary(device().context, 1, &device().id, &size, &data, nullptr, nullptr);
  if (!program || compile(program, options) == CL_SUCCESS)
    return program;
  clReleaseProgram(program);
  return nullptr;
}

std::string binaryOf(cl_program program) {
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string binary(size, '\0');
  char* data = binary.data();
  return size && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof data, &data, nullptr)
             ? binary
             : "";
}

/// NVIDIA's binary is PTX, in which only this mark tells a pointer parameter from a number.
/// The driver spends 0.7 us of each launch on each pointer that it knows of, and refuses one that
/// lies in no allocation. It needs to know of none: its device memory never moves.
std::string withRawPointers(std::string ptx) {
  const std::string mark = ".ptr .global .align ";
  for (size_t at = 0; (at = ptx.find(mark, at)) != std::string::npos;)
    ptx.erase(at, ptx.find(' ', at + mark.size()) + 1 - at);
  return ptx;
}

/// Moves what cu_launch_bounds has left in a kernel's body to its head, where it limits registers.
std::string withLaunchBounds(std::string ptx) {
  const std::string mark = "// cu_launch_bounds ";
  for (size_t at = 0; (at = ptx.find(mark, at)) != std::string::npos;) {
    unsigned threads = 0, blocks = 0;
    std::istringstream(ptx.substr(at + mark.size(), 32)) >> threads >> blocks;
    std::string head = "\n.maxntid " + std::to_string(threads) + ", 1, 1";
    if (blocks)
      head += "\n.minnctapersm " + std::to_string(blocks);
    ptx.insert(ptx.find("\n{", ptx.rfind(".entry ", at)), head);
    at += head.size() + mark.size();
  }
  return ptx;
}

/// NVIDIA's compiler keeps subnormals in the native_ functions, at several times their cost.
std::string withFlushedApproximations(std::string ptx) {
  for (std::string name : {"ex2", "lg2", "rcp", "div", "sqrt"}) {
    const std::string plain = name + ".approx.f32";
    for (size_t at = 0; (at = ptx.find(plain, at)) != std::string::npos;)
      ptx.replace(at, plain.size(), name + ".approx.ftz.f32");
  }
  return ptx;
}

// An entry is its whole key, the binary's digest, a newline and the binary. Some drivers crash on a
// damaged binary.
cl_program load(const fs::path& entry, const std::string& key, const std::string& options) {
  std::ifstream in(entry, std::ios::binary);
  std::string bytes{std::istreambuf_iterator<char>(in), {}};
  size_t newline = bytes.find('\n', key.size());
  if (newline == std::string::npos)
    return nullptr;
  std::string binary = bytes.substr(newline + 1);
  return bytes.compare(0, newline, key + digest(binary)) == 0 ? fromBinary(binary, options)
                                                              : nullptr;
}

void store(const fs::path& entry, const std::string& key, const std::string& binary) {
  std::error_code ignored;
  fs::create_directories(entry.parent_path(), ignored);
  fs::path draft = entry.string() + '.' + std::to_string(getpid());
  std::ofstream(draft, std::ios::binary) << key << digest(binary) << '\n' << binary;
  fs::rename(draft, entry, ignored);
}

std::string buildLog(cl_program program) {
  size_t size = 0;
  clGetProgramBuildInfo(program, device().id, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  clGetProgramBuildInfo(program, device().id, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log;
}

} // namespace

cl_program build(const char* file, const char* source, const std::string& options) {
  std::string text = std::string("#define CU_JOINED\n") + cuclBase + cuclBarriers + cuclWarps +
                     cuclAtomics + cuclIntegers + cuclFloats + cuclHalf + cuclMemory +
                     cuclAssertions + "\n#line 1\n" + source;
  std::string key = cacheFormat + std::string(device().properties.name) + ('\n' + device().driver) +
                    '\n' + options + '\n' + text;
  fs::path folder = cacheFolder();
  fs::path entry = folder / digest(key);
  if (cl_program cached = folder.empty() ? nullptr : load(entry, key, options))
    return cached;

  const char* start = text.c_str();
  cl_int status = CL_SUCCESS;
  cl_program program = clCreateProgramWithSource(device().context, 1, &start, nullptr, &status);
  require(status, "clCreateProgramWithSource");
  if (compile(program, options) != CL_SUCCESS)
    fatal(std::string(device().properties.name) + " cannot build " + file + ":\n" +
          buildLog(program));
  if (device().isNvidia) {
    std::string ptx = withLaunchBounds(withRawPointers(binaryOf(program)));
    if (options.find("-cl-denorms-are-zero") != std::string::npos)
      ptx = withFlushedApproximations(ptx);
    clReleaseProgram(std::exchange(program, fromBinary(ptx, options)));
    if (!program)
      fatal(std::string("NVIDIA's driver does not take back its own PTX for ") + file);
  }

  // PoCL leaves a program's own variables uninitialised when it loads a binary.
  size_t variableBytes = 0;
  clGetProgramBuildInfo(program, device().id, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE,
                        sizeof variableBytes, &variableBytes, nullptr);
  if (!folder.empty() && (variableBytes == 0 || device().isNvidia))
    store(entry, key, binaryOf(program));
  return program;
}

} // namespace cucl

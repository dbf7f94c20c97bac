// From device IR to PTX, through LLVM's own opt and llc.
#include "IR.h"

#include "cu-rewrite/Support/Installation.h"

using llvm::StringRef;

namespace curewrite {

/// `PLUGIN` or `PLUGIN:PASSES`.
static std::pair<Path, StringRef> splitPass(StringRef Text) {
  auto [Plugin, Passes] =
      exists(Path(Text.str())) ? std::pair(Text, StringRef()) : Text.split(':');
  return {realPath(Plugin.str()), Passes};
}

/// A plugin that only names its pass would be loaded and never run.
static llvm::Error checkPlugin(const Path &Plugin, StringRef Passes,
                               const std::string &Pipeline) {
  if (!exists(Plugin))
    return failure("the pass plugin " + displayPath(Plugin) +
                   " does not exist");
  if (!Passes.empty())
    return llvm::Error::success();
  CommandLine List = {llvmProgram("opt"), "-passes=" + Pipeline,
                      "-print-pipeline-passes",
                      "-disable-pipeline-verification", "-disable-output"};
  auto Without = captureTool(List);
  if (!Without)
    return Without.takeError();
  List.push_back("-load-pass-plugin=" + Plugin.string());
  auto With = captureTool(List);
  if (!With || *With != *Without)
    return With.takeError();
  return failure(displayPath(Plugin) +
                 " adds no pass to LLVM's pipeline; name "
                 "the one to run, as in --device-pass " +
                 displayPath(Plugin) + ":NAME");
}

static llvm::Error optimize(const Path &Input, const Path &Output,
                            const CompileOptions &Options,
                            const CommandLine &Target, const Workbench &Bench) {
  const std::string Standard =
      Options.DeviceDebug ? "default<O0>" : "default<O3>";
  std::string Pipeline = Standard;
  CommandLine Command = {llvmProgram("opt"), Input, "-o", Output,
                         "-enable-memcpyopt-without-libcalls"};
  llvm::append_range(Command, Target);
  if (Output.extension() == ".ll")
    Command.emplace_back("-S");
  // libdevice takes an approximate root unless it is told otherwise.
  if (Options.PreciseRoot)
    Command.emplace_back("-nvvm-reflect-add=__CUDA_PREC_SQRT=1");
  for (const std::string &Text : Bench.Build.Device.Passes) {
    auto [Plugin, Passes] = splitPass(Text);
    if (llvm::Error Error = checkPlugin(Plugin, Passes, Standard))
      return Error;
    Command.push_back("-load-pass-plugin=" + Plugin.string());
    if (!Passes.empty())
      Pipeline += "," + Passes.str();
  }
  Command.push_back("-passes=" + Pipeline + ",globaldce");
  // By itself, opt only remarks on the loops that it could not unroll.
  return Bench.run(Command, {}, /*IsQuiet=*/Bench.Build.Device.Passes.empty());
}

/// ptxas 13.0 negates a 16-bit value in 32 bits, so that -32768 does not wrap.
static llvm::Error avoidShortNegation(const Path &Ptx) {
  auto Text = readFile(Ptx);
  if (!Text || !StringRef(*Text).contains("\tneg.s16"))
    return Text.takeError();
  std::string Changed;
  for (StringRef Line : llvm::split(*Text, '\n')) {
    StringRef Operands = Line;
    if (Operands.consume_front("\tneg.s16"))
      Changed += llvm::formatv("\tnot.b16{0}\n\tadd.s16 {1}, {1}, 1;\n",
                               Operands, Operands.split(',').first.trim());
    else
      (Changed += Line) += '\n';
  }
  return writeFile(Ptx, Changed);
}

llvm::Error emitPtx(const llvm::Module &Device, const CompileOptions &Options,
                    const std::string &Architecture, const Path &Stem,
                    const Workbench &Bench) {
  const std::vector<std::string> &Filters = Bench.Build.Device.Filters;
  StringRef Extension =
      Bench.Build.KeepFolder || !Filters.empty() ? ".ll" : ".bc";
  const CommandLine Target = {"-mcpu=" + Architecture,
                              "-mattr=+ptx" +
                                  std::to_string(Bench.Env.Cuda.ptxVersion())};

  Path Current = Stem + (".opt" + Extension);
  if (llvm::Error Error = writeModule(Device, Stem + Extension))
    return Error;
  if (llvm::Error Error =
          optimize(Stem + Extension, Current, Options, Target, Bench))
    return Error;

  for (auto [I, Filter] : llvm::enumerate(Filters)) {
    Path Next = Stem + (".filter" + llvm::Twine(I + 1) + ".ll");
    if (llvm::Error Error =
            Bench.run({"/bin/sh", "-c", Filter}, {Current, Next}))
      return Error;
    if (is_empty(Next))
      return failure("the device filter '" + Filter +
                     "' printed nothing; it must copy LLVM IR from its "
                     "standard input to its standard output");
    Current = Next;
  }

  CommandLine Command = {
      llvmProgram("llc"), Current, "-o", Stem + ".ptx",
      Options.DeviceDebug ? "-O0" : "-O3", "-dwarf-directory=false",
      // There is no library for 128-bit integers to call.
      "-expand-div-rem-bits=64", "-expand-fp-convert-bits=64"};
  llvm::append_range(Command, Target);

  if (!Options.PreciseDivision)
    Command.emplace_back(Options.FastMath ? "-nvptx-prec-divf32=0"
                                          : "-nvptx-prec-divf32=1");
  if (!Options.PreciseRoot)
    Command.emplace_back("-nvptx-prec-sqrtf32=false");
  if (llvm::Error Error = Bench.run(Command))
    return Error;
  return avoidShortNegation(Stem + ".ptx");
}

} // namespace curewrite

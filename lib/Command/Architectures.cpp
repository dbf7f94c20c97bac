#include "cu-rewrite/Command/Architectures.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {

static StringRef withoutPrefix(StringRef Name) {
  return Name.substr(Name.find('_') + 1);
}

unsigned architectureNumber(StringRef Name) {
  unsigned Number = 0;
  return withoutPrefix(Name).consumeInteger(10, Number) ? 0 : Number;
}

/// Spells out `native`, `all`, `all-major` and an `-arch` with no `-code`.
static std::vector<ArchitectureRequest>
spellOut(const ArchitectureRequest &Request, const KnownArchitectures &Known) {
  StringRef Name = Request.Architecture;
  unsigned Oldest = Known.Supported.front();
  auto Both = [](const std::string &Bare) {
    return ArchitectureRequest{"compute_" + Bare,
                               {"sm_" + Bare, "compute_" + Bare}};
  };
  if (Name == "all" || Name == "all-major") {
    std::vector<ArchitectureRequest> All;
    unsigned LastMajor = Known.Supported.back() / 10 * 10;
    for (unsigned Number : Known.Supported) {
      if (Name != "all" && Number != Oldest && Number % 10 != 0)
        continue;
      All.push_back(Both(std::to_string(Number)));
      if (Number != LastMajor)
        All.back().Codes.pop_back();
    }
    return All;
  }
  if (Name == "native" && Known.Native)
    return {Both(std::to_string(Known.Native))};
  if (Name.empty() || Name == "native") {
    ArchitectureRequest Default = Both(std::to_string(Oldest));
    if (!Request.Codes.empty())
      Default.Codes = Request.Codes;
    return {Default};
  }
  if (!Request.Codes.empty())
    return {Request};
  if (Name.starts_with("compute_"))
    return {{Name.str(), {Name.str()}}};
  // PTX for `sm_90a` runs on no later GPU, so that for `sm_90` goes along.
  std::string Portable = "compute_" + std::to_string(architectureNumber(Name));
  return {Both(withoutPrefix(Name).str()), {Portable, {Portable}}};
}

static llvm::Error check(StringRef Name, const KnownArchitectures &Known) {
  StringRef Suffix = withoutPrefix(Name).ltrim("0123456789");
  if (llvm::is_contained({"sm", "compute", "lto"}, Name.split('_').first) &&
      llvm::is_contained({"", "a", "f"}, Suffix) &&
      llvm::is_contained(Known.Supported, architectureNumber(Name)))
    return llvm::Error::success();
  return failure("the toolkit does not build for '" + Name +
                 "'; it builds for sm_" + llvm::Twine(Known.Supported.front()) +
                 " to sm_" + llvm::Twine(Known.Supported.back()));
}

llvm::Expected<std::vector<DeviceTarget>>
deviceTargets(llvm::ArrayRef<ArchitectureRequest> Requests,
              const KnownArchitectures &Known) {
  const ArchitectureRequest Default;
  std::map<std::pair<unsigned, std::string>, DeviceTarget> Targets;
  for (const ArchitectureRequest &Written :
       Requests.empty() ? Default : Requests) {
    if (llvm::isDigit(Written.Architecture.c_str()[0]) ||
        StringRef(Written.Architecture).contains('_'))
      if (llvm::Error Error = check(Written.Architecture, Known))
        return Error;
    for (const ArchitectureRequest &Request : spellOut(Written, Known)) {
      if (llvm::Error Error = check(Request.Architecture, Known))
        return Error;
      std::string Virtual = withoutPrefix(Request.Architecture).str();
      DeviceTarget &Target = Targets[{architectureNumber(Virtual), Virtual}];
      Target.Virtual = Virtual;
      for (StringRef Code : Request.Codes) {
        if (llvm::Error Error = check(Code, Known))
          return Error;
        if (architectureNumber(Code) < architectureNumber(Virtual))
          return failure("code for '" + Code + "' cannot be made from '" +
                         Request.Architecture + "', which is newer");
        if (Code.starts_with("compute_"))
          Target.EmbedsPtx = true;
        else
          Target.Real.insert(withoutPrefix(Code).str());
      }
    }
  }
  auto InOrder = llvm::make_second_range(Targets);
  return std::vector(InOrder.begin(), InOrder.end());
}

} // namespace curewrite

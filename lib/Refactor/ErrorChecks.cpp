#include "Mentions.h"
#include "cu-rewrite/Checks/Checks.h"

namespace curewrite::refactor {
namespace {

/// Makes the fixes of the checks for unchecked calls and launches.
class ErrorChecks : public Refactoring {
public:
  explicit ErrorChecks(checks::CheckSet Checks) : Checks(std::move(Checks)) {}

  void read(const CompileCommand &, const ParsedFile &Parsed) override {
    llvm::append_range(Found, Checks.run(Side::Device, Parsed));
  }
  llvm::Expected<FindingList> finish(const FileTexts &) override {
    return std::move(Found);
  }
  bool concerns(llvm::StringRef) const override { return false; }
  bool isAllOrNothing() const override { return false; }

private:
  checks::CheckSet Checks;
  FindingList Found;
};

} // namespace

Made addErrorChecks(const Path &Folder, llvm::StringRef Macro) {
  auto Settings = findConfig(Folder);
  if (!Settings)
    return Settings.takeError();
  if (!Macro.empty() && !isIdentifier(Macro))
    return failure("'" + Macro + "' is no macro's name");
  if (!Macro.empty())
    Settings->Options.push_back(
        {{"error-unchecked-call.macro"}, {Macro.str()}});
  auto Checks = checks::CheckSet::load(*Settings, "-*,error-unchecked-*");
  if (!Checks)
    return Checks.takeError();
  return std::make_unique<ErrorChecks>(std::move(*Checks));
}

} // namespace curewrite::refactor

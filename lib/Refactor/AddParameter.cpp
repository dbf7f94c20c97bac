#include "NewParameter.h"

using namespace clang;

namespace curewrite::refactor {

namespace {

class AddParameter : public Refactoring {
public:
  AddParameter(StringRef Name, NewParameter Added)
      : Function(Name), Added(std::move(Added)) {}

  void read(const CompileCommand &, const ParsedFile &Parsed) override {
    Added.read(Function, Function.read(Parsed), Parsed);
  }

  llvm::Expected<FindingList> finish(const FileTexts &Texts) override {
    if (llvm::Error Error = Function.requireFound())
      return Error;
    return Added.finish(Function, Texts);
  }

  bool concerns(StringRef Text) const override {
    return Function.isSpelledIn(Text);
  }

private:
  NamedFunction Function;
  NewParameter Added;
};

} // namespace

Made addParameter(StringRef Function, StringRef Parameter, StringRef Value) {
  auto Declared = readListItem(Parameter, "parameter");
  if (!Declared)
    return Declared.takeError();
  if (llvm::Error Error = readListItem(Value, "value").takeError())
    return Error;
  ArrayRef<rules::PatternItem> Items = Declared->Items;
  while (Items.back().Kind == tok::r_square && *Items.back().Partner > 0)
    Items = Items.take_front(*Items.back().Partner);
  if (Items.size() < 2 || !isIdentifier(Items.back().Text))
    return failure(
        "give the parameter's type and then its name, as in 'float scale'");
  return std::make_unique<AddParameter>(
      Function,
      NewParameter(Parameter.trim(), Items.back().Text, Value.trim()));
}

} // namespace curewrite::refactor

#include "Passes.h"

using namespace clang;

namespace curewrite::migrate {

const Outline &Report::outline(const Spelled &In) {
  return Outlines.try_emplace(In.File, In.File, In.Buffer).first->second;
}

std::string Report::lacks(StringRef Name) const {
  return ("'" + Name + "' is not in " + (toHip() ? "HIP" : "CUDA 13")).str();
}

void Report::tell(const Spelled &At, Severity Level, StringRef Kind,
                  const Twine &Message) {
  Diagnostic What =
      errorAt(At.File, At.Buffer, At.Begin, Message, nameFor(Kind));
  What.Level = Level;
  Found.push_back({std::move(What)});
}

void Report::fix(const Spelled &At, StringRef Kind, const Twine &Message,
                 std::vector<Edit> Edits, ArrayRef<StringRef> Needs) {
  for (StringRef Header : Needs) {
    auto BecomesIt = [&](const WrittenInclude &Line) {
      const NameRule *Rule = Map.findHeader(Line.Name.text());
      return Rule && Rule->To == Header;
    };
    if (!Header.empty() && llvm::none_of(outline(At).includes(), BecomesIt))
      if (auto Line = outline(At).include(Header, At.Begin))
        Edits.push_back(std::move(*Line));
  }
  if (Edits.empty())
    return;
  tell(At, Severity::Error, Kind, Message);
  Found.back().Repair = Fix{toHip() ? "migrate to HIP" : "migrate to CUDA 13",
                            true, std::move(Edits)};
}

void Report::follow(const NameRule &Rule, const Spelled &At, StringRef Name,
                    bool IsTested) {
  StringRef To = IsTested && !Rule.Tested.empty() ? Rule.Tested : Rule.To;
  if (!Rule.Advice.empty())
    return tell(At, Severity::Error, "unsupported",
                lacks(Name) + "; " + Rule.Advice);
  if (IsC && To.contains("::"))
    return tell(At, Severity::Error, "unsupported",
                lacks(Name) + ", and '" + To +
                    "' needs C++; move this code to a .cu or .cpp file");
  if (Rule.IsDeprecated && KeepsDeprecated)
    return;
  if (!Rule.Warning.empty())
    tell(At, Severity::Warning, Rule.WarningKind,
         "'" + Name + "' " + Rule.Warning);
  if (To.empty())
    fix(At, "name", lacks(Name), {}, {Rule.Needs});
  else
    fix(At, Rule.IsDeprecated ? StringRef(Deprecation) : "name",
        (Rule.IsDeprecated ? ("'" + Name + "' is deprecated").str()
                           : lacks(Name)) +
            "; it becomes '" + To + "'",
        {{At, To.str()}}, {Rule.Needs});
}

} // namespace curewrite::migrate

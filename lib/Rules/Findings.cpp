// From the matches of all rules in one parse to findings with their fixes.
#include "Render.h"
#include "Search.h"
#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Edit/Includes.h"

using namespace clang;

namespace curewrite::rules {
namespace {

constexpr StringRef ObjectionMark = "objection";
constexpr StringRef OtherUsesDiffer =
    "this text is in a macro or template, and the rule does not hold for all "
    "its uses";

/// One piece of written text, with all the matches that come from it.
struct Site {
  const Rule *R;
  std::vector<const Match *> Matches;
  Finding Result;
  std::optional<Plan> Planned;
  std::optional<Rendering> Rendered;
  /// The site whose edits replace this one too.
  Site *Owner = nullptr;
  std::string Refusal;
};

bool isShared(const Match &Found, const Syntax &Code) {
  return Code.Nodes[Found.Root].From != Origin::Plain ||
         Found.Whole.Range.getBegin().isMacroID();
}

Finding findingAt(const Rule &R, const Match &Found, const Syntax &Code) {
  Finding F{errorAt(Code.Context.getSourceManager(), placeOf(Found, Code),
                    messageFor(R, Found, Code), R.Info.Name)};
  F.What.Level = R.Info.Level;
  return F;
}

class Findings {
public:
  explicit Findings(const Syntax &Code) : Code(Code) {}

  void add(const Rule &R, FindingList *Objections) {
    const Matches &Found = All.emplace_back(findMatches(R, Code));
    std::map<FileRange, Site *> Known;
    for (const Match &Each : Found.Accepted) {
      auto Written = writtenPlace(Each);
      Site *Alone = nullptr, *&S = Written ? Known[*Written] : Alone;
      if (!S)
        S = &Sites.emplace_back(&R, std::vector<const Match *>(),
                                findingAt(R, Each, Code));
      S->Matches.push_back(&Each);
    }
    if (!Objections || !R.Replacement)
      return;
    for (const Match &Each : Found.Rejected)
      if (auto Written =
              isShared(Each, Code) ? writtenPlace(Each) : std::nullopt) {
        Objections->push_back(findingAt(R, Each, Code));
        Objections->back().What.Message = ObjectionMark;
        Objections->back().Repair =
            Fix{ObjectionMark.str(), false, {{*Written}}};
      }
  }

  FindingList finish() {
    std::vector<Site *> Order;
    for (Site &S : Sites)
      if (S.R->Replacement && (plan(S), S.Planned))
        Order.push_back(&S);
    // A match comes after those inside it; of two alike, the earlier rule's.
    std::map<const Site *, size_t> Rank;
    for (const Site *S : Order)
      Rank.emplace(S, Rank.size());
    std::ranges::sort(Order, {}, [&](const Site *S) {
      const Spelled &Whole = S->Planned->Whole;
      return std::tuple(StringRef(Whole.File), Whole.End, ~Whole.Begin,
                        Rank[S]);
    });
    for (Site *S : Order)
      renderInTurn(*S);

    for (Site *S : Order)
      if (S->Rendered)
        addToFix(*S);
    FindingList Result;
    for (Site &S : Sites) {
      if (S.Rendered && S.Rendered->Text == S.Rendered->Whole.text())
        continue;
      Finding &F = Result.emplace_back(S.Result);
      F.Repair = ownerOf(S).Result.Repair;
      if (!S.Refusal.empty())
        withdrawFix(F, S.Refusal);
    }
    return Result;
  }

private:
  std::optional<FileRange> writtenPlace(const Match &Found) const {
    auto Written = spellAll(Found, Code.Context);
    return Written ? std::optional<FileRange>(Written->front()) : std::nullopt;
  }

  void plan(Site &S) {
    if (isShared(*S.Matches[0], Code) && !coversAllUses(S)) {
      S.Refusal = OtherUsesDiffer;
      return;
    }
    for (const Match *Each : S.Matches) {
      auto Planned = planReplacement(*S.R, *Each, Code);
      if (!Planned) {
        S.Refusal = toString(Planned.takeError());
        S.Planned.reset();
        return;
      }
      if (!S.Planned || Planned->Needed > S.Planned->Needed)
        S.Planned = std::move(*Planned);
    }
  }

  bool coversAllUses(const Site &S) {
    return coversAllExpansions(S) &&
           llvm::all_of(S.Matches, [&](const Match *Each) {
             return coversAllInstances(S, *Each);
           });
  }

  bool coversAllInstances(const Site &S, const Match &Found) const {
    const SyntaxNode &Root = Code.Nodes[Found.Root];
    return llvm::all_of(Code.startingAt(Root.Tokens.Begin), [&](size_t I) {
      const SyntaxNode &Twin = Code.Nodes[I];
      return Twin.From != Origin::Instance || Twin.Tokens != Root.Tokens ||
             Twin.Is != Root.Is ||
             llvm::any_of(S.Matches, [&](const Match *Each) {
               return Each->Root <= I ? I < Code.Nodes[Each->Root].SubtreeEnd
                                      : Each->Root < Twin.SubtreeEnd;
             });
    });
  }

  /// Wherever a macro puts a token of the site, it must be part of a match.
  bool coversAllExpansions(const Site &S) {
    const SourceManager &SM = Code.Context.getSourceManager();
    if (Copies.empty())
      for (auto [Index, Tok] : llvm::enumerate(Code.Tokens))
        if (Tok.Loc.isMacroID())
          Copies[SM.getSpellingLoc(Tok.Loc)].push_back(Index);
    const Match &First = *S.Matches[0];
    auto Written = writtenPlace(First);
    for (unsigned I = First.Tokens.Begin; Written && I < First.Tokens.End;
         ++I) {
      SourceLocation Spelling = SM.getSpellingLoc(Code.Tokens[I].Loc);
      auto [File, Offset] = SM.getDecomposedLoc(Spelling);
      if (Offset < Written->Begin || Offset >= Written->End ||
          pathOf(SM, File) != Written->File)
        continue;
      for (unsigned Copy : Copies.lookup(Spelling))
        if (llvm::none_of(S.Matches, [&](const Match *Each) {
              return Each->Tokens.Begin <= Copy && Copy < Each->Tokens.End;
            }))
          return false;
    }
    return true;
  }

  void renderInTurn(Site &S) {
    const Spelled &Whole = S.Planned->Whole;
    auto Overlaps = [&](const Site *Other) {
      return Other->Planned->Whole.File == Whole.File &&
             Other->Planned->Whole.End > Whole.Begin;
    };
    auto First = llvm::partition_point(Outermost, std::not_fn(Overlaps));
    std::vector<const Rendering *> Inner;
    for (const Site *Each : llvm::make_range(First, Outermost.end()))
      Inner.push_back(&*Each->Rendered);
    if (Inner.size() == 1 && Inner[0]->Whole == Whole) {
      S.Refusal = "the rule '" + Outermost.back()->R->Info.Name +
                  "' replaces the same code";
      return;
    }
    if (llvm::Error Error = render(*S.Planned, Inner).moveInto(S.Rendered)) {
      S.Refusal = toString(std::move(Error));
      return;
    }
    for (Site *Each : llvm::make_range(
             llvm::partition_point(Rendered, std::not_fn(Overlaps)),
             Rendered.end()))
      if (llvm::any_of(S.Rendered->Absorbs, [&](const FileRange &Range) {
            return Range.contains(Each->Planned->Whole);
          }))
        Each->Owner = &S;
    Outermost.erase(First, Outermost.end());
    Outermost.push_back(&S);
    Rendered.push_back(&S);
  }

  static Site &ownerOf(Site &S) { return S.Owner ? ownerOf(*S.Owner) : S; }

  void addToFix(Site &S) {
    Site &Owner = ownerOf(S);
    std::optional<Fix> &Repair = Owner.Result.Repair;
    if (!Repair) {
      StringRef Text = Owner.Rendered->Text;
      constexpr size_t MaxShown = 60;
      Repair = Fix{Text.empty() ? "remove it"
                   : Text.size() > MaxShown || Text.contains('\n')
                       ? "apply the rule '" + Owner.R->Info.Name + "'"
                       : ("replace it with '" + Text + "'").str(),
                   true, Owner.Rendered->Edits};
    }
    // Instantiations that are yet to be written may not meet the conditions.
    Repair->IsSafe &= S.R->Info.IsSafe &&
                      (S.R->Conditions.empty() ||
                       Code.Nodes[S.Matches[0]->Root].From == Origin::Plain);
    for (const std::string &Header : S.R->Includes)
      if (auto Added = includeEdit(S.Planned->Whole, Header);
          Added && !llvm::is_contained(Repair->Edits, *Added))
        Repair->Edits.push_back(*Added);
  }

  const Syntax &Code;
  std::deque<Matches> All;
  std::deque<Site> Sites;
  /// In the order of their ends.
  std::vector<Site *> Rendered, Outermost;
  /// By where a token is written, each place that a macro puts it.
  llvm::DenseMap<SourceLocation, std::vector<unsigned>> Copies;
};

} // namespace

FindingList findingsOf(llvm::ArrayRef<const Rule *> Rules, const Syntax &Code,
                       FindingList *Objections) {
  Findings Found(Code);
  for (const Rule *R : Rules)
    Found.add(*R, Objections);
  return Found.finish();
}

void heedObjections(FindingList &All) {
  auto IsObjection = [](const Finding &F) {
    return F.Repair && F.Repair->Description == ObjectionMark;
  };
  auto PlaceOf = [](const Finding &F) {
    return std::tuple(F.What.Name, F.What.File, F.What.Line, F.What.Column);
  };
  std::set<decltype(PlaceOf(Finding()))> Objected;
  for (const Finding &F : llvm::make_filter_range(All, IsObjection))
    Objected.insert(PlaceOf(F));
  llvm::erase_if(All, IsObjection);
  // Matches within one another can share their edits.
  std::set<std::vector<Edit>> Withdrawn;
  for (const Finding &F : All)
    if (F.Repair && Objected.contains(PlaceOf(F)))
      Withdrawn.insert(F.Repair->Edits);
  for (Finding &F : All)
    if (F.Repair && Withdrawn.contains(F.Repair->Edits))
      withdrawFix(F, OtherUsesDiffer);
}

} // namespace curewrite::rules

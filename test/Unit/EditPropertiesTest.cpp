// Seeded random texts and edits, held against simple models.
#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Edit/Diff.h"

#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

#include <random>

using namespace curewrite;
using llvm::StringRef;

namespace {

class EditProperties : public testing::Test {
protected:
  void forEachSeed(llvm::function_ref<void()> Check) {
    for (unsigned Seed = 0; Seed < 3000 && !HasFailure(); ++Seed) {
      SCOPED_TRACE(Seed);
      Random.seed(Seed);
      Text = text(80);
      Check();
    }
  }

  unsigned upTo(size_t Most) { return Random() % (Most + 1); }

  std::string text(unsigned MostPieces) {
    const char *Pieces[] = {"a", "b", "\n", "\n", " ", "\xE9", "--", "\\"};
    std::string Result;
    for (unsigned Left = upTo(MostPieces); Left > 0; --Left)
      Result += Pieces[upTo(std::size(Pieces) - 1)];
    return Result;
  }

  Edit anyEdit() {
    unsigned Begin = upTo(Text.size());
    return {
        {"f", Begin, Begin + upTo(std::min<size_t>(6, Text.size() - Begin))},
        text(4)};
  }

  /// In order, with a byte between each two.
  std::vector<Edit> separateEdits() {
    std::vector<Edit> Edits;
    for (unsigned At = upTo(20); At <= Text.size(); At += 1 + upTo(30)) {
      unsigned End = At + upTo(std::min<size_t>(6, Text.size() - At));
      Edits.push_back({{"f", At, End}, text(4)});
      At = End;
    }
    return Edits;
  }

  EditedFile apply(std::vector<Edit> Edits) {
    std::ranges::shuffle(Edits, Random);
    EditSet Set;
    for (const Edit &E : Edits)
      Set.add(E);
    return Set.apply("f", Text);
  }

  std::string spliced(llvm::ArrayRef<Edit> Ordered) const {
    std::string Result = Text;
    for (const Edit &E : llvm::reverse(Ordered))
      Result.replace(E.Range.Begin, E.Range.End - E.Range.Begin, E.Text);
    return Result;
  }

  Changes plan(FindingList Findings) {
    std::ranges::shuffle(Findings, Random);
    return planChanges(std::move(Findings), Fixes::All, [&](StringRef) {
      return llvm::Expected<std::optional<std::string>>(Text);
    });
  }

  /// Each check seeds it anew.
  std::mt19937 Random{std::random_device()()};
  std::string Text;
};

/// As strict as `git apply`: each line and each count has to be right.
std::string patched(StringRef Old, std::string Hunks) {
  Hunks = llvm::join(llvm::split(Hunks, "\n\\ No newline at end of file\n"),
                     "\x01\n");
  std::string New;
  size_t OldDone = 0, OldLeft = 0, NewLeft = 0;
  auto TakeOldLine = [&] {
    StringRef Line = Old.take_front(Old.split('\n').first.size() + 1);
    Old = Old.drop_front(Line.size());
    ++OldDone;
    return Line.str();
  };
  for (StringRef Line : llvm::split(Hunks, '\n')) {
    if (Line.empty())
      continue;
    if (Line[0] == '@') {
      EXPECT_EQ(OldLeft + NewLeft, 0U);
      size_t OldStart = 0, NewStart = 0;
      Line.consume_front("@@ -");
      for (size_t *Number : {&OldStart, &OldLeft, &NewStart, &NewLeft}) {
        EXPECT_FALSE(Line.consumeInteger(10, *Number));
        Line = Line.ltrim(", +");
      }
      while (OldDone + (OldLeft > 0) < OldStart)
        New += TakeOldLine();
      EXPECT_EQ(StringRef(New).count('\n') + (NewLeft > 0), NewStart);
      continue;
    }
    bool IsLast = Line.consume_back("\x01");
    std::string Bytes = Line.drop_front().str() + (IsLast ? "" : "\n");
    if (Line[0] != '+') {
      EXPECT_EQ(TakeOldLine(), Bytes);
      --OldLeft;
    }
    if (Line[0] != '-') {
      New += Bytes;
      --NewLeft;
    }
  }
  EXPECT_EQ(OldLeft + NewLeft, 0U);
  return New + Old.str();
}

TEST_F(EditProperties, SeparateEditsAreSplicedInAnyOrderAndCountOnce) {
  forEachSeed([&] {
    std::vector<Edit> Edits = separateEdits(), Twice = Edits;
    llvm::append_range(Twice, Edits);
    EditedFile Result = apply(Twice);
    EXPECT_EQ(Result.Text, spliced(Edits));
    EXPECT_TRUE(Result.Conflicts.empty());
  });
}

TEST_F(EditProperties, ADiffLeadsFromTheOldTextToTheNew) {
  forEachSeed([&] {
    EditedFile Result = apply({anyEdit(), anyEdit(), anyEdit(), anyEdit()});
    EXPECT_EQ(patched(Text, diffHunks(Text, Result.Applied)), Result.Text);
  });
}

TEST_F(EditProperties, NewLinesEndAsTheFilesDo) {
  forEachSeed([&] {
    Text = "first\r\n" + llvm::join(llvm::split(Text, '\n'), "\r\n");
    std::string New = apply({{{"f", 0, upTo(5)}, text(9)}}).Text;
    EXPECT_EQ(StringRef(New).count('\n'), StringRef(New).count("\r\n"));
  });
}

TEST_F(EditProperties, ASupersedingEditHidesThoseInsideIt) {
  forEachSeed([&] {
    Text = "<" + Text + ">";
    Edit Outer{{"f", 0, static_cast<unsigned>(Text.size())}, "all", true};
    Edit Inner{{"f", 1, 1 + upTo(Text.size() - 2)}, text(4)};
    EXPECT_EQ(apply({Outer, Inner}).Text, "all");
  });
}

TEST_F(EditProperties, AFixIsMadeWholeOrNotAtAll) {
  forEachSeed([&] {
    // Each edit's text names it, so the result shows which were made.
    FindingList Findings(1 + upTo(5));
    std::vector<Edit> All;
    for (Finding &F : Findings) {
      F.Repair.emplace();
      for (unsigned Left = 1 + upTo(2); Left > 0; --Left) {
        Edit E{anyEdit().Range, "<" + std::to_string(All.size()) + ">"};
        F.Repair->Edits.push_back(All.emplace_back(E));
      }
    }
    auto IsClear = [&](const Edit &A) {
      return llvm::none_of(All, [&](const Edit &B) {
        return A != B && (A.Range == B.Range || (A.Range.Begin < B.Range.End &&
                                                 B.Range.Begin < A.Range.End));
      });
    };
    std::vector<Edit> Expected;
    size_t Fixed = 0;
    for (const Finding &F : Findings)
      if (llvm::all_of(F.Repair->Edits, IsClear)) {
        llvm::append_range(Expected, F.Repair->Edits);
        ++Fixed;
      }
    std::ranges::sort(Expected);

    Changes Planned = plan(Findings);
    EXPECT_EQ(Planned.Files.empty() ? Text : Planned.Files["f"].New,
              spliced(Expected));
    EXPECT_EQ(Planned.Fixed.size(), Fixed);
    EXPECT_EQ(Planned.Left.size(), Findings.size() - Fixed);
    for (const Finding &F : Planned.Left)
      EXPECT_EQ(F.What.Notes.size(), 1U);
  });
}

TEST_F(EditProperties, WholeLinesStackAtOnePlace) {
  Text = "x\n";
  FindingList Findings;
  for (const char *Inserted : {"b\n", "a\n", "const "})
    Findings.push_back({{}, Fix{.Edits = {{{"f", 0, 0}, Inserted}}}});
  EXPECT_EQ(plan(Findings).Files["f"].New, "a\nb\nconst x\n");
}

} // namespace

#include "cu-rewrite/Edit/EditSet.h"

#include <gtest/gtest.h>

namespace curewrite {
namespace {

FileRange at(unsigned Begin, unsigned End) { return {"file", Begin, End}; }

TEST(EditSet, EqualEditsFromSeveralPassesCountOnce) {
  EditSet First, Second;
  First.replace(at(1, 2), "xy");
  Second.replace(at(1, 2), "xy");
  Second.replace(at(2, 2), "+");
  Second.replace({"other", 0, 3}, "");
  First.merge(Second);
  EXPECT_EQ(First.apply("file", "abc").Text, "axy+c");
}

TEST(EditSet, ConflictingEditsAreReportedAndNotApplied) {
  EditSet Edits;
  Edits.replace(at(2, 4), "x");
  Edits.replace(at(3, 5), "y");
  Edits.replace(at(5, 6), "F");
  EditedFile Result = Edits.apply("file", "a\ncdef");
  EXPECT_EQ(Result.Text, "a\ncdeF");
  ASSERT_EQ(Result.Conflicts.size(), 1U);
  EXPECT_EQ(Result.Conflicts[0].Line, 2U);
}

TEST(EditSet, ASupersedingEditSwallowsThoseInside) {
  EditSet Edits;
  Edits.supersede(at(1, 5), "-");
  Edits.replace(at(1, 2), "x");
  Edits.replace(at(3, 3), "y");
  Edits.replace(at(5, 5), "z");
  EXPECT_EQ(Edits.apply("file", "abcdef").Text, "a-zf");

  Edits.keep(at(4, 5));
  EXPECT_EQ(Edits.apply("file", "abcdef").Text, "axcydezf");
}

TEST(EditSet, OtherBytesStayAndNewLinesFollowTheFile) {
  EditSet Edits;
  Edits.replace(at(4, 4), "new\n");
  EXPECT_EQ(Edits.apply("file", "\xe9\t\r\nb").Text, "\xe9\t\r\nnew\r\nb");
}

TEST(EditSet, OffsetsLeadBackToTheOriginal) {
  EditSet Edits;
  Edits.replace(at(0, 1), "long");
  Edits.replace(at(2, 4), "");
  EditedFile Result = Edits.apply("file", "abcde");
  EXPECT_EQ(Result.originalOffset(2), 0U);
  EXPECT_EQ(Result.originalOffset(Result.Text.find('b')), 1U);
  EXPECT_EQ(Result.originalOffset(Result.Text.find('e')), 4U);
}

} // namespace
} // namespace curewrite

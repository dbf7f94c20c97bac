#include "../../runtime/validate/outputs.h"

#include <gtest/gtest.h>
#include <sstream>

namespace {

bool agree(const char *First, const char *Second, const Leniency &Allowed) {
  std::istringstream A(First), B(Second);
  return !compareOutputs(A, B, Allowed).difference;
}

TEST(Outputs, FractionsHaveATolerance) {
  EXPECT_TRUE(agree("x=1.00001, -2e3", "x=1.00002, -2000.01", {1e-4}));
  EXPECT_FALSE(agree("x=1.001", "x=1.002", {1e-4}));
  EXPECT_FALSE(agree("1e-9", "-0.0", {1e-4}));
  EXPECT_TRUE(agree("1e-9", "-0.0", {0, 1e-8}));
}

TEST(Outputs, IntegersAndWordsAreExact) {
  EXPECT_FALSE(agree("1000000", "1000001", {0.1}));
  EXPECT_FALSE(agree("ab1000e1", "ab1001e1", {0.1}));
  EXPECT_FALSE(agree("1e999", "2e999", {0.1}));
  EXPECT_FALSE(agree("nan", "1.0", {0.1}));
}

TEST(Outputs, AMissingLineIsADifference) {
  EXPECT_FALSE(agree("a\nb\n", "a\n", {}));
}

} // namespace

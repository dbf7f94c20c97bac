#include "cu-rewrite/Support/Workers.h"
#include "cu-rewrite/Support/Parallel.h"

#include "gmock/gmock.h"

#include <csignal>

using namespace curewrite;

TEST(Workers, AJobThatGoesWrongCostsOnlyItself) {
  using Ending = std::pair<JobEnd, std::string>;
  std::vector<Ending> Endings(6);
  runInWorkers(
      Endings.size(), {.Processes = 2, .Seconds = 2, .MemoryMiB = 1024},
      [](size_t I) -> std::string {
        if (I == 1)
          raise(SIGSEGV);
        if (I == 2)
          pause();
        return std::string(I == 3 ? size_t{2} << 30 : I, 'x');
      },
      [&](size_t I, JobEnd End, llvm::StringRef Text) {
        Endings[I] = {End, Text.str()};
      });
  EXPECT_THAT(Endings, testing::ElementsAre(
                           Ending(JobEnd::Finished, ""),
                           Ending(JobEnd::Crashed, "Segmentation fault"),
                           Ending(JobEnd::OutOfTime, ""),
                           Ending(JobEnd::OutOfMemory, ""),
                           Ending(JobEnd::Finished, "xxxx"),
                           Ending(JobEnd::Finished, "xxxxx")));
}

TEST(Parallel, WhatAJobThrowsIsNotLost) {
  EXPECT_THROW(forEachIndex(4, 2,
                            [](size_t I) {
                              if (I == 2)
                                throw std::runtime_error("no such folder");
                            }),
               std::runtime_error);
}

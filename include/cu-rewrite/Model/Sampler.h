// Works out a kernel's values for each thread of one block.
#pragma once

#include "cu-rewrite/Model/Trace.h"

#include "llvm/ADT/BitVector.h"

namespace curewrite {

using Extents = std::array<int64_t, 3>;

inline constexpr int64_t WarpSize = 32, MaxBlockThreads = 1024,
                         UsualBlockThreads = 256;

/// Nothing unless all three are known.
std::optional<Extents> knownExtents(const std::array<const Value *, 3> &Shape);

/// From best to worst.
enum class Certainty {
  Exact,
  /// It holds for the block size that was picked for an unknown one.
  Assumed,
  /// An unknown that is the same for all threads was given a value.
  Guessed,
  /// It comes from memory. Only whether two threads agree means anything.
  Data,
  Unsure,
};

struct Sample {
  Certainty How = Certainty::Exact;
  /// One for each thread, or one for all.
  llvm::SmallVector<int64_t, 1> Numbers;

  int64_t operator[](size_t Thread) const {
    return Numbers[Numbers.size() == 1 ? 0 : Thread];
  }
};

/// A round of one loop. All other loops are in their first.
struct Round {
  const Loop *Of = nullptr;
  unsigned Number = 0;
};

enum class WhichBlock { First, Last };

class Sampler {
public:
  /// \p DefaultThreads serves if the launch's block size is not known.
  explicit Sampler(const Trace &Kernel,
                   int64_t DefaultThreads = UsualBlockThreads,
                   WhichBlock Which = WhichBlock::First);

  size_t threads() const { return Block[0] * Block[1] * Block[2]; }
  bool knowsBlock() const { return KnowsBlock; }

  /// For an address, its offset.
  const Sample &of(const Value *V, Round When = {});

  /// The threads that pass all guards. Nothing if one that varies is less
  /// certain than \p Worst; one that depends on data lets all threads pass.
  std::optional<llvm::BitVector> reaching(const Guard *Innermost,
                                          Certainty Worst, Round When = {});

  /// Whether, in some run of \p GroupSize threads, \p G holds for only a part
  /// of those that come to it.
  bool splits(const Guard &G, size_t GroupSize);

private:
  Sample work(const Value &V, Round When);
  bool splits(const Value &Condition, const llvm::BitVector &Active,
              size_t GroupSize, Round When);

  const Trace &Kernel;
  Extents Block{}, BlockIndex{};
  bool KnowsBlock = true;
  std::map<std::tuple<const Value *, const Loop *, unsigned>, Sample> Known;
};

/// Finds the guards that keep a part of a warp, or of the block, from an event.
class DivergenceFinder {
public:
  DivergenceFinder(const Trace &Kernel, bool InWarp);

  /// The outermost, or null.
  const Guard *find(const Event &E, bool CountsReturns);

private:
  Sampler First, Last;
  size_t GroupSize;
  llvm::DenseMap<const Guard *, bool> Splits;
};

} // namespace curewrite

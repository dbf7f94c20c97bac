// The values in variables and allocations at one point of a trace.
#pragma once

#include "cu-rewrite/Model/Trace.h"

namespace curewrite::tracing {

struct Cell {
  const Value *Offset;
  int64_t Size;
  const Value *Held;
};

struct Contents {
  /// Bytes outside all cells get their values from it.
  const Value *Background;
  llvm::SmallVector<Cell, 1> Cells;
};

struct State {
  /// By the regions' serial numbers. Copies share what they have not changed.
  std::vector<std::pair<Region *, std::shared_ptr<Contents>>> Regions;
  const Guard *When = nullptr;
  /// Of the function or conditional expression that has just ended.
  const Value *Result = nullptr;
  bool IsReached = true;

  static State unreached() { return {.IsReached = false}; }
  const Contents *find(const Region *R) const;
  Contents &change(Region *R);
  void erase(const Region *R);
  /// Of the regions from that number on.
  void eraseTemporaries(unsigned FirstSerial);
};

class Memory {
public:
  explicit Memory(ValuePool &Pool) : Pool(Pool) {}

  /// \p V if it is an address, and otherwise one in an unknown region.
  const Value *asAddress(const Value *V);

  const Value *load(const State &S, const Value *Address, int64_t Size,
                    bool IsPointer);
  void store(State &S, const Value *Address, int64_t Size, const Value *V);

  /// Unknown code may have written there; all of the region if no size is
  /// given.
  void forget(State &S, const Value *Address, std::optional<int64_t> Size,
              unsigned Traits);
  /// Unknown code got this address. It may keep it, and write through the
  /// pointers that it finds there.
  void giveAway(State &S, Region *R, unsigned Traits);
  void escape(const State &S, const Value *V);

  /// \p Condition picks \p A, and may be null.
  const Value *join(const Value *A, const Value *B, const Value *Condition,
                    unsigned Traits);
  State join(State A, State B);

  /// Calls \p Visit with each cell at a fixed offset that differs: with its
  /// address, its size and both values.
  void compare(const State &A, const State &B, Region *R,
               llvm::function_ref<void(const Value *, int64_t, const Value *,
                                       const Value *)>
                   Visit);

private:
  ValuePool &Pool;
  llvm::DenseMap<uint64_t, Region *> UnknownRegions;
};

} // namespace curewrite::tracing

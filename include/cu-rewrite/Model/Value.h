// What is known of a number or a pointer without running the program.
#pragma once

#include "clang/AST/OperationKinds.h"
#include "clang/AST/TypeBase.h"

#include <deque>
#include <optional>

namespace curewrite {

struct Loop;
struct Value;

/// Where a pointer comes from.
enum class Storage {
  Unknown,
  /// The host's own memory.
  Local,
  Static,
  Malloc,
  New,
  Container,
  /// Both sides reach these.
  Pinned,
  Managed,
  /// The device's own memory. A symbol is a `__device__` or `__constant__`
  /// variable, and private memory is one thread's.
  Device,
  Symbol,
  Shared,
  Private,
  /// A stream, an event or a function: only its identity counts.
  Handle,
};

/// One variable or allocation.
struct Region {
  Storage Kind = Storage::Unknown;
  const clang::ValueDecl *Declaration = nullptr;
  const clang::Expr *Allocation = nullptr;
  /// In bytes, if known.
  const Value *Size = nullptr;
  /// As the allocation names it, if it does.
  clang::QualType Element;
  /// Code that was not followed may hold its address.
  bool Escapes = false;
  /// It stands for any one of several regions of its kind.
  bool IsAlias = false;
  /// By `cudaHostRegister`.
  bool IsRegistered = false;
  /// An asynchronous copy writes it.
  bool IsFilledLater = false;
  unsigned Serial = 0;
  /// From which its unwritten bytes get their values.
  const Value *Initial = nullptr;

  bool isHostOnly() const {
    return Kind >= Storage::Local && Kind <= Storage::Container &&
           !IsRegistered;
  }
};

/// What went into a value.
enum Trait : unsigned {
  /// It may differ between the threads of a block.
  Varies = 1 << 0,
  FromThreadX = 1 << 1,
  FromThreadY = 1 << 2,
  FromThreadZ = 1 << 3,
  FromBlockX = 1 << 4,
  FromBlockYZ = 1 << 5,
  FromGridSize = 1 << 6,
  FromSizeof = 1 << 7,
  FromExchange = 1 << 8,
  FromDeviceMemory = 1 << 9,
  FromLoop = 1 << 10,
  FromBlock = FromBlockX | FromBlockYZ,
};

struct IntegerType {
  unsigned Bits = 64;
  bool IsSigned = true;

  int64_t wrap(uint64_t Number) const;
};

/// Nothing where the result is undefined.
std::optional<int64_t> compute(clang::BinaryOperatorKind Op, int64_t Left,
                               int64_t Right, IntegerType Type);

struct Value {
  enum class Form {
    Number,
    Unknown,
    /// It was never written.
    Undefined,
    /// `threadIdx` or `blockIdx`, along Axis.
    ThreadIndex,
    BlockIndex,
    /// Each thread, or each warp, gets its own.
    PerThread,
    PerWarp,
    /// A Op B.
    Binary,
    /// A as another integer type.
    Converted,
    /// C ? A : B.
    Choice,
    /// Some function of A and B.
    Mixed,
    /// A / B in floating point.
    Quotient,
    /// A in the first round of Carrier, and then what B was in the round
    /// before.
    Carried,
    /// A bytes into Target.
    Address,
  };

  Form Is = Form::Unknown;
  const Value *A = nullptr, *B = nullptr, *C = nullptr;
  clang::BinaryOperatorKind Op = clang::BO_Comma;
  IntegerType Type;
  unsigned Axis = 0;
  const Loop *Carrier = nullptr;
  Region *Target = nullptr;
  bool MayBeNull = false;
  /// The operator that made it.
  const clang::Expr *Source = nullptr;

  std::optional<int64_t> Known;
  unsigned Traits = 0, Depth = 0;
  /// The value when each unknown is a random number, modulo 2^64. Equal
  /// polynomials thus get equal digests, however they are written.
  uint64_t Digest = 0;

  bool has(unsigned Wanted) const { return (Traits & Wanted) != 0; }
  bool equals(const Value &Other) const { return Digest == Other.Digest; }
  /// This less \p Other, if that is a constant.
  std::optional<int64_t> minus(const Value &Other) const;
  const Value &unconverted() const {
    return Is == Form::Converted ? A->unconverted() : *this;
  }
  bool points(Storage Kind) const { return Target && Target->Kind == Kind; }
};

uint64_t scramble(uint64_t First, uint64_t Second);

/// Makes values and regions, and keeps them alive.
class ValuePool {
public:
  const Value *number(int64_t Number, unsigned Traits = 0);
  /// A new one, equal to no other.
  Value *fresh(unsigned Traits = 0, Value::Form Is = Value::Form::Unknown);
  const Value *withTraits(const Value *V, unsigned Traits);
  const Value *binary(clang::BinaryOperatorKind Op, const Value *A,
                      const Value *B, IntegerType Type = {},
                      const clang::Expr *Source = nullptr);
  const Value *converted(const Value *V, IntegerType Type);
  const Value *choice(const Value *Condition, const Value *A, const Value *B);
  const Value *mixed(const Value *A, const Value *B,
                     Value::Form Is = Value::Form::Mixed);
  const Value *address(Region *Target, const Value *Offset = nullptr,
                       bool MayBeNull = false);
  const Value *advanced(const Value *Address, const Value *Bytes);
  Region *region(Region Facts);
  unsigned nextSerial() const { return Regions.size(); }

private:
  const Value *finish(Value V);

  std::deque<Value> Values;
  std::deque<Region> Regions;
  const Value *Zero = nullptr;
};

} // namespace curewrite

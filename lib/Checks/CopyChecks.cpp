// The arguments of cudaMemcpy and cudaMemset.
#include "MemoryCalls.h"

#include "cu-rewrite/Edit/Precedence.h"
#include "cu-rewrite/Model/Origins.h"

using namespace clang;

namespace curewrite::checks {

template <class Visitor>
static void forEachTransfer(const Subject &File, Visitor Visit) {
  forEachEvent(File.Code->Host, [&](const Event &E) {
    if (auto Copy = asTransfer(E))
      Visit(E, *Copy);
  });
}

static void wrongDirection(const Subject &File, Reporter &Report) {
  // cudaMemcpyKind has a bit for each end that is on the device.
  static constexpr StringRef Kinds[] = {
      "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
      "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
  forEachTransfer(File, [&](const Event &E, const Transfer &Copy) {
    const Region *To = E.Values[Copy.To]->Target;
    if (!Copy.From && To && To->isHostOnly())
      Report.warn(E, "'" + E.Name + "' is applied to " + describe(To->Kind))
          .noteOrigin(*To);
    auto Said =
        Copy.Direction ? E.Values[*Copy.Direction]->Known : std::nullopt;
    if (!Said || *Said < 0 || *Said >= std::ssize(Kinds))
      return;
    const std::pair<int, const Region *> Ends[] = {
        {2, E.Values[*Copy.From]->Target}, {1, To}};
    int64_t Right = *Said;
    const Region *Wrong = nullptr;
    for (auto [Bit, R] : Ends)
      if (bool IsSymbol = Copy.Symbol == (Bit == 1 ? Copy.To : Copy.From);
          R && (*Said & Bit ? R->isHostOnly() && !IsSymbol
                            : R->Kind == (IsSymbol ? Storage::Symbol
                                                   : Storage::Device))) {
        Right ^= Bit;
        Wrong = R;
      }
    if (!Wrong)
      return;
    // Pinned memory passes for either, but a copy has the host at one end.
    for (auto [Bit, R] : Ends)
      if (R && R->Kind == Storage::Pinned)
        Right &= ~Bit;
    const Expr &Kind = E.argument(*Copy.Direction);
    auto Warning = Report.warn(E,
                               Kinds[*Said] + " does not fit: the " +
                                   (Wrong == To ? "destination" : "source") +
                                   " is " + describe(Wrong->Kind),
                               &Kind);
    Warning.noteOrigin(*Wrong);
    if (const auto *Name = dyn_cast<DeclRefExpr>(Kind.IgnoreParenImpCasts());
        Name && isa<EnumConstantDecl>(Name->getDecl()))
      Warning.fix(
          "use " + Kinds[Right], Safety::Unsafe,
          {{.Range = Name->getSourceRange(), .Instead = Kinds[Right].str()}});
  });
}

namespace {

/// The numbers against which kernels test their indices.
class IndexBounds {
public:
  explicit IndexBounds(const Subject &File) {
    forEachLaunch(File, [&](const Event &, const Trace &Kernel) {
      for (const Event &E : Kernel.Events)
        if (const Value *Test =
                E.Is == Event::Kind::Arithmetic ? E.Values[0] : nullptr;
            Test && Test->Is == Value::Form::Binary &&
            BinaryOperator::isRelationalOp(Test->Op) && Test->A->has(FromBlock))
          for (const Event &Use : Kernel.Events)
            if (Use.isAccess() && Use.Values[0]->has(FromBlock))
              Known.emplace(Test->B->Digest, Use.region());
    });
  }

  /// Whether it is one in a kernel that indexes \p R.
  bool has(const Value &Count, const Region &R) const {
    return Known.contains({Count.Digest, &R});
  }

private:
  std::set<std::pair<uint64_t, const Region *>> Known;
};

} // namespace

static void warnOfCount(const Subject &File, Reporter &Report, const Event &E,
                        unsigned Position, QualType Element) {
  const Expr &Count = E.argument(Position);
  std::string Type = Element.getUnqualifiedType().getAsString(
      File.Context.getPrintingPolicy());
  auto Warning = Report.warn(E,
                             "'" + E.Name + "' counts bytes, but " +
                                 File.quote(Count, "this") +
                                 " is a number of '" + Type + "' elements",
                             &Count);
  // In a helper, the caller may be the one at fault.
  if (E.In->Caller || E.In->Function->isTemplateInstantiation())
    return;
  bool IsLoose = precedenceOf(Count) < prec::Multiplicative;
  Warning.fix("multiply by sizeof(" + Type + ")", Safety::Unsafe,
              {{Count.getSourceRange(), IsLoose ? "(" : "",
                (IsLoose ? ") * sizeof(" : " * sizeof(") + Type + ")"}});
}

/// The end of a transfer whose elements its count is a number of, if any.
static std::optional<unsigned> countsElements(const Subject &File,
                                              const Event &E,
                                              const Transfer &Copy,
                                              const IndexBounds &Bounds) {
  const Value *Count = Copy.Count ? E.Values[*Copy.Count] : nullptr;
  if (!Count || Count->has(FromSizeof) || Count->Known == 0)
    return std::nullopt;
  for (unsigned I : Copy.pointers()) {
    int64_t Bytes = sizeInBytes(elementType(E, I), File.Context).value_or(1);
    const Region *R = E.Values[I]->Target;
    if (Bytes < 2 || !R || Count->Known == Bytes)
      continue;
    if (R->Size && R->Size->Digest == Count->Digest * Bytes)
      return I;
    // A part of an element, which no other end explains.
    if (Count->Known && *Count->Known % Bytes != 0 &&
        (Copy.From || E.Values[1]->Known == 0) &&
        llvm::all_of(Copy.pointers(), [&](unsigned End) {
          QualType Element = elementType(E, End);
          return !Element.isNull() && Element->isArithmeticType() &&
                 sizeInBytes(Element, File.Context) == Bytes;
        }))
      return I;
    if (!(R->Size && R->Size->has(FromSizeof) && R->Size->equals(*Count)) &&
        Bounds.has(*Count, *R))
      return I;
  }
  return std::nullopt;
}

static void missingSizeof(const Subject &File, Reporter &Report) {
  IndexBounds Bounds(File);
  forEachTransfer(File, [&](const Event &E, const Transfer &Copy) {
    if (auto End = countsElements(File, E, Copy, Bounds))
      warnOfCount(File, Report, E, *Copy.Count, elementType(E, *End));
  });
  forEachEvent(File.Code->Host, [&](const Event &E, const Trace &T) {
    const Region *R = E.Is == Event::Kind::Allocate ? E.region() : nullptr;
    if (!R || !isRuntimeCall(E.Name) || !R->Size || R->Size->has(FromSizeof))
      return;
    int64_t Bytes = sizeInBytes(R->Element, File.Context).value_or(1);
    auto CopiesAll = [&](const Event &Later) {
      auto Copy = asTransfer(Later);
      return Copy && Copy->Count &&
             Later.Values[*Copy->Count]->Digest == R->Size->Digest * Bytes &&
             llvm::any_of(Copy->pointers(), [&](unsigned I) {
               return Later.Values[I]->Target == R;
             });
    };
    if (Bytes > 1 && R->Size->Known != 0 &&
        (llvm::any_of(eventsAfter(E, T), CopiesAll) ||
         Bounds.has(*R->Size, *R)))
      warnOfCount(File, Report, E, 1, R->Element);
  });
}

static void overflow(const Subject &File, Reporter &Report) {
  forEachTransfer(File, [&](const Event &E, const Transfer &Copy) {
    for (unsigned I : Copy.pointers()) {
      const Value *Address = E.Values[I];
      const Region *R = Address->Target;
      if (!Copy.Count || !R || !R->Size ||
          (R->Kind == Storage::Container && R->Escapes))
        continue;
      const Value &Count = *E.Values[*Copy.Count];
      uint64_t End = Address->A->Digest + Count.Digest;
      auto Excess = static_cast<int64_t>(End - R->Size->Digest);
      std::string How;
      if (Excess > 0 && llvm::isInt<40>(Excess))
        How = "runs " + std::to_string(Excess) + " bytes past the end of";
      for (uint64_t Times : {2, 3, 4, 8, 16})
        if (How.empty() && !Count.Known && End == R->Size->Digest * Times)
          How = "is " + std::to_string(Times) + " times as large as";
      if (!How.empty())
        Report
            .warn(E, "'" + E.Name + "' " + How + " its " +
                         (I == Copy.To ? "destination" : "source"))
            .noteOrigin(*R);
    }
  });
}

static void sizeofPointer(const Subject &File, Reporter &Report) {
  forEachTransfer(File, [&](const Event &E, const Transfer &Copy) {
    const auto *Size = Copy.Count
                           ? dyn_cast<UnaryExprOrTypeTraitExpr>(
                                 E.argument(*Copy.Count).IgnoreParenCasts())
                           : nullptr;
    if (!Size || Size->isArgumentType() ||
        !Size->getTypeOfArgument()->isPointerType())
      return;
    for (unsigned I : Copy.pointers())
      if (I != Copy.Symbol &&
          Expr::isSameComparisonOperand(
              E.argument(I).IgnoreParenCasts(),
              Size->getArgumentExpr()->IgnoreParens()) &&
          !Size->getTypeOfArgument()->getPointeeType()->isPointerType())
        Report.warn(E,
                    "this is the size of the pointer " +
                        File.quote(*Size->getArgumentExpr(), "itself") +
                        ", not of what it points to",
                    Size);
  });
}

static void memsetValue(const Subject &File, Reporter &Report) {
  forEachTransfer(File, [&](const Event &E, const Transfer &Copy) {
    // With no bytes to set, the value is the count in the wrong place.
    if (Copy.From || E.Values[*Copy.Count]->Known == 0)
      return;
    const Expr &Argument = *E.argument(1).IgnoreParenImpCasts();
    auto Wanted = E.Values[1]->Known;
    if (Argument.getType()->isRealFloatingType() && Wanted != 0)
      Report.warn(E,
                  "'" + E.Name +
                      "' sets bytes, and cannot store a floating-point value",
                  &Argument);
    if (!Wanted || E.Values[*Copy.Count]->Known == 1)
      return;
    QualType Element = elementType(E, 0);
    int64_t Bytes = sizeInBytes(Element, File.Context).value_or(1);
    auto Byte = static_cast<uint8_t>(*Wanted);
    uint32_t Repeated = Byte * 0x01010101U;
    if (static_cast<uint32_t>(*Wanted) == Repeated ||
        (Bytes == 2 && *Wanted == (Repeated & 0xffff)))
      return;
    if (*Wanted >= INT8_MIN && *Wanted <= UINT8_MAX) {
      // These are ways to write a pattern of bits.
      auto Text = File.written(Argument.getSourceRange());
      if (Bytes == 1 || !Element->isArithmeticType() ||
          llvm::is_contained({0x3f, 0x7f, 0x80, 0xff}, Byte) ||
          (Text && Text->text().starts_with_insensitive("0x")) ||
          (Byte >= 0xa0 && *Wanted > 0))
        return;
    }
    Report.warn(E,
                llvm::formatv("'{0}' sets each byte to {1:x2}, so no element "
                              "becomes {2}",
                              E.Name, Byte, *Wanted),
                &Argument);
  });
}

ArrayRef<Check> copyChecks() {
  static constexpr Check All[] = {
      {"copy-memset-value", Needs::Host, memsetValue},
      {"copy-missing-sizeof", Needs::Host, missingSizeof},
      {"copy-overflow", Needs::Host, overflow},
      {"copy-sizeof-pointer", Needs::Host, sizeofPointer},
      {"copy-wrong-direction", Needs::Host, wrongDirection}};
  return All;
}

} // namespace curewrite::checks

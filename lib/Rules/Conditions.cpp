#include "Rule.h"
#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Effects.h"
#include "cu-rewrite/Model/ThreadDependence.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;

namespace curewrite::rules {
namespace {

QualType typeOf(const DynTypedNode &AST) {
  if (const auto *E = AST.get<Expr>())
    return E->getType();
  if (const auto *D = AST.get<ValueDecl>())
    return D->getType();
  const auto *Written = AST.get<TypeLoc>();
  return Written ? Written->getType() : QualType();
}

std::vector<PatternItem> splitClosers(const Pattern &Type) {
  std::vector<PatternItem> Items;
  for (const PatternItem &Item : Type.Items)
    if (Item.Kind == tok::greatergreater)
      Items.insert(Items.end(), 2, {.Text = ">"});
    else
      Items.push_back(Item);
  return Items;
}

/// A placeholder stands for any run of tokens.
bool fits(const Pattern &WantedType, const Pattern &PrintedType) {
  std::vector<PatternItem> Wanted = splitClosers(WantedType),
                           Printed = splitClosers(PrintedType);
  std::vector<bool> Reached(Printed.size() + 1);
  Reached[0] = true;
  for (const PatternItem &Item : Wanted) {
    std::vector<bool> Next(Reached.size());
    for (size_t I = 1; I < Next.size(); ++I)
      Next[I] = Item.isPlaceholder()
                    ? Reached[I - 1] || Next[I - 1]
                    : Reached[I - 1] &&
                          (Printed[I - 1].Text == Item.Text ||
                           Printed[I - 1].Text.ends_with("::" + Item.Text));
    Reached = std::move(Next);
  }
  return Reached.back();
}

/// By any of its names, with or without its own qualifiers, and as the pointer
/// that an array turns into.
bool hasType(QualType T, ArrayRef<Pattern> Wanted, ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressTagKeyword = true;
  auto IsWanted = [&](QualType Each) {
    auto Printed =
        llvm::expectedToOptional(parsePattern(Each.getAsString(Policy)));
    return Printed && llvm::any_of(Wanted, [&](const Pattern &P) {
             return fits(P, *Printed);
           });
  };
  T = T.getNonReferenceType();
  for (QualType Step = T, Last; Step != Last;
       Last = Step, Step = Step.getSingleStepDesugaredType(Context))
    if (IsWanted(Step) || IsWanted(Step.getLocalUnqualifiedType()))
      return true;
  T = T.getCanonicalType();
  return IsWanted(T) || IsWanted(T.getUnqualifiedType()) ||
         (T->isArrayType() &&
          hasType(Context.getArrayDecayedType(T), Wanted, Context));
}

StringRef kindOf(QualType T) {
  T = T.getNonReferenceType();
  return T->isPointerType()        ? "pointer"
         : T->isArrayType()        ? "array"
         : T->isBooleanType()      ? "bool"
         : T->isEnumeralType()     ? "enum"
         : T->isIntegerType()      ? "integer"
         : T->isRealFloatingType() ? "floating"
         : T->isRecordType()       ? "class"
         : T->isFunctionType()     ? "function"
                                   : "";
}

std::optional<double> valueOf(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Known;
  if (!E || !E->EvaluateAsRValue(Known, Context) || Known.HasSideEffects)
    return std::nullopt;
  if (Known.Val.isInt())
    return Known.Val.getInt().roundToDouble(Known.Val.getInt().isSigned());
  if (Known.Val.isFloat())
    return Context.getTypeSize(E->getType()) <= 64
               ? std::optional(Known.Val.getFloat().convertToDouble())
               : std::nullopt;
  return Known.Val.isLValue() && Known.Val.isNullPointer() ? std::optional(0.0)
                                                           : std::nullopt;
}

class Judge {
public:
  Judge(const Match &Found, const Syntax &Code)
      : Found(Found), Code(Code), Context(Code.Context) {}

  bool matchesAt(ArrayRef<Pattern> Patterns, size_t Node) const {
    return llvm::any_of(Patterns, [&](const Pattern &P) {
      return matchAt(P, Code, Node, Found.Bound).has_value();
    });
  }

  bool isInside(ArrayRef<Pattern> Patterns) const {
    for (auto I = Code.Nodes[Found.Root].Parent; I; I = Code.Nodes[*I].Parent)
      if (matchesAt(Patterns, *I))
        return true;
    return false;
  }

  bool holds(const Condition &C, const Binding &Value) const {
    return !isOpen(C, Value) && holdsOfType(C, Value) &&
           holdsOfValue(C, Value) && holdsOfSyntax(C, Value) &&
           !(C.Not && holds(*C.Not, Value));
  }

private:
  /// Whether only an instantiation can tell.
  static bool isOpen(const Condition &C, const Binding &Value) {
    QualType T = typeOf(Value.AST);
    const auto *E = Value.AST.get<Expr>();
    bool AsksValue = C.IsConstant || C.Value || C.Least || C.Most;
    return (!T.isNull() && T->isDependentType() &&
            (!C.Types.empty() || !C.Kinds.empty())) ||
           (E && E->isInstantiationDependent() && AsksValue) ||
           (C.Not && isOpen(*C.Not, Value));
  }

  bool holdsOfType(const Condition &C, const Binding &Value) const {
    QualType T = typeOf(Value.AST);
    return (C.Types.empty() || (!T.isNull() && hasType(T, C.Types, Context))) &&
           (C.Kinds.empty() ||
            (!T.isNull() && llvm::is_contained(C.Kinds, kindOf(T))));
  }

  bool holdsOfValue(const Condition &C, const Binding &Value) const {
    const auto *E = Value.AST.get<Expr>();
    if (C.Value || C.Least || C.Most) {
      auto Known = valueOf(E, Context);
      if (!Known || Known != C.Value.value_or(*Known) ||
          Known < C.Least.value_or(*Known) || Known > C.Most.value_or(*Known))
        return false;
    }
    if (C.IsThreadDependent) {
      const ThreadDependence &Threads = ThreadDependence::of(Context);
      const auto *D = Value.AST.get<ValueDecl>();
      if (*C.IsThreadDependent !=
          (E ? Threads.depends(*E) : D && Threads.depends(*D)))
        return false;
    }
    return (!C.IsConstant ||
            *C.IsConstant == (E && E->isEvaluatable(Context))) &&
           (!C.HasSideEffects ||
            *C.HasSideEffects == hasSideEffects(Value, Found, Code)) &&
           (C.Spaces.empty() || liesIn(C.Spaces, Value.AST, Code));
  }

  bool holdsOfSyntax(const Condition &C, const Binding &Value) const {
    if (C.Text && !C.Text->match(textOf(Value, Found, Code)))
      return false;
    if (C.Matcher &&
        (Value.AST.getNodeKind().isNone() ||
         ast_matchers::matchDynamic(*C.Matcher, Value.AST, Context).empty()))
      return false;
    std::vector<size_t> Within = nodesOf(Value, Found, Code);
    const auto *E = Value.AST.get<Expr>();
    Span Bare = E ? Code.spanOf(E->IgnoreParens()->getSourceRange())
                        .value_or(Value.Tokens)
                  : Value.Tokens;
    return (C.Patterns.empty() ||
            llvm::any_of(Within,
                         [&](size_t I) {
                           Span Tokens = Code.Nodes[I].Tokens;
                           return (Tokens == Value.Tokens || Tokens == Bare) &&
                                  matchesAt(C.Patterns, I);
                         })) &&
           (C.Contains.empty() || llvm::any_of(Within, [&](size_t I) {
              return matchesAt(C.Contains, I);
            }));
  }

  const Match &Found;
  const Syntax &Code;
  ASTContext &Context;
};

bool isIn(Where Wanted, const FunctionDecl *Function) {
  switch (Wanted) {
  case Where::Anywhere:
    return true;
  case Where::Host:
    return !Function || runsOnHost(*Function);
  case Where::Device:
    return Function && runsOnDevice(*Function);
  case Where::Kernel:
    return Function &&
           (isKernel(*Function) ||
            isIn(Wanted, dyn_cast_if_present<FunctionDecl>(
                             Function->getParentFunctionOrMethod())));
  }
  llvm_unreachable("all contexts are covered");
}

} // namespace

std::vector<size_t> nodesOf(const Binding &Value, const Match &Found,
                            const Syntax &Code) {
  std::vector<size_t> Within;
  size_t First = Value.Node.value_or(Found.Root);
  size_t End =
      Code.Nodes[Value.Node.value_or(Code.Nodes[First].Parent.value_or(First))]
          .SubtreeEnd;
  for (size_t I = First; I < End; ++I) {
    Span Tokens = Code.Nodes[I].Tokens;
    if (Value.Tokens.Begin <= Tokens.Begin && Tokens.End <= Value.Tokens.End)
      Within.push_back(I);
  }
  return Within;
}

bool hasSideEffects(const Binding &Value, const Match &Found,
                    const Syntax &Code) {
  return llvm::any_of(nodesOf(Value, Found, Code), [&](size_t I) {
    const auto *E = Code.Nodes[I].AST.get<Expr>();
    return E && changesState(*E);
  });
}

bool meetsConditions(const Rule &R, const Match &Found, const Syntax &Code) {
  Judge J(Found, Code);
  return isIn(R.Context, Code.Nodes[Found.Root].Function) &&
         (R.Inside.empty() || J.isInside(R.Inside)) &&
         (R.NotInside.empty() || !J.isInside(R.NotInside)) &&
         llvm::all_of(R.Conditions, [&](const auto &Entry) {
           auto Value = Found.Bound.find(Entry.first);
           return Value != Found.Bound.end() &&
                  J.holds(Entry.second, Value->second);
         });
}

} // namespace curewrite::rules

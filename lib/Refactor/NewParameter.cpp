#include "NewParameter.h"

#include "cu-rewrite/Model/CudaModel.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

const FunctionDecl &asWritten(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(false);
  const FunctionTemplateDecl *Primary = Function.getPrimaryTemplate();
  return *(Pattern   ? Pattern
           : Primary ? Primary->getTemplatedDecl()
                     : &Function)
              ->getMostRecentDecl();
}

unsigned positionIn(const FunctionDecl &Function) {
  ArrayRef<ParmVarDecl *> Parameters = asWritten(Function).parameters();
  return llvm::find_if(Parameters, std::mem_fn(&ParmVarDecl::hasDefaultArg)) -
         Parameters.begin();
}

/// The runtime's functions that take a kernel and do not start it.
bool onlyAsksAbout(const CallExpr *Call) {
  std::string Name;
  if (const auto *Open = Call ? dyn_cast<OverloadExpr>(
                                    Call->getCallee()->IgnoreParenImpCasts())
                              : nullptr)
    Name = Open->getName().getAsString();
  else if (Call && Call->getDirectCallee() &&
           !isUserCode(*Call->getDirectCallee()))
    Name = Call->getDirectCallee()->getNameAsString();
  return Name.starts_with("cudaFunc") || Name.starts_with("cudaOccupancy");
}

} // namespace

class NewParameter::Placer {
public:
  Placer(NewParameter &Owner, const NamedFunction &Function,
         const ParsedFile &Parsed)
      : Owner(Owner), Function(Function), Parsed(Parsed), SM(Parsed.sources()),
        Lang(Parsed.context().getLangOpts()) {}

  void place(const Mention &At) {
    unsigned Position = positionIn(*At.Functions[0]);
    if (llvm::any_of(At.Functions, [&](const FunctionDecl *Each) {
          auto IsLast = [](const FunctionDecl &F) {
            return positionIn(F) == asWritten(F).getNumParams();
          };
          return positionIn(*Each) != Position &&
                 !(IsLast(*Each) && IsLast(*At.Functions[0]));
        }))
      return refuse(At, "this can mean overloads that need the new parameter "
                        "in different places");
    bool IsLast = Position == asWritten(*At.Functions[0]).getNumParams();
    switch (At.Is) {
    case Mention::Kind::Declaration:
      return declare(At, Position);
    case Mention::Kind::ExplicitInstantiation:
      return instantiate(At, IsLast ? ~0U : Position);
    case Mention::Kind::Use:
      return pass(At, IsLast ? ~0U : Position);
    case Mention::Kind::UsingDeclaration:
      return;
    }
  }

private:
  void refuse(const Mention &At, const Twine &Reason) {
    Owner.Found.push_back(refusal(SM, At.Loc, Reason));
  }

  void declare(const Mention &At, unsigned Position) {
    const FunctionDecl &D = *At.Functions[0];
    const auto *Method = dyn_cast<CXXMethodDecl>(&D);
    FunctionTypeLoc Type = D.getFunctionTypeLoc();
    if (D.isVariadic() ||
        llvm::any_of(D.parameters(),
                     std::mem_fn(&ParmVarDecl::isParameterPack)))
      return refuse(At, "it takes any number of arguments, so the new one has "
                        "no place of its own");
    if (Method && Method->isVirtual())
      return refuse(
          At, "it is virtual, and would no longer override or be overridden");
    if (D.isMain() || !Type)
      return refuse(At, "its parameters are fixed elsewhere");
    if (Owner.Positions
            .try_emplace(D.getType().getCanonicalType().getAsString(), Position)
            .first->second != Position)
      return refuse(At, "other files give it other default arguments");
    if (auto Clash = findName(D.getSourceRange()))
      return Owner.Found.push_back(refusal(
          SM, *Clash, "'" + Owner.Name + "' already means something here"));
    insert(At, Type.getLParenLoc(), Type.getRParenLoc(), Position,
           Owner.Declaration);
  }

  std::optional<SourceLocation> findName(SourceRange Range) const {
    ArrayRef<Token> Tokens = Parsed.log().tokens();
    auto First = Parsed.log().indexOf(Range.getBegin()),
         Last = Parsed.log().indexOf(Range.getEnd());
    for (unsigned I = First.value_or(0) + 1; First && I <= Last; ++I)
      if (Tokens[I].is(tok::identifier) &&
          Tokens[I].getIdentifierInfo()->getName() == Owner.Name &&
          !Tokens[I - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon))
        return Tokens[I].getLocation();
    return std::nullopt;
  }

  void instantiate(const Mention &At, unsigned Position) {
    ArrayRef<Token> Tokens =
        Parsed.log().tokens().drop_front(*Parsed.log().indexOf(At.Loc));
    Tokens =
        Tokens.take_until([](const Token &Tok) { return Tok.is(tok::semi); });
    while (!Tokens.empty() && Tokens.back().isNot(tok::r_paren))
      Tokens.consume_back();
    insert(At, openerOf(Tokens.back().getLocation()),
           Tokens.back().getLocation(), Position, Owner.Declaration);
  }

  void pass(const Mention &At, unsigned Position) {
    if (!At.IsCallee) {
      if (!onlyAsksAbout(At.Call))
        refuse(At, "its address is taken here, and a call through it would "
                   "lack the new argument");
      return;
    }
    bool IsRecursive = false;
    for (const DeclContext *Scope = At.Scope; Scope; Scope = Scope->getParent())
      IsRecursive |=
          isa<FunctionDecl>(Scope) && Function.is(*cast<FunctionDecl>(Scope));
    if (Position != ~0U &&
        llvm::any_of(At.Call->arguments(), llvm::IsaPred<PackExpansionExpr>))
      return refuse(At, "a pack fills its arguments, and the new one would "
                        "have to go among them");
    SourceLocation Closer = At.Call->getRParenLoc();
    SourceLocation Next;
    if (Position < At.Call->getNumArgs() &&
        !At.Call->getArg(Position)->isDefaultArgument())
      Next = At.Call->getArg(Position)->getBeginLoc();
    insertBefore(At, openerOf(Closer), Closer, Next,
                 IsRecursive ? Owner.Name : Owner.Value);
  }

  SourceLocation openerOf(SourceLocation Closer) const {
    ArrayRef<Token> Tokens = Parsed.log().tokens();
    int Depth = 0;
    for (unsigned I = Parsed.log().indexOf(Closer).value_or(0) + 1; I-- > 0;) {
      Depth += Tokens[I].is(tok::r_paren) - Tokens[I].is(tok::l_paren);
      if (Depth == 0)
        return Tokens[I].getLocation();
    }
    return {};
  }

  /// In a list of parameters, `<` is always a template's bracket.
  void insert(const Mention &At, SourceLocation Opener, SourceLocation Closer,
              unsigned Position, StringRef Text) {
    ArrayRef<Token> Tokens = Parsed.log().tokens();
    unsigned I = Parsed.log().indexOf(Opener).value_or(0) + 1,
             End = Parsed.log().indexOf(Closer).value_or(0);
    if (End == I + 1 && Tokens[I].is(tok::kw_void))
      if (auto Void =
              spellTogether({At.Loc, Tokens[I].getLocation()}, SM, Lang))
        return add(At, {Void->back(), Text.str()});
    for (int Depth = 0; Position > 0 && I < End; ++I) {
      const Token &Tok = Tokens[I];
      Depth += Tok.isOneOf(tok::l_paren, tok::l_square, tok::less) -
               Tok.isOneOf(tok::r_paren, tok::r_square, tok::greater) -
               2 * Tok.is(tok::greatergreater) -
               3 * Tok.is(tok::greatergreatergreater);
      Position -= Depth == 0 && Tok.is(tok::comma);
    }
    insertBefore(At, Opener, Closer,
                 I < End ? Tokens[I].getLocation() : SourceLocation(), Text);
  }

  /// With no \p Next, the text goes at the end of the list.
  void insertBefore(const Mention &At, SourceLocation Opener,
                    SourceLocation Closer, SourceLocation Next,
                    StringRef Text) {
    auto End = Parsed.log().indexOf(Closer);
    if (!End)
      return refuse(At, "its parentheses are not in the project's code");
    SourceLocation Last = Parsed.log().tokens()[*End - 1].getLocation();
    SourceLocation Anchor = Next.isValid() ? Next : Last;
    std::optional<Spelled> Beside;
    // A macro that is handed the name can be handed other functions too.
    bool IsHanded =
        SM.isMacroArgExpansion(At.Loc) && !SM.isMacroArgExpansion(Closer);
    if (IsHanded && Last != Opener && SM.isMacroArgExpansion(Anchor) &&
        isVariadicUse(At.Loc)) {
      auto Written = spellTogether(
          {SM.getFileLoc(At.Loc), endInFile(Anchor, Next.isInvalid())}, SM,
          Lang);
      Beside = Written ? std::optional(Written->back()) : std::nullopt;
    } else if (!IsHanded) {
      Beside = besideIn(At, Opener, Anchor, Closer, Next.isValid());
    }
    if (!Beside)
      return refuse(
          At,
          "a macro writes this list, and may write it for other functions too");
    if (Next.isValid())
      add(At, {Beside->start(), (Text + ", ").str()});
    else
      add(At, {Beside->end(),
               ((Last == Opener ? "" : separatorAfter(*Beside)) + Text).str()});
  }

  std::optional<Spelled> besideIn(const Mention &At, SourceLocation Opener,
                                  SourceLocation Anchor, SourceLocation Closer,
                                  bool GoesBefore) const {
    // The name and the list must be in one text, whatever macros are within
    // them.
    SourceRange Up =
        GoesBefore ? SourceRange(Anchor, Closer) : SourceRange(Opener, Anchor);
    auto Written = spellTogether({At.Loc, Closer, Up}, SM, Lang);
    if (!Written)
      return std::nullopt;
    auto Name = spell(At.Loc, SM, Lang);
    bool IsOwnText = Name && *Name == Written->front();
    return IsOwnText || !SM.isMacroArgExpansion(At.Loc)
               ? std::optional(Written->back())
               : std::nullopt;
  }

  SourceLocation endInFile(SourceLocation Loc, bool IsEnd) const {
    while (Loc.isMacroID()) {
      CharSourceRange Use = SM.getImmediateExpansionRange(Loc);
      Loc = SM.isMacroArgExpansion(Loc) ? SM.getImmediateSpellingLoc(Loc)
            : IsEnd                     ? Use.getEnd()
                                        : Use.getBegin();
    }
    return Loc;
  }

  /// Whether the macro that took the name has room for one more argument.
  bool isVariadicUse(SourceLocation Name) const {
    SourceLocation Written = SM.getFileLoc(Name);
    const MacroUse *Innermost = nullptr;
    for (const auto &[Place, Use] : llvm::make_range(
             Parsed.log().macroUses().lower_bound(SM.getExpansionLoc(Name)),
             Parsed.log().macroUses().upper_bound(Written)))
      if (Use.Range.getBegin().isFileID() && Use.Range.fullyContains(Written))
        Innermost = &Use;
    return Innermost && Innermost->Definition->isVariadic() &&
           SM.getSpellingLoc(Name) == Written;
  }

  /// A list with an item on each line gets another line.
  static std::string separatorAfter(const Spelled &Item) {
    auto [Above, Line] = Item.Buffer.take_front(Item.End).rsplit('\n');
    bool IsAlone = Above.rtrim().ends_with(",") &&
                   Line.find_first_of(",(") == StringRef::npos &&
                   !Item.after().split('\n').first.contains('/');
    return IsAlone ? ",\n" + indentationOf(Item.end()).str() : ", ";
  }

  void add(const Mention &At, Edit New) {
    Owner.Found.push_back(
        change(SM, At.Loc,
               "add '" + Owner.Declaration + "' to '" + Function.name() + "'",
               {std::move(New)}));
  }

  NewParameter &Owner;
  const NamedFunction &Function;
  const ParsedFile &Parsed;
  const SourceManager &SM;
  const LangOptions &Lang;
};

void NewParameter::read(const NamedFunction &Function,
                        ArrayRef<Mention> Mentions, const ParsedFile &Parsed) {
  Placer Place(*this, Function, Parsed);
  for (const Mention &Each : Mentions)
    Place.place(Each);
}

FindingList NewParameter::finish(const NamedFunction &Function,
                                 const FileTexts &Texts) {
  llvm::append_range(Found, Function.ambiguities());
  for (auto &[Word, Place] : Function.unseen(Texts)) {
    Place.Level = Severity::Warning;
    Place.Message = "this build does not compile this code; if it means '" +
                    Function.name().str() + "', add '" + Name + "' by hand";
    Found.push_back({Place});
  }
  return std::move(Found);
}

llvm::Expected<rules::Pattern> readListItem(StringRef Text, StringRef What) {
  auto Read = rules::parsePattern(Text);
  if (!Read)
    return failure("in the " + What + ", " + toString(Read.takeError()));
  for (size_t I = 0; I < Read->Items.size();
       I = Read->opens(I) ? *Read->Items[I].Partner + 1 : I + 1)
    if (llvm::is_contained({tok::comma, tok::semi, tok::equal},
                           Read->Items[I].Kind) ||
        Read->Items[I].isPlaceholder() || StringRef(Read->Tail).contains("//"))
      return failure("'" + Text + "' is more than one " + What);
  return Read;
}

} // namespace curewrite::refactor

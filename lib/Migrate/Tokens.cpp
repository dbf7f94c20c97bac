// Names and headers in text of which the AST knows nothing: directives, macros
// that are not used, inactive branches.
#include "Passes.h"

#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

constexpr StringRef RunAgain =
    "no source was read in a way that uses this code; run again with flags "
    "that do, or change it by hand";

class TokenPass {
public:
  TokenPass(Report &Out, const Outline &File, const Session *S)
      : Out(Out), Map(Out.Map), File(File), Tokens(File.tokens()), S(S) {
    for (size_t I = 0; I < Tokens.size(); ++I) {
      if (!S && Map.Words.contains(text(I)) && isDeclared(I))
        DeclaredHere.insert(text(I));
      HasTextureDesc |= text(I) == "cudaTextureDesc";
      HasTextureReference |= text(I).starts_with("cudaBindTexture") ||
                             text(I) == "cudaUnbindTexture" ||
                             text(I) == "cu13" || isTextureType(I);
    }
  }

  void run(llvm::function_ref<bool(size_t)> IsRead) {
    auto Counts = [&](size_t Offset) {
      return IsRead(Offset) && (S || !File.isForOthers(Offset));
    };
    std::set<std::pair<unsigned, StringRef>> Included;
    for (const WrittenInclude &Line : File.includes())
      if (Counts(Line.Name.Begin))
        migrateInclude(Line, Included);
    for (size_t I = 0; I < Tokens.size(); ++I)
      if (Tokens[I].Kind == tok::raw_identifier &&
          !llvm::is_contained({"include", "error", "warning", "pragma"},
                              Tokens[I].Directive) &&
          (Map.Words.contains(text(I)) || isTextureSetting(I)) &&
          Counts(Tokens[I].Offset))
        migrateName(I);
  }

private:
  /// Empty outside the file.
  StringRef text(size_t I) const {
    return I < Tokens.size() ? Tokens[I].word() : "";
  }
  bool isIdentifier(size_t I) const {
    return I < Tokens.size() && Tokens[I].Kind == tok::raw_identifier;
  }
  bool isAmong(size_t I, ArrayRef<StringRef> Texts) const {
    return llvm::is_contained(Texts, text(I));
  }
  bool isMember(size_t I) const { return isAmong(I - 1, {".", "->"}); }

  bool isTextureType(size_t I) const {
    return isAmong(I, {"texture", "surface"}) && text(I + 1) == "<" &&
           isIdentifier(I + 2) && !isMember(I) && text(I - 1) != "::" &&
           isAmong(I + 3 + (text(I + 2) == "unsigned" && isIdentifier(I + 3)),
                   {",", ">"});
  }

  bool isTextureSetting(size_t I) const {
    return !S && !Out.toHip() && HasTextureReference && isMember(I) &&
           isIdentifier(I - 2) &&
           (isAmong(I, {"normalized", "channelDesc"}) ||
            (!HasTextureDesc && isAmong(I, {"filterMode", "addressMode"})));
  }

  /// `#define name`, `struct name {`, `} name;` and `Type name =`.
  bool isDeclared(size_t I) const {
    if (!Tokens[I].Directive.empty())
      return text(I - 1) == "define" && !File.isForOthers(Tokens[I].Offset);
    if (isAmong(I - 1, {"struct", "class", "union"}))
      return isAmong(I + 1, {"{", ":"});
    if (text(I - 1) == "}")
      return text(I + 1) == ";";
    return isIdentifier(I - 1) && Tokens[I - 1].Directive.empty() &&
           !isAmong(I - 1, {"return", "case", "const", "enum", "else", "do",
                            "namespace", "sizeof", "throw", "new"}) &&
           isAmong(I + 1, {"=", ";", ",", ")", "[", "("});
  }

  bool isOwnName(StringRef Name) const {
    if (!S)
      return DeclaredHere.contains(Name);
    Preprocessor &PP = S->Parsed.preprocessor();
    for (const MacroDirective *Step =
             PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Name));
         Step; Step = Step->getPrevious())
      if (isa<DefMacroDirective>(Step) && Step->getLocation().isValid() &&
          !S->SM.isInSystemHeader(Step->getLocation()) &&
          !pathOf(S->SM, S->SM.getFileID(Step->getLocation())).empty())
        return true;
    return S->OwnNames.contains(Name);
  }

  /// The toolkit's, and not a header of the user's with the same name.
  bool isSystemHeader(const WrittenInclude &Line) const {
    if (!S) {
      std::error_code Unreadable;
      return Line.IsAngled || !exists(Path(Line.Name.File).parent_path() /
                                          Line.Name.text().str(),
                                      Unreadable);
    }
    return llvm::none_of(S->Parsed.log().inclusions(), [&](const Inclusion &I) {
      return !I.IsSystem && I.Spelling == Line.Name.text();
    });
  }

  void migrateInclude(const WrittenInclude &Line,
                      std::set<std::pair<unsigned, StringRef>> &Included) {
    StringRef Name = Line.Name.text();
    const NameRule *Rule = Map.findHeader(Name);
    if (!Rule || !isSystemHeader(Line))
      return;
    if (!Rule->Advice.empty())
      return Out.tell(Line.Name, Severity::Error, "header",
                      Out.lacks(Name) + "; " + Rule->Advice);
    if (!Rule->Warning.empty())
      Out.tell(Line.Name, Severity::Warning, Rule->WarningKind,
               "'" + Name + "' " + Rule->Warning);
    if (Rule->To.empty())
      return;
    Edit Change{
        Line.Name.slice(Line.Name.Begin - 1, Line.Name.End + 1),
        StringRef(includeDirective(Rule->To)).split(' ').second.rtrim().str()};
    // Several old headers have one successor.
    if (!Included.emplace(Line.Branch, Rule->To).second &&
        Line.Line.text().rtrim().ends_with(Line.IsAngled ? ">" : "\""))
      Change = {Line.Line, ""};
    Out.fix(Line.Name, "header", Out.lacks(Name) + "; it becomes " + Rule->To,
            {Change});
  }

  /// How many arguments follow, if they are not yet migrated.
  std::optional<unsigned> argumentCount(size_t Open) const {
    if (text(Open) != "(")
      return std::nullopt;
    unsigned Count = 1, Depth = 0;
    for (size_t I = Open; I < Tokens.size(); ++I) {
      if (text(I).starts_with_insensitive("cu13") || text(I) == "CU12_ONLY")
        return std::nullopt;
      Depth += isAmong(I, {"(", "[", "{"});
      Depth -= isAmong(I, {")", "]", "}"});
      if (Depth == 0)
        return Count;
      Count += Depth == 1 && text(I) == ",";
    }
    return std::nullopt;
  }

  void guess(size_t I, const Twine &Message) {
    Out.tell(File.at(Tokens[I]), Severity::Warning, Guess,
             Message + ", but " + RunAgain);
  }

  /// All that takes more than another name.
  void reportRewrites(size_t I) {
    StringRef Name = text(I);
    if (isMember(I)) {
      if (Map.Properties.contains(Name) || isTextureSetting(I))
        guess(I, Out.lacks(Name) + " as a member of " +
                     (isTextureSetting(I) ? "a texture" : "cudaDeviceProp"));
      return;
    }
    if (isTextureType(I) && !Out.toHip())
      return guess(I, "a " + Name + " reference has to become an object");
    auto Count = argumentCount(I + 1);
    if (!Count)
      return;
    if (auto Masked = Map.WarpFunctions.find(Name);
        Masked != Map.WarpFunctions.end()) {
      if (!S)
        return guess(I, "'" + Name + "' has to become '" + Masked->second +
                            "', with a mask");
      Spelled At = File.at(Tokens[I]);
      Out.fix(At, Guess, Out.lacks(Name),
              {{At, Masked->second},
               {File.at(Tokens[I + 1]), "(__activemask(), "}});
    }
    if (auto Rules = Map.Calls.find(Name); Rules != Map.Calls.end())
      if (llvm::any_of(Rules->second, [&](const CallRule &Rule) {
            return llvm::is_contained(Rule.Given, *Count) && !Rule.OnlyC;
          }))
        guess(I, "this call of '" + Name + "' may need other arguments");
  }

  void migrateName(size_t I) {
    if ((S && S->isSettled(File.at(Tokens[I]))) || isOwnName(text(I)))
      return;
    reportRewrites(I);
    bool IsQualified = text(I - 1) == "::";
    // Only an enumeration of the toolkit's can stand before one of its names.
    if (isMember(I) || (IsQualified && isIdentifier(I - 2) &&
                        text(I - 2) != "return" && !Map.find(text(I - 2))))
      return;

    size_t Last = I;
    while (text(Last + 1) == "::" && isIdentifier(Last + 2))
      Last += 2;
    for (;; Last -= 2) {
      if (migrateQualified(I, Last, IsQualified) || Last == I)
        return;
    }
  }

  bool migrateQualified(size_t First, size_t Last, bool IsQualified) {
    std::string Name;
    for (size_t I = First; I <= Last; ++I)
      Name += text(I);
    const NameRule *Rule = Map.find(Name);
    if (!Rule || (Rule->IsCommon && Last == First) ||
        (S && Rule->To.empty() && S->isSettled(File.at(Tokens[Last]))))
      return false;
    Spelled At = File.at(Tokens[Last]);
    if (S && S->isSettled(At))
      return true;
    if (Last != First && text(First - 1) == "using" && text(Last + 1) == ";") {
      guess(First, Out.lacks(Name));
      return true;
    }
    At.Begin = File.at(Tokens[First - (IsQualified && Last != First)]).Begin;
    bool IsTested = isAmong(First - 1, {"ifdef", "ifndef", "elifdef",
                                        "elifndef", "defined"}) ||
                    (text(First - 1) == "(" && text(First - 2) == "defined");
    // A test of whether the old name exists is still right.
    if (!IsTested || Out.toHip())
      Out.follow(*Rule, At, Name, IsTested);
    return !Rule->To.empty();
  }

  Report &Out;
  const Mapping &Map;
  const Outline &File;
  ArrayRef<RawToken> Tokens;
  const Session *S;
  llvm::StringSet<> DeclaredHere;
  bool HasTextureDesc = false, HasTextureReference = false;
};

} // namespace

void migrateTokens(Report &Out, const Outline &File, const Session *S,
                   llvm::function_ref<bool(size_t)> IsRead) {
  TokenPass(Out, File, S).run(IsRead);
}

} // namespace curewrite::migrate

#include "Steps.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace curewrite::opencl {

HostSide rewriteHost(const HostInput &In) {
  HostSide Out;
  DroppedBodies Dropped = dropDeviceCode(In, Out);
  dropAnnotations(In, Out);
  rewriteLaunches(In, Out);
  wrapClosures(In, Out);
  replaceToolkitIncludes(In, Out);
  reportUnsupportedNames(In, Dropped, Out);
  bindKernelsAndVariables(In, Out);
  return Out;
}

void dropAnnotations(const HostInput &In, HostSide &Out) {
  static constexpr StringRef Annotations[] = {
      "__constant__", "__device__", "__global__",        "__grid_constant__",
      "__host__",     "__shared__", "__launch_bounds__", "__maxnreg__",
      "__noinline__", "__managed__"};
  auto Drop = [&](SourceRange Range) {
    if (auto Text = spell(In, Range); Text && !In.Cuda.owns(Text->File))
      Out.Edits.replace(withTrailingSpace(*Text), "");
  };

  const SourceManager &SM = In.Parsed.sources();
  for (const auto &[Place, Use] : In.Parsed.log().macroUses()) {
    if (!Use.Expanded ||
        !SM.isInSystemHeader(Use.Definition->getDefinitionLoc()) ||
        SM.isInSystemHeader(SM.getSpellingLoc(Use.Range.getBegin())))
      continue;
    if (llvm::is_contained(Annotations, Use.Name))
      Drop(Use.Range);
    else if (Use.Name == "__forceinline__")
      if (auto Text = spell(In, Use.Range))
        Out.Edits.replace(*Text, "inline");
  }
  // Clang makes this one a keyword.
  for (const Token &Tok : In.Parsed.log().tokens())
    if (Tok.is(tok::kw___noinline__) &&
        !SM.isInSystemHeader(SM.getSpellingLoc(Tok.getLocation())))
      Drop(Tok.getLocation());
}

static std::string supportHeaderFor(const Inclusion &Include,
                                    const llvm::StringSet<> &Headers) {
  // All of a library's headers stand for one of the support library's.
  std::string Name = Include.File.filename();
  for (const std::string &Own : {"cucl/" + Name, Name})
    if (Headers.contains(Own))
      return Own;
  return Include.Spelling.starts_with("cuda/std/") ? "cucl/cuda_std.h"
                                                   : "cuda_runtime.h";
}

/// Each use of what such a header declares is checked by its name.
void replaceToolkitIncludes(const HostInput &In, HostSide &Out) {
  const SourceManager &SM = In.Parsed.sources();
  for (const Inclusion &Include : In.Parsed.log().inclusions())
    if (In.Cuda.owns(Include.File) &&
        !In.SupportHeaders.contains(Include.Spelling) &&
        !Include.Includer.empty() && Include.NameRange.getBegin().isFileID())
      Out.Edits.replace(
          {Include.Includer, SM.getFileOffset(Include.NameRange.getBegin()),
           SM.getFileOffset(Include.NameRange.getEnd())},
          "<" + supportHeaderFor(Include, In.SupportHeaders) + ">");
}

Edit prologue(StringRef File, StringRef Text) {
  // After the comment that opens the file, unless that belongs to a
  // declaration.
  size_t Start = Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
  size_t Place = Start, PreviousEnd = Start;
  for (const RawToken &Tok : rawTokens(Text)) {
    StringRef Between = Text.slice(PreviousEnd, Tok.Offset);
    if (PreviousEnd != Start && Between.contains('\n') &&
        (Between.count('\n') > 1 || Tok.Kind == tok::hash))
      Place = Text.take_front(Tok.Offset).rfind('\n') + 1;
    if (Tok.Kind != tok::comment)
      break;
    PreviousEnd = Tok.Offset + Tok.Text.size();
  }
  auto Offset = static_cast<unsigned>(Place);
  bool BeforeDirective = Text.substr(Place).ltrim(" \t").starts_with("#");
  return {{File.str(), Offset, Offset},
          BeforeDirective ? "#include <cucl/cucl.h>\n"
                          : "#include <cucl/cucl.h>\n\n"};
}

} // namespace curewrite::opencl

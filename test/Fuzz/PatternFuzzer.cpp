// Any text is a well-formed pattern or is refused.
#include "cu-rewrite/Rules/Pattern.h"

using namespace curewrite::rules;

static void exercise(llvm::Expected<Pattern> Parsed) {
  if (!Parsed) {
    if (toString(Parsed.takeError()).empty())
      abort();
    return;
  }
  for (auto [Index, Item] : llvm::enumerate(Parsed->Items)) {
    if (Item.Partner &&
        (Item.Partner == Index || !Parsed->Items.at(*Item.Partner).Partner))
      abort();
    Parsed->opens(Index);
    Parsed->endsOperand(Index);
    Parsed->binds(Item.Text);
  }
  Parsed->hasStatements();
  Parsed->startsStatement();
}

extern "C" int LLVMFuzzerTestOneInput( // NOLINT(readability-identifier-naming)
    const char *Data, size_t Size) {
  exercise(parsePattern({Data, Size}));
  exercise(parseReplacement({Data, Size}));
  return 0;
}

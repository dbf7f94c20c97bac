// Inline PTX: a single instruction that has an equivalent becomes a call.
#include "Lowering.h"

#include "llvm/ADT/StringExtras.h"

namespace curewrite::opencl {

/// With one blank after the instruction, and no others.
static std::string normalized(std::string Text) {
  std::ranges::replace(Text, LoneRegisterSign, '%');
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(StringRef(Text).trim("{}; \t\n"), Words);
  if (Words.empty())
    return "";
  std::string Operands = llvm::join(llvm::drop_begin(Words), "");
  return (Words[0] + " " + llvm::join(llvm::split(Operands, "%%"), "%")).str();
}

void Lowering::assembly(const clang::GCCAsmStmt &S, Stmts &Out) {
  std::string Text = normalized(S.getAsmString());
  // It only kept the compiler from moving code.
  if (Text.empty())
    return;
  auto Rule = Rules.Instructions.find(Text);
  if (Rule == Rules.Instructions.end() || S.getNumOutputs() > 1) {
    unsupported("this inline PTX", "write it in CUDA C++");
    return;
  }
  fullStatement(Out, [&](Stmts &Steps) {
    std::vector<Expr *> Arguments;
    for (const clang::Expr *Input : S.inputs())
      Arguments.push_back(expression(Input));
    if (S.getNumOutputs() == 0)
      return Steps.push_back(M.statement(
          M.builtin(Rule->second, M.voidType(), Arguments, Effect::Memory)));
    Expr *Target = expression(S.getOutputExpr(0), Use::Object);
    Steps.push_back(M.statement(M.assign(
        Target,
        M.builtin(Rule->second, M.valueType(Target->Ty), Arguments,
                  Arguments.empty() ? Effect::PerThread : Effect::None))));
  });
}

} // namespace curewrite::opencl

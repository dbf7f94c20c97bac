// Each thing keeps its name unless OpenCL, or something else in sight, has it.
#include "Declarations.h"
#include "cu-rewrite/OpenCL/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using llvm::StringSet;

namespace curewrite::opencl {
namespace {

/// ASCII only, and without the underscores that mark a library's own names.
std::string plainIdentifier(StringRef Name) {
  if (Name.starts_with("__"))
    Name = Name.ltrim('_');
  std::string Result = Name.empty() || llvm::isDigit(Name[0]) ? "v" : "";
  for (char C : Name)
    Result += llvm::isAlnum(C) || C == '_' ? std::string(1, C)
                                           : llvm::toHex(StringRef(&C, 1));
  return Result;
}

std::string firstFree(const std::string &Name,
                      llvm::function_ref<bool(StringRef)> IsTaken) {
  std::string Candidate = Name;
  for (unsigned Number = 2; IsTaken(Candidate); ++Number)
    Candidate = StringRef(Name).rtrim('_').str() + "_" + std::to_string(Number);
  return Candidate;
}

class Namer {
public:
  Namer(Module &M, const OpenCLRules &Rules) : Rules(Rules) {
    llvm::SetVector<Named *> Types, Values;
    for (const Declaration &D : neededDeclarations(M)) {
      if (const auto *V = std::get_if<Variable *>(&D))
        Values.insert(*V);
      else if (const auto *Alias = std::get_if<Typedef *>(&D))
        Types.insert(*Alias);
      else if (const auto *R = std::get_if<Record *>(&D))
        Types.insert(&nameFields(**R));
      else
        Types.insert(std::get<Forward>(D).Target);
    }
    // Kernels choose first, since the host knows them by name.
    std::vector<Named *> Functions;
    for (bool Kernels : {true, false})
      for (Function *F : M.Functions)
        if (F->IsKernel == Kernels)
          Functions.push_back(F);
    nameGlobals(Functions, "_");
    nameGlobals(Types.getArrayRef(), "_t");
    nameGlobals(Values.getArrayRef(), "_");
    for (Named *T : Types)
      TypeNames.insert(T->Name);
  }

  void nameLocals(Function &F) {
    Unavailable = TypeNames;
    UserNames.clear();
    forEachExpr(F.Body, [&](Expr *&E) {
      if (E->Is == Expr::Call)
        Unavailable.insert(E->Callee ? E->Callee->Name : E->Text);
      else if (E->Var && E->Var->Init &&
               !llvm::is_contained(F.Constants, E->Var))
        Unavailable.insert(E->Var->Name);
      else if (E->Var && !E->Var->IsTemporary)
        UserNames.insert(E->Var->Name);
    });
    for (Variable *V : llvm::concat<Variable *>(F.Parameters, F.Constants))
      declare(*V);
    visit(F.Body);
  }

private:
  std::string legal(StringRef Wish, StringRef Suffix, bool AtFileScope) const {
    std::string Name = plainIdentifier(Wish);
    bool IsReserved = Rules.Keywords.contains(Name) ||
                      (AtFileScope && Rules.BuiltinFunctions.contains(Name));
    return IsReserved && !Name.ends_with('_') ? Name + Suffix.str() : Name;
  }

  Record &nameFields(Record &R) const {
    StringSet<> Taken;
    for (Field &F : R.Fields) {
      F.Name = firstFree(legal(F.Name, "_", false),
                         [&](StringRef N) { return Taken.contains(N); });
      Taken.insert(F.Name);
    }
    return R;
  }

  void nameGlobals(llvm::ArrayRef<Named *> Group, StringRef Suffix) {
    llvm::StringMap<StringSet<>> Distinctions;
    for (Named *N : Group)
      Distinctions[N->Name].insert(N->Distinction);
    for (Named *N : Group) {
      if (Distinctions[N->Name].size() > 1 && !N->Distinction.empty())
        N->Name += "_" + N->Distinction;
      N->Name = firstFree(legal(N->Name, Suffix, true), [&](StringRef Name) {
        return Globals.contains(Name);
      });
      Globals.insert(N->Name);
    }
  }

  void declare(Variable &V) {
    V.Name = firstFree(legal(V.Name, "_", false), [&](StringRef Name) {
      return Unavailable.contains(Name) ||
             (V.IsTemporary && UserNames.contains(Name));
    });
    Unavailable.insert(V.Name);
    InScope.push_back(&V);
  }

  void visit(Stmt *S) {
    if (!S)
      return;
    if (S->Is == Stmt::Declaration)
      return declare(*S->Var);
    if ((S->Is == Stmt::Label || S->Is == Stmt::Goto))
      S->Text = legal(S->Text, "_", false);
    size_t Outer = InScope.size();
    for (Stmt *Child : S->Init ? S->Init->List : S->List)
      visit(Child);
    visit(S->Body);
    visit(S->Else);
    for (; InScope.size() > Outer; InScope.pop_back())
      Unavailable.erase(InScope.back()->Name);
  }

  const OpenCLRules &Rules;
  StringSet<> Globals, TypeNames, Unavailable, UserNames;
  std::vector<Variable *> InScope;
};

} // namespace

void assignNames(Module &M, const OpenCLRules &Rules) {
  Namer Names(M, Rules);
  for (Function *F : M.Functions)
    Names.nameLocals(*F);
}

} // namespace curewrite::opencl

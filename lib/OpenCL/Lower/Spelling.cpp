// Readable C names for templates, overloads, members and operators.
#include "Lowering.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::opencl {

/// Longer names help no reader; the naming pass keeps cut ones apart.
static constexpr size_t MaxSuffixLength = 40;

static std::string joined(StringRef First, StringRef Second) {
  if (First.empty() || Second.empty())
    return (First + Second).str();
  return (First.rtrim('_') + "_" + Second.ltrim('_')).str();
}

static std::string argumentWords(ArrayRef<TemplateArgument> Arguments) {
  std::string Words;
  for (const TemplateArgument &Argument : Arguments) {
    std::string Word;
    if (Argument.getKind() == TemplateArgument::Type)
      Word = typeWord(Argument.getAsType());
    else if (Argument.getKind() == TemplateArgument::Pack)
      Word = argumentWords(Argument.getPackAsArray());
    else if (Argument.getKind() == TemplateArgument::Declaration)
      Word = Argument.getAsDecl()->getNameAsString();
    else if (Argument.getKind() != TemplateArgument::Integral)
      continue;
    else if (Argument.getIntegralType()->isBooleanType())
      Word = Argument.getAsIntegral().getBoolValue() ? "true" : "false";
    else
      Word = llvm::toString(Argument.getAsIntegral(), 10);
    if (Word.starts_with('-'))
      Word.replace(0, 1, "minus");
    Words = joined(Words, Word);
  }
  return Words.substr(0, MaxSuffixLength);
}

static std::string namespaceOf(const Decl &D) {
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      if (!Namespace->isInline() && !Namespace->isAnonymousNamespace())
        return Namespace->getName().str();
  return "";
}

std::string typeWord(QualType T) {
  T = T.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (T->isPointerType())
    return typeWord(T->getPointeeType()) + "_ptr";
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return typeWord(Array->getElementType()) + "_array";
  if (const RecordDecl *Record = T->getAsRecordDecl())
    return recordName(*Record).Name;
  if (const TagDecl *Enumeration = T->getAsTagDecl())
    return Enumeration->getName().str();
  if (!T->isBuiltinType())
    return "fn";
  if (T->isNullPtrType())
    return "null";
  if (T->isBooleanType())
    return "bool";

  std::string Name = T.getAsString();
  StringRef Rest = Name;
  std::string Word = Rest.consume_front("unsigned ") ? "u" : "";
  return Word + Rest.rsplit(' ').first.str();
}

Named recordName(const RecordDecl &Record) {
  const TypedefNameDecl *Alias = Record.getTypedefNameForAnonDecl();
  std::string Name = (Alias ? Alias->getName() : Record.getName()).str();
  if (Name.empty())
    Name = Record.isLambda() ? "lambda" : "unnamed";
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record))
    Name = joined(Name, argumentWords(Instance->getTemplateArgs().asArray()));
  if (const auto *Outer = dyn_cast<RecordDecl>(Record.getDeclContext()))
    Name = joined(recordName(*Outer).Name.substr(0, MaxSuffixLength), Name);
  return {Name, namespaceOf(Record)};
}

static std::string operatorWord(const FunctionDecl &Function) {
  static constexpr const char *Words[] = {
      "",
#define OVERLOADED_OPERATOR(Name, Spelling, Token, Unary, Binary, Member) #Name,
#include "clang/Basic/OperatorKinds.def"
  };
  // Clang names an operator by its sign; a reader looks for what it does.
  static constexpr std::pair<StringRef, StringRef> Meanings[] = {
      {"Star", "Times"},  {"Slash", "Divide"},    {"Percent", "Modulo"},
      {"Caret", "Xor"},   {"Amp", "And"},         {"Pipe", "Or"},
      {"Exclaim", "Not"}, {"Tilde", "Complement"}};
  OverloadedOperatorKind Operator = Function.getOverloadedOperator();
  if (Operator == OO_Equal)
    return "assign";
  if (Operator == OO_Star &&
      Function.getNumParams() == (isa<CXXMethodDecl>(Function) ? 0 : 1))
    return "dereference";
  std::string Word = Words[Operator];
  for (auto [Sign, Meaning] : Meanings)
    if (Word.starts_with(Sign))
      Word.replace(0, Sign.size(), Meaning);
  return llvm::convertToSnakeFromCamelCase(Word);
}

Named functionName(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  std::string Name;
  if (isa<CXXConstructorDecl>(Function))
    Name = "init";
  else if (isa<CXXDestructorDecl>(Function))
    Name = "destroy";
  else if (const auto *Conversion = dyn_cast<CXXConversionDecl>(&Function))
    Name = "to_" + typeWord(Conversion->getConversionType());
  else if (Function.isOverloadedOperator())
    Name = (Method ? "" : "operator_") + operatorWord(Function);
  else
    Name = Function.getIdentifier() ? Function.getName() : "literal";

  if (Method)
    Name = joined(recordName(*Method->getParent()).Name, Name);
  if (const auto *Arguments = Function.getTemplateSpecializationArgs())
    Name = joined(Name, argumentWords(Arguments->asArray()));

  std::string Parameters;
  for (const ParmVarDecl *Parameter : Function.parameters().take_front(3))
    Parameters = joined(Parameters, typeWord(Parameter->getType()));
  if (Parameters.empty())
    Parameters = Method && Method->isConst() ? "const" : namespaceOf(Function);
  return {Name, Parameters.substr(0, MaxSuffixLength)};
}

Named variableName(const ValueDecl &Variable) {
  std::string Name = Variable.getName().str();
  const DeclContext *Scope = Variable.getDeclContext();
  if (const auto *Enumeration = dyn_cast<EnumDecl>(Scope))
    return Enumeration->isScoped() ? Named{joined(Enumeration->getName(), Name)}
                                   : Named{Name, Enumeration->getName().str()};
  if (const auto *Class = dyn_cast<RecordDecl>(Scope))
    Name = joined(recordName(*Class).Name, Name);
  if (const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(&Variable))
    Name = joined(Name, argumentWords(Instance->getTemplateArgs().asArray()));
  return {Name.empty() ? "unnamed" : Name, namespaceOf(Variable)};
}

} // namespace curewrite::opencl

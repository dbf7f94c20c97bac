// Compiled into each program that links to the installed library.
namespace curewrite {
extern const char LinkedDataFolder[] = CU_REWRITE_DATA;
} // namespace curewrite

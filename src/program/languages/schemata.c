/* Follows a source that holds many mutants. No header is included, as the program may have used any name in one. */
#undef int
char *solverlab_getenv(const char *) __asm__("getenv");
int solverlab_atoi(const char *) __asm__("atoi");
short solverlab_chosen __asm__("solverlab_mutant") = -1;

__attribute__((constructor(102))) static void solverlab_choose(void) {
    solverlab_chosen = solverlab_atoi(solverlab_getenv("SOLVERLAB_MUTANT"));
}

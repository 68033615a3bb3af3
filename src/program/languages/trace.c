/* Follows a source that counts its branches. The program's output is thrown away, and the counts are printed instead.
 * No header is included, as the program may have used any name in one. */
int solverlab_open(const char *, int, ...) __asm__("open");
int solverlab_dup(int) __asm__("dup");
int solverlab_dup2(int, int) __asm__("dup2");
int solverlab_print(int, const char *, ...) __asm__("dprintf");

static int solverlab_report;

__attribute__((constructor(102))) static void solverlab_silence(void) {
    const int for_writing = 1;
    solverlab_report = solverlab_dup(1);
    solverlab_dup2(solverlab_open("/dev/null", for_writing), 1);
}

__attribute__((destructor)) static void solverlab_print_counts(void) {
    /* Each part has its line, its first and last whole lines, and a count to start from. */
    for (int at = 0; solverlab_parts[at][0]; at++) {
        const int *part = solverlab_parts[at];
        solverlab_print(solverlab_report, "%d %lu %d %d\n", part[0], solverlab_counts[at] + part[3], part[1], part[2]);
    }
}

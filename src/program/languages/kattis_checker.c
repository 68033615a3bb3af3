/* What follows fits the checker above, which is in testlib's convention, to Kattis's. It needs glibc. */
#undef int
#include <stdio.h>
#include <stdlib.h>

static void exit_as_kattis_expects(int code, void *unused) {
    (void)unused;
    fflush(stderr);
    if (code == 0) _Exit(42);
    if (code == 1 || code == 2 || code == 4 || code == 8) _Exit(43);
}

/* INPUT ANSWER FEEDBACK_DIR becomes INPUT OUTPUT ANSWER. */
__attribute__((constructor)) static void take_kattis_arguments(int argc, char **argv) {
    static char output[] = "/dev/stdin", message[4096];
    if (argc < 4) _Exit(1);
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    if (!freopen(message, "w", stderr)) _Exit(1);
    argv[3] = argv[2];
    argv[2] = output;
    on_exit(exit_as_kattis_expects, 0);
}

/* Linked into C, C++ and Rust programs, where it does nothing unless it is asked to serve. It then forks for each run, before
 * any of the program's own code. System calls go by number, as programs often have a `read` of their own. */
#include <stdlib.h>

#if defined(__linux__) && defined(__GLIBC__)
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* With a value it lies before the program's global arrays, which may be too large to reach across. */
static char solverlab_line[4096] = "\n";

/* Each request comes in one write. */
static int solverlab_request(void) {
    return syscall(SYS_read, 0, solverlab_line, sizeof solverlab_line) > 0;
}

static void solverlab_become_the_run(int argc, char **argv) {
    static const char *const names[] = {"SOLVERLAB_STDIN", "SOLVERLAB_STDOUT", "SOLVERLAB_STDERR"};
    for (int stream = 0; stream < 3; stream++) {
        /* The lowest free number is the one just closed. */
        syscall(SYS_close, stream);
        syscall(SYS_openat, AT_FDCWD, getenv(names[stream]), stream ? O_WRONLY : O_RDONLY);
    }
    int count = 0;
    for (char *at = solverlab_line; *at != '\n'; at++) count += *at == '\t';
    char *at = solverlab_line;
    for (int place = argc - count; place < argc; place++) {
        argv[place] = at;
        while (*at != '\t') at++;
        *at++ = 0;
    }
}

/* glibc hands constructors the very array that `main` will get. */
__attribute__((constructor(101))) static void solverlab_serve(int argc, char **argv) {
    const char *most_bytes = getenv("SOLVERLAB_MOST_BYTES");
    if (!most_bytes) return;
    struct rlimit most = {strtoul(most_bytes, 0, 10), strtoul(most_bytes, 0, 10)};
    setrlimit(RLIMIT_FSIZE, &most);
    if (solverlab_request()) syscall(SYS_write, 1, "ready\n", 6);

    while (solverlab_request()) {
        pid_t run = fork();
        if (run == 0) {
            solverlab_become_the_run(argc, argv);
            return;
        }
        int status;
        struct rusage used;
        if (run < 0 || syscall(SYS_wait4, run, &status, 0, &used) < 0) break;
        long micros = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        char reply[64];
        syscall(SYS_write, 1, reply, snprintf(reply, sizeof reply, "%d %ld %ld\n", status, used.ru_maxrss, micros));
    }
    _exit(0);
}
#else
/* Elsewhere a server refuses, and the program is started afresh. */
__attribute__((constructor)) static void solverlab_serve(void) {
    if (getenv("SOLVERLAB_MOST_BYTES")) _Exit(0);
}
#endif

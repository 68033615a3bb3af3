/* Small programs for scripts/check-windows.sh, chosen by a macro. The problem is to add up n numbers. */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
#if defined(GEN)
    srand(atoi(argv[argc - 1]));
    int n = 5 + rand() % 10;
    printf("%d\n", n);
    while (n--) printf("%d ", 1 + rand() % 9);
#elif defined(INTERACTOR)
    /* It says far more than a pipe holds before it listens. */
    int sum;
    setvbuf(stdout, NULL, _IOFBF, 4096);
    printf("100000\n");
    for (int i = 0; i < 100000; i++) printf("1\n");
    fflush(stdout);
    return scanf("%d", &sum) != 1 || sum != 100000;
#elif defined(BOT)
    char line[200], called[26];
    int number;
    while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "bingo", 5)) puts("ready");
        if (!strncmp(line, "game", 4)) memset(called, 0, sizeof called);
        if (sscanf(line, "turn %d", &number) == 1) {
            called[number] = 1;
            for (number = 1; called[number]; number++) {}
            called[number] = 1;
            printf("%d\n", number);
        }
        fflush(stdout);
    }
#else
#if defined(ORPHAN)
    if (argc == 1) Sleep(INFINITE);
    _spawnl(_P_NOWAIT, argv[0], "orphan.exe", NULL);
#elif defined(CRASH)
    *(volatile int *)0 = 0;
#elif defined(LOOP)
    for (volatile int spin = 1; spin;) {}
#elif defined(SLEEP)
    Sleep(INFINITE);
#elif defined(HOG)
    char *volatile room = malloc(200 << 20);
    memset(room, 1, 200 << 20);
    Sleep(300);
#endif
    int n, x, sum = 0;
    scanf("%d", &n);
#if defined(WRONG)
    n--;
#endif
    while (n-- && scanf("%d", &x) == 1) sum += x;
    printf("%d\n", sum);
#endif
}

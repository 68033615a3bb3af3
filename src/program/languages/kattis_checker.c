/* What follows fits the checker above to Kattis's convention. It needs glibc. */
#undef int
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How the checker gives partial credit: None, Points, Shares or Cms. */
static const char kattis_scoring[] = "Unset";
static const char *kattis_feedback;

static int kattis_scores_by(const char *way) { return strcmp(kattis_scoring, way) == 0; }

static const char *kattis_file(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", kattis_feedback, name);
    return path;
}

static const char *kattis_start_of(const char *name) {
    static char text[4096];
    FILE *file = fopen(kattis_file(name), "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = 0;
    return text;
}

static void exit_as_kattis_expects(int code, void *unused) {
    const char *message, *points;
    double score = 1;
    FILE *file;
    (void)unused;
    fflush(NULL);
    message = kattis_start_of("judgemessage.txt");
    points = strstr(message, "points ");
    if (kattis_scores_by("Cms")) {
        if (code != 0 || sscanf(kattis_start_of("share"), "%lf", &score) != 1) _Exit(1);
    } else if (strstr(message, "partially correct (") || code == 1 || code == 2 || code == 4 || code == 8) {
        score = 0;
    } else if (code != 0 && !(code == 7 && points && sscanf(points, "points %lf", &score) == 1)) {
        _Exit(1);
    }
    if (score == 0) _Exit(43);
    /* Beside a plain "ok", 40 points are taken to be out of 100. */
    if (kattis_scores_by("Shares") && score > 1) score /= 100;
    if (!kattis_scores_by("None")) {
        file = fopen(kattis_file("score.txt"), "w");
        if (!file || fprintf(file, "%f", score) < 0 || fclose(file) != 0) _Exit(1);
    }
    _Exit(42);
}

/* INPUT ANSWER FEEDBACK_DIR becomes INPUT OUTPUT ANSWER, or for CMS INPUT ANSWER OUTPUT. */
__attribute__((constructor)) static void take_kattis_arguments(int argc, char **argv) {
    static char output[] = "/dev/stdin";
    if (argc < 4) _Exit(1);
    kattis_feedback = argv[3];
    if (!freopen(kattis_file("judgemessage.txt"), "w", stderr)) _Exit(1);
    if (kattis_scores_by("Cms")) {
        if (!freopen(kattis_file("share"), "w", stdout)) _Exit(1);
        argv[3] = output;
    } else {
        argv[3] = argv[2];
        argv[2] = output;
    }
    on_exit(exit_as_kattis_expects, 0);
}

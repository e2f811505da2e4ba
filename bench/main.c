/* windup-bench: runs the workloads and prints a table, or JSON. */
#include "bench.h"

#include <getopt.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORKLOADS = 64, LARGEST_SIZE = 1000000, SMALLEST_SIZE = 100 };

typedef struct Options {
    const char *only, *level;
    json_t *rows; /* NULL unless --json is given. */
    unsigned long size, seed, rounds;
} Options;

static const Workload *workloads[MAX_WORKLOADS];
static size_t workload_count;

void bench_add(const Workload *workload) {
    size_t at = workload_count++;
    for (; at && workloads[at - 1]->order > workload->order; at--) workloads[at] = workloads[at - 1];
    workloads[at] = workload;
}

static double value_of(const Workload *workload, const Trial *trial) {
    double per_second = workload->unit[0] == 'n' ? 1e9 : workload->unit[0] == 'u' ? 1e6 : 1e3;
    return trial->seconds * per_second / trial->operations;
}

static void add_row(json_t *rows, const char *workload, uint32_t n, const char *impl, double value,
                    const char *unit) {
    json_array_append_new(rows, json_pack("{s:s, s:i, s:s, s:f, s:s}", "workload", workload, "n", (int)n,
                                          "impl", impl, "value", value, "unit", unit));
}

static void add_rows(json_t *rows, const Workload *workload, const char *impl, const Trial *trial) {
    add_row(rows, workload->name, trial->n, impl, value_of(workload, trial), workload->unit);
    for (const Figure *figure = trial->figures; figure < trial->figures + MAX_FIGURES && figure->name;
         figure++) {
        char name[96];
        snprintf(name, sizeof name, "%s/%s", workload->name, figure->name);
        add_row(rows, name, trial->n, impl, figure->value, figure->unit);
    }
}

static void print_line(const Workload *workload, const Entrant *entrant, const Trial *trial, const Trial *ours,
                       double target) {
    printf("%-14s %7u  %-15s %10.3f %-18s", workload->name, (unsigned)trial->n, entrant->impl,
           value_of(workload, trial), workload->unit);
    double ratio = value_of(workload, trial) / value_of(workload, ours);
    if (trial != ours) printf(" %6.2fx Windup's time", ratio);
    if (target > 0) printf(", target %.2f: %s", target, ratio >= target ? "met" : "MISSED");
    for (const Figure *figure = trial->figures; figure < trial->figures + MAX_FIGURES && figure->name; figure++)
        printf("  %s %.4g %s", figure->name, figure->value, figure->unit);
    puts("");
    fflush(stdout);
}

static void take_turns(const Workload *workload, uint32_t n, const Options *options, Trial best[MAX_ENTRANTS]) {
    unsigned long rounds = options->rounds ? options->rounds : workload->rounds ? workload->rounds : 11;
    for (unsigned long round = 0; round < rounds; round++) {
        for (size_t i = 0; i < MAX_ENTRANTS; i++) {
            const Entrant *entrant = &workload->entrants[i];
            if (!entrant->run || (entrant->largest && n > entrant->largest)) continue;
            Trial trial = {.n = n, .seed = options->seed, .level = options->level};
            entrant->run(&trial);
            if (!round || value_of(workload, &trial) < value_of(workload, &best[i])) best[i] = trial;
        }
    }
}

/* False if the entrants disagree on the result. `size` is the place of the targets that apply. */
static bool run(const Workload *workload, uint32_t n, size_t size, const Options *options) {
    Trial best[MAX_ENTRANTS] = {0};
    take_turns(workload, n, options, best);
    bool agree = true;
    for (size_t i = 0; i < MAX_ENTRANTS; i++) {
        const Entrant *entrant = &workload->entrants[i];
        if (entrant->impl && !entrant->run)
            fprintf(stderr, "%s: %s isn't installed\n", workload->name, entrant->impl);
        if (!best[i].n) continue;
        if (options->rows) add_rows(options->rows, workload, entrant->impl, &best[i]);
        else print_line(workload, entrant, &best[i], &best[0], entrant->targets[size]);
        if (workload->checksums_differ || best[i].checksum == best[0].checksum) continue;
        fprintf(stderr, "%s at %u: %s ends on another checksum\n", workload->name, (unsigned)n, entrant->impl);
        agree = false;
    }
    return agree;
}

static bool run_sizes(const Workload *workload, const Options *options) {
    size_t size = 0;
    if (options->size) {
        while (size + 1 < MAX_SIZES && workload->sizes[size + 1] && workload->sizes[size] * 3 < options->size)
            size++;
        return run(workload, (uint32_t)options->size, size, options);
    }
    bool agree = true;
    for (; size < MAX_SIZES && workload->sizes[size]; size++)
        agree &= run(workload, workload->sizes[size], size, options);
    return agree;
}

static bool read_number(unsigned long *number, unsigned long least, unsigned long most) {
    char *end;
    *number = strtoul(optarg, &end, 10);
    return end != optarg && !*end && *number >= least && *number <= most;
}

static bool is_chosen(const Workload *workload, const Options *options) {
    return !options->only || strcmp(options->only, workload->name) == 0;
}

static bool read_options(Options *options, int argc, char **argv) {
    static const struct option flags[] = {{"json", no_argument, NULL, 'j'},
                                          {"only", required_argument, NULL, 'o'},
                                          {"size", required_argument, NULL, 'n'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"rounds", required_argument, NULL, 'r'},
                                          {"level", required_argument, NULL, 'l'},
                                          {0}};
    bool valid = true;
    for (int flag; valid && (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (flag == 'j') options->rows = options->rows ? options->rows : json_array();
        else if (flag == 'o') options->only = optarg;
        else if (flag == 'l') options->level = optarg;
        else if (flag == 'n') valid = read_number(&options->size, SMALLEST_SIZE, LARGEST_SIZE);
        else if (flag == 's') valid = read_number(&options->seed, 0, UINT32_MAX);
        else valid = flag == 'r' && read_number(&options->rounds, 1, 1000);
    }
    bool any = false;
    for (size_t i = 0; i < workload_count; i++) any |= is_chosen(workloads[i], options);
    return valid && any && optind == argc;
}

int main(int argc, char **argv) {
    Options options = {.seed = 1};
    if (!read_options(&options, argc, argv)) {
        fprintf(stderr,
                "usage: windup-bench [--json] [--only NAME] [--size %d..%d] [--seed N] [--rounds N] "
                "[--level FILE]\nworkloads:",
                SMALLEST_SIZE, LARGEST_SIZE);
        for (size_t i = 0; i < workload_count; i++) fprintf(stderr, " %s", workloads[i]->name);
        fputs("\n", stderr);
        json_decref(options.rows);
        return 2;
    }
    bool agree = true;
    for (size_t i = 0; i < workload_count; i++)
        if (is_chosen(workloads[i], &options)) agree &= run_sizes(workloads[i], &options);
    if (options.rows && json_dumpf(options.rows, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(5)) == 0)
        puts("");
    json_decref(options.rows);
    return agree ? 0 : 1;
}

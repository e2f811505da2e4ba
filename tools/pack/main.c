#include "pack.h"

#include <getopt.h>
#include <stdlib.h>

static const char usage[] =
    "usage: windup-pack --output DIR [--sources PATH]... [--licences FILE] ASSETS [BUILT]\n"
    "\n"
    "Checks a game's assets, and makes the folder that is shipped in their place.\n"
    "\n"
    "  ASSETS, BUILT     the assets folder, and a second one that the build has filled\n"
    "  --output DIR      the folder to make; one from an earlier run is replaced\n"
    "  --sources PATH    a C file, or a folder of them, whose strings hold addresses and text\n"
    "  --licences FILE   where to write the fonts' licences (default: DIR/fonts/LICENCES.txt)\n";

/* Gives the exit status, or -1 to go on. */
static int read_order(int argc, char **argv, PackOrder *order, const char **sources) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"sources", required_argument, NULL, 's'},
                                            {"licences", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, "o:h", options, NULL)) != -1;) {
        switch (option) {
        case 'o': order->output = optarg; break;
        case 's': sources[order->source_count++] = optarg; break;
        case 'l': order->licences = optarg; break;
        case 'h': return 0;
        default: return 2;
        }
    }
    if (!order->output || !order->output[0] || optind == argc || argc - optind > 2) return 2;
    order->assets = argv[optind];
    order->built = argv[optind + 1];
    return -1;
}

int main(int argc, char **argv) {
    const char **sources = calloc((size_t)argc, sizeof *sources);
    if (!sources) return 1;
    PackOrder order = {.sources = sources, .summary = stdout, .faults = stderr};
    int status = read_order(argc, argv, &order, sources);
    if (status >= 0) fputs(usage, status ? stderr : stdout);
    else status = !pack(&order);
    free(sources);
    return status;
}

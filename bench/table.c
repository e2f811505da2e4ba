/* Reads a table of N rows from a file, through the catalog, and looks each row up by its id. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <windup/content.h>
#include <windup/windup.h>

WU_DECLARE_ROW(Item, {
    char id[24];
    int price;
    float weight;
    WuColor color;
});
WU_DEFINE_ROW(Item, WU_FIELDS(Item, id, price, weight, color));

static bool write_table(const Trial *trial, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fputs("id,price,weight,color\n", file);
    for (unsigned i = 0; i < trial->n; i++)
        fprintf(file, "item%u,%u,%u.25,#ff8800\n", i, (unsigned)bench_dice(trial->seed, i) % 1000, i % 50);
    return fclose(file) == 0;
}

static void windup_table(Trial *trial) {
    char folder[] = "/tmp/windup-bench-XXXXXX", path[64], id[24];
    bool made = mkdtemp(folder) != NULL;
    snprintf(path, sizeof path, "%s/items.csv", folder);
    WuCatalog *catalog = made && write_table(trial, path)
                             ? wu_catalog_open(&(WuCatalogDefinition){.folder = folder}, NULL)
                             : NULL;
    if (!catalog) {
        perror(path);
        exit(1);
    }
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
    bench_start(trial);
    wu_use_table(wu_root(world), Item, "items");
    for (unsigned i = 0; i < trial->n; i++) {
        snprintf(id, sizeof id, "item%u", i);
        trial->checksum += (uint64_t)wu_row(wu_root(world), Item, id)->price;
    }
    bench_stop(trial, trial->n);
    wu_world_destroy(world);
    wu_catalog_close(catalog);
    remove(path);
    rmdir(folder);
}

WORKLOAD(table, .order = 160, .name = "table", .unit = "ns a row", .sizes = {1000, 10000, 100000}, .rounds = 3,
         .entrants = {{"windup", .run = windup_table}});

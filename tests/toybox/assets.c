/* A test's private copy of the assets. */
#include "assets.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "play.h"
#include "support/scratch.h"

#define ORIGINALS SOURCE_DIR "/games/toybox/assets"

static char copy[300];

const char *own_folder(void) {
    if (!scratch[0]) open_scratch();
    return scratch;
}

static int link_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    char twin[1024];
    snprintf(twin, sizeof twin, "%s%s", copy, path + strlen(ORIGINALS));
    return type == FTW_D ? mkdir(twin, 0700) : symlink(path, twin);
}

static void path_in_copy(char path[512], const char *name, const char *extension) {
    if (!copy[0]) {
        snprintf(copy, sizeof copy, "%s/assets", own_folder());
        cr_assert_eq(nftw(ORIGINALS, link_one, 8, 0), 0);
    }
    snprintf(path, 512, "%s/%s%s", copy, name, extension);
}

const char *assets_folder(void) { return copy[0] ? copy : ORIGINALS; }

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    return remove(path);
}

void remove_asset(const char *name) {
    char path[512];
    path_in_copy(path, name, "");
    cr_assert_eq(nftw(path, remove_one, 8, FTW_DEPTH | FTW_PHYS), 0);
}

void put_asset(const char *name, const char *text) {
    char path[512];
    path_in_copy(path, name, "");
    remove(path);
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void remove_scratch(void) {
    if (scratch[0]) close_scratch();
}

static bool cell_is(const char *cell, const char *text) {
    return strcspn(cell, ",\n") == strlen(text) && strncmp(cell, text, strlen(text)) == 0;
}

void set_cell(const char *table, const char *id, const char *column, const char *value) {
    char name[64], path[512], text[16384] = "";
    snprintf(name, sizeof name, "tables/%s", table);
    path_in_copy(path, name, ".csv");
    FILE *file = fopen(path, "r");
    cr_assert(file && fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    remove(path);
    file = fopen(path, "w");
    int wanted = -1, index = 0, changed = 0;
    for (const char *cell = text, *row = text; *cell;) {
        int length = (int)strcspn(cell, ",\n");
        if (row == text && cell_is(cell, column)) wanted = index;
        bool replace = row != text && index == wanted && (id[0] == '*' || cell_is(row, id));
        changed += replace;
        fprintf(file, "%.*s%c", replace ? (int)strlen(value) : length, replace ? value : cell, cell[length]);
        index = cell[length] == ',' ? index + 1 : 0;
        cell += length + 1;
        if (index == 0) row = cell;
    }
    fclose(file);
    cr_assert(changed > 0, "%s has no %s for %s", table, column, id);
}

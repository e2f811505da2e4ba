#include "shop.h"

#include "content/save_file.h"
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <windup/content.h>

static const char *const suits[] = {"cups", "swords"};
WU_DEFINE_ROW(Ware, WU_FIELDS(Ware, id));
WU_DEFINE_DATA(Till, WU_FIELDS(Till, gold, WU_ENUM(suit, suits), WU_ROW(ware, Ware)));
WU_DEFINE_KIND(Customer, WU_FIELDS(Customer, patience));

static bool is_sound(const WuType *type, const void *data) {
    return type != WU_TYPE(Till) || ((const Till *)data)->gold >= 0;
}
WuSaveSchema schema = {WU_SAVED_KINDS(Customer), WU_SAVED_DATA(Till), .check = is_sound};

WuSlot *slot;
char path[512];
static WuCatalog *catalog;
static struct {
    WuWorld *world;
    WuSlot *slot;
    WuCatalog *catalog;
} other;

static void on_saved(WuContext *cx, const WuSaved *saved) { note(saved->ok ? "saved" : "unsaved"); }
static void on_restored(WuContext *cx, const WuRestored *restored) { note("restored"); }
static void on_restore_failed(WuContext *cx, const WuRestoreFailed *failed) { note("unrestored"); }

static void launch(void) {
    catalog = wu_catalog_open(&(WuCatalogDefinition){scratch}, NULL);
    world = wu_world_create(&(WuWorldDefinition){
        .allocator = counting_allocator(), .logger = capturing_logger(), .loader = wu_catalog_loader(catalog)});
    root = wu_root(world);
    slot = wu_slot_open(world, &schema, path);
    wu_share(root, Till, {0});
    wu_listen(root, WuSaved, on_saved);
    wu_listen(root, WuRestored, on_restored);
    wu_listen(root, WuRestoreFailed, on_restore_failed);
    wu_settle(world);
}

static void quit(void) {
    wu_slot_close(slot);
    wu_world_destroy(world);
    wu_catalog_close(catalog);
    logged[0] = notes[0] = 0;
}

void relaunch(void) {
    quit();
    launch();
}

void switch_copies(void) {
    __typeof__(other) present = {world, slot, catalog};
    world = other.world, slot = other.slot, catalog = other.catalog;
    other = present;
    if (world) root = wu_root(world);
    else launch();
}

void open_shop(void) {
    open_scratch();
    snprintf(path, sizeof path, "%s", in_scratch("save.json"));
    launch();
}

void close_shop(void) {
    quit();
    if (other.world) {
        switch_copies();
        quit();
    }
    cr_expect_eq(allocated_bytes, 0);
    close_scratch();
}

void stock(const char *ware) {
    char table[64];
    snprintf(table, sizeof table, "id\n%s\n", ware);
    put_text("wares.csv", table);
    wu_use_table(root, Ware, "wares");
    wu_settle(world);
}

void serve(void) {
    wu_slot_serve(slot);
    wu_settle(world);
}

void save_gold(const char *name, int gold) {
    till()->gold = gold;
    wu_ask_save_slot(root, name, NULL);
    serve();
    cr_assert_str_eq(notes, "saved", "%s", logged);
    notes[0] = 0;
}

int load_gold(const char *name) {
    wu_ask_load_slot(root, name);
    serve();
    cr_assert_str_eq(notes, "restored", "%s", logged);
    notes[0] = 0;
    return till()->gold;
}

void edit(const char *name, const char *place, const char *before, const char *after) {
    const char *text = contents_of(in_scratch(name), NULL), *at = strstr(text, place);
    at = at ? strstr(at, before) : NULL;
    cr_assert_not_null(at, "%s isn't after %s in %s", before, place, text);
    size_t size = strlen(text) + strlen(after) + 1;
    char *edited = malloc(size);
    snprintf(edited, size, "%.*s%s%s", (int)(at - text), text, after, at + strlen(before));
    put_text(name, edited);
    free(edited);
}

void rewrite(const char *place, const char *before, const char *after) {
    edit("save.json", place, before, after);
    edit("save.json", "", "\"checks\"", "\"//\"");
    WuSave *save = wu_save_create(world, &schema);
    WuSaveLabel label;
    WuProblem problem;
    cr_assert_eq(wu_save_from_text(save, &label, path, contents_of(path, NULL), &problem), WU_READ_WHOLE, "%s",
                 problem.text);
    char *text = wu_save_to_text(save, &label, NULL);
    put_text("save.json", text);
    put_text("save.json.backup", text);
    free(text);
    wu_save_destroy(save);
}

size_t files_like(const char *pattern) {
    glob_t found = {0};
    glob(in_scratch(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

const char *contents_like(const char *pattern) {
    glob_t found = {0};
    cr_assert_eq(glob(in_scratch(pattern), 0, NULL, &found), 0, "there is no %s", pattern);
    const char *text = contents_of(found.gl_pathv[0], NULL);
    globfree(&found);
    return text;
}

#include "game.h"

#include "catalog.h"
#include "render/model.h"
#include <fcntl.h>
#include <sys/stat.h>

WuCatalog *catalog;
static uint32_t launched_delay;

static const char *const moods[] = {"calm", "on_guard"};
WU_DEFINE_ROW(LootRow, WU_FIELDS(LootRow, id, worth));
WU_DEFINE_DATA(Gear, WU_FIELDS(Gear, weight, home));
WU_DEFINE_DATA(Purse, WU_FIELDS(Purse, gold));
WU_DEFINE_SIGNAL(Paid);
WU_DEFINE_KIND(Coin, WU_NO_FIELDS);

static void wait_on(WuContext *cx) {}

static void guard_show(WuContext *cx) {
    Guard *guard = wu_self(cx, Guard);
    if (!guard->hp) guard->hp = 100;
    guard->stats.speed += 1;
    guard->timer = wu_after(cx, 1000, wait_on);
    if (guard->rank == 9) guard->hat = wu_show(cx, WuScenery, {0}, .asset = "box", .parent = cx->self);
}
WU_DEFINE_KIND(Guard, .show = guard_show,
               WU_FIELDS(Guard, hp, WU_RANGE(rank, 0, 9), WU_ENUM(mood, moods), asleep, title, tint,
                         stats.speed, WU_STRUCT(gear, Gear), board, route, friend, hat, WU_ROW(loot, LootRow),
                         timer));

static void open_enter(WuContext *cx) {
    Chest *chest = wu_self(cx, Chest);
    chest->openings++;
    wu_shared(cx, Purse)->gold += chest->gold;
    wu_signal(cx, Paid);
    wu_show(cx, Coin, {0});
    wu_light(cx, .range = 3);
    wu_play_clip(cx, "open", 0.1f);
    wu_burst(cx, "wedge", .scale = 2);
}

static void pay_later(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 0.5f);
    wu_shared(cx, Purse)->gold += 1000;
    WU_END(cx);
}

static const WuState chest_states[] = {
    [SHUT] = {"shut"}, [OPEN] = {"open", .enter = open_enter, .task = pay_later}};
WU_DEFINE_KIND(Chest, WU_STATES(chest_states), WU_FIELDS(Chest, gold, openings));

static void pot_hide(WuContext *cx) { wu_show(cx, Coin, {0}); }
WU_DEFINE_KIND(Pot, .hide = pot_hide, WU_NO_FIELDS);

static void on_entered(WuContext *cx, const WuZoneEntered *entered) {
    const Exit *exit = wu_self(cx, Exit);
    wu_change_scene(cx, wu_scene_of(cx, cx->self), exit->to, .fade = 0.1f, .bring = entered->entity,
                    .to = exit->at);
}
static void exit_show(WuContext *cx) { wu_listen(cx, WuZoneEntered, on_entered); }
WU_DEFINE_KIND(Exit, .show = exit_show, WU_FIELDS(Exit, to, at));

static void on_loaded(WuContext *cx, const WuSceneLoaded *loaded) { note("loaded %s", loaded->address); }
static void on_failed(WuContext *cx, const WuSceneFailed *failed) { note("failed %s", failed->address); }
static void on_paid(WuContext *cx, const Paid *paid) { note("paid"); }

const char *put_json(const char *name, const char *text) {
    static time_t clock = 1000000;
    char *json = strdup(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
    const char *path = put_text(name, json);
    struct timespec when = {clock += 10, 0};
    utimensat(AT_FDCWD, path, (struct timespec[]){when, when}, 0);
    free(json);
    return path;
}

void relaunch(bool background, uint32_t delay) {
    if (catalog) close_world();
    wu_catalog_close(catalog);
    launched_delay = delay;
    catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = scratch, .background = background}, NULL);
    wu_catalog_set_importer(catalog, wu_import_model);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog), .asset_delay = delay});
    wu_share(root, Purse, {0});
    wu_listen(root, WuSceneLoaded, on_loaded);
    wu_listen(root, WuSceneFailed, on_failed);
    wu_listen(root, Paid, on_paid);
    logged[0] = notes[0] = 0;
}

void open_game(void) {
    open_scratch();
    put_json("box.json", "{'parts': [{'shape': 'box', 'size': [2, 1, 4], 'offset': [0, 0.5, 0], 'round': 0}]}");
    put_json("wedge.json", "{'parts': [{'shape': 'wedge', 'size': [2, 2, 4], 'offset': [0, 1, 0]}], 'clips': "
                           "{'idle': {'length': 0.5}}}");
    put_text("loot.csv", "id,worth\nring,5\ncrown,50\n");
    relaunch(false, 0);
}

void close_game(void) {
    close_world();
    wu_catalog_close(catalog);
    close_scratch();
}

void save_and_continue(void (*between)(void)) {
    static const WuSaveSchema schema = {0};
    WuProblem problem;
    WuSave *save = wu_save_capture_whole(world, &schema, &problem);
    cr_assert(save, "%s", problem.text);
    uint64_t hash = wu_world_hash(world);
    WuWorld *old = world;
    WuCatalog *old_catalog = catalog;
    catalog = NULL;
    if (between) between();
    relaunch(false, launched_delay);
    WuRestoring result;
    while ((result = wu_save_restore(world, save, &problem)) == WU_RESTORE_WAITING) step(1);
    cr_assert_eq(result, WU_RESTORE_DONE, "%s", problem.text);
    wu_save_destroy(save);
    wu_world_destroy(old);
    wu_catalog_close(old_catalog);
    if (!between) cr_assert_eq(wu_world_hash(world), hash);
}

void play(int ticks) {
    for (int i = 0; i < ticks; i++) {
        wu_catalog_poll(catalog, world);
        step(1);
    }
}

void edit(const char *name, const char *text) {
    put_json(name, text);
    wu_catalog_reload(catalog, world);
    play(1);
}

WuScope load(const char *address) {
    WuScope scene = wu_load_scene(root, address);
    wu_settle(world);
    return scene;
}

float ground(float x, float z) { return wu_ground_at(root, wu_vec3(x, 100, z)).point.y; }

/* Saves a battle to a slot in memory, and loads it in another world: the capture, the JSON and the restore, but
 * no disk. Two mixed teams look, chase, fight, fall and are replaced, so most of the state is in use. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/slot.h>
#include <windup/windup.h>

WU_DECLARE_EVENT(Struck, { int damage; });
WU_DEFINE_EVENT(Struck, WU_FIELDS(Struck, damage));
WU_DECLARE_KIND(Fighter, {
    int hp, team;
    WuEntity foe;
});
WU_DECLARE_DATA(Battlefield, { float side; });
WU_DEFINE_DATA(Battlefield, WU_FIELDS(Battlefield, side));

enum { LOOK, CHASE, FIGHT, FALL };
enum { WALLS = 20, WARMING_TICKS = 240 };
#define FLOOR_EACH 4.0f /* Square metres. */

static WuVec3 anywhere(WuContext *cx) {
    float half = wu_shared(cx, Battlefield)->side / 2, x = wu_random_between(wu_dice(cx), -half, half);
    return wu_vec3(x, 0, wu_random_between(wu_dice(cx), -half, half));
}

static void enlist(WuContext *cx, int team) {
    WuVec3 place = anywhere(cx);
    wu_show(cx, Fighter, {.hp = 20 + (int)wu_random_below(wu_dice(cx), 60), .team = team}, .position = place);
}

static void look(WuContext *cx) {
    Fighter *self = wu_self(cx, Fighter);
    WU_BEGIN(cx);
    WU_WAIT(cx, wu_random_between(wu_dice(cx), 0.1f, 0.5f));
    self->foe = wu_nearest(cx, .center = wu_position(cx, cx->self), .radius = 8, .layers = self->team ? 1 : 2);
    wu_goto(cx, wu_is_null(self->foe) ? FALL : CHASE);
    WU_END(cx);
}

static void chase_enter(WuContext *cx) {
    wu_seek(cx, .entity = wu_self(cx, Fighter)->foe, .speed = 3.5f, .stop = 1.2f);
}

static void chase(WuContext *cx) {
    if (!wu_alive(cx, wu_self(cx, Fighter)->foe)) wu_goto(cx, LOOK);
    else if (wu_arrived(cx, cx->self)) wu_goto(cx, FIGHT);
}

static void strike(WuContext *cx) {
    WuEntity foe = wu_self(cx, Fighter)->foe;
    if (wu_alive(cx, foe) && wu_distance_between(cx, cx->self, foe) < 1.6f) wu_send(cx, foe, Struck, {20});
    else wu_goto(cx, LOOK);
}

static void fight_enter(WuContext *cx) { wu_every(cx, 1, strike); }

static void fall(WuContext *cx) {
    WU_BEGIN(cx);
    wu_remove_body(cx, cx->self);
    WU_WAIT(cx, 0.5f);
    enlist(cx, wu_self(cx, Fighter)->team);
    wu_hide(cx, cx->self);
    WU_END(cx);
}

static void on_struck(WuContext *cx, const Struck *struck) {
    Fighter *self = wu_self(cx, Fighter);
    if (self->hp <= 0) return;
    self->hp -= struck->damage;
    if (self->hp <= 0) wu_force(cx, FALL);
}

static void fighter_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = 0.4f, .layers = 1u << wu_self(cx, Fighter)->team);
    wu_listen(cx, Struck, on_struck);
}

static const WuState states[] = {[LOOK] = {"look", .task = look},
                                 [CHASE] = {"chase", .enter = chase_enter, .update = chase},
                                 [FIGHT] = {"fight", .enter = fight_enter},
                                 [FALL] = {"fall", .task = fall}};
WU_DEFINE_KIND(Fighter, .show = fighter_show, WU_STATES(states), WU_FIELDS(Fighter, hp, team, foe));

static WuWorld *begin_battle(const Trial *trial) {
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.seed = trial->seed});
    WuContext *cx = wu_root(world);
    float side = wu_share(cx, Battlefield, {sqrtf((float)trial->n * FLOOR_EACH)})->side;
    wu_floor(cx, .width = side, .depth = side);
    for (int i = 0; i < WALLS; i++) wu_solid(cx, .position = anywhere(cx), .size = {6, 2, 1}, .yaw = (float)i);
    for (uint32_t i = 0; i < trial->n; i++) enlist(cx, (int)(i % 2));
    for (int tick = 0; tick < WARMING_TICKS; tick++) wu_step(world, NULL);
    return world;
}

static double time_request(Trial *trial, WuSlot *slot, double operations) {
    double before = trial->seconds;
    bench_start(trial);
    wu_slot_serve(slot);
    bench_stop(trial, operations);
    return (trial->seconds - before) * 1e3;
}

static void windup_save(Trial *trial) {
    static const WuSaveSchema schema = {0};
    WuWorld *saved = begin_battle(trial), *loaded = wu_world_create(NULL);
    WuSlot *from = wu_slot_open(saved, &schema, NULL), *to = wu_slot_open(loaded, &schema, NULL);

    /* The clock is this thread's, so it leaves out what an autosave does on another. */
    Trial aside = {0};
    wu_ask_autosave(wu_root(saved), WU_DEFAULT_SLOT, NULL);
    bench_figure(trial, "autosave", time_request(&aside, from, 1), "ms");
    wu_slot_text(from);

    wu_ask_save(wu_root(saved));
    bench_figure(trial, "save", time_request(trial, from, trial->n), "ms");
    const char *text = wu_slot_text(from);
    if (text && wu_slot_set_text(to, text, NULL)) {
        wu_ask_load(wu_root(loaded));
        bench_figure(trial, "load", time_request(trial, to, 0), "ms");
        bench_figure(trial, "file", (double)strlen(text) / (1 << 20), "MB");
    }
    for (int tick = 0; tick < 10; tick++) wu_step(saved, NULL), wu_step(loaded, NULL);
    if (wu_world_hash(saved) != wu_world_hash(loaded)) {
        fputs("save: the loaded battle doesn't go on as the saved one does\n", stderr);
        exit(1);
    }
    wu_slot_close(from), wu_slot_close(to);
    wu_world_destroy(saved), wu_world_destroy(loaded);
}

WORKLOAD(save, .order = 95, .name = "save", .unit = "us an entity", .sizes = {10000, 100000}, .rounds = 3,
         .entrants = {{"windup", .run = windup_save}});

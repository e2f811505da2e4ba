#include "play.h"

#include <stdio.h>
#include <stdlib.h>

#include "assets.h"

WuRun *run;
WuContext *cx;
size_t allocations, bytes_allocated;
char logged[4096];

typedef struct Tally {
    const WuType *type;
    int count;
    _Alignas(8) char last[512];
} Tally;
static Tally tallies[64];

static Tally *tally_of(const WuType *type) {
    Tally *tally = tallies;
    while (tally->type && tally->type != type) tally++;
    tally->type = type;
    return tally;
}

static void observe(void *user, WuWorld *world, const WuTrace *trace) {
    if (trace->op != WU_TRACE_EVENT || trace->type->size > sizeof tallies[0].last) return;
    Tally *tally = tally_of(trace->type);
    tally->count++;
    memcpy(tally->last, trace->event, trace->type->size);
}

int events_fired(const WuType *type) { return tally_of(type)->count; }
const void *last_event(const WuType *type) { return tally_of(type)->last; }

static void *count_resize(void *user, void *memory, size_t old_size, size_t new_size) {
    bytes_allocated += new_size - old_size;
    allocations += new_size > 0;
    if (new_size > 0) return realloc(memory, new_size);
    free(memory);
    return NULL;
}

static void keep_errors(void *user, const WuLogLine *line) {
    size_t used = strlen(logged);
    if (line->level == WU_ERROR)
        snprintf(logged + used, sizeof logged - used, "%s %s: %s\n", line->kind, line->state, line->message);
}

void start_with(const char *const *arguments) {
    const char *all[32] = {"--assets", assets_folder()};
    for (int i = 0; arguments[i]; i++) all[2 + i] = arguments[i];
    memset(tallies, 0, sizeof tallies);
    WuProblem problem;
    run = wu_run_start(
        &toybox,
        &(WuRunDefinition){
            .arguments = all, .allocator = {count_resize}, .logger = {keep_errors}, .observer = {observe}},
        &problem);
    cr_assert(run, "%s", problem.text);
    cx = wu_root(wu_run_world(run));
}

void start_empty(Mode mode) {
    set_cell("enemies", "*", "cap", "0");
    set_cell("waves", "*", "count", "0");
    start("--mode", mode_ids[mode], "--character", "girl");
    wu_run_point(run, wu_vec3(8, 0, 0));
    steps(2);
}

int stop(void) {
    int status = run ? wu_run_finish(run) : 0;
    run = NULL;
    return status;
}

void clean_up(void) {
    stop();
    remove_scratch();
}

void steps(int ticks) {
    wu_run_steps(run, (uint32_t)ticks);
    if (logged[0]) cr_assert_fail("%s", logged);
}

void seconds(float duration) { steps((int)wu_ticks(duration)); }

void tap(const char *control) {
    cr_assert(wu_run_tap(run, control));
    steps(2);
}

void click_at(WuVec3 place) {
    wu_run_point(run, place);
    steps(1);
    tap("MouseLeft");
}

double figure(const char *name) { return wu_run_figure(run, name); }
bool in_procedure(Procedure procedure) { return wu_in_state(wu_procedures(cx), (int)procedure); }
WuEntity child(void) { return wu_shared(cx, Round)->player; }
Player *player(void) { return wu_get(cx, Player, child()); }

static bool has_asset(WuEntity entity, const char *asset) {
    return strcmp(wu_asset_address(cx->world, wu_asset_of(cx, entity)), asset) == 0;
}

WuEntity find_shown(const char *asset) {
    for (WuWalk walk = wu_walk_group(cx, NULL); wu_next(&walk);)
        if (has_asset(walk.entity, asset)) return walk.entity;
    return (WuEntity){0};
}

int count_shown(const char *asset) {
    int count = 0;
    for (WuWalk walk = wu_walk_group(cx, NULL); wu_next(&walk);) count += has_asset(walk.entity, asset);
    return count;
}

bool is_sounding(const char *address) {
    WuVoice voices[WU_MAX_VOICES];
    uint32_t count = wu_voices(cx->world, voices);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(wu_asset_address(cx->world, voices[i].asset), address) == 0 && voices[i].left > 0)
            return true;
    return false;
}

static WuEntity place(const char *breed, Strength strength, float x, float z) {
    WuEntity enemy = spawn_enemy(cx, &(Spawn){.breed = find_breed(wu_shared(cx, Rules), breed),
                                              .strength = strength,
                                              .position = {x, 0, z}});
    wu_settle(cx->world);
    return enemy;
}

WuEntity place_enemy(const char *breed, float x, float z) { return place(breed, (Strength){1, 1, 1, 0}, x, z); }
WuEntity place_dummy(float x, float z, float hp) {
    return place("zombunny", (Strength){hp / 100, 0, 0, 0}, x, z);
}

float hp_of(WuEntity enemy) { return living_enemy(cx, enemy) ? living_enemy(cx, enemy)->hp : 0; }
const char *state_of(WuEntity entity) { return wu_state_name(wu_as(cx, entity)); }

void aim(Weapon weapon, float x, float z) {
    wu_run_point(run, wu_vec3(x, 0, z));
    while (player()->weapon != weapon) tap("Tab");
    steps(2);
}

void give_card(Card card, int levels) {
    for (int level = 0; level < levels; level++) take_card(cx, card);
    wu_settle(cx->world);
}

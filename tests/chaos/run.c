/* A run, and what must hold after each of its ticks. */
#include "chaos.h"

WuWorld *chaos_open(WuWorldDefinition definition) {
    chaos = (Chaos){.dice = wu_random_seeded(definition.seed), .budget = 100};
    WuWorld *other = wu_world_create(NULL);
    for (uint32_t i = roll(9); i; i--) chaos.foreign = wu_show(wu_root(other), Mote, {{0}});
    wu_world_destroy(other);
    definition.loader = chaos_loader(definition.loader);
    definition.procedures = &chaos_machine;
    return wu_world_create(&definition);
}

/* Returns how many things it owns. */
static uint32_t check_actor(WuWorld *world, WuEntity actor) {
    WuContext *cx = wu_as(wu_root(world), actor);
    uint32_t states = 0;
    for (int state = 0; state < STATE_COUNT; state++) states |= (uint32_t)wu_in_state(cx, state) << state;
    chaos_require(states == chaos.actors[actor.index % MOST_ACTORS].states,
                  "the active states are those entered and not left");
    WuEntity parent = wu_parent(cx, actor);
    chaos_require(wu_is_null(parent) || wu_alive(cx, parent), "a child goes with its parent");
    static WuOwned owned[64];
    uint32_t count = wu_list_owned(world, actor, owned, WU_COUNT(owned));
    for (uint32_t i = 0; i < count && i < WU_COUNT(owned); i++)
        chaos_require(!*owned[i].state ||
                          wu_in_state(cx, wu_machine_find_state(&chaos_machine.machine, owned[i].state)),
                      "nothing is owned by a state that was left");
    return count;
}

static void check(WuWorld *world) {
    WuContext *root = wu_root(world);
    uint32_t owned = check_actor(world, root->self), placed = 0, alive = 0, begun = 0, expected = 0;
    WuPoolInfo pool;
    for (uint32_t i = 0; wu_describe_pool(world, i, &pool); i++) {
        alive += pool.alive;
        for (uint32_t row = 0; !wu_is_null(wu_pool_member(world, i, row)); row++, placed++) {
            owned += check_actor(world, wu_pool_member(world, i, row));
            expected += pool.role == WU_ROLE_ENTITY || pool.role == WU_ROLE_FORM;
        }
    }
    for (uint32_t i = 0; i < MOST_ACTORS; i++) begun += chaos.actors[i].generation != 0;
    chaos_require(begun == expected, "those that have rows are those between their first hook and their last");
    /* Those that are loading own things too, but have no row to be found by. */
    chaos_require(placed < alive || owned == wu_census(world).owned, "everything has a living owner");
}

/* What a renderer and a mixer would read. */
static void read_back(WuWorld *world) {
    static WuDrawable drawables[64];
    static WuLight lights[8];
    static WuVoice voices[WU_MAX_VOICES];
    WuView view = {.blend = 0.5f, .camera = wu_camera_view(world, 0.5f), .aspect = 1.5f};
    wu_draw_list(world, &view, drawables, WU_COUNT(drawables));
    wu_light_list(world, &view, lights, WU_COUNT(lights));
    wu_voices(world, voices);
}

void chaos_step(WuWorld *world) {
    chaos.budget = 150;
    chaos.outside = true;
    chaos_run_hook(wu_root(world), HOOK_ROOT);
    chaos.outside = false;
    WuInput input = {.aspect = 1.5f, .focus_lost = roll(100) == 0};
    input.pointer.x = wu_random_between(&chaos.dice, 0, 1);
    input.pointer.y = wu_random_between(&chaos.dice, 0, 1);
    for (int action = 0; action < 10; action++) input.actions[action] = roll(4) ? 0 : 255;
    for (WuPlayerInput *player = input.players; player < input.players + 3; player++) {
        player->joins = roll(4) == 0, player->unplugged = roll(20) == 0;
        player->actions[roll(10)] = 255;
    }
    wu_step(world, &input);
    check(world);
    read_back(world);
}

void chaos_close(WuWorld *world) {
    chaos.budget = 500;
    wu_world_destroy(world);
    for (uint32_t i = 0; i < MOST_ACTORS; i++)
        chaos_require(!chaos.actors[i].generation && !chaos.actors[i].states && !chaos.actors[i].statuses,
                      "shutdown runs every last hook");
}

#include "room.h"

#include "round.h"

static void show_floor(WuContext *cx, const char *asset) {
    wu_show(cx, WuScenery, {0}, .asset = asset, .owner = wu_scope(cx));
}

/* A copy of the playroom's props may reach past the edge. */
static void trim_to_floor(WuContext *cx, const WuSceneLoaded *loaded) {
    float edge = wu_shared(cx, Round)->floor / 2;
    for (WuWalk walk = wu_walk(cx, WuScenery); wu_next(&walk);) {
        WuVec3 at = wu_position(cx, walk.entity);
        bool is_outside = wu_max(fabsf(at.x), fabsf(at.z)) > edge;
        if (is_outside && wu_scene_of(cx, walk.entity).index == loaded->scene.index) wu_hide(cx, walk.entity);
    }
}

static void furnish(WuContext *cx, const char *floor, const char *scene) {
    show_floor(cx, floor);
    wu_load_scene(cx, scene);
}

/* The playroom's props, repeated over a floor of any size. */
static void furnish_for_horde(WuContext *cx, float floor, float tile) {
    show_floor(cx, "rooms/endless");
    wu_listen(cx, WuSceneLoaded, trim_to_floor);
    int reach = (int)((floor / tile + 1) / 2);
    for (int x = -reach; x <= reach; x++)
        for (int z = -reach; z <= reach; z++)
            wu_load_scene(cx, "scenes/playroom", .position = {(float)x * tile, 0, (float)z * tile});
}

void build_room(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    const ModeRules *mode = mode_rules(cx);
    round->floor = round->horde ? wu_max(sqrtf((float)round->horde / tuning(cx)->horde_density),
                                         tuning(cx)->horde_least_floor)
                                : mode->floor;
    wu_floor(cx, .width = round->floor, .depth = round->floor, .yaw = WU_DEGREES(mode->floor_angle));
    if (round->horde) furnish_for_horde(cx, round->floor, mode->floor);
    else if (in_survival(cx)) furnish(cx, "rooms/playroom", "scenes/playroom");
    else furnish(cx, "rooms/bedroom", "scenes/bedroom");
}

/* The toys stand beside the menu, or in an upright view between it and the game's name. */
static WuCamera title_camera(WuContext *cx) {
    WuVec3 target = {1.5f, 1.6f, 0};
    float yaw = 0.08f * wu_sin(0.25f * wu_time_in_state(cx));
    return (WuCamera){.position = wu_add(target, wu_rotate(wu_vec3(0, 2.2f, 11), yaw)),
                      .target = target,
                      .upright = {.offset = wu_rotate(wu_vec3(0, 4.2f, 12.5f), yaw),
                                  .fov = WU_DEGREES(62),
                                  .shift = {2.9f, -0.7f, 1}}};
}

static void sway_camera(WuContext *cx) { wu_set_camera(cx, title_camera(cx)); }

void stage_title(WuContext *cx) {
    furnish(cx, "rooms/bedroom", "scenes/bedroom");
    wu_load_scene(cx, "scenes/title");
    wu_cut_camera(cx, title_camera(cx));
    wu_every(cx, WU_TICK_SECONDS, sway_camera);
}

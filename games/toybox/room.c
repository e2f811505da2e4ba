#include "room.h"

#include "round.h"

static void show_floor(WuContext *cx, const char *asset) {
    wu_show(cx, WuScenery, {0}, .asset = asset, .owner = wu_scope(cx));
}

WU_DECLARE_KIND(Prop, WU_NO_DATA);

static void prop_show(WuContext *cx) { wu_see_through(cx); }

WU_DEFINE_KIND(Prop, .group = "prop", .show = prop_show, WU_NO_FIELDS);

/* Those of the table in use that fall within `limit` of the origin along both axes, once moved by `shift`. */
static void place_props(WuContext *cx, WuVec3 shift, float limit) {
    for (uint32_t i = 0; i < wu_row_count(cx, PropRules); i++) {
        const PropRules *prop = wu_row_at(cx, PropRules, i);
        WuVec3 position = wu_add(shift, wu_vec3(prop->x, 0, prop->z));
        if (wu_max(fabsf(position.x), fabsf(position.z)) > limit) continue;
        float yaw = -WU_DEGREES(prop->angle); /* The table's angles turn from +X towards +Z. */
        if (prop->height > 0)
            wu_solid(cx, .position = position, .size = {prop->width, prop->height, prop->depth},
                     .radius = prop->radius, .yaw = yaw);
        if (prop->asset[0])
            wu_show(cx, Prop, {0}, .asset = prop->asset, .position = position, .yaw = yaw,
                    .owner = wu_scope(cx));
    }
}

static void furnish(WuContext *cx, const char *room, const char *table) {
    if (room) show_floor(cx, room);
    wu_use_table(cx, PropRules, table);
    place_props(cx, wu_vec3(0, 0, 0), INFINITY);
}

/* The playroom's props, repeated over a floor of any size. */
static void furnish_for_horde(WuContext *cx, float floor, float tile) {
    show_floor(cx, "rooms/endless");
    wu_use_table(cx, PropRules, "tables/playroom");
    int reach = (int)(floor / tile / 2) + 1;
    for (int x = -reach; x <= reach; x++)
        for (int z = -reach; z <= reach; z++)
            place_props(cx, wu_vec3((float)x * tile, 0, (float)z * tile), floor / 2);
}

void build_room(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    const ModeRules *mode = mode_rules(cx);
    round->floor = round->horde ? wu_max(sqrtf((float)round->horde / tuning(cx)->horde_density),
                                         tuning(cx)->horde_least_floor)
                                : mode->floor;
    wu_floor(cx, .width = round->floor, .depth = round->floor, .yaw = WU_DEGREES(mode->floor_angle));
    if (round->horde) furnish_for_horde(cx, round->floor, mode->floor);
    else if (in_survival(cx)) furnish(cx, "rooms/playroom", "tables/playroom");
    else furnish(cx, "rooms/bedroom", "tables/bedroom");
}

static void sway_camera(WuContext *cx) {
    /* The toys stand beside the menu, or in an upright view between it and the game's name. */
    bool upright = wu_aspect(cx) < 1;
    WuVec3 target = upright ? wu_vec3(4.4f, 0.9f, 1) : wu_vec3(1.5f, 1.6f, 0);
    WuVec3 offset = upright ? wu_vec3(0, 4.2f, 12.5f) : wu_vec3(0, 2.2f, 11);
    float yaw = 0.08f * wu_sin(0.25f * wu_time_in_state(cx));
    wu_set_camera(cx, (WuCamera){.position = wu_add(target, wu_rotate(offset, yaw)),
                                 .target = target,
                                 .fov = WU_DEGREES(upright ? 62 : 45)});
}

void stage_title(WuContext *cx) {
    furnish(cx, "rooms/bedroom", "tables/bedroom");
    furnish(cx, NULL, "tables/title");
    sway_camera(cx);
    wu_cut_camera(cx, wu_camera(cx));
    wu_every(cx, WU_TICK_SECONDS, sway_camera);
}

#include "blaster.h"

#define RING_READY 0x55ff66
#define RING_COOLING 0xffdd33
#define RING_INVALID 0xff4040
#define RING_FAINT 0.35f

static void blaster_show(WuContext *cx) { wu_pin(cx, "hand"); }

WU_DEFINE_KIND(Blaster, .group = "weapon", .show = blaster_show, WU_FIELDS(Blaster, ring, target));

WuEntity show_blaster(WuContext *cx, Weapon weapon) {
    static const char *const assets[WEAPON_COUNT] = {"weapons/lightning", "weapons/frost", "weapons/stink",
                                                     "weapons/slime"};
    static const WuMachineType *const machines[WEAPON_COUNT] = {&lightning_machine, &frost_machine,
                                                                &stink_machine, &slime_machine};
    return wu_show(cx, Blaster, {.target = {0}}, .asset = assets[weapon], .machine = machines[weapon],
                   .parent = cx->self, .owner = wu_scope(cx));
}

static bool fires_by_itself(WuContext *cx, float range) {
    return in_survival(cx) && wu_setting(cx, SETTING_AUTO_FIRE, 0) != 0 &&
           !wu_is_null(wu_nearest(cx, .center = player_position(cx), .radius = range, .layers = ENEMIES));
}

bool trigger_held(WuContext *cx, float range) { return wu_held(cx, "fire") || fires_by_itself(cx, range); }
bool trigger_released(WuContext *cx, float range) {
    return wu_released(cx, "fire") || fires_by_itself(cx, range);
}

bool cooled_down(WuContext *cx) {
    const Player *player = living_player(cx);
    return player && wu_now(cx) >= player->ready_at;
}

float weapon_haste(WuContext *cx) { return mode_rules(cx)->haste * (1 + bonus_of(cx, CARD_SUGAR)); }

void start_cooldown(WuContext *cx, Weapon weapon) {
    Player *player = living_player(cx);
    if (!player) return;
    player->cooldown = weapon_rules(cx, weapon)->cooldown / weapon_haste(cx);
    player->ready_at = wu_now(cx) + wu_ticks(player->cooldown);
    wu_fire(about_child(cx), CooldownStarted,
            {.seconds = player->cooldown, .ready_at = player->ready_at, .player = wu_player(cx)});
    wu_play_layer(wu_as(cx, own_child(cx)), "shoot", NULL, 0.02f);
}

WuVec3 aim_of(WuContext *cx) {
    const Player *player = living_player(cx);
    return player ? player->aim : player_position(cx);
}

WuVec3 shot_origin(WuContext *cx) {
    return wu_add(player_position(cx), wu_vec3(0, tuning(cx)->muzzle_height, 0));
}

WuVec3 muzzle(WuContext *cx) {
    return wu_add(shot_origin(cx), wu_rotate(wu_vec3(-0.3f, 0.1f, 1), wu_yaw(cx, own_child(cx))));
}

void show_ring(WuContext *cx) {
    wu_self(cx, Blaster)->ring =
        wu_show(cx, WuScenery, {0}, .asset = "effects/ring", .position = aim_of(cx), .owner = wu_scope(cx));
}

void place_ring(WuContext *cx, WuVec3 center, float radius, bool valid) {
    WuEntity entity = wu_self(cx, Blaster)->ring;
    WuContext *ring = wu_as(cx, entity);
    wu_set_position(cx, entity, wu_flat(center));
    wu_stretch(ring, wu_vec3(radius, 1, radius));
    wu_tint(ring, wu_rgb(!valid ? RING_INVALID : cooled_down(cx) ? RING_READY : RING_COOLING));
    if (!together(cx)) return;
    if (valid) wu_tint(ring, player_color(wu_player(cx)));
    wu_opacity(ring, valid && cooled_down(cx) ? 1 : RING_FAINT);
}

#include "player.h"

#include "flow.h"
#include "sheep.h"
#include "survival/build.h"
#include "survival/drops.h"
#include "weapons/weapons.h"

#define STICK_DEAD_ZONE 0.25f
#define HIT_RUMBLE 0.6f
#define RUMBLE_SECONDS 0.25f
#define CROWD 40
#define CROWD_RADIUS 8.0f

const char *const character_assets[CHARACTER_COUNT] = {"characters/girl", "characters/boy"};

enum { STANDING, FALLEN, CHEERING, ASLEEP };

static void blink(WuContext *cx) { wu_tint(cx, (WuColor){1, 0.85f, 0.4f, 0.6f}); }
WU_DEFINE_STATUS(safe, .begin = blink);

Player *living_player(WuContext *cx) {
    Player *player = wu_get(cx, Player, own_child(cx));
    return player && player->hp > 0 ? player : NULL;
}

int max_hp(WuContext *cx) { return (int)(tuning(cx)->player_hp + power_of(cx, CARD_MILK).amount); }

static void change_hp(WuContext *cx, Player *player, float change) {
    const Round *round = wu_shared(cx, Round);
    int before = player->hp;
    player->hp = (int)wu_clamp((float)before + change, round->horde ? 1 : 0, (float)max_hp(cx));
    wu_fire(about_child(cx), HealthChanged,
            {.hp = player->hp, .max_hp = max_hp(cx), .change = player->hp - before, .player = wu_player(cx)});
}

void publish_health(WuContext *cx) {
    Player *player = wu_get(cx, Player, own_child(cx));
    if (player) change_hp(cx, player, 0);
}

void grant_safety(WuContext *cx) {
    if (mode_rules(cx)->safety > 0) wu_apply(cx, own_child(cx), &safe, mode_rules(cx)->safety);
}

void hurt_player(WuContext *cx, float damage) {
    WuEntity entity = own_child(cx);
    Player *player = living_player(cx);
    if (!player || wu_has(cx, entity, &safe)) return;
    change_hp(cx, player, -floorf(damage * (1 - bonus_of(cx, CARD_BLANKET)) + 0.5f));
    shake(cx, tuning(cx)->hit_shake);
    WuContext *child = wu_as(cx, entity);
    wu_flash(child);
    wu_rumble(cx, player->hp > 0 ? HIT_RUMBLE : 1, RUMBLE_SECONDS);
    if (player->hp == 0) {
        if (is_awake(cx, nearest_child(cx, entity))) wu_force(child, ASLEEP);
        else wu_signal(child, PlayerFell);
        return;
    }
    wu_play_layer(child, "hurt", NULL, 0.03f);
    wu_play_sound(cx, "sounds/player_hurt");
    grant_safety(cx);
}

void heal_player(WuContext *cx, float amount) {
    Player *player = living_player(cx);
    if (!player || player->hp == max_hp(cx)) return;
    change_hp(cx, player, amount);
    wu_burst(cx, "effects/heal", .position = player_position(cx));
}

/* It shows where the child is, and fades in as the crowd closes round. */
WU_DECLARE_KIND(Marker, { float opacity; });

static void marker_update(WuContext *cx) {
    Marker *marker = wu_self(cx, Marker);
    bool crowded =
        wu_count_near(cx, .center = player_position(cx), .radius = CROWD_RADIUS, .layers = ENEMIES) >= CROWD;
    marker->opacity = wu_clamp(marker->opacity + (crowded ? cx->dt : -cx->dt / 4), 0, 1);
    wu_opacity(cx, marker->opacity);
}

WU_DEFINE_KIND(Marker, .group = "scenery", .show = marker_update, .update = marker_update,
               WU_FIELDS(Marker, opacity));

bool aims_by_stick(WuContext *cx) {
    if (wu_last_device(cx) != WU_KEYBOARD) return wu_last_device(cx) != WU_MOUSE;
    return wu_pointer(cx).x == 0.5f && wu_pointer(cx).y == 0.5f; /* Where it is until a mouse moves it. */
}

/* The right stick aims, further the harder it is pushed. Left alone, the aim follows the walk; but a thumb on
 * glass is less exact than a gamepad, so there it finds the nearest toy, as it does for keys alone. */
static WuVec3 aim_point(WuContext *cx, WuVec3 walk) {
    if (!aims_by_stick(cx)) return wu_pointer_on_floor(cx);
    WuVec3 here = wu_position(cx, cx->self), way = wu_camera_relative(cx, wu_stick(cx, "aim"));
    float reach = tuning(cx)->pad_reach;
    if (wu_length(way) >= STICK_DEAD_ZONE) return wu_along(here, way, reach);
    WuEntity toy =
        wu_last_device(cx) != WU_GAMEPAD
            ? wu_nearest(cx, .center = here, .radius = weapon_rules(cx, LIGHTNING)->range, .layers = ENEMIES)
            : (WuEntity){0};
    if (wu_is_null(toy))
        return wu_along(here, wu_length(walk) > 0 ? wu_normalize(walk) : wu_forward(cx, cx->self), reach);
    way = wu_flat(wu_subtract(wu_position(cx, toy), here));
    return wu_along(here, wu_normalize(way), wu_min(reach, wu_length(way)));
}

static void take_up_weapon(WuContext *cx) {
    Player *player = wu_self(cx, Player);
    wu_hide(cx, player->blaster);
    player->blaster = show_blaster(cx, player->weapon);
    wu_fire(about_child(cx), WeaponChanged, {.weapon = player->weapon, .player = wu_player(cx)});
}

static void standing_update(WuContext *cx) {
    static const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", 1}};
    Player *player = wu_self(cx, Player);
    WuVec3 walk = wu_camera_relative(cx, wu_stick(cx, "move"));
    wu_strafe(cx,
              stay_together(cx, wu_times(walk, tuning(cx)->player_speed * (1 + bonus_of(cx, CARD_SLIPPERS)))));
    wu_play_blend(cx, gaits, WU_COUNT(gaits), wu_length(walk), 0.1f);
    player->aim = aim_point(cx, walk);
    wu_face(cx, cx->self, player->aim);
    if (wu_pressed(cx, "next_weapon")) {
        player->weapon = (player->weapon + 1) % WEAPON_COUNT;
        take_up_weapon(cx);
        wu_play_sound(cx, "sounds/weapon_switch");
    }
    if (wu_pressed(cx, "sheep")) call_sheep(cx);
    if (in_survival(cx)) attract_drops(cx);
}

static void publish_child(WuContext *cx) {
    const Player *player = wu_self(cx, Player);
    wu_fire(about_child(cx), ChildChanged,
            {.player = wu_player(cx),
             .child = cx->self,
             .who = player->who,
             .asleep = player->hp == 0 && !wu_in_state(cx, CHEERING),
             .waking = player->waking});
}

static void standing_enter(WuContext *cx) {
    take_up_weapon(cx);
    if (together(cx)) publish_child(cx);
    else if (in_survival(cx))
        wu_show(cx, Marker, {0}, .asset = "effects/marker", .parent = cx->self, .owner = wu_scope(cx));
}

static void asleep_enter(WuContext *cx) {
    float range = party_rules(cx)->wake_range;
    WuContext *ring = wu_as(cx, wear(cx, "effects/ring", 1));
    wu_stretch(ring, wu_vec3(range, 1, range));
    wu_tint(ring, player_color(wu_player(cx)));
    wu_self(cx, Player)->waking = 0;
    wu_play_clip(cx, "die", 0.1f);
    wu_play_sound(cx, "sounds/player_death");
    announce(cx, "announce.asleep");
    publish_child(cx);
}

/* What a friend has done wears off at half the pace, so that they can dodge and come back. */
static void asleep_update(WuContext *cx) {
    const PartyRules *rules = party_rules(cx);
    Player *player = wu_self(cx, Player);
    WuEntity friend = nearest_child(cx, cx->self);
    bool shaken = is_awake(cx, friend) && wu_distance_between(cx, cx->self, friend) <= rules->wake_range;
    if (!shaken && player->waking <= 0) return;
    player->waking = wu_clamp(player->waking + (shaken ? cx->dt : -cx->dt / 2) / rules->wake_seconds, 0, 1);
    publish_child(cx);
    if (player->waking < 1) return;
    change_hp(cx, player, ceilf(rules->wake_health * (float)max_hp(cx)));
    wu_apply(cx, cx->self, &safe, rules->wake_safety);
    wu_burst(cx, "effects/level_up", .position = player_position(cx));
    wu_play_sound(cx, "sounds/heal");
    wu_goto(cx, STANDING);
}

static void fallen_enter(WuContext *cx) {
    if (together(cx)) publish_child(cx);
    wu_hide_group(cx, "weapon");
    wu_play_clip(cx, "die", 0.1f);
    wu_play_sound(cx, "sounds/player_death");
}

static void cheering_enter(WuContext *cx) {
    if (together(cx)) publish_child(cx);
    wu_hide_group(cx, "weapon");
    wu_set_yaw(cx, cx->self, 0);
    wu_play_clip(cx, "cheer", 0.2f);
    wu_play_sound(cx, "sounds/dawn");
}

static const WuState states[] = {
    [STANDING] = {"standing", .enter = standing_enter, .update = standing_update},
    [FALLEN] = {"fallen", .enter = fallen_enter},
    [CHEERING] = {"cheering", .enter = cheering_enter},
    [ASLEEP] = {"asleep", .enter = asleep_enter, .update = asleep_update},
};

static const WuTransition transitions[] = {
    {"standing", "fallen", WU_ON(PlayerFell)},
    {"standing", "cheering", WU_ON(DawnBroke)},
    {"asleep", "cheering", WU_ON(DawnBroke)},
};

/* One from a version 1 save may have a weapon that is cooling. */
static void publish_player(WuContext *cx) {
    Player *player = wu_self(cx, Player);
    wu_fire(in_round(cx), RoundStarted,
            {.mode = wu_shared(cx, Round)->mode,
             .who = player->who,
             .can_save = can_save(cx),
             .together = together(cx)});
    change_hp(cx, player, 0);
    if (player->ready_at > wu_now(cx))
        wu_fire(in_round(cx), CooldownStarted, {.seconds = player->cooldown, .ready_at = player->ready_at});
}

/* An upright view is narrow, so its camera is higher and takes in more. */
static void follow_alone(WuContext *cx) {
    const ModeRules *mode = mode_rules(cx);
    wu_follow(
        cx, .entity = cx->self, .offset = {0, mode->camera_up, mode->camera_back},
        .ease = tuning(cx)->camera_ease, .glide = !wu_shared(cx, Session)->skips_selection && !wu_restoring(cx),
        .upright = {.offset = {0, mode->camera_up * 1.8f, mode->camera_back * 1.2f}, .fov = WU_DEGREES(55)});
}

static void player_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = tuning(cx)->player_radius, .height = tuning(cx)->player_height,
            .layers = CHILDREN, .firm = true);
    if (together(cx)) wear_color(cx);
    else follow_alone(cx);
    wu_keep_in_view(cx, cx->self);
    publish_player(cx);
}

WU_DEFINE_KIND(Player, .group = "player", .show = player_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Player, WU_ENUM(who, character_ids), WU_RANGE(hp, 0, LARGEST_TALLY), aim,
                         WU_ENUM(weapon, weapon_ids), cooldown, ready_at, blaster, WU_RANGE(waking, 0, 1)));

WuEntity show_child(WuContext *cx, Character who, WuVec3 position) {
    WuEntity child = wu_show(cx, Player, {.who = who, .hp = max_hp(cx)}, .asset = character_assets[who],
                             .position = position);
    claim(cx, child);
    return child;
}

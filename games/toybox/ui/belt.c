/* The four weapons with their shared cooldown, and the sheep. */
#include "ui/forms.h"

/* More digits than this don't fit in the sheep's ring. */
#define MOST_POINTS_SHOWN 99

static void on_weapon(WuContext *cx, const WeaponChanged *change) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        bool held = i == (int)change->weapon;
        wu_set_style(cx, wu_item("weapons", i, NULL), held ? "held" : NULL);
        wu_set_opacity(cx, wu_item("weapons", i, "icon"), held ? 1 : 0.6f);
    }
    set_icon(cx, "aim", weapon_ids[change->weapon]);
    wu_set_text(cx, "weapon", key_of("source.", weapon_ids[change->weapon], "").text);
}

static void show_cooldown(WuContext *cx) {
    const WeaponBelt *belt = wu_self(cx, WeaponBelt);
    float left = belt->cooldown > 0 ? wu_seconds_until(cx, belt->ready_at) / belt->cooldown : 0;
    for (int i = 0; i < WEAPON_COUNT; i++) wu_set_value(cx, wu_item("weapons", i, "cooldown"), left);
}

static void on_cooldown(WuContext *cx, const CooldownStarted *cooldown) {
    WeaponBelt *belt = wu_self(cx, WeaponBelt);
    belt->cooldown = cooldown->seconds;
    belt->ready_at = cooldown->ready_at;
    show_cooldown(cx);
}

static void on_sheep(WuContext *cx, const SheepChanged *sheep) {
    int points = sheep->points < sheep->needed ? sheep->points : sheep->needed;
    float share = (float)points / wu_max(1, (float)sheep->needed);
    wu_set_value(cx, "sheep/ring", share);
    wu_set_text(cx, "sheep/points",
                sheep->needed <= MOST_POINTS_SHOWN ? "hud.sheep_points" : "hud.sheep_percent",
                wu_number("points", points), wu_number("needed", sheep->needed),
                wu_number("percent", floorf(share * 100)));
    wu_set_visible(cx, "sheep/points", !sheep->ready);
    wu_set_visible(cx, "sheep/caption", !sheep->ready);
    wu_set_visible(cx, "sheep/icon", sheep->ready);
    wu_set_visible(cx, "sheep/key", sheep->ready);
}

static void name_belt_controls(WuContext *cx, const WuRestored *restored) {
    (void)restored;
    set_control(cx, "next", "next_weapon");
    set_control(cx, "sheep/key", "sheep");
}

static void belt_open(WuContext *cx) {
    wu_set_count(cx, "weapons", WEAPON_COUNT);
    for (int i = 0; i < WEAPON_COUNT; i++) set_icon(cx, wu_item("weapons", i, "icon"), weapon_ids[i]);
    name_belt_controls(cx, NULL);
    wu_listen(cx, WuRestored,
              name_belt_controls); /* An older save has the names of the controls that it was made with. */
    wu_listen(cx, WeaponChanged, on_weapon);
    wu_listen(cx, CooldownStarted, on_cooldown);
    wu_listen(cx, SheepChanged, on_sheep);
}

static void sheep_update(WuContext *cx) {
    wu_set_zoom(cx, "sheep/icon", throb((float)wu_time(cx), 1.2f, 0.12f));
}

static void belt_update(WuContext *cx) {
    show_cooldown(cx);
    sheep_update(cx);
}

WU_DEFINE_FORM(WeaponBelt, .layout = "ui/belt", .group = HUD_GROUP, .open = belt_open, .update = belt_update,
               .pause = step_aside, .resume = come_back, WU_FIELDS(WeaponBelt, cooldown, ready_at));

static void sheep_open(WuContext *cx) { wu_listen(cx, SheepChanged, on_sheep); }

WU_DEFINE_FORM(SheepHud, .layout = "ui/sheep", .group = HUD_GROUP, .open = sheep_open, .update = sheep_update,
               .pause = step_aside, .resume = come_back, WU_NO_FIELDS);

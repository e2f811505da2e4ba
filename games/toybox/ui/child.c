/* Together: one child's plate, with its health, weapon and cards, and the tag over its head. */
#include "ui/forms.h"

#define PLATE_WIDTH 214.0f
#define SHEEP_WIDTH 96.0f /* The sheep lies between the two middle plates. */
#define TAG_HEIGHT 2.7f
#define JOLT_SECONDS 0.25f

static void on_child_changed(WuContext *cx, const ChildChanged *child) {
    if (child->player != wu_player(cx)) return;
    set_icon(cx, "plate/portrait", character_ids[child->who]);
    wu_set_opacity(cx, "plate/weapon", child->asleep ? 0.3f : 1);
    wu_set_widget_follow(cx, "tag", child->child, wu_vec3(0, child->asleep ? TAG_HEIGHT / 2 : TAG_HEIGHT, 0));
    wu_set_visible(cx, "tag/health", !child->asleep);
    wu_set_visible(cx, "tag/waking", child->asleep);
    wu_set_value(cx, "tag/waking", child->waking);
}

static void on_child_health(WuContext *cx, const HealthChanged *health) {
    if (health->player != wu_player(cx)) return;
    float share = (float)health->hp / wu_max(1, (float)health->max_hp);
    wu_set_value(cx, "plate/health", share);
    wu_set_value(cx, "tag/health", share);
    wu_set_text(cx, "plate/health", health->hp > 0 ? "hud.health" : "hud.asleep", wu_number("hp", health->hp),
                wu_number("max", health->max_hp));
    if (health->change < 0 && !wu_is_replay(cx)) wu_self(cx, ChildHud)->hurt_at = wu_now(cx);
}

static void on_child_weapon(WuContext *cx, const WeaponChanged *change) {
    if (change->player != wu_player(cx)) return;
    set_icon(cx, "plate/weapon/icon", weapon_ids[change->weapon]);
    wu_set_text(cx, "plate/weapon/name", key_of("source.", weapon_ids[change->weapon], "").text);
}

static void on_child_cooldown(WuContext *cx, const CooldownStarted *cooldown) {
    if (cooldown->player != wu_player(cx)) return;
    wu_self(cx, ChildHud)->cooldown = cooldown->seconds;
    wu_self(cx, ChildHud)->ready_at = cooldown->ready_at;
}

static void on_child_build(WuContext *cx, const BuildChanged *build) {
    if (build->player == wu_player(cx)) show_build(cx, build);
}

static void child_open(WuContext *cx) {
    int player = wu_player(cx), column = place_in_party(cx) + (wu_player_count(cx) <= 2);
    float x = ((float)column - (MAX_CHILDREN - 1) / 2.0f) * PLATE_WIDTH;
    x += x < 0 ? -SHEEP_WIDTH / 2 : SHEEP_WIDTH / 2;
    wu_set_widget_position(cx, "plate", (WuVec2){x, -10});
    wu_set_widget_position(cx, "build", (WuVec2){x, -92});
    wu_set_style(cx, "plate", player_style("plate", player).text);
    static const char *const numbers[] = {"plate/number", "tag/number"};
    for (size_t i = 0; i < WU_COUNT(numbers); i++) {
        wu_set_style(cx, numbers[i], player_style("tag", player).text);
        wu_set_text(cx, numbers[i], "{player}", wu_number("player", player));
    }
    wu_listen(cx, ChildChanged, on_child_changed);
    wu_listen(cx, HealthChanged, on_child_health);
    wu_listen(cx, WeaponChanged, on_child_weapon);
    wu_listen(cx, CooldownStarted, on_child_cooldown);
    wu_listen(cx, BuildChanged, on_child_build);
}

static void child_update(WuContext *cx) {
    const ChildHud *hud = wu_self(cx, ChildHud);
    wu_set_value(cx, "plate/weapon/cooldown",
                 hud->cooldown > 0 ? wu_seconds_until(cx, hud->ready_at) / hud->cooldown : 0);
    float jolt = hud->hurt_at ? wu_max(0, 1 - wu_seconds_since(cx, hud->hurt_at) / JOLT_SECONDS) : 0;
    wu_set_zoom(cx, "plate", 1 + 0.08f * jolt);
    wu_set_zoom(cx, "tag", 1 + 0.5f * jolt);
}

WU_DEFINE_FORM(ChildHud, .layout = "ui/child", .group = HUD_GROUP, .open = child_open, .update = child_update,
               .pause = step_aside, .resume = come_back, WU_FIELDS(ChildHud, cooldown, ready_at, hurt_at));

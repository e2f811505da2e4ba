/* The prompt, then health, score, the red flash and damage numbers. */
#include "ui/forms.h"

#define FLASH_SECONDS 0.45f
/* The flash is down to a hundredth when it ends. */
#define FLASH_DECAY (4.6f / FLASH_SECONDS)
#define TRAIL_WAITS 0.4f
#define TRAIL_SPEED 0.6f
#define LOW_HEALTH 0.3f
/* Points that come faster than this are added up, so that each "+10" can be read. */
#define GAIN_GAP 0.45f
#define BIG_HIT 200

static const uint32_t source_colors[SOURCE_COUNT] = {
    [SOURCE_LIGHTNING] = 0xFFE96B, [SOURCE_FROST] = 0x9FE4FF,  [SOURCE_STINK] = 0xD9E65A,
    [SOURCE_SLIME] = 0x7DFF96,     [SOURCE_TOPS] = 0xFFFFFF,   [SOURCE_NIGHTLIGHT] = 0xFFD9A0,
    [SOURCE_MARBLES] = 0xFFFFFF,   [SOURCE_PLANES] = 0xFFFFFF, [SOURCE_JACK] = 0xFF9CC2,
    [SOURCE_TRAIN] = 0xFFAE6B};

static void on_opened(WuContext *cx, const RoundOpened *round) {
    wu_self(cx, Hud)->first_round = round->first;
    wu_set_text(cx, "prompt/goal", key_of("prompt.", mode_ids[round->mode], "").text);
    if (!round->together) return;
    wu_set_text(cx, "prompt/text", "lobby.heading");
    wu_set_text(cx, "prompt/goal", "lobby.goal");
    wu_set_visible(cx, "prompt/how", false);
}

/* Each child has a plate of its own. */
static void on_child(WuContext *cx, const ChildChanged *child) {
    WuContext *own = wu_as_player(cx, child->player);
    if (wu_is_null(wu_find_form(own, ChildHud))) wu_open(own, ChildHud, {0});
}

static void on_started(WuContext *cx, const RoundStarted *round) {
    wu_set_visible(cx, "prompt", false);
    wu_set_visible(cx, "status", true);
    wu_set_visible(cx, "status/kills", round->mode == MODE_SURVIVAL);
    set_icon(cx, "status/portrait", character_ids[round->who]);
    if (round->mode == MODE_SURVIVAL) wu_open(cx, NightHud, {0});
    if (round->together) wu_open(cx, SheepHud, {0});
    else wu_open(cx, WeaponBelt, {0});
    wu_open(cx, Banner, {0});
    if (wu_self(cx, Hud)->first_round && !round->together) wu_open(cx, Hints, {0});
    static const char *const lone_parts[] = {"status/trail", "status/health", "status/portrait",
                                             "status/heart"};
    for (size_t i = 0; i < WU_COUNT(lone_parts); i++) wu_set_visible(cx, lone_parts[i], !round->together);
}

static void on_health(WuContext *cx, const HealthChanged *health) {
    if (health->player) return;
    Hud *hud = wu_self(cx, Hud);
    hud->health = (float)health->hp / wu_max(1, (float)health->max_hp);
    wu_set_value(cx, "status/health", hud->health);
    wu_set_text(cx, "status/health", "hud.health", wu_number("hp", health->hp),
                wu_number("max", health->max_hp));
    if (health->change >= 0 || wu_is_replay(cx)) return;
    hud->flashing = true;
    hud->hurt_at = wu_now(cx);
    wu_set_visible(cx, "flash", true);
    wu_set_opacity(cx, "flash", 1);
}

static void float_gain(WuContext *cx) {
    Hud *hud = wu_self(cx, Hud);
    if (hud->unshown_gain <= 0 || (hud->scored_at && wu_seconds_since(cx, hud->scored_at) < GAIN_GAP)) return;
    wu_float_text(cx, .text = "hud.gain", .number = hud->unshown_gain, .widget = "status/gain", .size = 24,
                  .color = wu_rgb(0xFFD84A), .seconds = 0.6f);
    hud->unshown_gain = 0;
    hud->scored_at = wu_now(cx);
}

static void on_score(WuContext *cx, const ScoreChanged *score) {
    wu_set_text(cx, "status/score", "hud.score", wu_number("score", score->score));
    wu_set_text(cx, "status/kills/count", "{kills}", wu_number("kills", score->kills));
    if (!wu_is_replay(cx)) wu_self(cx, Hud)->unshown_gain += score->gained;
    float_gain(cx);
}

static void on_damage(WuContext *cx, const DamageShown *damage) {
    wu_float_text(cx, .number = damage->amount, .position = damage->position, .seconds = 0.65f,
                  .color = wu_rgb(source_colors[damage->source]), .size = damage->amount >= BIG_HIT ? 27 : 21);
}

/* Survival's results take the whole screen. */
static void on_ended(WuContext *cx, const RoundEnded *round) {
    wu_set_visible(cx, "prompt", false);
    if (round->mode == MODE_SURVIVAL) wu_set_visible(cx, "status", false);
}

/* Under a dialog nothing moves, so what was on its way out goes at once. The prompt would show round it. */
static void hud_pause(WuContext *cx) {
    wu_set_value(cx, "status/trail", 0);
    wu_set_visible(cx, "flash", false);
    wu_set_opacity(cx, "prompt", 0);
}

static void hud_resume(WuContext *cx) { wu_set_opacity(cx, "prompt", 1); }

static void hud_open(WuContext *cx) {
    wu_listen(cx, RoundOpened, on_opened);
    wu_listen(cx, RoundStarted, on_started);
    wu_listen(cx, HealthChanged, on_health);
    wu_listen(cx, ChildChanged, on_child);
    wu_listen(cx, ScoreChanged, on_score);
    wu_listen(cx, DamageShown, on_damage);
    wu_listen(cx, RoundEnded, on_ended);
}

static void hud_update(WuContext *cx) {
    Hud *hud = wu_self(cx, Hud);
    float since_hurt = wu_seconds_since(cx, hud->hurt_at);
    if (hud->flashing) {
        hud->flashing = since_hurt < FLASH_SECONDS;
        wu_set_visible(cx, "flash", hud->flashing);
        wu_set_opacity(cx, "flash", wu_exp(-FLASH_DECAY * since_hurt));
    }
    hud->trail = wu_max(hud->health, hud->trail - (since_hurt > TRAIL_WAITS ? TRAIL_SPEED * cx->dt : 0));
    wu_set_value(cx, "status/trail", hud->trail);
    bool low = hud->health > 0 && hud->health <= LOW_HEALTH;
    wu_set_zoom(cx, "status/heart", low ? throb((float)wu_time(cx), 2, 0.35f) : 1);
    float_gain(cx);
}

WU_DEFINE_FORM(Hud, .layout = "ui/hud", .group = HUD_GROUP, .open = hud_open, .update = hud_update,
               .pause = hud_pause, .resume = hud_resume,
               WU_FIELDS(Hud, first_round, health, trail, hurt_at, scored_at, flashing,
                         WU_RANGE(unshown_gain, 0, LARGEST_TALLY)));

void open_hud(WuContext *cx) { wu_open(cx, Hud, {0}); }

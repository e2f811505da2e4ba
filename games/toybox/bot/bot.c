#include "bot.h"

#include "enemies/enemy.h"
#include "flow.h"
#include "player.h"
#include "sheep.h"
#include "survival/offers.h"
#include "weapons/weapons.h"

#define REACTION_TICKS 10
#define READING_TICKS 45
#define SIGHT 16.0f
#define CROWDED 3
#define LEAST_PUSH 0.3f
/* Classic has no end but the player's, and a bot that never slipped would play it for ever. */
#define SECONDS_TO_TIRE 2500.0f
#define DAYDREAM_TICKS 120

WU_DECLARE_DATA(Mind, {
    int state, ticks_in_state;
    uint32_t thinks_at;
    WuVec2 stick;
    WuEntity target;
    Weapon weapon;
    bool firing;
});
WU_DEFINE_DATA(Mind, WU_FIELDS(Mind, state, WU_RANGE(ticks_in_state, 0, LARGEST_TALLY), thinks_at, stick,
                               target, WU_ENUM(weapon, weapon_ids), firing));

static void choose_character(WuContext *cx, WuBot *bot, const Mind *mind) {
    if (mind->ticks_in_state == 0) {
        float side = wu_random_chance(wu_bot_dice(bot), 0.5f) ? 1 : -1;
        wu_bot_point(bot, wu_vec3(side * tuning(cx)->choice_x, tuning(cx)->player_height / 2, 0));
    }
    if (mind->ticks_in_state >= READING_TICKS) wu_bot_tap(bot, WU_CLICK);
}

static int levels_in(WuContext *cx, Family family) {
    int levels = 0;
    for (Card card = 0; card < CARD_COUNT; card++)
        if (card_rules(cx, card)->family == family) levels += own_build(cx)->levels[card];
    return levels;
}

/* Mostly by whim, so that many seeds try many builds, but with a taste for damage and for what it has. */
static void choose_card(WuContext *cx, WuBot *bot) {
    const Build *build = own_build(cx);
    int best = 0;
    float most = -1;
    for (int slot = 0; slot < build->dealt_count; slot++) {
        Family family = card_rules(cx, build->dealt[slot])->family;
        float liking = wu_random_between(wu_bot_dice(bot), 0, 1);
        if (family != FAMILY_CHILD) liking += levels_in(cx, family) > 0 ? 0.4f : 0.1f;
        if (liking > most) best = slot;
        most = wu_max(most, liking);
    }
    wu_bot_tap(bot, card_actions[best]);
}

static Weapon best_carded_weapon(WuContext *cx) {
    static const Family families[WEAPON_COUNT] = {FAMILY_LIGHTNING, FAMILY_FROST, FAMILY_STINK, FAMILY_SLIME};
    Weapon best = LIGHTNING;
    for (Weapon weapon = FROST; weapon < WEAPON_COUNT; weapon++)
        if (levels_in(cx, families[weapon]) > levels_in(cx, families[best])) best = weapon;
    return best;
}

static Weapon weapon_for(WuContext *cx, WuEntity target) {
    if (in_survival(cx)) return best_carded_weapon(cx);
    const Enemy *enemy = living_enemy(cx, target);
    uint32_t close = wu_count_near(cx, .center = player_position(cx), .radius = SIGHT / 4, .layers = ENEMIES);
    if (close >= CROWDED && !wu_has(cx, target, &stinking)) return STINK;
    bool tough = enemy && enemy->hp > 3 * weapon_rules(cx, LIGHTNING)->damage;
    return tough && !wu_has(cx, target, &slimed) ? SLIME : LIGHTNING;
}

static void think(WuContext *cx, WuBot *bot, Mind *mind) {
    const Round *round = wu_shared(cx, Round);
    WuArea around = {.center = player_position(cx), .radius = SIGHT, .layers = ENEMIES};
    mind->thinks_at = wu_tick(cx) + REACTION_TICKS;
    if (!in_survival(cx) && wu_random_chance(wu_bot_dice(bot), (float)round_seconds(round) / SECONDS_TO_TIRE)) {
        *mind = (Mind){.state = mind->state, .thinks_at = wu_tick(cx) + DAYDREAM_TICKS, .weapon = mind->weapon};
        return;
    }
    mind->stick = choose_step(cx, mind->stick);
    mind->target = wu_nearest_in(cx, &around);
    bool at_leisure = wu_distance_between(cx, own_child(cx), mind->target) > SIGHT / 4;
    if (at_leisure && living_enemy(cx, round->boss) &&
        wu_distance_between(cx, own_child(cx), round->boss) < SIGHT)
        mind->target = round->boss;
    mind->weapon = weapon_for(cx, mind->target);
    around.radius = SIGHT / 3;
    if (sheep_is_ready(cx) && wu_count_in(cx, &around) >= CROWDED) wu_bot_tap(bot, "sheep");
}

static bool pulls_trigger(WuContext *cx, const Mind *mind, const Player *player) {
    if (player->weapon != mind->weapon || !living_enemy(cx, mind->target)) return false;
    if (player->weapon == STINK || player->weapon == SLIME)
        return !mind->firing && wu_now(cx) >= player->ready_at;
    return true;
}

/* The stick is pushed further for what is further away, but always out of its dead zone. */
static void aim_stick_at(WuContext *cx, WuBot *bot, WuVec3 place) {
    WuVec3 way = wu_flat(wu_subtract(place, player_position(cx)));
    way = wu_times(wu_normalize(way), wu_clamp(wu_length(way) / tuning(cx)->pad_reach, LEAST_PUSH, 1));
    wu_bot_steer(bot, "aim", (WuVec2){way.x, -way.z});
}

static void fight(WuContext *cx, WuBot *bot, Mind *mind, const Player *player) {
    if (wu_tick(cx) >= mind->thinks_at) think(cx, bot, mind);
    wu_bot_steer(bot, "move", mind->stick);
    if (living_enemy(cx, mind->target)) {
        if (together(cx)) aim_stick_at(cx, bot, wu_position(cx, mind->target));
        else wu_bot_point(bot, wu_position(cx, mind->target));
    }
    if (player->weapon != mind->weapon) wu_bot_tap(bot, "next_weapon");
    mind->firing = pulls_trigger(cx, mind, player);
    wu_bot_hold(bot, "fire", mind->firing);
}

bool play_bot(WuContext *cx, WuBot *bot) {
    Mind *mind = wu_bot_memory(bot, Mind);
    int state = wu_in_state(wu_procedures(cx), PAUSED) ? PAUSED : wu_state(wu_procedures(cx));
    mind->ticks_in_state = state == mind->state ? mind->ticks_in_state + 1 : 0;
    mind->state = state;
    bool has_read = mind->ticks_in_state % READING_TICKS == READING_TICKS - 1;
    if ((state == TITLE || state == LOBBY) && has_read) wu_bot_tap(bot, WU_UI_ACCEPT);
    if (state == PAUSED && has_read) wu_bot_tap(bot, "pause");
    if (state == SELECTION) choose_character(cx, bot, mind);
    if (state == CHOOSING && has_read) choose_card(cx, bot);
    if (state == ACTION && living_player(cx)) fight(cx, bot, mind, living_player(cx));
    return !(state == OVER && has_read);
}

#include "gadgets.h"

#include "build.h"
#include "enemies/enemy.h"
#include "player.h"
#include "shots.h"
#include "weapons/weapons.h"

#define SKY_HEIGHT 14.0f

static void thunderstorm(WuContext *cx, Power power) {
    for (int bolt = 0; bolt < power.count; bolt++) {
        WuEntity enemy = random_enemy(cx, power.radius);
        if (wu_is_null(enemy)) return;
        electrify(cx, wu_add(wu_position(cx, enemy), wu_vec3(1, SKY_HEIGHT, 0)), enemy, power.amount);
        wu_play_sound(cx, "sounds/thunder");
    }
}

static void blizzard(WuContext *cx, Power power) {
    WuVec3 here = player_position(cx);
    float radius = widened(cx, power.radius);
    for (WuFound found = wu_find(cx, .center = here, .radius = radius, .layers = ENEMIES);
         wu_next_found(&found);) {
        hurt_enemy(cx, found.entity, SOURCE_FROST, power.amount);
        freeze_enemy(cx, found.entity);
    }
    wu_burst(cx, "effects/blizzard", .position = here, .scale = radius);
    wu_play_sound(cx, "sounds/blizzard");
}

static void skunk(WuContext *cx, Power power) {
    for (int bomb = 0; bomb < power.count; bomb++) {
        WuEntity enemy = random_enemy(cx, power.radius);
        if (!wu_is_null(enemy)) throw_stink(cx, wu_flat(wu_position(cx, enemy)));
    }
}

static void ooze(WuContext *cx, Power power) {
    throw_slime_around(cx, player_position(cx), power.radius, power.count, slime_damage(cx));
}

static void tops(WuContext *cx, Power power) {
    for (Gadget *gadget = wu_self(cx, Gadget); gadget->made < power.count; gadget->made++)
        spin_top(cx, gadget->made);
}

static void nightlight(WuContext *cx, Power power) {
    float radius = widened(cx, power.radius);
    WuFound found =
        wu_find(cx, .center = player_position(cx), .radius = radius, .layers = ENEMIES, .touching = true);
    while (wu_next_found(&found)) hurt_enemy(cx, found.entity, SOURCE_NIGHTLIGHT, power.amount * power.seconds);
    wu_stretch(cx, wu_vec3(radius, 1, radius));
}

static void teddy(WuContext *cx, Power power) { heal_player(cx, power.amount); }

typedef void Action(WuContext *cx, Power power);

static Action *const actions[CARD_COUNT] = {
    [CARD_THUNDERSTORM] = thunderstorm,
    [CARD_BLIZZARD] = blizzard,
    [CARD_SKUNK] = skunk,
    [CARD_OOZE] = ooze,
    [CARD_TOPS] = tops,
    [CARD_NIGHTLIGHT] = nightlight,
    [CARD_MARBLES] = roll_marbles,
    [CARD_PLANES] = throw_planes,
    [CARD_JACK] = drop_jack,
    [CARD_TRAIN] = run_trains,
    [CARD_TEDDY] = teddy,
};

bool is_gadget(Card card) { return card < CARD_COUNT && actions[card]; }

static void gadget_update(WuContext *cx) {
    Gadget *gadget = wu_self(cx, Gadget);
    if (together(cx)) wu_opacity(cx, living_player(cx) ? 1 : 0);
    if (!living_player(cx)) { /* It sleeps with its child, whose tops have stopped. */
        gadget->made = 0;
        return;
    }
    gadget->until_next -= cx->dt * (1 + bonus_of(cx, CARD_SUGAR));
    if (gadget->until_next >= WU_TICK_SECONDS / 2) return;
    Power power = power_of(cx, gadget->card);
    gadget->until_next = power.seconds;
    actions[gadget->card](cx, power);
}

WU_DEFINE_KIND(Gadget, .group = "weapon", .update = gadget_update,
               WU_FIELDS(Gadget, WU_ENUM(card, card_ids), until_next, WU_RANGE(made, 0, LARGEST_TALLY)));

void wind_up_gadget(WuContext *cx, Card card) {
    if (!is_gadget(card)) return;
    claim(cx, wu_show(in_round(cx), Gadget, {.card = card},
                      .asset = card == CARD_NIGHTLIGHT ? "effects/nightlight" : NULL, .parent = own_child(cx)));
}

#include "build.h"

#include "gadgets.h"
#include "player.h"

WU_DEFINE_DATA(Build,
               WU_FIELDS(Build, WU_RANGE(level, 1, LARGEST_TALLY), WU_RANGE(experience, 0, LARGEST_WORTH),
                         levels, WU_ENUM(taken, card_ids), WU_RANGE(taken_count, 0, CARD_COUNT),
                         WU_RANGE(offers, 0, LARGEST_TALLY), WU_RANGE(chest_offers, 0, LARGEST_TALLY),
                         WU_ENUM(dealt, card_ids), WU_RANGE(dealt_count, 0, OFFER_SIZE)));

Power power_at(WuContext *cx, Card card, int level) {
    if (level == 0) return (Power){0};
    const CardRules *rules = card_rules(cx, card);
    float steps = (float)(level - 1);
    return (Power){.amount = rules->amount + steps * rules->amount_step,
                   .count = (int)(rules->count + steps * rules->count_step),
                   .radius = rules->radius + steps * rules->radius_step,
                   .seconds = rules->seconds + steps * rules->seconds_step};
}

Power power_of(WuContext *cx, Card card) { return power_at(cx, card, own_build(cx)->levels[card]); }

/* Past the table's end, each level costs what its last does. */
static int experience_needed(WuContext *cx) {
    uint32_t count = wu_row_count(cx, LevelRules), level = (uint32_t)wu_shared(cx, Build)->level;
    uint32_t row = level < count ? level : count;
    return row > 0 ? wu_row_at(cx, LevelRules, row - 1)->experience : INT32_MAX;
}

static void publish_experience(WuContext *cx) {
    const Build *build = wu_shared(cx, Build);
    wu_fire(in_round(cx), ExperienceChanged,
            {.level = build->level, .experience = (int)build->experience, .needed = experience_needed(cx)});
}

void gain_experience(WuContext *cx, int amount) {
    Build *build = wu_shared(cx, Build);
    build->experience += (float)amount * (1 + bonus_of(cx, CARD_MAGNET));
    while (build->experience >= (float)experience_needed(cx)) {
        build->experience -= (float)experience_needed(cx);
        build->level++;
        EACH_PLAYER(player, cx) own_build(wu_as_player(cx, player))->offers++;
    }
    publish_experience(cx);
}

void open_chest(WuContext *cx) {
    EACH_PLAYER(player, cx) own_build(wu_as_player(cx, player))->chest_offers += (int)tuning(cx)->chest_cards;
}

void take_card(WuContext *cx, Card card) {
    Build *build = own_build(cx);
    wu_burst(cx, "effects/level_up", .position = player_position(cx));
    if (card == CARD_SNACK) {
        heal_player(cx, power_at(cx, card, 1).amount);
        return;
    }
    int hp_before = max_hp(cx);
    if (build->levels[card]++ == 0) {
        build->taken[build->taken_count++] = (uint8_t)card;
        wind_up_gadget(cx, card);
    }
    if (max_hp(cx) > hp_before) heal_player(cx, (float)(max_hp(cx) - hp_before));
    if (!living_player(cx)) publish_health(cx);
    publish_build(cx);
}

void publish_build(WuContext *cx) {
    if (!in_survival(cx)) return;
    const Build *build = own_build(cx);
    BuildChanged news = {.count = build->taken_count, .player = wu_player(cx)};
    for (int i = 0; i < build->taken_count; i++) {
        news.cards[i] = build->taken[i];
        news.levels[i] = build->levels[build->taken[i]];
        news.max_levels[i] = (uint8_t)card_rules(cx, build->taken[i])->levels;
    }
    wu_fire_from(about_child(cx), BuildChanged, &news);
    publish_experience(cx);
}

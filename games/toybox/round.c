#include "round.h"

#include <stdio.h>
#include <string.h>

#include "enemies/enemy.h"
#include "sheep.h"
#include "survival/build.h"

#define BEST_SCORE "best.classic.score"
#define BEST_SECONDS "best.survival.seconds"
#define BEST_KILLS "best.survival.kills"
#define SHAKE_SECONDS 0.25f
#define MOST_SHEEP_CALLS 10000

WU_DEFINE_DATA(Round,
               WU_FIELDS(Round, scope, WU_ENUM(mode, mode_ids), WU_RANGE(horde, 0, MAX_HORDE), floor, player,
                         boss, ticks, WU_RANGE(score, 0, LARGEST_TALLY), WU_RANGE(kills, 0, LARGEST_TALLY),
                         WU_RANGE(enemies, -LARGEST_TALLY, LARGEST_TALLY),
                         WU_RANGE(sheep_points, 0, LARGEST_TALLY), WU_RANGE(sheep_calls, 0, MOST_SHEEP_CALLS),
                         numbers_to_show, damage, WU_ENUM(outcome, outcome_ids), over, together, continued));
WU_DEFINE_EVENT(CharacterSelected, WU_FIELDS(CharacterSelected, WU_ENUM(who, character_ids)));
WU_DEFINE_SIGNAL(PlayerFell);
WU_DEFINE_SIGNAL(DawnBroke);

static void publish_clock(WuContext *cx) {
    if (!in_survival(cx)) return;
    wu_fire(in_round(cx), ClockChanged,
            {.seconds = round_seconds(wu_shared(cx, Round)), .dawn = mode_rules(cx)->dawn});
}

static void publish_score(WuContext *cx, int gained) {
    const Round *round = wu_shared(cx, Round);
    wu_fire(in_round(cx), ScoreChanged, {.score = round->score, .gained = gained, .kills = round->kills});
}

void publish_round(WuContext *cx) {
    publish_score(cx, 0);
    publish_clock(cx);
    publish_sheep(cx);
    publish_build(cx);
    publish_boss(cx);
}

void advance_clock(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    float rate = tuning(cx)->numbers_a_second;
    round->numbers_to_show = wu_min(round->numbers_to_show + rate * WU_TICK_SECONDS, rate / 2);
    if (++round->ticks % WU_TICKS_PER_SECOND == 0) publish_clock(cx);
}

void score_kill(WuContext *cx, int points) {
    Round *round = wu_shared(cx, Round);
    round->score += points;
    round->kills++;
    publish_score(cx, points);
    gather_sheep_points(cx, points);
}

void record_damage(WuContext *cx, Source source, float dealt, float taken, WuVec3 position) {
    Round *round = wu_shared(cx, Round);
    round->damage[source] += (int64_t)ceilf(taken);
    if (round->numbers_to_show < 1) return;
    round->numbers_to_show--;
    wu_fire(cx, DamageShown, {.position = position, .amount = (int)ceilf(dealt), .source = source});
}

static int best(WuContext *cx, const char *setting) {
    return (int)wu_clamp((float)wu_setting(cx, setting, 0), 0, 1e9f);
}

/* A horde's player cannot die, so its figures would beat every real night's. So would those of several
 * children. */
static bool keep_if_best(WuContext *cx, const char *setting, int value) {
    return !wu_shared(cx, Round)->horde && !together(cx) && value > best(cx, setting) &&
           wu_set_setting(cx, setting, value);
}

void close_round(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    RoundEnded ended = {.mode = round->mode,
                        .outcome = round->outcome,
                        .score = round->score,
                        .kills = round->kills,
                        .level = wu_shared(cx, Build)->level,
                        .seconds = round_seconds(round)};
    const char *record = in_survival(cx) ? BEST_SECONDS : BEST_SCORE;
    ended.new_best = keep_if_best(cx, record, in_survival(cx) ? ended.seconds : ended.score);
    if (in_survival(cx)) keep_if_best(cx, BEST_KILLS, ended.kills);
    ended.best = round->together ? 0 : best(cx, record);
    memcpy(ended.damage, round->damage, sizeof ended.damage);
    round->over = true;
    wu_fire_from(cx, RoundEnded, &ended);
}

void publish_bests(WuContext *cx) {
    TitleReached title = {.can_continue = wu_slot_status(cx) == WU_SLOT_FULL,
                          .best_score = best(cx, BEST_SCORE),
                          .best_seconds = best(cx, BEST_SECONDS),
                          .best_kills = best(cx, BEST_KILLS)};
    const char *line = title.can_continue ? wu_slot_find(cx, WU_DEFAULT_SLOT)->line : "";
    if (strlen(line) < sizeof title.saved_clock) memcpy(title.saved_clock, line, strlen(line) + 1);
    wu_fire_from(cx, TitleReached, &title);
}

void announce(WuContext *cx, const char *key) {
    Announced banner = {0};
    snprintf(banner.key, sizeof banner.key, "%s", key);
    wu_fire_from(cx, Announced, &banner);
}

void shake(WuContext *cx, float metres) {
    if (wu_setting(cx, SETTING_SHAKE, 1) != 0) wu_shake(cx, metres, SHAKE_SECONDS);
}

WuEntity wear(WuContext *cx, const char *asset, float scale) {
    return wu_show(cx, WuScenery, {0}, .asset = asset, .scale = scale, .parent = cx->self,
                   .owner = wu_scope(cx));
}

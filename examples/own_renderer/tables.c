/* The columns of each table, and what they may hold. */
#include "picnic.h"

static const char *const shop[SHOP_SIZE] = {"peas", "ice", "jam"};
static const char *const rule_sets[] = {"picnic"};
static const char *const motions[] = {[STILL] = "still", [TURN] = "turn", [SWAY] = "sway", [BURST] = "burst"};

WU_DEFINE_ROW(BugRow, WU_FIELDS(BugRow, id, hp, speed, radius, coins, bite),
              WU_COLUMNS({"hp, speed, radius", WU_ABOVE(0)}, {"coins, bite", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(TowerRow, WU_IDS(shop),
              WU_FIELDS(TowerRow, id, name, upgrade, shot, splash, price, range, reload_seconds, shot_speed,
                        damage, splash_radius, chill_seconds),
              WU_COLUMNS({"range, reload_seconds, shot_speed", WU_ABOVE(0)},
                         {"price, damage, splash_radius, chill_seconds", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(WaveRow, WU_FIELDS(WaveRow, wave, bug, count, gap_seconds, toughness),
              WU_COLUMNS({"wave, count, gap_seconds, toughness", WU_ABOVE(0)}));
WU_DEFINE_ROW(Waypoint, WU_FIELDS(Waypoint, x, z), WU_COLUMNS({"x, z", WU_BETWEEN(-1, COLUMNS + 1)}));
WU_DEFINE_ROW(Rules, WU_IDS(rule_sets),
              WU_FIELDS(Rules, id, coins, slices, wave_bonus, lane_width, chilled_speed, fast_forward,
                        puff_seconds),
              WU_COLUMNS({"slices, chilled_speed, fast_forward, puff_seconds", WU_ABOVE(0)},
                         {"coins, wave_bonus, lane_width", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(SpritePart, WU_FIELDS(SpritePart, sprite, x, y, width, height, round, angle, color, motion),
              WU_COLUMNS({"width, height", WU_ABOVE(0)}, {"round", WU_BETWEEN(0, 1)},
                         {"motion", WU_ONE_OF(motions)}));

void use_tables(WuContext *cx) {
    wu_use_table(cx, BugRow, "tables/bugs");
    wu_use_table(cx, TowerRow, "tables/towers");
    wu_use_table(cx, WaveRow, "tables/waves");
    wu_use_table(cx, Waypoint, "tables/path");
    wu_use_table(cx, Rules, "tables/rules");
    wu_use_table(cx, SpritePart, "tables/sprites");
}

bool check_tables(WuContext *cx, WuProblem *problem) {
    if (wu_row_count(cx, Waypoint) < 2) return wu_problem(problem, "tables/path.csv: a path needs two corners");
    if (wu_row_count(cx, WaveRow) == 0) return wu_problem(problem, "tables/waves.csv: there is no wave");
    for (uint32_t i = 0; i < wu_row_count(cx, WaveRow); i++) {
        const WaveRow *row = wu_row_at(cx, WaveRow, i);
        if (!wu_find_row(cx, BugRow, row->bug))
            return wu_problem(problem, "tables/waves.csv: wave %d has \"%s\", which isn't in bugs.csv",
                              row->wave, row->bug);
    }
    for (uint32_t i = 0; i < wu_row_count(cx, TowerRow); i++) {
        const TowerRow *row = wu_row_at(cx, TowerRow, i);
        if (row->upgrade[0] && !wu_find_row(cx, TowerRow, row->upgrade))
            return wu_problem(problem, "tables/towers.csv: %s improves to \"%s\", which has no row", row->id,
                              row->upgrade);
    }
    return true;
}

const Rules *rules(WuContext *cx) { return wu_row(cx, Rules, "picnic"); }

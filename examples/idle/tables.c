/* The columns of each table, and what they may hold. */
#include "idle.h"

static const char *const heroes[] = {"hero"};
static const char *const roads[] = {"orchard"};

static WuRowFault check_hero(const HeroRow *row) {
    if (row->wind_up_seconds >= row->slash_seconds)
        return (WuRowFault){"wind_up_seconds", "must be less than slash_seconds"};
    if (row->lose_distance < row->sight) return (WuRowFault){"lose_distance", "must be no less than sight"};
    return (WuRowFault){0};
}

WU_DEFINE_ROW(HeroRow, WU_IDS(heroes), WU_CHECK(HeroRow, check_hero),
              WU_FIELDS(HeroRow, id, radius, speed, sight, sight_angle, lose_distance, reach, slash_seconds,
                        wind_up_seconds, fade, damage, damage_step, price, price_step),
              WU_COLUMNS({"radius, speed, sight, reach, wind_up_seconds, damage, price", WU_ABOVE(0)},
                         {"fade, damage_step, price_step", WU_AT_LEAST(0)},
                         {"sight_angle", WU_BETWEEN(1, 180)}));
WU_DEFINE_ROW(MonsterRow, WU_FIELDS(MonsterRow, asset, hp, gold, radius, flee_speed, flee_seconds),
              WU_COLUMNS({"hp, radius", WU_ABOVE(0)}, {"gold, flee_speed, flee_seconds", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(Road, WU_IDS(roads),
              WU_FIELDS(Road, id, length, width, tile_length, banner_seconds, spawn_seconds, spawn_ahead,
                        spawn_width, spawn_cap, growth, camera_side, camera_up, camera_back, camera_height,
                        camera_ease),
              WU_COLUMNS({"length, width, tile_length", WU_BETWEEN(1, 2000)},
                         {"banner_seconds, spawn_seconds", WU_ABOVE(0)},
                         {"spawn_ahead, spawn_width, growth, camera_ease", WU_AT_LEAST(0)}));

const HeroRow *hero_row(WuContext *cx) { return wu_row(cx, HeroRow, "hero"); }
const Road *road(WuContext *cx) { return wu_row(cx, Road, "orchard"); }

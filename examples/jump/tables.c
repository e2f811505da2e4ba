/* The columns of each table, and what they may hold. */
#include "jump.h"

static const char *const types[] = {[JUMPER] = "jumper", [WALKER] = "walker"};
static const char *const characters[] = {"hero"};
static const char *const levels[] = {"garden"};

WU_DEFINE_ROW(Character, WU_IDS(characters),
              WU_FIELDS(Character, id, asset, type, speed, jump_speed, radius, height, fade, blend_rate),
              WU_COLUMNS({"type", WU_ONE_OF(types)}, {"speed, radius, height, blend_rate", WU_ABOVE(0)},
                         {"jump_speed, fade", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(Platform, WU_FIELDS(Platform, asset, round, x, y, z, width, height, depth),
              WU_COLUMNS({"width, height, depth", WU_ABOVE(0)}));
WU_DEFINE_ROW(StarPlace, WU_FIELDS(StarPlace, x, y, z));
WU_DEFINE_ROW(Level, WU_IDS(levels),
              WU_FIELDS(Level, id, width, depth, gravity, star_reach, party_seconds, camera_height, camera_up,
                        camera_back, camera_ease, camera_margin),
              WU_COLUMNS({"width, depth, gravity, star_reach, party_seconds, camera_back, camera_margin",
                          WU_ABOVE(0)},
                         {"camera_ease", WU_AT_LEAST(0)}));

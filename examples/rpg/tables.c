/* The columns of each table, and what they may hold. */
#include "rpg.h"

static const char *const heroes[] = {"hero"};
static const char *const levels[] = {"valley"};
static const char *const quests[] = {[QUEST_OPEN] = "open", [QUEST_DONE] = "done"};

WU_DEFINE_ROW(HeroRow, WU_IDS(heroes),
              WU_FIELDS(HeroRow, id, hp, radius, height, walk_speed, run_speed, talk_reach, aim_reach, stamina,
                        stamina_drain, stamina_return, exhausted_seconds, idle_fade, walk_fade, run_fade,
                        action_fade),
              WU_COLUMNS({"hp, radius, height, walk_speed, run_speed, stamina, exhausted_seconds", WU_ABOVE(0)},
                         {"talk_reach, aim_reach, stamina_drain, stamina_return", WU_AT_LEAST(0)},
                         {"idle_fade, walk_fade, run_fade, action_fade", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(Swing, WU_FIELDS(Swing, clip, damage, reach, angle, push, shake),
              WU_COLUMNS({"damage, reach, push, shake", WU_AT_LEAST(0)}, {"angle", WU_BETWEEN(1, 180)}));
WU_DEFINE_ROW(MonsterRow,
              WU_FIELDS(MonsterRow, asset, x, z, scale, radius, hp, damage, wander_speed, chase_speed,
                        wander_radius, wander_seconds, sight, leash, reach, respawn_seconds, fade),
              WU_COLUMNS({"scale, radius, hp, wander_speed, chase_speed, wander_seconds, reach", WU_ABOVE(0)},
                         {"damage, wander_radius, sight, leash, respawn_seconds, fade", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(VillagerRow, WU_FIELDS(VillagerRow, id, name, asset, x, z, yaw, radius, heals),
              WU_COLUMNS({"radius", WU_ABOVE(0)}));
WU_DEFINE_ROW(Line, WU_FIELDS(Line, villager, quest, text), WU_COLUMNS({"quest", WU_ONE_OF(quests)}));
WU_DEFINE_ROW(PropRow, WU_FIELDS(PropRow, asset, x, z, yaw, radius, width, height, depth),
              WU_COLUMNS({"radius, width, depth", WU_AT_LEAST(0), .fallback = "0"}, {"height", WU_ABOVE(0)}));
WU_DEFINE_ROW(Level, WU_IDS(levels),
              WU_FIELDS(Level, id, quest_kills, width, depth, arrival_seconds, camera_distance, camera_height,
                        camera_pitch, mouse_turn, stick_turn),
              WU_COLUMNS({"quest_kills, width, depth, arrival_seconds, camera_distance", WU_ABOVE(0)}));

const HeroRow *hero_row(WuContext *cx) { return wu_row(cx, HeroRow, "hero"); }
const Level *level(WuContext *cx) { return wu_row(cx, Level, "valley"); }

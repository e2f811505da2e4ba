/* The columns of each table, and what they may hold. */
#include "rpg.h"

static const char *const heroes[] = {"hero"};
static const char *const games[] = {"game"};
static const char *const levels[] = {VILLAGE, BARROW};
static const char *const quests[] = {[QUEST_OPEN] = "open",
                                     [QUEST_ROAD_CLEAR] = "road_clear",
                                     [QUEST_BELL_FOUND] = "bell_found",
                                     [QUEST_BELL_HOME] = "bell_home"};

WU_DEFINE_ROW(HeroRow, WU_IDS(heroes),
              WU_FIELDS(HeroRow, id, hp, radius, height, walk_speed, run_speed, talk_reach, aim_reach, stamina,
                        stamina_drain, stamina_return, exhausted_seconds, idle_fade, walk_fade, run_fade,
                        action_fade, run_noise, bun_hp),
              WU_COLUMNS({"hp, radius, height, walk_speed, run_speed, stamina, exhausted_seconds", WU_ABOVE(0)},
                         {"talk_reach, aim_reach, stamina_drain, stamina_return, run_noise, bun_hp",
                          WU_AT_LEAST(0)},
                         {"idle_fade, walk_fade, run_fade, action_fade", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(Swing, WU_FIELDS(Swing, clip, damage, reach, push, shake, sound),
              WU_COLUMNS({"damage, reach, push, shake", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(MonsterRow,
              WU_FIELDS(MonsterRow, id, radius, hp, damage, wander_speed, chase_speed, wander_radius,
                        wander_seconds, sight, leash, reach, respawn_seconds, fade),
              WU_COLUMNS({"radius, hp, wander_speed, chase_speed, wander_seconds, reach", WU_ABOVE(0)},
                         {"damage, wander_radius, sight, leash, respawn_seconds, fade", WU_AT_LEAST(0)}));
WU_DEFINE_ROW(VillagerRow, WU_FIELDS(VillagerRow, id, name, radius, heals),
              WU_COLUMNS({"radius", WU_ABOVE(0)}));
WU_DEFINE_ROW(Line, WU_FIELDS(Line, villager, quest, text), WU_COLUMNS({"quest", WU_ONE_OF(quests)}));
WU_DEFINE_ROW(
    RatRow,
    WU_FIELDS(RatRow, id, title, radius, height, hp, damage, poise, surprise, walk_speed, run_speed, sight,
              angle, roused_sight, hearing, shout, patience, leash, reach, swipe, push, arrow_speed, fade),
    WU_COLUMNS({"radius, height, hp, poise, surprise, walk_speed, run_speed, sight, roused_sight, reach",
                WU_ABOVE(0)},
               {"damage, hearing, shout, patience, leash, swipe, push, arrow_speed, fade", WU_AT_LEAST(0)},
               {"angle", WU_BETWEEN(1, 180)}));
WU_DEFINE_ROW(Level, WU_IDS(levels),
              WU_FIELDS(Level, id, title, music, step, indoors, camera_distance, camera_height, camera_pitch,
                        hint),
              WU_COLUMNS({"camera_distance", WU_ABOVE(0)}));
WU_DEFINE_ROW(Game, WU_IDS(games),
              WU_FIELDS(Game, id, quest_kills, arrival_seconds, fade_seconds, banner_seconds, mouse_turn,
                        stick_turn),
              WU_COLUMNS({"quest_kills, arrival_seconds, fade_seconds, banner_seconds", WU_ABOVE(0)}));

const HeroRow *hero_row(WuContext *cx) { return wu_row(cx, HeroRow, "hero"); }
const Game *game(WuContext *cx) { return wu_row(cx, Game, "game"); }

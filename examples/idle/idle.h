/* What the files of this example share. */
#ifndef IDLE_H
#define IDLE_H

#include <windup/host.h>

enum { HEROES = 1, MONSTERS = 2 }; /* Layers, for queries. */

/* tables.c: a struct for each file in assets/tables. */
WU_DECLARE_ROW(HeroRow, {
    char id[24];
    float radius, speed, sight, sight_angle, lose_distance, reach;
    float slash_seconds, wind_up_seconds, fade;
    int damage, damage_step, price, price_step;
});
WU_DECLARE_ROW(MonsterRow, {
    char asset[WU_ADDRESS_SIZE];
    int hp, gold;
    float radius, flee_speed, flee_seconds;
});
WU_DECLARE_ROW(Road, {
    char id[24];
    float length, width, tile_length, banner_seconds, spawn_seconds, spawn_ahead, spawn_width;
    uint32_t spawn_cap;
    float growth; /* The share of their hp and gold that monsters gain with each stage. */
    float camera_side, camera_up, camera_back, camera_height, camera_ease;
});
const HeroRow *hero_row(WuContext *cx);
const Road *road(WuContext *cx);

/* hero.c */
enum { MOVING, CHASING, ATTACKING };
WU_DECLARE_KIND(Hero, { WuEntity target; });
WU_DECLARE_EVENT(Slash, { int damage; });

/* monster.c */
WU_DECLARE_KIND(Monster, {
    uint32_t row;
    int hp, gold;
});
WU_DECLARE_EVENT(Slain, { int gold; });

/* journey.c */
WU_DECLARE_DATA(Journey, {
    WuEntity hero;
    int stage, kills, gold, upgrades;
    bool saving_up; /* The player has turned buying by itself off. */
});
WU_DECLARE_SIGNAL(Buy);
WU_DECLARE_EVENT(AutoBuy, { bool on; });
WU_DECLARE_MACHINE(journey_procedures);
int damage(WuContext *cx);
int price(WuContext *cx);

/* hud.c */
WU_DECLARE_FORM(Hud, WU_NO_DATA);
WU_DECLARE_FORM(Banner, { int stage; });

/* main.c */
extern const WuApp app;

#endif

/* What the files of this example share. */
#ifndef JUMP_H
#define JUMP_H

#include <windup/host.h>

/* tables.c: a struct for each file in assets/tables. */
typedef enum CharacterType { JUMPER, WALKER } CharacterType;
WU_DECLARE_ROW(Character, {
    char id[24];
    char asset[WU_ADDRESS_SIZE];
    CharacterType type;
    float speed, jump_speed, radius, height;
    float fade;       /* Seconds, into and out of a jump. */
    float blend_rate; /* How fast the walk cycle follows a change of speed. */
});
WU_DECLARE_ROW(Platform, {
    char asset[WU_ADDRESS_SIZE];
    bool round;
    float x, y, z, width, height, depth;
});
WU_DECLARE_ROW(StarPlace, { float x, y, z; });
WU_DECLARE_ROW(Level, {
    char id[24];
    float width, depth, gravity, star_reach, party_seconds;
    float camera_height, camera_up, camera_back, camera_ease, camera_margin;
});

/* hero.c */
enum { IDLE, WALK, JUMP };
/* The blackboard: all that the states know. None of them reads a device or a table. */
WU_DECLARE_KIND(Hero, {
    Character tuning;
    WuVec3 move;
    bool jump;
    float gait;
});
WU_DECLARE_MACHINE(jumper);
WU_DECLARE_MACHINE(walker);
WuEntity show_hero(WuContext *cx, const Character *character, WuPose pose);

/* garden.c */
enum { MOST_HEROES = 2 };
WU_DECLARE_DATA(Garden, {
    WuEntity heroes[MOST_HEROES];
    uint32_t characters[MOST_HEROES]; /* Rows of the table. */
    uint32_t stars;
    bool together;
});
/* Alone, any device works the one hero. */
static inline int player_of(const Garden *garden, int hero) { return garden->together ? hero + 1 : WU_ANYONE; }
WU_DECLARE_KIND(Star, { uint32_t place; });
WU_DECLARE_MACHINE(garden_procedures);

/* hud.c */
WU_DECLARE_FORM(Hud, WU_NO_DATA);

/* bot.c */
bool play_by_itself(WuContext *cx, WuBot *bot);

/* main.c */
extern const WuApp app;

#endif

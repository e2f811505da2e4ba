/* What the files of this example share. */
#ifndef RPG_H
#define RPG_H

#include <windup/host.h>

enum { HEROES = 1, MONSTERS = 2, VILLAGERS = 4 }; /* Layers, for queries. */

/* tables.c: a struct for each file in assets/tables. */
WU_DECLARE_ROW(HeroRow, {
    char id[24];
    int hp;
    float radius, height, walk_speed, run_speed, talk_reach, aim_reach;
    float stamina, stamina_drain, stamina_return, exhausted_seconds;
    float idle_fade, walk_fade, run_fade, action_fade;
});
WU_DECLARE_ROW(Swing, {
    char clip[WU_PREFAB_NAME_SIZE];
    int damage;
    float reach, angle, push, shake;
});
WU_DECLARE_ROW(MonsterRow, {
    char asset[WU_ADDRESS_SIZE];
    float x, z, scale, radius;
    int hp, damage;
    float wander_speed, chase_speed, wander_radius, wander_seconds, sight, leash, reach, respawn_seconds, fade;
});
WU_DECLARE_ROW(VillagerRow, {
    char id[24], name[48], asset[WU_ADDRESS_SIZE];
    float x, z, yaw, radius;
    bool heals;
});
typedef enum Quest { QUEST_OPEN, QUEST_DONE } Quest;
WU_DECLARE_ROW(Line, {
    char villager[24];
    Quest quest;
    char text[200];
});
WU_DECLARE_ROW(PropRow, {
    char asset[WU_ADDRESS_SIZE];
    float x, z, yaw, radius, width, height, depth;
});
WU_DECLARE_ROW(Level, {
    char id[24];
    int quest_kills;
    float width, depth, arrival_seconds;
    float camera_distance, camera_height, camera_pitch, mouse_turn, stick_turn;
});
const HeroRow *hero_row(WuContext *cx);
const Level *level(WuContext *cx);

/* hero.c */
enum { IDLE, TALK, WALK, RUN, ATTACK, DIE };
WU_DECLARE_KIND(Hero, {
    int hp;
    float stamina;
    uint32_t swing;
    bool swing_again;
});
WU_DECLARE_EVENT(Hit, { int damage; });
WU_DECLARE_EVENT(TalkBegan, { WuEntity villager; });
WU_DECLARE_SIGNAL(TalkEnded);
WU_DECLARE_SIGNAL(HeroDied);
WU_DECLARE_SIGNAL(Revive);
extern const WuStatus exhausted;
WuEntity villager_in_reach(WuContext *cx, WuEntity hero);

/* monster.c */
WU_DECLARE_KIND(Monster, {
    uint32_t row;
    int hp;
});
WU_DECLARE_SIGNAL(MonsterDied);
void show_monster(WuContext *cx, uint32_t row);

/* villager.c */
WU_DECLARE_KIND(Villager, { uint32_t row; });
WU_DECLARE_SIGNAL(NextLine);

/* valley.c */
WU_DECLARE_DATA(Valley, {
    WuEntity hero;
    int kills;
    uint32_t line; /* The row that is being spoken. */
    bool thanked;  /* Someone has spoken since the quest was done. */
});
WU_DECLARE_SIGNAL(Resume);
WU_DECLARE_MACHINE(valley_procedures);
Quest quest(WuContext *cx);

/* forms.c */
WU_DECLARE_FORM(Hud, WU_NO_DATA);
WU_DECLARE_FORM(Dialogue, WU_NO_DATA);
WU_DECLARE_FORM(Menu, WU_NO_DATA);
WU_DECLARE_FORM(ReviveOffer, WU_NO_DATA);

/* bot.c */
bool play_by_itself(WuContext *cx, WuBot *bot);

/* main.c */
extern const WuApp app;

#endif

/* A small game to save: a hero with a sword and a pet, in a round below a title. */
#ifndef TESTS_SAVES_QUEST_H
#define TESTS_SAVES_QUEST_H

#include <windup/windup.h>

WU_DECLARE_DATA(Quest, {
    int gold;
    int heroes_shown;
    WuEntity hero;
    char name[16];
});
WU_DECLARE_KIND(Hero, {
    int hp;
    float stamina[2];
    WuVec3 home;
    WuEntity pet, sword;
    uint64_t seed;
    bool brave;
});
WU_DECLARE_KIND(Pet, { WuEntity master; });
WU_DECLARE_KIND(Sword, { int edge; });
WU_DECLARE_EVENT(Go, { int state; });

enum { APP, TITLE, ROUND, DAY, NIGHT };
enum { AWAKE, WALKING, FIGHTING, ASLEEP };

extern const WuMachineType flow, tame;
extern const WuStatus blessed;
extern const WuSaveSchema schema;

#endif

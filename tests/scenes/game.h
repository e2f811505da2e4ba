/* A small game whose assets are in the scratch folder. Files are written with ' for ". */
#ifndef TESTS_SCENES_GAME_H
#define TESTS_SCENES_GAME_H

#include "support/scratch.h"
#include "support/world.h"
#include <windup/content.h>

typedef enum Mood { CALM, ON_GUARD } Mood;
WU_DECLARE_ROW(LootRow, {
    char id[12];
    int worth;
});
WU_DECLARE_DATA(Gear, {
    int weight;
    WuEntity home;
});
WU_DECLARE_DATA(Purse, { int gold; });
WU_DECLARE_KIND(Guard, {
    int hp;
    uint8_t rank;
    Mood mood;
    bool asleep;
    char title[8];
    WuColor tint;
    struct {
        float speed;
    } stats;
    Gear gear[2];
    int board[2][3];
    WuVec3 route[3];
    WuEntity friend, hat;
    const LootRow *loot;
    WuTimer timer;
});
enum { SHUT, OPEN };
/* It pays as it opens, in each way that a game might. */
WU_DECLARE_KIND(Chest, { int gold, openings; });
WU_DECLARE_KIND(Coin, WU_NO_DATA);
/* It shows a coin as it is hidden. */
WU_DECLARE_KIND(Pot, WU_NO_DATA);
WU_DECLARE_KIND(Exit, { char to[32], at[16]; });
WU_DECLARE_SIGNAL(Paid);

extern WuCatalog *catalog;

void open_game(void);
void close_game(void);
/* A new catalog and world, as in another process. */
void relaunch(bool background, uint32_t delay);
/* Saves, launches again and loads. `between` may be NULL, and then the hash must agree. */
void save_and_continue(void (*between)(void));

const char *put_json(const char *name, const char *text);
/* Saves a file while the game runs. */
void edit(const char *name, const char *text);
/* Loads and settles. */
WuScope load(const char *address);
void play(int ticks);
/* The height of what is under a point. */
float ground(float x, float z);

#define expect_at(entity, X, Y, Z) \
    do { \
        WuVec3 found = wu_position(root, entity); \
        cr_assert_lt(wu_distance(found, wu_vec3(X, Y, Z)), 0.001f, "it is at %g %g %g", found.x, found.y, \
                     found.z); \
    } while (0)

#endif

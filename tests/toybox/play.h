/* Plays the real game, headless. Each test is a process of its own with one run, which must log no error. */
#ifndef TESTS_TOYBOX_PLAY_H
#define TESTS_TOYBOX_PLAY_H

#include <criterion/criterion.h>

#include "app.h"
#include "enemies/enemy.h"
#include "flow.h"
#include "player.h"
#include "survival/build.h"
#include "weapons/weapons.h"

extern WuRun *run;
extern WuContext *cx; /* The root's. */
extern size_t allocations, bytes_allocated;
extern char logged[4096]; /* Errors. */

/* Before `start`: these change a private copy of the assets. An id of "*" means every row. */
void set_cell(const char *table, const char *id, const char *column, const char *value);
void put_asset(const char *name, const char *text);
void remove_asset(const char *name);
/* A folder that goes with the test. */
const char *own_folder(void);

#define start(...) start_with((const char *[]){__VA_ARGS__, NULL})
void start_with(const char *const *arguments);
/* The girl alone on the floor: no enemy comes by itself. */
void start_empty(Mode mode);
/* Ends the run and returns its status; another may follow. */
int stop(void);
/* As a suite's .fini. */
void clean_up(void);

void steps(int ticks);
void seconds(float duration);
void tap(const char *control);
void click_at(WuVec3 place);
/* Steps until the condition holds, for `most` ticks at most, and gives how many it took. */
#define ticks_until(condition, most) \
    ({ \
        int taken = 0; \
        for (; !(condition) && taken < (most); taken++) steps(1); \
        cr_assert(condition, "not within %d ticks: %s", most, #condition); \
        taken; \
    })
#define assert_near(actual, expected, tolerance) \
    do { \
        double value = (actual); \
        cr_assert(fabs(value - (expected)) <= (tolerance), "%s is %g, not %g", #actual, value, \
                  (double)(expected)); \
    } while (0)
#define assert_is(actual, expected) assert_near(actual, expected, 1e-3)

/* How many events of a type there have been, and the last. */
#define fired(T) events_fired(WU_TYPE(T))
#define last(T) ((const T *)last_event(WU_TYPE(T)))
int events_fired(const WuType *type);
const void *last_event(const WuType *type);

double figure(const char *name);
bool in_procedure(Procedure procedure);
WuEntity child(void);
Player *player(void);
/* The first shown entity with that asset, or null; and how many there are. */
WuEntity find_shown(const char *asset);
int count_shown(const char *asset);
bool is_sounding(const char *address);

/* An enemy as its row has it, and one that stands still, does no harm and has `hp`. */
WuEntity place_enemy(const char *breed, float x, float z);
WuEntity place_dummy(float x, float z, float hp);
float hp_of(WuEntity enemy);
const char *state_of(WuEntity entity);
/* Switches to a weapon and points at a place on the floor. */
void aim(Weapon weapon, float x, float z);
void give_card(Card card, int levels);

#endif

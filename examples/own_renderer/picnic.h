/* The game. It knows nothing of SDL, or of how it is drawn. */
#ifndef PICNIC_H
#define PICNIC_H

#include <windup/content.h>
#include <windup/slot.h>
#include <windup/windup.h>

/* The lawn fills the view. A tile is a metre, with X to the right and Z down the screen. */
enum { COLUMNS = 16, ROWS = 9, ID_SIZE = 24, SHOP_SIZE = 3 };

/* tables.c: a struct for each file in assets/tables. An id is also the name of a sprite. */
WU_DECLARE_ROW(BugRow, {
    char id[ID_SIZE];
    float hp, speed, radius;
    int coins, bite;
});
WU_DECLARE_ROW(TowerRow, {
    char id[ID_SIZE], name[ID_SIZE], upgrade[ID_SIZE], shot[ID_SIZE], splash[ID_SIZE];
    int price;
    float range, reload_seconds, shot_speed, damage, splash_radius, chill_seconds;
});
/* One group of bugs. A wave is the rows that share its number. */
WU_DECLARE_ROW(WaveRow, {
    int wave;
    char bug[ID_SIZE];
    int count;
    float gap_seconds, toughness;
});
WU_DECLARE_ROW(Waypoint, { float x, z; });
WU_DECLARE_ROW(Rules, {
    char id[ID_SIZE];
    int coins, slices, wave_bonus;
    float lane_width, chilled_speed, fast_forward, puff_seconds;
});
typedef enum Motion { STILL, TURN, SWAY, BURST } Motion;
/* One rounded box of a sprite. Only the renderer reads these. */
WU_DECLARE_ROW(SpritePart, {
    char sprite[ID_SIZE];
    float x, y, width, height, round, angle;
    WuColor color;
    Motion motion;
});
void use_tables(WuContext *cx);
/* Once they have loaded: whether what one table says of another is so. */
bool check_tables(WuContext *cx, WuProblem *problem);
const Rules *rules(WuContext *cx);

/* bugs.c */
WU_DECLARE_KIND(Bug, {
    char id[ID_SIZE];
    float hp, full_hp, walked;
    float lane; /* How far it keeps from the middle of the path. */
});
WU_DECLARE_EVENT(Hit, { float damage; });
extern const WuStatus chilled;
void send_bug(WuContext *cx, const WaveRow *group);
/* The point that far along the path. False, with its end, past that. */
bool along_path(WuContext *cx, float distance, WuVec3 *point);
void puff(WuContext *cx, const char *sprite, WuVec3 place, float scale);

/* towers.c */
WU_DECLARE_KIND(Tower, {
    char id[ID_SIZE];
    uint32_t reloaded_at;
});
WU_DECLARE_KIND(Shot, {
    char tower[ID_SIZE];
    WuEntity target;
    WuVec3 aim;
});
/* What a click would do now. */
typedef struct Plan {
    WuVec3 place;
    WuEntity replaces;
    const TowerRow *tower; /* NULL where nothing can be built. */
} Plan;
Plan plan_at_pointer(WuContext *cx);
void build(WuContext *cx, Plan plan);

/* round.c */
enum { LOADING, TITLE, ROUND, PLAYING, WAITING, WAVE, OVER };
WU_DECLARE_DATA(Round, {
    int coins, slices, wave;
    uint32_t choice;  /* The row of the tower that a click builds. */
    uint32_t group;   /* The row of waves.csv that is being sent, */
    int sent;         /* how many of it have been, */
    uint32_t next_at; /* and when the next is due. */
    /* These two are about this run of the program, so a save leaves them out. */
    bool quitting, unsaved;
});
WU_DECLARE_SIGNAL(NewRound);
WU_DECLARE_SIGNAL(CallWave);
WU_DECLARE_SIGNAL(Quit);
WU_DECLARE_EVENT(Choose, { uint32_t row; });
WU_DECLARE_MACHINE(picnic_procedures);

/* forms.c */
WU_DECLARE_FORM(Title, WU_NO_DATA);
WU_DECLARE_FORM(Hud, WU_NO_DATA);
WU_DECLARE_FORM(Ending, WU_NO_DATA);

/* session.c: a world, with its files and its devices. */
typedef struct Session {
    WuCatalog *catalog;
    WuWorld *world;
    WuControls *controls;
    WuSlot *slot;
} Session;
/* False, with the problem. Close it either way. */
bool session_open(Session *session, const char *assets, const char *save, WuProblem *problem);
void session_step(Session *session);
void session_close(Session *session);

#endif

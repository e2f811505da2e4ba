/* What the files of this example share. A tile is a metre. */
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include <windup/host.h>

/* Bodies' layers. */
enum { HEROES = 1, CRITTERS = 2 };

/* hero.c */
WU_DECLARE_ROW(Tuning, {
    char id[8];
    float gravity, fall_gravity, fall_speed;
    float run_speed, grip, air_grip; /* The last two are accelerations. */
    float jump_speed;
    float hop_speed; /* What is left of a jump when its button comes up. */
    float stomp_speed, spring_speed;
    float look_ahead;
});
const Tuning *tuning(WuContext *cx);
/* How far above his feet the camera looks. */
#define EYE_LEVEL 1.0f

enum { ALIVE, GROUND, IDLE, RUN, COYOTE, JUMP, BOUNCE, AIR, FALL, BUFFERED, HURT, CHEER };
WU_DECLARE_KIND(Hero, {
    WuVec3 start; /* Where he comes back after a tumble. */
    float speed;  /* To the right. */
    float rise;   /* His upward speed before this tick's move. */
    float perch;  /* The height at which he last stood. */
    float look;   /* How far ahead of him the camera is. */
});
WU_DECLARE_EVENT(Bounced, { float speed; });
WU_DECLARE_SIGNAL(Stung);
/* Whether thorns or water are at a point. */
bool is_harmful(WuContext *cx, WuVec3 point);

/* critters.c and props.c: the classes of the maps' objects. */
WU_DECLARE_KIND(Snail, { float way; });
WU_DECLARE_KIND(Flier, {
    WuVec3 to;
    float seconds, last_x;
});
WU_DECLARE_KIND(Raft, {
    WuVec3 to;
    float seconds;
});
WU_DECLARE_KIND(Coin, WU_NO_DATA);
WU_DECLARE_KIND(Spring, WU_NO_DATA);
WU_DECLARE_KIND(Lantern, WU_NO_DATA);
WU_DECLARE_KIND(Goal, WU_NO_DATA);
void take_coin(WuContext *cx, WuVec3 place);
/* Hits the tile above a head. */
void bump_tile(WuContext *cx, WuVec3 point);

/* flow.c */
WU_DECLARE_DATA(Session, { bool starts_in_cave; });
WU_DECLARE_DATA(Journey, {
    WuScope level;
    WuEntity hero;
    uint32_t coins, tumbles, levels;
    uint32_t ticks;
    bool home;
});
WU_DECLARE_SIGNAL(LanternLit);
WU_DECLARE_SIGNAL(GoalReached);
WU_DECLARE_SIGNAL(StartRequested);
WU_DECLARE_SIGNAL(ResumeRequested);
WU_DECLARE_SIGNAL(TitleRequested);
WU_DECLARE_MACHINE(flow);

/* forms.c */
WU_DECLARE_FORM(TitleMenu, WU_NO_DATA);
WU_DECLARE_FORM(Hud, { uint32_t coins; });
WU_DECLARE_FORM(Banner, WU_NO_DATA);
WU_DECLARE_FORM(PauseMenu, WU_NO_DATA);
WU_DECLARE_FORM(Ending, WU_NO_DATA);

/* bot.c */
bool play_by_itself(WuContext *cx, WuBot *bot);

/* main.c */
extern const WuApp app;

#endif

/* What the game's files share. */
#ifndef GAME_H
#define GAME_H

#include <windup/host.h>

/* The layers that queries select bodies by. */
enum { PLAYERS = 1, GHOSTS = 2, STARS = 4 };

/* actors.c */
WU_DECLARE_ROW(Actor, {
    char id[24];
    char asset[WU_ADDRESS_SIZE];
    float speed, radius;
});
WU_DECLARE_KIND(Player, WU_NO_DATA);
WU_DECLARE_KIND(Ghost, WU_NO_DATA);
WU_DECLARE_KIND(Star, WU_NO_DATA);
WU_DECLARE_SIGNAL(StarTaken);
WU_DECLARE_SIGNAL(Caught);

/* flow.c */
WU_DECLARE_DATA(Round, {
    WuEntity player;
    int score;
    bool over;
});
WU_DECLARE_MACHINE(flow);

/* forms.c */
WU_DECLARE_FORM(Hud, WU_NO_DATA);
WU_DECLARE_FORM(GameOver, WU_NO_DATA);
WU_DECLARE_SIGNAL(RestartRequested);

#endif

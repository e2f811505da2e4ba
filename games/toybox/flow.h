/* The game's procedures: loading, the title, and a round from its selection to its result. */
#ifndef TOYBOX_FLOW_H
#define TOYBOX_FLOW_H

#include "rules.h"

/* What outlasts a round. */
WU_DECLARE_DATA(Session, {
    Mode mode;
    Character who; /* If the selection is skipped. */
    int horde;
    bool skips_title, skips_selection;
    int rounds;
    bool together;
    /* Together: the players stay from one round to the next, with the children that they picked. */
    WuScope welcome;
    Character picks[MAX_CHILDREN];
});

typedef enum Procedure {
    GAME,
    LOADING,
    TITLE,
    ROUND,
    STORY,
    SELECTION,
    PLAYING,
    ACTION,
    CHOOSING,
    ENDING,
    OVER,
    MENU,
    NO_MENU,
    PAUSED,
    LOBBY,
} Procedure;

WU_DECLARE_MACHINE(flow);

#endif

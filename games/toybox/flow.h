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
} Procedure;

WU_DECLARE_MACHINE(flow);

#endif

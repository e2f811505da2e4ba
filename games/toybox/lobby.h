/* Together's lobby: each joins by pressing a button, picks a child and says when they are ready. */
#ifndef TOYBOX_LOBBY_H
#define TOYBOX_LOBBY_H

#include <windup/windup.h>

/* Two or more have joined, and all are ready. Party.who has their picks. */
WU_DECLARE_SIGNAL(PartyGathered);

/* For as long as the scope lasts. */
void stage_lobby(WuContext *cx);
/* Each tick, unless a menu is up. */
void tend_lobby(WuContext *cx);

#endif

/* The floor and the props on it. Both calls last as long as the scope. */
#ifndef TOYBOX_ROOM_H
#define TOYBOX_ROOM_H

#include <windup/windup.h>

/* The round's room, sized for its horde if it has one. */
void build_room(WuContext *cx);
/* The bedroom with its toys, as the title's backdrop. */
void stage_title(WuContext *cx);

#endif

/* Choosing the girl or the boy. */
#ifndef TOYBOX_SELECTION_H
#define TOYBOX_SELECTION_H

#include <windup/windup.h>

/* Stands both under a spotlight that lasts as long as the scope. CharacterSelected follows. */
void stage_selection(WuContext *cx);

#endif

/* "Save and quit" and "Continue". Each call listens for as long as the scope lasts. */
#ifndef TOYBOX_SAVING_H
#define TOYBOX_SAVING_H

#include <windup/save.h>

extern const WuSaveSchema saved_round;

/* On the title. */
void allow_continuing(WuContext *cx);
/* In a round. A night that was continued gives up its save when it ends. */
void allow_saving(WuContext *cx);

#endif

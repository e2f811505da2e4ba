/* Which player each device belongs to. This is the controls' knowledge, and no part of the world. */
#ifndef WU_INPUT_DEVICES_H
#define WU_INPUT_DEVICES_H

#include "input/state.h"
#include <windup/controls.h>

/* Until a second player takes its right half, the first is the whole keyboard. The mouse goes with it. */
enum { WU_MAIN_KEYS, WU_SECOND_KEYS, WU_FIRST_PAD, WU_SOURCES = WU_FIRST_PAD + WU_MAX_PADS };

/* Zeroed: every device is there, and is nobody's. */
typedef struct WuDevices {
    uint8_t players[WU_SOURCES];
    bool gone[WU_SOURCES];
} WuDevices;

/* `pad` counts only for a pad's control. */
uint32_t wu_source_of(const WuDevices *devices, const char *control, uint32_t pad);
/* A control has been pressed. If that gives its device to a player, this gives the device, and otherwise -1. */
int wu_devices_seat(WuDevices *devices, const WuWorld *world, WuInput *input, const char *control,
                    uint32_t pad);
/* Frees the devices of players who have left, and gives a bit for each of those devices. */
uint32_t wu_devices_follow_world(WuDevices *devices, const WuWorld *world);
/* Fills in which keys each player has, and who has nothing to play with. */
void wu_devices_describe(const WuDevices *devices, const WuWorld *world, WuInput *input);

#endif

/* Toybox Nightmare's sounds. */
#ifndef SYNTH_TOYBOX_LISTS_H
#define SYNTH_TOYBOX_LISTS_H

#include "sounds.h"

extern const Sound weapon_sounds[], toy_sounds[], jingles[], lullabies[];

#endif

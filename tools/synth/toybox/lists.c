#include "lists.h"

const Sound *const sound_lists[] = {weapon_sounds, toy_sounds, jingles, lullabies, NULL};

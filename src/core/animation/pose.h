/* Reading a clip's keys, for the files of this folder. */
#ifndef WU_ANIMATION_POSE_H
#define WU_ANIMATION_POSE_H

#include <windup/prefab.h>

/* It holds its first and last keys, whether or not its clip loops. Zero if it has none. */
WuVec3 wu_track_value(const WuTrack *track, float time);

#endif

/* How entities look, for the world and the folders above. */
#ifndef WU_ANIMATION_LOOKS_H
#define WU_ANIMATION_LOOKS_H

#include "base/coder.h"
#include "body/view.h"
#include <windup/asset.h>
#include <windup/draw.h>

bool wu_looks_create(WuWorld *world);
/* Root motion, as the movement phase begins. */
void wu_looks_move(WuWorld *world);
/* The animation phase of every tick, paused or not. */
void wu_looks_step(WuWorld *world);
void wu_looks_state(WuCoder *coder);
/* Game time has jumped from `before`. Clips and effects keep their ages. */
void wu_looks_shift_time(WuWorld *world, uint64_t before);

/* The tint that shows, with an alpha of 0 if there is none; and the opacity that one scope gives, or 1. */
WuColor wu_shown_tint(const WuWorld *world, WuEntity entity);
float wu_scope_opacity(const WuContext *cx);

/* Just before the show hook of a posed entity whose asset is ready. False if memory runs out. */
bool wu_looks_add(WuWorld *world, WuEntity entity, WuAsset asset);
/* An entity that was added has gone. What it owned has ended. */
void wu_looks_remove(WuWorld *world, WuEntity entity);
/* Visits each entity that a camera with perspective may see, and some that it can't. The view needs an aspect.
 */
void wu_visit_in_view(const WuWorld *world, const WuView *view, WuPlacingVisitor *visitor, void *user);

#endif

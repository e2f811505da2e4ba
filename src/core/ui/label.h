/* A widget's text: how large it is, and how it is drawn. */
#ifndef WU_UI_LABEL_H
#define WU_UI_LABEL_H

#include "ui/format.h"

#define WU_DEFAULT_TEXT_SIZE 24.0f

/* On the canvas, without padding. If the look wraps, its lines are `room` long at most. In a rectangle of this
 * size it neither shrinks nor breaks otherwise. An empty text has no size. */
WuVec2 wu_label_size(WuContext *cx, const WuLook *look, const char *key, const WuArgument *arguments,
                     float room);

#endif

/* A widget's text: how large it is, and how it is drawn. */
#ifndef WU_UI_LABEL_H
#define WU_UI_LABEL_H

#include "ui/format.h"
#include "ui/tree.h"

#define WU_DEFAULT_TEXT_SIZE 24.0f

/* On the canvas, without padding. If the look wraps, its lines are `room` long at most. In a rectangle of this
 * size it neither shrinks nor breaks otherwise. An empty text has no size. */
WuVec2 wu_label_size(WuContext *cx, const WuLook *look, const char *key, const WuArgument *arguments,
                     float room);
/* A widget's own text, without the names of colours. */
WuTextSource wu_label_source(const WuTree *tree, const WuWidget *widget);
/* Each warns of a wrong tag now, since a headless run never draws. `cx` is the form's. */
void wu_label_check(WuContext *cx, const WuWidget *widget);
void wu_labels_check(WuContext *cx, const WuLayout *layout);

/* typewriter.c */
bool wu_typewriter_begin(WuContext *cx, WuWidget *widget);
/* Marks where the part that is still to appear begins. */
void wu_typewriter_mark(WuContext *cx, const WuTree *tree, const WuWidget *widget, float blend,
                        WuMarkedText *marked);

#endif

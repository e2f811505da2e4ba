/* An object's shapes, as a scene's JSON has them for its thing. */
#ifndef WU_MAP_OBJECT_SOLIDS_H
#define WU_MAP_OBJECT_SOLIDS_H

#include "file.h"

/* The pixel at which its entity stands. */
static inline WuVec2 wu_object_anchor(const WuMapObject *object, bool side_view) {
    return side_view || object->stands ? object->foot : object->middle;
}

struct json_t *wu_vector_json(WuVec3 vector);
/* Its own box, for a solid or a zone. */
struct json_t *wu_object_box(const WuMapObject *object, bool side_view);
/* A list of solids, one for each of its outlines. */
struct json_t *wu_object_solids(const WuMapFile *file, const WuMapObject *object, bool side_view);

#endif

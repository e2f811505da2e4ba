/* The floor and the solids. */
#ifndef WU_BODY_SOLIDS_H
#define WU_BODY_SOLIDS_H

#include "base/modules.h"
#include "body/outline.h"
#include "body/surface.h"
#include <windup/body.h>

typedef struct WuStance {
    WuVec3 position;
    float yaw;
} WuStance;

typedef struct WuSolidRecord {
    WuOutline outline; /* A mesh has only its frame here. */
    float bottom, top;
    uint32_t node;      /* Settles ties between solids. 0 in an unused record. */
    WuSurface *surface; /* NULL for a box or a cylinder. */
    bool one_way;
    bool ramp;
    WuEntity follows; /* Null if it never moves. */
    WuEntity owner;
    WuColor color;
    WuBox bounds;
    float height;          /* Of a box or a cylinder. */
    WuStance stance;       /* In the world. */
    WuStance offset;       /* From what it follows. */
    WuStance before, next; /* Only while it moves. */
    uint32_t leaf;         /* In an unused record: the next one, plus one. */
    union {
        uint32_t follower;  /* Its place in the list of them. */
        uint32_t next_part; /* In a list of parts, plus one. */
    };
} WuSolidRecord;

typedef struct WuFloorRecord {
    WuOutline outline;
    float gravity;
    bool bottomless, side_view;
    uint32_t node;
} WuFloorRecord;

typedef struct WuSharedMesh {
    WuSurface *surface;
    uint32_t users;
} WuSharedMesh;

typedef struct WuSolids {
    WuFloorRecord floor; /* The newest. One without an edge reaches as far as coordinates do. */
    WU_ARRAY(WuFloorRecord) floors;
    WU_ARRAY(WuSolidRecord) records; /* No result depends on which one a solid has. */
    uint32_t first_unused;           /* Plus one. */
    uint32_t count, surfaces;        /* How many solids there are, and how many of them have a surface. */
    WuBvh tree;
    WU_ARRAY(uint32_t) followers;
    WU_ARRAY(WuSharedMesh) meshes; /* In the order of their digests. */
    uint8_t solid_class, floor_class;
} WuSolids;

void wu_solids_create(WuWorld *world);
/* Makes the newest floor the one that counts. */
void wu_floor_choose(WuWorld *world);
/* Makes room for one more solid, and then takes in one that has its node, shape and stance. */
bool wu_solids_reserve(WuWorld *world);
void wu_solid_file(WuWorld *world, WuSolidRecord solid);
/* A part is a fixed solid with no node, which something else makes from its own state: a tile map. Its surface
 * stays its maker's. `list` is 0 at first, and `key` settles ties in place of a node. False without memory. */
bool wu_parts_add(WuWorld *world, uint32_t *list, WuSolidRecord part, uint32_t key);
/* Returns how many there were. */
uint32_t wu_parts_end(WuWorld *world, uint32_t *list);
/* Solids whose entities have gone become fixed ones. */
void wu_solids_let_go(WuWorld *world);
/* Puts a solid somewhere else, and tells those who keep track. */
void wu_solid_move(WuWorld *world, WuSolidRecord *solid, WuStance stance);
/* Where something at an offset from an entity is now. False, with nothing changed, if the entity has gone. */
bool wu_stance_following(const WuWorld *world, WuEntity entity, WuStance offset, WuStance *stance);
/* The bounds that a solid would have there. */
WuBox wu_solid_bounds_at(const WuSolidRecord *solid, WuStance stance);

/* shared_meshes.c. Finishes a mesh whose triangles are filled in, or frees it and gives its like. */
WuSurface *wu_mesh_share(WuWorld *world, WuSurface *mesh);
/* For any surface, or NULL. */
void wu_surface_release(WuWorld *world, WuSurface *surface);
WuSharedMesh *wu_shared_mesh(const WuSolids *solids, const WuSurface *surface);

/* solid_shapes.c */
/* False, and an error, if one of its numbers is out of range. */
bool wu_solid_check(WuContext *cx, const WuSolid *solid);
/* The surface that a definition describes, or NULL for a box or a cylinder. False, and an
 * error, if it can't be used or memory runs out. */
bool wu_solid_surface(WuContext *cx, const WuSolid *solid, WuSurface **surface);

/* WU_NO_BOX if there are none. */
static inline WuBox wu_solids_bounds(const WuSolids *solids) {
    return solids->tree.root ? wu_bvh_box(&solids->tree.nodes.items[solids->tree.root]) : WU_NO_BOX;
}

/* A height field that dips below y = 0 takes the place of the plane. Its bounds reach up to the plane. */
static inline bool wu_solid_cuts_plane(const WuSolidRecord *solid) {
    return solid->surface && solid->surface->heights && !solid->ramp && solid->bottom < 0;
}

/* Walks the solids whose bounds meet a box, in no stated order. */
typedef struct WuSolidWalk {
    const WuSolidRecord *solid;
    const WuSolidRecord *records;
    WuBoxLanes box;
    WuBvhWalk tree;
} WuSolidWalk;

WU_INLINE void wu_solids_walk(const WuSolids *solids, WuBox box, WuSolidWalk *walk) {
    walk->records = solids->records.items;
    walk->box = wu_box_lanes(box);
    wu_bvh_begin(&walk->tree, solids->tree.nodes.items, solids->tree.root);
}

WU_INLINE bool wu_solids_next(WuSolidWalk *walk) {
    const WuBvhNode *leaf = wu_bvh_next_in(&walk->tree, walk->box);
    if (leaf) walk->solid = &walk->records[leaf->right];
    return leaf != NULL;
}

/* Points in a solid's frame and in the world. */
static inline WuVec3 wu_solid_local(const WuSolidRecord *solid, WuVec3 point) {
    WuVec2 local = wu_outline_local(&solid->outline, wu_level(point));
    return wu_vec3(local.x, point.y - solid->stance.position.y, local.y);
}

static inline WuVec3 wu_solid_world(const WuSolidRecord *solid, WuVec3 point) {
    WuVec2 turned = wu_outline_outward(&solid->outline, wu_level(point));
    return wu_add(solid->stance.position, wu_vec3(turned.x, point.y, turned.y));
}

/* A box in a solid's frame that holds one of the world. Its x and z must be finite. */
WuBox wu_solid_local_box(const WuSolidRecord *solid, WuBox box);

#endif

/* What the files that read a scene share. A scene within another is read into the same list of things, so the
 * core sees one flat scene. A fault is kept by the WuJsonFile that has it, so these go straight through. */
#ifndef WU_SCENE_READER_H
#define WU_SCENE_READER_H

#include "../digest.h"
#include "../json.h"
#include "../list.h"
#include "../scene.h"
#include "source.h"

#define WU_SMALLEST_SCALE 0.0001f
#define WU_THING_KEYS \
    "name", "id", "kind", "asset", "scene", "at", "turn", "scale", "state", "fields", "solid", "zone", \
        "light", "body", "see_through", "remember", "repeat", "things", "note"

typedef struct WuOwnedObject {
    void *object;
    void (*release)(void *object);
    uint64_t key; /* 0 unless it is shared. */
} WuOwnedObject;

/* What a WuSceneData is the first member of. */
typedef struct WuSceneStore {
    WuSceneData data;
    WU_LIST(WuThing) things;
    WU_LIST(const char *) prefabs, files;
    WU_LIST(WuOwnedObject) owned;
    char *spare; /* The rest of the newest block. */
    size_t spare_size;
} WuSceneStore;

/* A pose with a scale along each axis. */
typedef struct WuPlacement {
    WuPose pose;
    WuVec3 stretch;
} WuPlacement;

/* One reading of one file: a scene that is placed twice has two. */
typedef struct WuNest {
    const struct WuNest *outer;
    const char *address;
    const char *prefix; /* Of its things' names: "" or "east/". */
    uint64_t salt;      /* Goes into its things' keys, and is the space in which their names are looked up. */
    bool named;         /* Otherwise its names also count in the scene that holds it. */
} WuNest;

/* What a thing gets from those above it. */
typedef struct WuFrame {
    const WuNest *nest;
    WuPlacement placement;
    uint32_t parent; /* As WuThing.parent. */
    uint64_t group;  /* The key of the thing that it is listed in, or 0. */
    uint32_t depth;
    bool forgets;
} WuFrame;

/* A link that waits until every thing has been read. */
typedef struct WuReference {
    WuJson place;
    uint64_t salt;
    uint32_t owner;
    WuThingLink link; /* With no field once a later value has replaced it. */
} WuReference;

/* From a digest, which is never 0, to a number. */
typedef struct WuDigestTable {
    struct WuDigestSlot {
        uint64_t digest;
        uint32_t value;
    } * slots;
    uint32_t count, capacity;
} WuDigestTable;

/* Told of each thing in a JSON file as it is read. */
typedef void WuThingVisitor(void *user, const WuThing *thing, WuJson place, const WuFrame *frame);

struct WuSceneReader {
    WuSceneStore *store;
    const WuShelves *shelves;
    WuProblem *problem;
    bool failed, fault_is_named;
    bool side_view, asked_side_view;
    const WuSceneStore *from_above; /* The first reading, during the second. */
    WuFrame frame;                  /* For the things that a source adds. */
    WU_LIST(WuJsonFile *) open;
    WU_LIST(WuReference) references;
    WU_LIST(const WuKind *) kinds;
    WU_LIST(const char *) kind_names;
    WuDigestTable seen; /* Keys, names, prefabs and files. */
    uint64_t values, settings_digest;
    WuThingVisitor *visitor;
    void *visitor_user;
};

/* What a source gives a thing beside its JSON. */
typedef struct WuThingExtras {
    const struct WuTileMap *tiles;
    const WuSolid *solids;
    uint32_t solid_count;
    uint64_t digest;
} WuThingExtras;

/* store.c. Each that gives false or NULL has failed the reader. */
bool wu_scene_starve(WuSceneReader *reader);
const char *wu_scene_copy_text(WuSceneReader *reader, const char *prefix, const char *text);
/* The number for a digest, which is 0 at first. It moves at the next call. */
uint32_t *wu_scene_note(WuSceneReader *reader, uint64_t digest);
uint32_t wu_scene_noted(const WuSceneReader *reader, uint64_t digest);
/* Whether neither the reader nor that file has failed. After this, both have if either had. */
bool wu_scene_ok(WuSceneReader *reader, WuJson place);
/* Counts towards WU_MAX_SCENE_VALUES. */
bool wu_scene_spend(WuSceneReader *reader, WuJson place, uint64_t values);
/* Of a value, whatever the order of its keys, and without comments. */
uint64_t wu_scene_digest(WuSceneReader *reader, WuJson place);
static inline uint64_t wu_digest_float(uint64_t digest, float value) {
    return wu_digest_add(digest, (uint64_t)(int64_t)((double)wu_clamp(value, -1e9f, 1e9f) * 0x1p30));
}
static inline uint64_t wu_digest_vec3(uint64_t digest, WuVec3 v) {
    return wu_digest_float(wu_digest_float(wu_digest_float(digest, v.x), v.y), v.z);
}

/* read.c */
/* Reads the scene that `place` names into the list, with `frame` as its own. */
void wu_scene_read_nested(WuSceneReader *reader, WuJson place, WuFrame frame);
/* The store's copy of the address that `place` gives, or NULL. */
const char *wu_scene_read_prefab(WuSceneReader *reader, WuJson place);
bool wu_scene_add_foreign(WuSceneReader *reader, struct json_t *thing, const char *where, WuThingExtras extras);
const WuSceneData *wu_scene_visit(const WuShelves *shelves, const char *address, const char *path,
                                  WuThingVisitor *visitor, void *user, WuProblem *problem);

/* gltf.c and table.c */
WuSceneSource wu_read_gltf_scene, wu_read_table_scene;

/* things.c */
void wu_scene_read_thing(WuSceneReader *reader, WuJson place, WuFrame frame, const WuThingExtras *extras);
/* The index plus one of the thing that a text names within a scene; or 0, and a fault at `place`. */
uint32_t wu_scene_look_up(WuSceneReader *reader, WuJson place, uint64_t salt, const char *name);

/* Adds a thing's name to the problem, unless it has one. */
void wu_scene_name_fault(WuSceneReader *reader, const char *name);

/* placement.c */
WuPlacement wu_read_placement(WuJson thing);
WuPlacement wu_placement_within(const WuPlacement *outer, WuPlacement inner);
WuMatrix wu_placement_matrix(const WuPlacement *placement);
/* A mirror image loses its mirroring, and a sheared one its shear. */
WuPlacement wu_placement_of_matrix(const WuMatrix *matrix);

/* fields.c */
/* NULL if there is none, or the program has no kinds of a game. */
const WuKind *wu_scene_read_kind(WuSceneReader *reader, WuJson place);
/* Into a thing's data. References from `first_reference` on give way to values for the same member. */
typedef struct WuFieldsToRead {
    uint32_t thing, first_reference;
    uint64_t salt;
    bool optional;
} WuFieldsToRead;
void wu_scene_read_fields(WuSceneReader *reader, WuJson fields, WuFieldsToRead how);
/* Once every thing has been read. */
void wu_scene_link(WuSceneReader *reader);

/* fixtures.c */
void wu_scene_read_fixtures(WuSceneReader *reader, WuJson place, WuThing *thing);
const WuFloor *wu_scene_read_floor(WuSceneReader *reader, WuJson place);

#endif

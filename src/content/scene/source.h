/* What a reader of another format calls. It turns each object of its file into a thing as a scene's JSON would
 * have it, so kinds, fields, references and their faults are read in one place.
 *
 * Each call that returns false or NULL has filled in the problem, and the reader should then return false. */
#ifndef WU_SCENE_SOURCE_H
#define WU_SCENE_SOURCE_H

#include <windup/content.h>
#include <windup/scene.h>

typedef struct WuSceneReader WuSceneReader;
struct json_t;

/* Reads one file. `part` is what follows a '#' in the address, or "". The table of these is in read.c. */
typedef bool WuSceneSource(WuSceneReader *reader, const char *path, const char *part, WuProblem *problem);

/* Each takes over a reference to a jansson object, which is NULL if memory has run out. `where` begins each
 * message about it: "maps/cave.tmx:31: object 7 \"door\"". The settings are a scene's keys other than "things".
 * A thing may also have "offers": fields that are set only if its kind has them.
 */
bool wu_scene_add_thing(WuSceneReader *reader, struct json_t *thing, const char *where);
bool wu_scene_add_settings(WuSceneReader *reader, struct json_t *settings, const char *where);
/* The same for a thing that holds tiles. `digest` changes when they do. */
bool wu_scene_add_tiles(WuSceneReader *reader, struct json_t *thing, const char *where,
                        const struct WuTileMap *tiles, uint64_t digest);

/* For a format whose objects stand elsewhere in a side view. A file whose reader asks is read twice. */
bool wu_scene_is_side_view(WuSceneReader *reader);

/* Zeroed memory that lasts as long as the scene. */
void *wu_scene_allocate(WuSceneReader *reader, size_t count, size_t size);
/* Has the scene call `release` as it is freed; or calls it at once, if this fails. */
bool wu_scene_own(WuSceneReader *reader, void *object, void (*release)(void *object));
/* The same under a key that isn't 0, by which a later reading of the file finds it again, or else NULL. */
bool wu_scene_share(WuSceneReader *reader, void *object, void (*release)(void *object), uint64_t key);
void *wu_scene_shared(const WuSceneReader *reader, uint64_t key);
/* What a name in a file would be taken for, or NULL. `type` may be NULL. */
const WuKind *wu_scene_kind(WuSceneReader *reader, const char *name);
const WuField *wu_scene_field(const WuType *type, const char *name);
/* Another file that the scene is made from, such as a tile set: it is watched, and the packer checks it. */
bool wu_scene_add_file(WuSceneReader *reader, const char *path);
/* A prefab that the scene waits for and keeps, though no thing names it. */
bool wu_scene_add_prefab(WuSceneReader *reader, const char *address, const char *where);
/* The address of a file in the assets folder. False, with no problem, if it lies elsewhere. */
bool wu_scene_address_of(const WuSceneReader *reader, const char *path, char address[WU_ADDRESS_SIZE]);

#endif

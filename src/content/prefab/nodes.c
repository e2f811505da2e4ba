#include "nodes.h"

#include "pieces.h"
#include <stdlib.h>

/* Room is left for the prefab's own parts. */
#define MOST_SPARE_JOINTS (WU_MAX_JOINTS * 3 / 4)
/* So many translucent surfaces get a mesh each, by which they are sorted. The rest share. */
#define MOST_APART 64

/* Why a node is to be a joint, the best reason first. */
typedef enum Need { MOVES, BONE, ANY, ABSENT } Need;

typedef struct Placed {
    Need need;
    bool own;  /* Otherwise `joint` is the nearest above it. */
    bool last; /* It holds a skin and nothing else. */
    uint32_t joint;
    WuMatrix frame; /* Within that joint. */
} Placed;

typedef struct Adding {
    WuPrefabBuilder *builder;
    const WuModel *model;
    uint32_t top;
    const uint8_t *marks;
    Placed *placed;
    WuModelSize size;
    size_t vertex_count, index_count;
    uint32_t apart;
    bool pinched;
    WuProblem *cause;
} Adding;

static bool out_of_memory(const Adding *adding) { return wu_problem(adding->cause, "out of memory"); }

static void raise_need(Placed *placed, Need need) {
    if (placed->need != ABSENT && need < placed->need) placed->need = need;
}

static void find_needs(const Adding *adding) {
    const WuModel *model = adding->model;
    Placed *placed = adding->placed;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const WuModelNode *node = &model->nodes.items[i];
        bool is_root = node->parent == WU_MODEL_NONE;
        bool within =
            i == adding->top || (is_root ? adding->top == WU_MODEL_NONE : placed[node->parent].need != ABSENT);
        placed[i].need = !within || adding->marks[i] & WU_NODE_LEFT_OUT ? ABSENT
                         : adding->marks[i]                             ? MOVES
                                                                        : ANY;
        placed[i].last = node->skin != WU_MODEL_NONE;
        if (!is_root) placed[node->parent].last = false;
    }
    for (uint32_t i = 0; i < model->skins.count; i++) {
        for (uint32_t k = 0; k < model->skins.items[i].bone_count; k++) {
            raise_need(&placed[model->skins.items[i].bones[k].node], BONE);
            placed[model->skins.items[i].bones[k].node].last = false;
        }
    }
    for (uint32_t i = 0; i < model->clips.count; i++)
        for (uint32_t k = 0; k < model->clips.items[i].track_count; k++)
            raise_need(&placed[model->clips.items[i].tracks[k].joint], MOVES);
}

/* Every node is a joint, so that it can be named. Where there are too many, only bones and those that move are;
 * and failing that only those that move. */
static void choose_joints(const Adding *adding) {
    uint32_t counts[ABSENT + 1] = {0};
    for (uint32_t i = 0; i < adding->model->nodes.count; i++)
        counts[adding->placed[i].need] += adding->marks[i] & WU_NODE_MOVED ? 2 : 1;
    uint32_t with_bones = counts[MOVES] + counts[BONE];
    Need least = with_bones + counts[ANY] <= MOST_SPARE_JOINTS ? ANY
                 : with_bones <= MOST_SPARE_JOINTS             ? BONE
                                                               : MOVES;
    for (uint32_t i = 0; i < adding->model->nodes.count; i++)
        adding->placed[i].own = adding->placed[i].need <= least;
}

static bool add_joint(const Adding *adding, uint32_t index) {
    WuPrefabBuilder *builder = adding->builder;
    const WuModelNode *node = &adding->model->nodes.items[index];
    Placed *placed = &adding->placed[index];
    bool inner = index != adding->top && node->parent != WU_MODEL_NONE;
    placed->joint = inner ? adding->placed[node->parent].joint : 0;
    placed->frame = inner ? adding->placed[node->parent].frame : wu_identity;
    WuMatrix local = wu_matrix_from_transform(&node->rest);
    if (index == adding->top) placed->frame = wu_matrix_inverse(&local);
    if (!placed->own) {
        placed->frame = wu_matrix_multiply(&placed->frame, &local);
        return true;
    }
    WuJoint joint = {
        .name = "", .parent = placed->joint, .frame = placed->frame, .rest = builder->joints[0].rest};
    if (adding->marks[index] & WU_NODE_MOVED) {
        joint.parent = wu_builder_add_joint(builder, joint);
        joint.frame = wu_identity;
    }
    joint.name = wu_builder_name(builder, node->name);
    joint.rest = node->rest;
    joint.hidden = adding->marks[index] & WU_NODE_HIDDEN;
    if (!joint.name) return out_of_memory(adding);
    placed->joint = wu_builder_add_joint(builder, joint);
    placed->frame = wu_identity;
    return placed->joint || wu_problem(adding->cause, "more than %d of its nodes move", WU_MAX_JOINTS - 1);
}

/* Blender lets a skin's node have a bone's name, and it is the bone that is then meant. So those go last. */
static bool add_joints(const Adding *adding) {
    for (int last = 0; last < 2; last++) {
        adding->builder->first_skin = adding->builder->prefab.joint_count;
        for (uint32_t i = 0; i < adding->model->nodes.count; i++)
            if (adding->placed[i].need != ABSENT && adding->placed[i].last == last && !add_joint(adding, i))
                return false;
    }
    return true;
}

/* What puts a mesh's vertices in the prefab's space, and which joint then moves them. */
typedef struct Mover {
    WuMatrix placing;
    uint8_t joint;
} Mover;

static Mover mover_of(const Adding *adding, uint32_t node) {
    const Placed *placed = &adding->placed[node];
    return (Mover){wu_matrix_multiply(&adding->builder->at_rest[placed->joint], &placed->frame),
                   (uint8_t)placed->joint};
}

/* A node's own mover, and then one for each bone of its skin. */
typedef struct Movers {
    Mover own, bones[WU_MAX_MODEL_BONES];
    uint32_t bone_count;
} Movers;

static void find_movers(const Adding *adding, uint32_t node, Movers *movers) {
    const WuModel *model = adding->model;
    uint32_t skin = model->nodes.items[node].skin;
    movers->own = mover_of(adding, node);
    movers->bone_count = 0;
    for (; skin != WU_MODEL_NONE && movers->bone_count < model->skins.items[skin].bone_count &&
           movers->bone_count < WU_MAX_MODEL_BONES;
         movers->bone_count++) {
        const WuModelBone *bone = &model->skins.items[skin].bones[movers->bone_count];
        Mover *mover = &movers->bones[movers->bone_count];
        *mover = movers->own;
        if (adding->placed[bone->node].need == ABSENT) continue;
        *mover = mover_of(adding, bone->node);
        mover->placing = wu_matrix_multiply(&mover->placing, &bone->unbind);
    }
}

/* Gives what places the vertex at rest, and changes its bones into joints. */
static WuMatrix bind_vertex(WuVertex *vertex, const Movers *movers, bool skinned) {
    vertex->part = movers->own.joint;
    if (!skinned || !vertex->weights[0]) {
        for (int i = 0; i < 4; i++) {
            vertex->joints[i] = movers->own.joint;
            vertex->weights[i] = i ? 0 : UINT8_MAX;
        }
        return movers->own.placing;
    }
    WuMatrix sum = {0};
    for (int i = 0; i < 4; i++) {
        const Mover *mover =
            vertex->joints[i] < movers->bone_count ? &movers->bones[vertex->joints[i]] : &movers->own;
        const WuMatrix *m = &mover->placing;
        float share = (float)vertex->weights[i] / UINT8_MAX;
        sum = (WuMatrix){wu_along(sum.x, m->x, share), wu_along(sum.y, m->y, share),
                         wu_along(sum.z, m->z, share), wu_along(sum.origin, m->origin, share)};
        vertex->joints[i] = mover->joint;
    }
    return sum;
}

/* Vertices are kept as the bones put them at rest. Where two bones rest far from the pose that they were bound
 * in, their blend shrinks what lies between them, and it stays shrunk when a clip straightens them. */
static bool is_pinched(const WuMatrix *placing, const WuVertex *source, const Movers *movers) {
    return source->joints[0] < movers->bone_count && source->weights[0] &&
           wu_matrix_determinant(placing) / wu_matrix_determinant(&movers->bones[source->joints[0]].placing) <
               0.8f;
}

/* The version with the fewest triangles that strays no further than `tolerance`. */
static const WuMesh *version_for(const WuModelSurface *surface, WuDetail detail, float tolerance) {
    const WuMesh *best = &surface->levels[0].mesh;
    for (const WuModelLevel *level = surface->levels; detail && level < surface->levels + surface->level_count;
         level++)
        if (level->error <= tolerance && (!level->rough || detail >= WU_FAR) &&
            level->mesh.index_count < best->index_count)
            best = &level->mesh;
    return best;
}

static bool add_surface(Adding *adding, const WuModelSurface *surface, const Movers *movers, WuDetail detail,
                        float tolerance) {
    WuPrefabBuilder *builder = adding->builder;
    const WuMesh *first = &surface->levels[0].mesh;
    bool skinned = first->skinned && movers->bone_count;
    WuVertex vertex = first->vertex_count ? first->vertices[0] : (WuVertex){0};
    WuMatrix placing = bind_vertex(&vertex, movers, skinned);
    const WuMesh *source = version_for(surface, detail, tolerance / wu_matrix_scale(&placing));
    adding->vertex_count += source->vertex_count ? source->vertex_count : 1;
    adding->index_count += source->index_count;
    if (adding->vertex_count > WU_MAX_PREFAB_VERTICES || adding->index_count / 3 > WU_MAX_MODEL_TRIANGLES)
        return wu_problem(adding->cause, "it has more than %d vertices or %d triangles", WU_MAX_PREFAB_VERTICES,
                          WU_MAX_MODEL_TRIANGLES);
    if (!source->index_count) return true;
    WuMesh style = *source;
    /* From afar, a vertex may as well follow its heaviest joint alone, which is a quarter of the work. */
    style.skinned = skinned && detail < WU_FAR;
    uint32_t levels = wu_builder_level(builder, movers->own.joint, detail);
    if (style.translucent && adding->apart < MOST_APART) levels |= ++adding->apart << WU_LEVEL_BITS;
    WuMeshBuilder *mesh = wu_builder_mesh(builder, style, levels, source->vertex_count, source->index_count);
    if (!mesh) return out_of_memory(adding);
    wu_mesh_add_triangles(mesh, source->indices, source->index_count, wu_matrix_determinant(&placing) < 0);
    WuMatrix normals = wu_normal_matrix(&placing);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        vertex = source->vertices[i];
        placing = bind_vertex(&vertex, movers, skinned);
        if (skinned) normals = wu_normal_matrix(&placing);
        if (skinned && detail == WU_NEAR) adding->pinched |= is_pinched(&placing, &source->vertices[i], movers);
        vertex.position = wu_matrix_point(&placing, vertex.position);
        vertex.normal = wu_normalize(wu_matrix_direction(&normals, vertex.normal));
        if (!(wu_length(vertex.position) < WU_MODEL_REACH))
            return wu_problem(adding->cause, "a vertex is out of range");
        mesh->vertices.items[mesh->vertices.count++] = vertex;
    }
    return true;
}

static bool add_level(Adding *adding, WuDetail detail) {
    const WuModel *model = adding->model;
    WuVec3 box = wu_subtract(adding->builder->prefab.high, adding->builder->prefab.low);
    float metres = adding->size.height > 0 ? adding->size.height / wu_max(box.y, 1e-6f) : adding->size.scale;
    float tolerance = wu_level_tolerance(detail, wu_max(box.y, wu_max(box.x, box.z)) * metres) / metres;
    /* The simplifier's error is that of its worst place, where a shape's is the same all over. */
    if (detail < WU_CROWD) tolerance *= 1.5f;
    adding->vertex_count = adding->index_count = adding->apart = 0;
    Movers movers;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (adding->placed[i].need == ABSENT || model->nodes.items[i].mesh == WU_MODEL_NONE) continue;
        WuModelMesh mesh = model->meshes.items[model->nodes.items[i].mesh];
        find_movers(adding, i, &movers);
        for (uint32_t k = mesh.first; k < mesh.first + mesh.count; k++)
            if (!add_surface(adding, &model->surfaces.items[k], &movers, detail, tolerance)) return false;
    }
    return true;
}

/* The keys stay the model's. A part of a model has only the clips that move it. */
static bool add_clip(const Adding *adding, const WuClip *source) {
    WuPrefabBuilder *builder = adding->builder;
    WuTrack *tracks = wu_builder_allocate(builder, source->track_count, sizeof *tracks);
    WuClip clip = {.name = wu_builder_name(builder, source->name),
                   .length = source->length,
                   .loop = true,
                   .tracks = tracks};
    if (!tracks || !clip.name) return out_of_memory(adding);
    for (const WuTrack *track = source->tracks; track < source->tracks + source->track_count; track++) {
        if (!adding->placed[track->joint].own) continue;
        tracks[clip.track_count] = *track;
        tracks[clip.track_count++].joint = adding->placed[track->joint].joint;
    }
    return (source->track_count && !clip.track_count) || wu_list_add(&builder->clips, clip) ||
           out_of_memory(adding);
}

bool wu_builder_add_nodes(WuPrefabBuilder *builder, const WuModel *model, uint32_t top, const uint8_t *marks,
                          WuModelSize size, WuProblem *cause) {
    Adding adding = {builder,      model,         top, marks, calloc(model->nodes.count + 1, sizeof(Placed)),
                     .size = size, .cause = cause};
    if (!adding.placed) return out_of_memory(&adding);
    find_needs(&adding);
    choose_joints(&adding);
    bool added = add_joints(&adding) && add_level(&adding, WU_NEAR);
    wu_builder_measure(builder);
    /* The limit on a prefab's vertices counts a model's once. */
    size_t counted = builder->vertex_count;
    for (WuDetail detail = WU_MIDDLE; added && detail < WU_DETAIL_COUNT; detail++)
        added = add_level(&adding, detail);
    builder->vertex_count = counted;
    for (uint32_t i = 0; added && i < model->clips.count; i++)
        added = add_clip(&adding, &model->clips.items[i]);
    if (adding.pinched && model->clips.count)
        wu_builder_warn(builder,
                        "%s is drawn too thin at some joints; export it in the pose that its skin was bound in",
                        model->path);
    free(adding.placed);
    return added;
}

uint32_t wu_builder_pivot(WuPrefabBuilder *builder, uint32_t joint) {
    uint32_t index = builder->joints[joint].parent;
    WuJoint *pivot = &builder->joints[index];
    WuMatrix there = wu_identity, back = wu_identity;
    there.origin = builder->at_rest[joint].origin;
    back.origin = wu_times(there.origin, -1);
    WuMatrix space = wu_matrix_multiply(&builder->at_rest[index], &builder->joints[joint].frame);
    builder->joints[joint].frame = wu_matrix_multiply(&back, &space);
    pivot->frame = wu_matrix_multiply(&builder->joints[pivot->parent].unbind, &there);
    pivot->unbind = back;
    builder->at_rest[index] = there;
    return index;
}

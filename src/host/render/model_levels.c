/* A model's levels of detail, made with meshoptimizer.
 *
 * Each surface gets two series of ever coarser versions, and a prefab picks among them by their errors. One
 * keeps the file's vertices, so images lie as they did; but it can't cross a seam in an image or a sharp edge,
 * and low-polygon art is full of those. The other, the rough one, joins all vertices that share a place and
 * paints them with the image's colours, so that a character can come down to a few hundred triangles. */
#include "model.h"

#include "model/making.h"

#ifndef WU_HAS_MESHOPTIMIZER

bool wu_model_make_levels(WuModel *model) {
    wu_model_leave_out(model, "levels of detail, because this build was made without meshoptimizer");
    return true;
}

#else

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#define FEWEST_TRIANGLES 12
/* The error allowed starts at this share of the surface's size, and grows by GROWTH at each step. */
#define FINEST 0.002f
#define GROWTH 1.6f
#define STEPS 12
/* A version is kept if it has at most this share of the triangles of the best that is as exact. */
#define WORTH_KEEPING 0.75f
/* The simplifier sees only shape, and would take the elbow out of a straight arm. So it is shown each bone's
 * vertices shifted their own way, by this share of the surface's size. */
#define BONE_SHIFT 0.02f

/* The colours of the triangles that a rough vertex stands for, each times its area. */
typedef struct Paint {
    WuVec3 color;
    float area;
} Paint;

/* A surface on its way down. It keeps all its vertices, and loses triangles. */
typedef struct Series {
    WuMesh mesh;
    WuVertex *vertices;
    WuVec3 *shape;
    uint32_t *indices, *before, *heirs;
    Paint *paints; /* Only if it is rough. */
    float error;
} Series;

static void free_series(Series *series) {
    free(series->vertices);
    free(series->shape);
    free(series->indices);
    free(series->before);
    free(series->heirs);
    free(series->paints);
}

static WuVec3 face_of(const WuVertex *vertices, const uint32_t *corners) {
    WuVec3 first = vertices[corners[0]].position;
    return wu_cross(wu_subtract(vertices[corners[1]].position, first),
                    wu_subtract(vertices[corners[2]].position, first));
}

static float area_of(const Series *series) {
    float area = 0;
    for (uint32_t i = 0; i < series->mesh.index_count; i += 3)
        area += wu_length(face_of(series->vertices, series->indices + i)) / 2;
    return area;
}

static uint32_t texel_along(float at, WuWrap wrap, uint32_t size) {
    if (wrap == WU_WRAP_MIRROR) at = fabsf(remainderf(at, 2));
    if (wrap == WU_WRAP_REPEAT) at -= floorf(at);
    return (uint32_t)wu_clamp(at * (float)size, 0, (float)(size - 1));
}

static WuVec3 color_of(const uint8_t *bytes) {
    return wu_times(wu_vec3(bytes[0], bytes[1], bytes[2]), 1.0f / UINT8_MAX);
}

/* A triangle's colour near one corner: not at it, where it may be on the edge of another patch of the image. */
static WuVec3 color_near(const WuMesh *mesh, const uint32_t *corners, int corner) {
    WuVec3 color = color_of(mesh->vertices[corners[corner]].color);
    if (!mesh->texture) return color;
    WuVec2 uv = {0, 0};
    for (int i = 0; i < 3; i++) {
        float share = i == corner ? 0.6f : 0.2f;
        uv = (WuVec2){uv.x + mesh->vertices[corners[i]].uv.x * share,
                      uv.y + mesh->vertices[corners[i]].uv.y * share};
    }
    const WuTexture *image = mesh->texture;
    size_t texel = (size_t)texel_along(uv.y, mesh->sampler.down, image->height) * image->width +
                   texel_along(uv.x, mesh->sampler.across, image->width);
    return wu_scaled(color, color_of(image->pixels + texel * 4));
}

static void gather_paint(Series *series, const WuMesh *source) {
    for (uint32_t i = 0; i < source->index_count; i += 3) {
        float area = wu_length(face_of(source->vertices, source->indices + i));
        for (int corner = 0; corner < 3; corner++) {
            Paint *paint = &series->paints[series->indices[i + (uint32_t)corner]];
            *paint = (Paint){wu_along(paint->color, color_near(source, source->indices + i, corner), area),
                             paint->area + area};
        }
    }
}

/* Joining leaves some with two corners at one vertex, as at a ball's poles. */
static void drop_empty_triangles(Series *series) {
    uint32_t *kept = series->indices;
    for (const uint32_t *at = series->indices; at < series->indices + series->mesh.index_count; at += 3) {
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0]) continue;
        memmove(kept, at, 3 * sizeof *kept);
        kept += 3;
    }
    series->mesh.index_count = (uint32_t)(kept - series->indices);
}

/* Only a sheet or a vessel shows its back from afar. Its rim is long for its area: the rim's square is 12 times
 * a disc's area and 2.5 times a cup's, but about the same as that of a sleeve with one open end. */
static bool shows_its_back(const Series *series) {
    const WuMesh *mesh = &series->mesh;
    uint32_t *beside = calloc(mesh->index_count, 2 * sizeof *beside);
    if (!beside) return true;
    meshopt_generateAdjacencyIndexBuffer(beside, series->indices, mesh->index_count,
                                         &series->vertices->position.x, mesh->vertex_count, sizeof(WuVertex));
    float rim = 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        /* An edge that has no triangle beyond it is given its own first vertex. */
        if (beside[2 * i + 1] == beside[2 * i])
            rim += wu_distance(series->vertices[beside[2 * i]].position,
                               series->vertices[series->indices[i - i % 3 + (i + 1) % 3]].position);
    }
    free(beside);
    return rim * rim > 2 * area_of(series);
}

static bool begin_series(Series *series, const WuMesh *source, float size, bool rough) {
    uint32_t count = source->vertex_count;
    *series = (Series){*source,
                       calloc(count, sizeof(WuVertex)),
                       calloc(count, sizeof(WuVec3)),
                       calloc(source->index_count, sizeof(uint32_t)),
                       calloc(source->index_count, sizeof(uint32_t)),
                       calloc(count, sizeof(uint32_t)),
                       rough ? calloc(count, sizeof(Paint)) : NULL,
                       0};
    if (!series->vertices || !series->shape || !series->indices || !series->before || !series->heirs ||
        (rough && !series->paints))
        return false;
    struct meshopt_Stream alike = {source->vertices, rough ? sizeof(WuVec3) : sizeof(WuVertex),
                                   sizeof(WuVertex)};
    series->mesh.vertex_count = (uint32_t)meshopt_generateVertexRemapMulti(
        series->heirs, source->indices, source->index_count, count, &alike, 1);
    meshopt_remapVertexBuffer(series->vertices, source->vertices, count, sizeof(WuVertex), series->heirs);
    meshopt_remapIndexBuffer(series->indices, source->indices, source->index_count, series->heirs);
    for (uint32_t i = 0; i < series->mesh.vertex_count; i++) {
        const WuVertex *vertex = &series->vertices[i];
        series->shape[i] = vertex->position;
        for (int k = 0; k < 4; k++) {
            float bone = vertex->joints[k];
            WuVec3 way = {wu_sin(bone * 2.4f), wu_sin(bone * 1.5f + 1), wu_cos(bone * 2.4f)};
            series->shape[i] =
                wu_along(series->shape[i], way, size * BONE_SHIFT * (float)vertex->weights[k] / UINT8_MAX);
        }
    }
    if (!rough) return true;
    gather_paint(series, source);
    drop_empty_triangles(series);
    series->mesh.texture = NULL;
    series->mesh.sampler = (WuSampler){0};
    series->mesh.two_sided = source->two_sided && shows_its_back(series);
    return true;
}

/* Each vertex that has gone leaves its paint to one that is left, the nearest along the old edges. */
static void pass_on_paint(Series *series, uint32_t old_count) {
    uint32_t *heirs = series->heirs;
    memset(heirs, 0xFF, series->mesh.vertex_count * sizeof *heirs);
    for (uint32_t i = 0; i < series->mesh.index_count; i++) heirs[series->indices[i]] = series->indices[i];
    bool found = true;
    for (int round = 0; found && round < 16; round++) {
        found = false;
        for (uint32_t i = 0; i < old_count; i++) {
            uint32_t gone = series->before[i], heir = heirs[series->before[i - i % 3 + (i + 1) % 3]];
            if (heir == UINT32_MAX || heirs[gone] == gone) continue;
            WuVec3 at = series->shape[gone];
            if (heirs[gone] != UINT32_MAX &&
                wu_distance(at, series->shape[heirs[gone]]) <= wu_distance(at, series->shape[heir]))
                continue;
            heirs[gone] = heir;
            found = true;
        }
    }
    for (uint32_t i = 0; i < series->mesh.vertex_count; i++) {
        if (heirs[i] == i || heirs[i] == UINT32_MAX) continue;
        Paint *paint = &series->paints[heirs[i]];
        *paint = (Paint){wu_add(paint->color, series->paints[i].color), paint->area + series->paints[i].area};
    }
}

/* Errors are shares of the size. Those of two steps are at places that have little to do with each other, so
 * their squares add. */
static void simplify(Series *series, float allowed) {
    uint32_t old_count = series->mesh.index_count;
    float error = 0;
    memcpy(series->before, series->indices, old_count * sizeof *series->indices);
    series->mesh.index_count =
        (uint32_t)meshopt_simplify(series->indices, series->before, old_count, &series->shape->x,
                                   series->mesh.vertex_count, sizeof(WuVec3), 0, allowed,
#if MESHOPTIMIZER_VERSION >= 180
                                   0,
#endif
                                   &error);
    series->error = hypotf(series->error, error);
    if (series->paints) pass_on_paint(series, old_count);
}

static void paint_vertices(const Series *series) {
    for (uint32_t i = 0; i < series->mesh.vertex_count; i++) {
        WuVertex *vertex = &series->vertices[i];
        WuVec3 color = wu_times(series->paints[i].color, 1 / wu_max(series->paints[i].area, 1e-30f));
        vertex->color[0] = wu_share_byte(color.x);
        vertex->color[1] = wu_share_byte(color.y);
        vertex->color[2] = wu_share_byte(color.z);
        vertex->normal = wu_vec3(0, 0, 0);
    }
    for (uint32_t i = 0; i < series->mesh.index_count; i++) {
        WuVertex *vertex = &series->vertices[series->indices[i]];
        vertex->normal = wu_add(vertex->normal, face_of(series->vertices, series->indices + i - i % 3));
    }
}

/* Scenery is mostly flat faces, and a rough version of it keeps them flat. A character's stays round. */
static bool is_flat(const WuModel *model, const Series *series) {
    return series->paints && !model->clips.count && !model->skins.count;
}

static bool keep_level(WuModel *model, WuModelLevel *level, const Series *series) {
    WuMesh *mesh = &level->mesh;
    bool flat = is_flat(model, series);
    uint32_t *indices = wu_model_allocate(model, mesh->index_count, sizeof *indices), count = 0;
    if (!indices) return false;
    if (series->paints) paint_vertices(series);
    meshopt_optimizeVertexCache(indices, series->indices, mesh->index_count, mesh->vertex_count);
    if (flat) count = mesh->index_count;
    else
        count = (uint32_t)meshopt_optimizeVertexFetchRemap(series->heirs, indices, mesh->index_count,
                                                           mesh->vertex_count);
    WuVertex *vertices = wu_model_allocate(model, count, sizeof *vertices);
    if (!vertices) return false;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        WuVec3 face = face_of(series->vertices, indices + i);
        for (uint32_t k = i; k < i + 3; k++) {
            WuVertex vertex = series->vertices[indices[k]];
            vertex.normal = wu_normalize(flat ? face : vertex.normal);
            indices[k] = flat ? k : series->heirs[indices[k]];
            vertices[indices[k]] = vertex;
        }
    }
    mesh->vertices = vertices;
    mesh->vertex_count = count;
    mesh->indices = indices;
    return true;
}

static bool is_worth_keeping(const WuModelSurface *surface, const WuModelLevel *level) {
    for (const WuModelLevel *other = surface->levels; other < surface->levels + surface->level_count; other++)
        if (other->error <= level->error &&
            (float)level->mesh.index_count > (float)other->mesh.index_count * WORTH_KEEPING)
            return false;
    return surface->level_count < WU_MODEL_LEVELS;
}

static bool has_one_color(const WuMesh *mesh) {
    for (uint32_t i = 1; i < mesh->vertex_count; i++)
        if (memcmp(mesh->vertices[i].color, mesh->vertices[0].color, sizeof mesh->vertices[0].color) != 0)
            return false;
    return true;
}

static bool add_series(WuModel *model, WuModelSurface *surface, bool rough) {
    const WuMesh *source = &surface->levels[0].mesh;
    float size = meshopt_simplifyScale(&source->vertices->position.x, source->vertex_count, sizeof(WuVertex));
    /* The simplifier doesn't see painted vertices either, so their loss must not be seen from near. */
    bool from_afar = rough || !has_one_color(source);
    Series series;
    bool made = wu_model_had_memory(model, begin_series(&series, source, size, rough));
    float allowed = FINEST, area = made ? area_of(&series) : 0;
    for (int step = 0; made && step < STEPS && series.mesh.index_count; step++) {
        simplify(&series, allowed);
        allowed *= GROWTH;
        /* A thin plate folds away within its own planes, where the simplifier sees no error. Its area shows it,
         * taken as that of a ball that has shrunk. */
        float shrunk = series.mesh.index_count ? (1 - sqrtf(area_of(&series) / area)) / 2 : 1;
        WuModelLevel level = {series.mesh, wu_max(series.error, shrunk) * size, from_afar};
        if (!(level.error >= 0) || !is_worth_keeping(surface, &level)) continue;
        /* Flat triangles share no vertices, so there may be more of those than there were. */
        if (is_flat(model, &series) && level.mesh.index_count > source->vertex_count) continue;
        made = keep_level(model, &level, &series);
        surface->levels[surface->level_count++] = level;
    }
    free_series(&series);
    return made;
}

bool wu_model_make_levels(WuModel *model) {
    for (uint32_t i = 0; i < model->surfaces.count; i++) {
        WuModelSurface *surface = &model->surfaces.items[i];
        const WuMesh *mesh = &surface->levels[0].mesh;
        if (mesh->index_count / 3 <= FEWEST_TRIANGLES) continue;
        bool plain = !mesh->translucent && !mesh->cut_out && !mesh->emission;
        if (!add_series(model, surface, false) || (plain && !add_series(model, surface, true))) return false;
    }
    return true;
}

#endif

/* Drawables to batches: each gets a level of detail and a pose, and those that share meshes go together. */
#include "impostors.h"

#include "digest.h"
#include <stdlib.h>
#include <string.h>

/* A crowd shares its poses, at this many for each second of a clip. */
#define MOMENTS_PER_SECOND 60
/* In a crowd larger than this, nearer members share too. */
#define LARGE_CROWD 200
#define MOST_POSE_ROWS 2048
/* What an impostor takes of the budget, in triangles. */
#define IMPOSTOR_COST 40
/* A flat thing this far above the lowest in view is an upper floor. */
#define LOWEST_STOREY 1.0f

static WuDetail detail_of(const WuRenderer *renderer, const WuPlanned *item, float thrift) {
    if (item->impostor) return WU_CROWD;
    float pixels =
        renderer->prefabs.items[item->prefab].in_view > WU_FEW ? item->pixels * thrift : item->pixels;
    if (pixels >= renderer->budget->near_pixels) return WU_NEAR;
    return pixels >= 60 ? WU_MIDDLE : pixels >= 30 ? WU_FAR : WU_CROWD;
}

static uint64_t triangles_at(const WuRenderer *renderer, float thrift) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < renderer->planned.count; i++) {
        const WuPlanned *item = &renderer->planned.items[i];
        const WuPrefab *prefab = renderer->prefabs.items[item->prefab].prefab;
        total += item->impostor ? IMPOSTOR_COST : prefab->levels[detail_of(renderer, item, thrift)].triangles;
    }
    return total;
}

/* The greatest share of their true size at which crowds can be detailed within the budget. */
static float thrift_for_budget(const WuRenderer *renderer) {
    if (triangles_at(renderer, 1) <= renderer->budget->triangles) return 1;
    float low = 0, high = 1;
    for (int i = 0; i < 7; i++) {
        float middle = (low + high) / 2;
        if (triangles_at(renderer, middle) <= renderer->budget->triangles) low = middle;
        else high = middle;
    }
    return low;
}

static void measure(WuRenderer *renderer, const WuScene *scene) {
    for (uint32_t i = 0; i < renderer->prefabs.count; i++) renderer->prefabs.items[i].in_view = 0;
    int index = -1;
    for (uint32_t i = 0; i < scene->drawable_count; i++) {
        const WuDrawable *drawable = &scene->drawables[i];
        if (!drawable->prefab || !(drawable->opacity > 0)) continue;
        if (index < 0 || renderer->prefabs.items[index].prefab != drawable->prefab)
            index = wu_gpu_prefab(renderer, drawable->prefab);
        if (index < 0) continue;
        WuGpuPrefab *prefab = &renderer->prefabs.items[index];
        float size = prefab->size * wu_matrix_scale(&drawable->transform);
        float distance = wu_distance(drawable->transform.origin, renderer->eye.position);
        WuPlanned item = {.drawable = i,
                          .prefab = (uint32_t)index,
                          .distance = distance,
                          .pixels = size * renderer->eye.pixels_per_metre / wu_max(distance - size / 2, 0.01f)};
        prefab->in_view++;
        if (drawable->prefab->levels[WU_NEAR].mesh_count || drawable->prefab->spare[WU_NEAR].mesh_count)
            (void)wu_list_add(&renderer->planned, item);
        if (drawable->prefab->emitter_count) (void)wu_list_add(&renderer->emitting, item);
    }
}

static float opacity_of(const WuDrawable *drawable) {
    return drawable->opacity * wu_clip_opacity(drawable->animation.main);
}

static bool is_faded(const WuDrawable *drawable) { return opacity_of(drawable) < 0.995f; }

uint64_t wu_parts_digest(const WuDrawable *drawable) {
    const uint64_t *bits = drawable->toggled.bits;
    if (!(bits[0] | bits[1] | bits[2] | bits[3])) return 0;
    return wu_digest_add(wu_digest_add(wu_digest_add(wu_digest_add(1, bits[0]), bits[1]), bits[2]), bits[3]) |
           1;
}

/* Small and near things go first, so that what they hide is never shaded; the floor goes last. */
enum { DISTANCE_BITS = 24, FADED_BIT = DISTANCE_BITS + 2, PARTED_BIT, PREFAB_SHIFT, SIZE_SHIFT = 52 };

static uint64_t order_of(const WuRenderer *renderer, const WuPlanned *item, WuDetail detail,
                         const WuDrawable *drawable) {
    bool faded = is_faded(drawable), parted = !item->impostor && wu_parts_digest(drawable);
    uint64_t size = (uint64_t)wu_min(renderer->prefabs.items[item->prefab].size * 4, 4000);
    uint64_t distance = (uint64_t)wu_min(item->distance * 256, (1 << DISTANCE_BITS) - 1);
    return size << SIZE_SHIFT | (uint64_t)item->prefab << PREFAB_SHIFT | (uint64_t)parted << PARTED_BIT |
           (uint64_t)faded << FADED_BIT | (uint64_t)detail << DISTANCE_BITS | distance;
}

static int by_order(const void *a, const void *b) {
    const WuPlanned *one = a, *other = b;
    if (one->order != other->order) return one->order < other->order ? -1 : 1;
    return one->drawable < other->drawable ? -1 : 1;
}

static void store_rows(float rows[3][4], const WuMatrix *m) {
    float values[3][4] = {{m->x.x, m->y.x, m->z.x, m->origin.x},
                          {m->x.y, m->y.y, m->z.y, m->origin.y},
                          {m->x.z, m->y.z, m->z.z, m->origin.z}};
    memcpy(rows, values, sizeof values);
}

/* Whether each part is hidden: a number each, running backwards from the pose's first joint. */
static void store_hidden(WuPosedJoint *first, const WuDrawable *drawable) {
    bool hidden[WU_MAX_JOINTS];
    wu_prefab_hidden_parts(drawable->prefab, &drawable->toggled, hidden);
    for (uint32_t i = 0; i < drawable->prefab->joint_count; i++)
        (first - 1 - i / 12)->rows[2 - i / 4 % 3][i % 4] = hidden[i];
}

/* Each of these two gives the pose's first joint, or UINT32_MAX if there is no room. */
static uint32_t add_pose(WuRenderer *renderer, const WuDrawable *drawable, const WuAnimation *animation) {
    const WuPrefab *prefab = drawable->prefab;
    uint32_t before = wu_parts_digest(drawable) ? (prefab->joint_count + 11) / 12 : 0;
    uint32_t left = WU_POSE_ROW - renderer->joints.count % WU_POSE_ROW;
    uint32_t first = renderer->joints.count + (before + prefab->joint_count > left ? left : 0) + before;
    if (first >= WU_POSE_ROW * MOST_POSE_ROWS || !wu_list_room(&renderer->joints, 2 * WU_POSE_ROW))
        return UINT32_MAX;
    if (before) store_hidden(&renderer->joints.items[first], drawable);
    WuMatrix joints[WU_MAX_JOINTS];
    wu_prefab_pose(prefab, animation, joints);
    for (uint32_t i = 0; i < prefab->joint_count; i++) {
        WuMatrix skin = wu_matrix_multiply(&joints[i], &prefab->joints[i].unbind);
        store_rows(renderer->joints.items[first + i].rows, &skin);
    }
    renderer->joints.count = first + prefab->joint_count;
    renderer->stats.poses++;
    return first;
}

static uint32_t share_pose(WuRenderer *renderer, const WuDrawable *drawable) {
    const WuPrefab *prefab = drawable->prefab;
    WuClipSample sample = drawable->animation.main;
    uint64_t parts = wu_parts_digest(drawable);
    uint32_t moment = (uint32_t)ceilf(sample.time * MOMENTS_PER_SECOND);
    uint32_t hash = (uint32_t)((uintptr_t)sample.clip ^ (uintptr_t)prefab >> 4 ^ parts) * 0x9E3779B1u;
    WuCachedPose *pose = &renderer->pose_cache[((hash >> 16) + moment) % WU_POSE_CACHE];
    if (pose->frame != renderer->frame || pose->prefab != prefab || pose->clip != sample.clip ||
        pose->moment != moment || pose->parts != parts) {
        sample.time = (float)moment / MOMENTS_PER_SECOND;
        *pose = (WuCachedPose){prefab,          sample.clip,
                               parts,           moment,
                               renderer->frame, add_pose(renderer, drawable, &(WuAnimation){.main = sample})};
    }
    return pose->first_joint;
}

/* `column` and `row` are where its pose is, or its impostor's picture. */
static bool add_instance(WuRenderer *renderer, const WuDrawable *drawable, const WuMatrix *placing,
                         uint32_t column, uint32_t row) {
    WuDrawnInstance instance = {.tint = drawable->tint,
                                .flash = drawable->flash * 0.7f,
                                .opacity = opacity_of(drawable),
                                .column = (float)column,
                                .row = (float)row};
    store_rows(instance.rows, placing);
    return wu_list_add(&renderer->instances, instance);
}

bool wu_plan_instance(WuRenderer *renderer, const WuDrawable *drawable, bool posed, bool shares_pose) {
    const WuAnimation *animation = &drawable->animation;
    uint32_t pose = 0;
    if (posed || wu_parts_digest(drawable)) {
        bool mixed = animation->blend.share > 0 || animation->fading.share > 0 || animation->layer.share > 0 ||
                     animation->more_count;
        pose = shares_pose && !mixed ? share_pose(renderer, drawable) : add_pose(renderer, drawable, animation);
    }
    return pose != UINT32_MAX &&
           add_instance(renderer, drawable, &drawable->transform, pose % WU_POSE_ROW, pose / WU_POSE_ROW);
}

static bool add_card(WuRenderer *renderer, const WuDrawable *drawable, const WuImpostor *impostor) {
    uint32_t index = (uint32_t)(impostor - renderer->impostors->pictures);
    WuMatrix placing = wu_impostor_placing(renderer, impostor, drawable);
    return add_instance(renderer, drawable, &placing, index % WU_IMPOSTORS_A_LAYER,
                        index / WU_IMPOSTORS_A_LAYER);
}

/* They come in as the budget is passed and go well below it, so that a crowd at its edge doesn't flicker. */
static void choose_impostors(WuRenderer *renderer, const WuScene *scene) {
    uint32_t limit = renderer->budget->triangles / 10 * (renderer->crowded ? 6 : 10);
    renderer->crowded =
        renderer->budget->impostors && !scene->fixed_detail && triangles_at(renderer, 1) > limit;
    int card =
        renderer->crowded && wu_impostors_begin(renderer) ? wu_gpu_prefab(renderer, &wu_impostor_card) : -1;
    for (uint32_t i = 0; card >= 0 && i < renderer->planned.count; i++) {
        WuPlanned *item = &renderer->planned.items[i];
        const WuDrawable *drawable = &scene->drawables[item->drawable];
        if (renderer->prefabs.items[item->prefab].in_view <= WU_FEW || is_faded(drawable)) continue;
        item->impostor = wu_impostor_for(renderer, item, drawable);
        if (item->impostor) item->prefab = (uint32_t)card;
        renderer->stats.impostors += item->impostor != NULL;
    }
}

static float lowest_in_view(const WuRenderer *renderer, const WuScene *scene) {
    float lowest = INFINITY;
    for (uint32_t i = 0; i < renderer->planned.count; i++) {
        const WuDrawable *drawable = &scene->drawables[renderer->planned.items[i].drawable];
        lowest =
            wu_min(lowest, drawable->transform.origin.y + drawable->transform.y.y * drawable->prefab->low.y);
    }
    return lowest;
}

static void make_batches(WuRenderer *renderer, const WuScene *scene) {
    float lowest = NAN;
    for (uint32_t i = 0; i < renderer->planned.count; i++) {
        const WuPlanned *item = &renderer->planned.items[i];
        const WuGpuPrefab *gpu = &renderer->prefabs.items[item->prefab];
        WuDetail detail = (WuDetail)(item->order >> DISTANCE_BITS & 3);
        bool crowd = gpu->in_view > WU_FEW;
        if (!i || (item->order ^ item[-1].order) >> DISTANCE_BITS) {
            WuDrawBatch batch = {.prefab = item->prefab,
                                 .first = renderer->instances.count,
                                 .detail = detail,
                                 .faded = item->order >> FADED_BIT & 1,
                                 .parted = item->order >> PARTED_BIT & 1,
                                 .casts = gpu->prefab->shadow > 0 &&
                                          (!crowd || detail <= renderer->budget->last_caster)};
            if (!wu_list_add(&renderer->batches, batch)) return;
        }
        WuDrawBatch *batch = &renderer->batches.items[renderer->batches.count - 1];
        const WuDrawable *drawable = &scene->drawables[item->drawable];
        if (gpu->prefab->flat && gpu->size > LOWEST_STOREY && !batch->casts) {
            if (isnan(lowest)) lowest = lowest_in_view(renderer, scene);
            batch->casts = wu_matrix_point(&drawable->transform, gpu->prefab->low).y > lowest + LOWEST_STOREY;
        }
        batch->count +=
            item->impostor
                ? add_card(renderer, drawable, item->impostor)
                : wu_plan_instance(renderer, drawable, gpu->posed,
                                   crowd && detail >= (gpu->in_view > LARGE_CROWD ? WU_MIDDLE : WU_FAR));
    }
}

static void upload(WuRenderer *renderer) {
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->instances.count * sizeof(WuDrawnInstance)),
                 renderer->instances.items, GL_STREAM_DRAW);
    int rows = (int)((renderer->joints.count + WU_POSE_ROW - 1) / WU_POSE_ROW);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_POSES);
    glBindTexture(GL_TEXTURE_2D, renderer->pose_texture);
    if (rows > renderer->pose_rows) {
        while (renderer->pose_rows < rows) renderer->pose_rows += renderer->pose_rows ? renderer->pose_rows : 1;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, WU_POSE_ROW * 3, renderer->pose_rows, 0, GL_RGBA, GL_FLOAT,
                     NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    if (rows)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WU_POSE_ROW * 3, rows, GL_RGBA, GL_FLOAT,
                        renderer->joints.items);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
}

void wu_plan_frame(WuRenderer *renderer, const WuScene *scene) {
    renderer->planned.count = renderer->emitting.count = 0;
    renderer->instances.count = renderer->batches.count = renderer->joints.count = 0;
    measure(renderer, scene);
    choose_impostors(renderer, scene);
    float thrift = thrift_for_budget(renderer);
    for (uint32_t i = 0; i < renderer->planned.count; i++) {
        WuPlanned *item = &renderer->planned.items[i];
        WuDetail detail = scene->fixed_detail ? scene->detail : detail_of(renderer, item, thrift);
        item->order = order_of(renderer, item, detail, &scene->drawables[item->drawable]);
    }
    if (renderer->planned.count)
        qsort(renderer->planned.items, renderer->planned.count, sizeof(WuPlanned), by_order);
    make_batches(renderer, scene);
    wu_sort_blended(renderer);
    renderer->stats.drawn = renderer->planned.count;
    upload(renderer);
}

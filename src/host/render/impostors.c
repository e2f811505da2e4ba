#include "impostors.h"

#include <stdlib.h>

#define SIDES 16
#define PITCH_STEP WU_DEGREES(18)
#define MOMENTS_A_SECOND 20
#define MOST_MOMENTS 8
/* The places that a key may have in the cache. */
#define WAYS 8
/* Pictures painted in a frame: for those that have a look-alike meanwhile, and in all. */
#define PAINTED_AT_LEISURE 3
#define PAINTED_A_FRAME 12
/* A picture would be blurred if it were drawn larger than this. Where even the coarsest mesh is heavy, a crowd
 * of them would be too slow, and some blur is the lesser fault. */
#define LARGEST_PIXELS 110.0f
#define LARGEST_FOR_HEAVY 160.0f
#define HEAVY_TRIANGLES 250
/* A mesh with fewer triangles is as quick. */
#define FEWEST_TRIANGLES 100

static const WuVertex corners[] = {{.position = {-0.5f, -0.5f, 0}, .uv = {0, 0}},
                                   {.position = {0.5f, -0.5f, 0}, .uv = {1, 0}},
                                   {.position = {0.5f, 0.5f, 0}, .uv = {1, 1}},
                                   {.position = {-0.5f, 0.5f, 0}, .uv = {0, 1}}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
static const WuMesh square = {.vertices = corners, .indices = indices, .vertex_count = 4, .index_count = 6};
const WuPrefab wu_impostor_card = {.levels = {[WU_CROWD] = {&square, 1, 2}}};

static void create_targets(WuImpostors *impostors) {
    enum { HEIGHT = WU_IMPOSTOR_PIXELS * WU_IMPOSTORS_A_LAYER };
    glGenTextures(1, &impostors->texture);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMPOSTORS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, impostors->texture);
    /* 16 bits a texel, since drawing a crowd is mostly waiting for its pictures to come from memory. */
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGB5_A1, WU_IMPOSTOR_PIXELS, HEIGHT,
                 WU_IMPOSTOR_COUNT / WU_IMPOSTORS_A_LAYER, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
    glGenRenderbuffers(1, &impostors->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, impostors->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, WU_IMPOSTOR_PIXELS, HEIGHT);
    glGenFramebuffers(1, &impostors->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, impostors->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, impostors->depth);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, impostors->texture, 0, 0);
}

bool wu_impostors_begin(WuRenderer *renderer) {
    if (!renderer->impostors && (renderer->impostors = calloc(1, sizeof(WuImpostors))))
        create_targets(renderer->impostors);
    if (!renderer->impostors) return false;
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->impostors->framebuffer);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void wu_impostors_free(WuImpostors *impostors) {
    if (!impostors) return;
    glDeleteFramebuffers(1, &impostors->framebuffer);
    glDeleteRenderbuffers(1, &impostors->depth);
    glDeleteTextures(1, &impostors->texture);
    free(impostors);
}

/* Upright, evenly scaled, solid, not sinking through the floor, and no piece of a building. */
static bool is_suitable(const WuRenderer *renderer, const WuPlanned *item, const WuDrawable *drawable) {
    const WuMatrix *m = &drawable->transform;
    const WuMeshSet *level = &drawable->prefab->levels[WU_MIDDLE];
    const WuPrefab *prefab = drawable->prefab;
    WuVec3 foot = wu_subtract(prefab->foot_high, prefab->foot_low);
    if (!prefab->clip_count && wu_max(foot.x, foot.z) * m->y.y > WU_WIDEST_PROP) return false;
    /* A model rests with its arms held out, as it never does in a clip. */
    float size = renderer->prefabs.items[item->prefab].size, height = prefab->high.y - prefab->low.y;
    float pixels =
        prefab->clip_count ? item->pixels * wu_max(height, wu_max(foot.x, foot.z)) / size : item->pixels;
    if (pixels > (prefab->levels[WU_CROWD].triangles > HEAVY_TRIANGLES ? LARGEST_FOR_HEAVY : LARGEST_PIXELS) ||
        level->triangles < FEWEST_TRIANGLES || m->origin.y < drawable->ground.point.y - 0.05f ||
        fabsf(wu_length(m->x) - m->y.y) + fabsf(wu_length(m->z) - m->y.y) > 0.01f * m->y.y)
        return false;
    for (uint32_t i = 0; i < level->mesh_count; i++)
        if (level->meshes[i].translucent) return false;
    return true;
}

static uint32_t moments_of(const WuClip *clip) {
    return clip ? (uint32_t)wu_clamp(clip->length * MOMENTS_A_SECOND + 0.5f, 1, MOST_MOMENTS) : 1;
}

/* From the middle of the drawable to the camera. */
static WuVec3 toward_camera(const WuRenderer *renderer, const WuDrawable *drawable) {
    WuVec3 middle = wu_along(drawable->transform.origin, drawable->transform.y, drawable->prefab->high.y / 2);
    return wu_normalize(wu_subtract(renderer->eye.position, middle));
}

/* Of clips that are mixed, a picture shows only the one with the greatest share. */
static WuImpostorKey key_of(const WuRenderer *renderer, const WuDrawable *drawable) {
    const WuAnimation *animation = &drawable->animation;
    WuClipSample sample = animation->fading.share > 0.5f ? animation->fading : animation->main;
    if (animation->layer.share > 0.5f && !animation->layer_joint) sample = animation->layer;
    WuVec3 toward = toward_camera(renderer, drawable), ahead = drawable->transform.z;
    float yaw = atan2f(ahead.x * toward.z - ahead.z * toward.x, ahead.x * toward.x + ahead.z * toward.z);
    uint32_t moments = moments_of(sample.clip);
    uint32_t moment = sample.clip ? (uint32_t)(sample.time / sample.clip->length * (float)moments + 0.5f) : 0;
    return (WuImpostorKey){drawable->prefab,
                           sample.clip,
                           sample.clip && sample.clip->loop ? moment % moments : moment,
                           (uint32_t)(yaw / (2 * WU_PI) * SIDES + SIDES + 0.5f) % SIDES,
                           (uint32_t)(asinf(wu_clamp(toward.y, 0, 1)) / PITCH_STEP + 0.5f),
                           drawable->prefab->serial,
                           wu_parts_digest(drawable)};
}

static bool is_same(const WuImpostorKey *a, const WuImpostorKey *b) {
    return a->prefab == b->prefab && a->clip == b->clip && a->moment == b->moment && a->side == b->side &&
           a->pitch == b->pitch && a->serial == b->serial && a->parts == b->parts;
}

/* The picture with that key, or else the one that has gone longest unused of those whose place it may take. */
static WuImpostor *look_up(WuImpostors *impostors, const WuImpostorKey *key) {
    uint32_t hash = (uint32_t)((uintptr_t)key->prefab >> 4 ^ (uintptr_t)key->clip ^ key->parts) * 0x85EBCA6Bu;
    hash = (hash + (key->moment * SIDES + key->side) * 8 + key->pitch) * 0x9E3779B1u;
    WuImpostor *ways = &impostors->pictures[(hash >> 20) % (WU_IMPOSTOR_COUNT / WAYS) * WAYS], *oldest = ways;
    for (WuImpostor *picture = ways; picture < ways + WAYS; picture++) {
        if (is_same(&picture->key, key)) return picture;
        if (picture->last_frame < oldest->last_frame) oldest = picture;
    }
    return oldest;
}

/* Fits the picture round the posed mesh, so that a card has few clear pixels to draw. */
static void fit_picture(WuImpostor *picture, const WuDrawable *subject) {
    const WuPrefab *prefab = subject->prefab;
    float pitch = (float)picture->key.pitch * PITCH_STEP, sine = sinf(pitch), cosine = cosf(pitch);
    WuMatrix joints[WU_MAX_JOINTS], tilt = {.x = {1, 0, 0}, .y = {0, cosine, sine}, .z = {0, -sine, cosine}};
    WuMatrix view = wu_matrix_multiply(&tilt, &subject->transform);
    wu_prefab_pose(prefab, &subject->animation, joints);
    for (uint32_t i = 0; i < prefab->joint_count; i++) {
        WuMatrix skin = wu_matrix_multiply(&joints[i], &prefab->joints[i].unbind);
        joints[i] = wu_matrix_multiply(&view, &skin);
    }
    WuVec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    float depth = 0, count = 0;
    bool hidden[WU_MAX_JOINTS] = {false};
    wu_prefab_hidden_parts(prefab, &subject->toggled, hidden);
    const WuMeshSet *level = &prefab->levels[WU_MIDDLE], *spare = &prefab->spare[WU_MIDDLE];
    for (uint32_t i = 0; i < level->mesh_count + spare->mesh_count; i++) {
        const WuMesh *mesh = i < level->mesh_count ? &level->meshes[i] : &spare->meshes[i - level->mesh_count];
        for (const WuVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
            if (hidden[vertex->part]) continue;
            WuVec3 at =
                wu_matrix_point(prefab->joint_count ? &joints[vertex->joints[0]] : &view, vertex->position);
            low = (WuVec2){wu_min(low.x, at.x), wu_min(low.y, at.y)};
            high = (WuVec2){wu_max(high.x, at.x), wu_max(high.y, at.y)};
            depth += (at.z - depth) / ++count;
        }
    }
    if (count == 0) low = high = (WuVec2){0, 0};
    /* A clear pixel all round keeps its neighbours from showing. */
    WuVec2 border = {(high.x - low.x + 0.01f) / (WU_IMPOSTOR_PIXELS - 2),
                     (high.y - low.y + 0.01f) / (WU_IMPOSTOR_PIXELS - 2)};
    picture->low = (WuVec2){low.x - border.x, low.y - border.y};
    picture->high = (WuVec2){high.x + border.x, high.y + border.y};
    /* Near enough that its lower edge is above the floor. */
    picture->depth = wu_max(depth, -low.y * cosine / wu_max(sine, 0.3f));
}

static bool plan_picture(WuRenderer *renderer, WuImpostor *picture, WuImpostorKey key, uint32_t prefab,
                         const WuPartSet *toggled) {
    WuDrawable subject = {
        .prefab = key.prefab,
        .opacity = 1,
        .toggled = *toggled,
        .transform = wu_matrix_from_pose((WuPose){.yaw = (float)key.side * 2 * WU_PI / SIDES, .scale = 1})};
    if (key.clip)
        subject.animation.main =
            (WuClipSample){key.clip, key.clip->length * (float)key.moment / (float)moments_of(key.clip), 1};
    WuDrawBatch batch = {.prefab = prefab,
                         .first = renderer->instances.count,
                         .count = 1,
                         .detail = WU_MIDDLE,
                         .parted = key.parts != 0};
    if (!wu_plan_instance(renderer, &subject, renderer->prefabs.items[prefab].posed, false)) return false;
    *picture = (WuImpostor){.key = key, .subject = batch};
    fit_picture(picture, &subject);
    renderer->impostors->fresh[renderer->impostors->fresh_count++] =
        (uint32_t)(picture - renderer->impostors->pictures);
    return true;
}

/* 0, 1, -1, 2, -2 and so on. */
static int outwards(int step) { return step % 2 ? (step + 1) / 2 : -step / 2; }

/* Until its own is painted, a picture of a near side or moment does. */
static WuImpostor *look_alike(WuImpostors *impostors, WuImpostorKey key) {
    int moments = (int)moments_of(key.clip);
    for (int i = 1; i < 3 * 7; i++) {
        WuImpostorKey other = key;
        int moment = (int)key.moment + outwards(i / 3);
        other.moment = (uint32_t)(key.clip && key.clip->loop ? (moment + 3 * moments) % moments : moment);
        other.side = (uint32_t)((int)key.side + SIDES + outwards(i % 3)) % SIDES;
        WuImpostor *picture = look_up(impostors, &other);
        if (is_same(&picture->key, &other)) return picture;
    }
    return NULL;
}

const WuImpostor *wu_impostor_for(WuRenderer *renderer, const WuPlanned *item, const WuDrawable *drawable) {
    if (!is_suitable(renderer, item, drawable)) return NULL;
    WuImpostors *impostors = renderer->impostors;
    WuImpostorKey key = key_of(renderer, drawable);
    WuImpostor *picture = look_up(impostors, &key);
    if (!is_same(&picture->key, &key)) {
        WuImpostor *alike = look_alike(impostors, key);
        uint32_t most = alike ? PAINTED_AT_LEISURE : PAINTED_A_FRAME;
        /* A first frame may be the only one, as for a screenshot, and has no pace to keep. */
        bool may_paint =
            picture->last_frame != renderer->frame && (impostors->fresh_count < most || renderer->frame == 1);
        if (!may_paint || !plan_picture(renderer, picture, key, item->prefab, &drawable->toggled))
            picture = alike;
    }
    if (picture) picture->last_frame = renderer->frame;
    return picture;
}

WuMatrix wu_impostor_placing(const WuRenderer *renderer, const WuImpostor *impostor,
                             const WuDrawable *drawable) {
    float scale = drawable->transform.y.y;
    WuVec3 toward = toward_camera(renderer, drawable),
           right = wu_normalize(wu_vec3(toward.z, 0, -toward.x + 1e-6f));
    WuMatrix axes = {wu_times(right, scale), wu_times(wu_cross(toward, right), scale), wu_times(toward, scale),
                     drawable->transform.origin};
    WuVec2 low = impostor->low, high = impostor->high;
    return (WuMatrix){
        wu_times(axes.x, high.x - low.x), wu_times(axes.y, high.y - low.y), toward,
        wu_matrix_point(&axes, wu_vec3((low.x + high.x) / 2, (low.y + high.y) / 2, impostor->depth))};
}

void wu_impostors_paint(WuRenderer *renderer) {
    WuImpostors *impostors = renderer->impostors;
    if (!impostors || !impostors->fresh_count) return;
    WuRenderStats stats = renderer->stats;
    glBindFramebuffer(GL_FRAMEBUFFER, impostors->framebuffer);
    for (uint32_t i = 0; i < impostors->fresh_count; i++) {
        int index = (int)impostors->fresh[i];
        const WuImpostor *picture = &impostors->pictures[index];
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, impostors->texture, 0,
                                  index / WU_IMPOSTORS_A_LAYER);
        wu_clear_viewport((WuViewport){0, index % WU_IMPOSTORS_A_LAYER * WU_IMPOSTOR_PIXELS, WU_IMPOSTOR_PIXELS,
                                       WU_IMPOSTOR_PIXELS},
                          (WuColor){0});
        wu_frame_for_portrait(renderer, (float)picture->key.pitch * PITCH_STEP, picture->low, picture->high,
                              picture->key.prefab->high.y);
        wu_draw_portrait(renderer, &picture->subject);
    }
    renderer->stats = stats;
    renderer->stats.painted = impostors->fresh_count;
    impostors->fresh_count = 0;
}

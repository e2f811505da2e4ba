/* Which views the picture holds, and the scene of each. */
#include "view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHEET_COLUMNS 8
#define CLIP_FRAMES 4

static float given_or(float value, float otherwise) { return isnan(value) ? otherwise : value; }

static const WuClip *clip_of(const Options *options, const WuPrefab *prefab) {
    const char *names[] = {options->clip, options->crowd ? "walk" : NULL, "idle", "Idle"};
    const WuClip *clip = NULL;
    for (size_t i = 0; !clip && i < WU_COUNT(names); i++) clip = wu_prefab_clip(prefab, names[i]);
    return clip;
}

static Cell plain_cell(const Options *options, const Subject *subject) {
    const WuPrefab *prefab = subject->prefab;
    const char *slash = strrchr(subject->path, '/');
    Cell cell = {.subject = subject,
                 .clip = clip_of(options, prefab),
                 .yaw = given_or(options->yaw, 25),
                 .detail = options->detail};
    cell.time = given_or(options->time, prefab->emitter_count ? prefab->duration * 0.4f : 0);
    if (options->subject_count > 1 || options->sheet)
        (void)snprintf(cell.label, sizeof cell.label, "%s", slash ? slash + 1 : subject->path);
    return cell;
}

static int add_sheet(const Options *options, const Subject *subject, Cell *cells) {
    const WuPrefab *prefab = subject->prefab;
    int count = 0;
    for (int side = 0; side < 4; side++) {
        cells[count] = plain_cell(options, subject);
        cells[count++].yaw = 90 * (float)side;
    }
    for (WuDetail detail = WU_NEAR; detail < WU_DETAIL_COUNT; detail++) {
        Cell *cell = &cells[count++];
        *cell = plain_cell(options, subject);
        cell->detail = detail;
        (void)snprintf(cell->label, sizeof cell->label, "%s: %u", detail_names[detail],
                       prefab->levels[detail].triangles);
    }
    for (uint32_t i = 0; i < prefab->clip_count * CLIP_FRAMES; i++) {
        Cell *cell = &cells[count++];
        *cell = plain_cell(options, subject);
        cell->clip = &prefab->clips[i / CLIP_FRAMES];
        cell->yaw = given_or(options->yaw, 50);
        cell->time = cell->clip->length * (float)(i % CLIP_FRAMES + !cell->clip->loop) / CLIP_FRAMES;
        (void)snprintf(cell->label, sizeof cell->label, "%s %.2f", cell->clip->name, (double)cell->time);
    }
    return count;
}

Cell *lay_out(const Options *options, int *count, int *rows, int *columns) {
    Cell *cells =
        calloc(options->subject_count, (2 * SHEET_COLUMNS + WU_MAX_CLIPS * CLIP_FRAMES) * sizeof *cells);
    if (!cells) return NULL;
    *count = *rows = *columns = 1;
    cells[0] =
        (Cell){.yaw = given_or(options->yaw, 0), .time = given_or(options->time, 1), .detail = options->detail};
    if (options->scene || options->crowd) return cells;

    *count = *rows = 0;
    *columns = options->sheet ? SHEET_COLUMNS
                              : (int)wu_min(ceilf(sqrtf((float)options->subject_count * 1.6f)),
                                            (float)options->subject_count);
    for (int i = 0, place = 0; i < (int)options->subject_count; i++) {
        int end = *count + 1;
        if (options->sheet) end = *count + add_sheet(options, &options->subjects[i], cells + *count);
        else cells[*count] = plain_cell(options, &options->subjects[i]);
        for (; *count < end; ++*count, place++) {
            cells[*count].row = place / *columns;
            cells[*count].column = place % *columns;
        }
        *rows = (place + *columns - 1) / *columns;
        if (options->sheet) place = *rows * *columns;
    }
    return cells;
}

static WuDrawable drawable_of(const WuPrefab *prefab, WuPose pose, const WuClip *clip, float time,
                              uint32_t seed) {
    WuDrawable drawable = {.prefab = prefab,
                           .pose = pose,
                           .previous = pose,
                           .transform = wu_matrix_from_pose(pose),
                           .opacity = 1,
                           .age = time,
                           .seed = seed};
    if (clip) drawable.animation.main = (WuClipSample){clip, clip->loop ? fmodf(time, clip->length) : time, 1};
    return drawable;
}

/* Checks of one metre. */
static WuDrawable floor_drawable(void) {
#define CORNER(x, z) \
    { \
        {x, -0.002f, z}, {0, 1, 0}, {(x) / 2.0f, (z) / 2.0f}, {150, 140, 135, 255}, {140, 130, 126}, \
            WU_PATTERN_CHECKS, 0, 0, 0, 0, {0}, { \
            255 \
        } \
    }
    static const WuVertex corners[] = {CORNER(-200, 200), CORNER(200, 200), CORNER(200, -200),
                                       CORNER(-200, -200)};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const WuMesh mesh = {corners, indices, 4, 6, .pattern = WU_PATTERN_CHECKS};
    static const WuPrefab prefab = {.levels = {{&mesh, 1, 2}, {&mesh, 1, 2}, {&mesh, 1, 2}, {&mesh, 1, 2}},
                                    .low = {-200, 0, -200},
                                    .high = {200, 0, 200}};
    return drawable_of(&prefab, (WuPose){.scale = 1}, NULL, 0, 0);
}

/* A sunflower's spiral, facing the middle, at about the spacing of a crowd that has piled up. */
static uint32_t add_crowd(const Options *options, const Cell *cell, WuDrawable *drawables) {
    const Subject *walkers[MOST_SUBJECTS];
    const WuClip *clips[MOST_SUBJECTS];
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < options->subject_count; i++)
        if (options->subjects[i].pose.scale == 0 && (!cell->walker || cell->walker == &options->subjects[i]))
            walkers[kinds++] = &options->subjects[i];
    for (uint32_t i = 0; i < kinds; i++) clips[i] = clip_of(options, walkers[i]->prefab);
    for (uint32_t i = 0; kinds && i < options->crowd; i++) {
        uint32_t kind = (i * 0x9E3779B1u >> 12) % kinds;
        float turn = fmodf((float)i * 0.381966f, 1), yaw = turn * 2 * WU_PI;
        WuPose pose = {wu_times(wu_heading(yaw), -0.6f * sqrtf((float)i + 40)), yaw, .scale = 1};
        drawables[i] = drawable_of(walkers[kind]->prefab, pose, clips[kind], cell->time + turn * 37, i);
    }
    return kinds ? options->crowd : 0;
}

static uint32_t add_subjects(const Options *options, const Cell *cell, WuDrawable *drawables) {
    if (cell->subject) {
        drawables[0] = drawable_of(cell->subject->prefab, (WuPose){.scale = 1}, cell->clip, cell->time, 1);
        return 1;
    }
    uint32_t count = add_crowd(options, cell, drawables);
    for (const Subject *subject = options->subjects; subject < options->subjects + options->subject_count;
         subject++) {
        if (options->crowd && subject->pose.scale == 0) continue;
        WuPose pose = {subject->pose.position, subject->pose.yaw, .scale = 1};
        drawables[count] =
            drawable_of(subject->prefab, pose, clip_of(options, subject->prefab), cell->time, count);
        count++;
    }
    return count;
}

static WuCamera camera_for(const Options *options, const Cell *cell, float aspect) {
    WuCamera camera = {.fov = WU_DEGREES(cell->subject ? 25.0f : 45.0f)};
    float distance = options->crowd ? 26 : 17, pitch = options->crowd ? 51 : 35;
    if (cell->subject) {
        const WuPrefab *prefab = cell->subject->prefab;
        float radius = wu_distance(prefab->low, prefab->high) / 2 * (options->sheet ? 1.1f : 0.95f);
        camera.target = wu_mix(prefab->low, prefab->high, 0.5f);
        if (prefab->emitter_count && !prefab->light_count && !options->transparent)
            radius = wu_max(radius, wu_min(prefab->radius * 0.6f, radius + 1.5f));
        distance = wu_max(radius, 0.05f) / tanf(camera.fov / 2) / wu_min(aspect, 1);
        pitch = 20;
    }
    if (!isnan(options->look_at.x)) camera.target = options->look_at;
    pitch = WU_DEGREES(given_or(options->pitch, pitch));
    WuVec3 back = wu_along(wu_vec3(0, sinf(pitch), 0), wu_heading(WU_DEGREES(cell->yaw)), cosf(pitch));
    camera.position = wu_along(camera.target, back, given_or(options->distance, distance));
    return camera;
}

bool draw_cell(WuRenderer *renderer, const Options *options, const Cell *cell, WuViewport viewport) {
    WuDrawable *drawables = malloc((options->crowd + options->subject_count + 1) * sizeof *drawables);
    if (!drawables) return false;
    WuScene scene = {.camera = camera_for(options, cell, (float)viewport.width / (float)viewport.height),
                     .drawables = drawables,
                     .drawable_count = add_subjects(options, cell, drawables),
                     .fixed_detail = cell->detail < WU_DETAIL_COUNT,
                     .detail = cell->detail};
    const WuLighting *own = NULL;
    for (uint32_t i = 0; i < scene.drawable_count && !own; i++) own = drawables[i].prefab->lighting;
    scene.lighting = *(options->lighting ? options->lighting : own ? own : &wu_daylight);
    if (cell->subject) scene.lighting.fog_end = scene.lighting.vignette = 0;
    if (options->transparent) {
        scene.lighting.background = (WuColor){0};
        scene.lighting.shadow = 0;
    } else if (!own) {
        drawables[scene.drawable_count] = floor_drawable();
        /* Under a shot that is centred on its origin. */
        if (cell->subject)
            drawables[scene.drawable_count].transform.origin.y = wu_min(cell->subject->prefab->low.y, 0);
        scene.drawable_count++;
    }
    wu_renderer_draw_scene(renderer, &scene, viewport);
    free(drawables);
    return true;
}

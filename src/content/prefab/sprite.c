#include "sprite.h"

#include "../image_file.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define USUAL_FPS 10.0f
#define SHORTEST_FRAME 0.001f

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool wu_path_is_image(const char *path) { return has_ending(path, ".png"); }

bool wu_json_is_sprite(WuJson root) {
    return wu_json_is_aseprite(root) ||
           (wu_json_is_object(root) && wu_json_present(wu_json_member(root, "sprite")));
}

static bool begin(WuSpriteReader *reader) {
    WuPrefabBuilder *builder = reader->prefab->builder;
    reader->art = wu_builder_allocate(builder, 1, sizeof *reader->art);
    reader->clips = wu_builder_allocate(builder, WU_MAX_CLIPS, sizeof *reader->clips);
    if (reader->art) *reader->art = (WuSpriteArt){.clips = reader->clips, .scale = 1, .parallax = {1, 1}};
    return reader->art && reader->clips;
}

/* The builder frees its blocks with free(), as stb_image does its pixels. */
static bool load_sheet(WuSpriteReader *reader, const char *path, WuProblem *problem) {
    WuPrefabBuilder *builder = reader->prefab->builder;
    char *kept = wu_builder_allocate(builder, strlen(path) + 1, 1);
    if (!kept || !wu_list_room(&builder->blocks, 1)) return wu_problem(problem, "%s: out of memory", path);
    reader->art->path = memcpy(kept, path, strlen(path) + 1);
    if (!wu_sheet_read(path, &reader->art->sheet, problem)) return false;
    builder->blocks.items[builder->blocks.count++] = (char *)reader->art->sheet.pixels;
    return true;
}

bool wu_sprite_load_sheet(WuSpriteReader *reader, WuJson place, const char *name) {
    char path[WU_PATH_SIZE];
    WuProblem cause;
    return wu_json_ok(place) &&
           ((wu_path_beside(path, place.file->path, name, &cause) && load_sheet(reader, path, &cause)) ||
            wu_json_fail(place, "%s", cause.text));
}

static bool make_frames(WuSpriteReader *reader, uint32_t count) {
    WuPrefabBuilder *builder = reader->prefab->builder;
    reader->art->frames = reader->frames = wu_builder_allocate(builder, count, sizeof *reader->frames);
    reader->seconds = wu_builder_allocate(builder, count, sizeof *reader->seconds);
    reader->pivots = wu_builder_allocate(builder, count, sizeof *reader->pivots);
    if (!reader->frames || !reader->seconds || !reader->pivots) return false;
    reader->art->frame_count = count;
    return true;
}

bool wu_sprite_make_frames(WuSpriteReader *reader, WuJson place, uint32_t count) {
    if (!count || count > WU_MAX_SPRITE_FRAMES)
        wu_json_fail(place, "a sprite has from 1 to %d frames, not %u", WU_MAX_SPRITE_FRAMES, (unsigned)count);
    bool made = wu_json_ok(place) && make_frames(reader, count);
    wu_read_had_memory(place, made);
    return made;
}

/* Its pivot is at the bottom, where a body's position is. */
static void set_cell(WuSpriteReader *reader, uint32_t frame, uint32_t x, uint32_t y, uint32_t width,
                     uint32_t height) {
    reader->frames[frame].source = (WuSheetRect){(uint16_t)x, (uint16_t)y, (uint16_t)width, (uint16_t)height};
    reader->pivots[frame] = (WuVec2){(float)width / 2, (float)height};
    reader->seconds[frame] = 1 / USUAL_FPS;
    reader->cell = (WuVec2){(float)width, (float)height};
}

/* One whole number of pixels, or two. */
static void read_pixels(WuJson place, uint32_t least, uint32_t pair[2]) {
    bool two = wu_json_is_list(place);
    if (two && wu_json_item_count(place, 2) != 2)
        wu_json_fail(place, "give one number, or a width and a height");
    for (size_t i = 0; i < 2; i++)
        pair[i] =
            (uint32_t)wu_json_integer(two ? wu_json_item(place, i) : place, pair[i], least, WU_MAX_IMAGE_SIZE);
}

static void cut_into_cells(WuSpriteReader *reader, WuJson settings) {
    const WuSheet *sheet = &reader->art->sheet;
    WuJson place = wu_json_member(settings, "cell");
    uint32_t whole[] = {sheet->width, sheet->height}, margin[2] = {0}, spacing[2] = {0}, counts[2];
    uint32_t cell[] = {sheet->width, sheet->height};
    read_pixels(place, 1, cell);
    read_pixels(wu_json_member(settings, "margin"), 0, margin);
    read_pixels(wu_json_member(settings, "spacing"), 0, spacing);
    if (!wu_json_ok(place)) return;
    for (size_t i = 0; i < 2; i++)
        counts[i] = whole[i] > margin[i] ? (whole[i] - margin[i] + spacing[i]) / (cell[i] + spacing[i]) : 0;
    if (!counts[0] || !counts[1])
        wu_json_fail(place, "no cell of %u by %u pixels fits in %s, which is %u by %u", (unsigned)cell[0],
                     (unsigned)cell[1], wu_path_name(reader->art->path), (unsigned)whole[0],
                     (unsigned)whole[1]);
    if (!wu_sprite_make_frames(reader, place, counts[0] * counts[1])) return;
    for (uint32_t row = 0, frame = 0; row < counts[1]; row++)
        for (uint32_t column = 0; column < counts[0]; column++)
            set_cell(reader, frame++, margin[0] + column * (cell[0] + spacing[0]),
                     margin[1] + row * (cell[1] + spacing[1]), cell[0], cell[1]);
}

bool wu_frame_keys_add(WuFrameKeys *keys, WuJson place, uint32_t frame, float seconds) {
    if (keys->count == WU_MAX_CLIP_FRAMES)
        wu_json_fail(place, "a clip has %d frames at most", WU_MAX_CLIP_FRAMES);
    return wu_json_ok(place) && wu_read_had_memory(place, wu_list_add(keys, (WuFrameKey){frame, seconds}));
}

static int clip_named(const WuSpriteReader *reader, const char *name) {
    const WuPrefabBuilder *builder = reader->prefab->builder;
    for (uint32_t i = 0; name && i < builder->clips.count; i++)
        if (strcmp(builder->clips.items[i].name, name) == 0) return (int)i;
    return -1;
}

static WuClip *store_clip(WuSpriteReader *reader, WuJson place, WuClip clip, const WuFrameKeys *listed) {
    WuPrefabBuilder *builder = reader->prefab->builder;
    double length = 0, end = 0;
    bool even = true;
    for (uint32_t i = 0; i < listed->count; i++) length += listed->items[i].end;
    if (!listed->count) wu_json_fail(place, "a clip needs a frame");
    if (length > WU_MAX_CLIP_SECONDS)
        wu_json_fail(place, "a clip lasts %d seconds at most", WU_MAX_CLIP_SECONDS);
    int index = clip_named(reader, clip.name);
    if (index < 0 && builder->clips.count == WU_MAX_CLIPS)
        wu_json_fail(place, "more than %d clips", WU_MAX_CLIPS);
    WuFrameKey *keys = wu_json_ok(place) ? wu_builder_allocate(builder, listed->count, sizeof *keys) : NULL;
    if (!keys || !wu_list_room(&builder->clips, 1)) return wu_read_had_memory(place, false), NULL;
    for (uint32_t i = 0; i < listed->count; i++) {
        end += listed->items[i].end;
        even &= listed->items[i].end == listed->items[0].end;
        keys[i] = (WuFrameKey){listed->items[i].frame, (float)(end / length)};
    }
    if (index < 0) index = (int)builder->clips.count++;
    reader->clips[index] = (WuFrameClip){keys, listed->count, even};
    clip.length = (float)length;
    builder->clips.items[index] = clip;
    return &builder->clips.items[index];
}

WuClip *wu_sprite_add_clip(WuSpriteReader *reader, WuJson place, const char *name, WuFrameKeys *keys,
                           bool loop) {
    WuClip clip = {.name = wu_read_name(reader->prefab, place, name), .loop = loop, .in_step = true};
    WuClip *stored = store_clip(reader, place, clip, keys);
    free(keys->items);
    *keys = (WuFrameKeys){0};
    return stored;
}

/* The Aseprite tag that a clip starts from, or -1. */
static int read_source(const WuSpriteReader *reader, WuJson place) {
    const WuPrefabBuilder *builder = reader->prefab->builder;
    WuJson from = wu_json_member(place, "from");
    const char *name = wu_json_text(from, place.key, WU_PREFAB_NAME_SIZE), *names[WU_MAX_CLIPS];
    int source = clip_named(reader, name);
    if (source >= 0 || !wu_json_present(from)) return source;
    for (uint32_t i = 0; i < builder->clips.count; i++) names[i] = builder->clips.items[i].name;
    wu_read_unknown(from, "tag", name, names, builder->clips.count);
    return -1;
}

static void list_frames(const WuSpriteReader *reader, WuJson place, int source, WuFrameKeys *keys) {
    WuJson frames = wu_json_member(place, "frames");
    uint32_t count = reader->art->frame_count;
    if (!reader->seconds) return;
    for (WuJson item = {0}; wu_json_next_item(frames, &item);) {
        uint32_t frame = (uint32_t)wu_json_integer(item, 0, 0, INT32_MAX);
        if (frame < count) wu_frame_keys_add(keys, item, frame, reader->seconds[frame]);
        else
            wu_json_fail(item, "there is no frame %u: the sheet has 0 to %u", (unsigned)frame,
                         (unsigned)count - 1);
    }
    if (wu_json_present(frames)) return;
    if (source >= 0) count = reader->clips[source].key_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t frame = source >= 0 ? reader->clips[source].keys[i].frame : i;
        wu_frame_keys_add(keys, place, frame, reader->seconds[frame]);
    }
}

static void time_frames(WuJson place, WuFrameKeys *keys) {
    WuJson fps = wu_json_member(place, "fps"), length = wu_json_member(place, "length"),
           times = wu_json_member(place, "times");
    if (wu_json_present(fps) + wu_json_present(length) + wu_json_present(times) > 1)
        wu_json_fail(place, "give one of \"fps\", \"length\" and \"times\"");
    if (wu_json_present(times) && wu_json_item_count(times, WU_MAX_CLIP_FRAMES) != keys->count)
        wu_json_fail(times, "give the seconds of each of the %u frames", (unsigned)keys->count);
    for (uint32_t i = 0; i < keys->count; i++) {
        float *seconds = &keys->items[i].end;
        if (wu_json_present(fps)) *seconds = 1 / wu_json_float(fps, 1, 0.01f, 1 / SHORTEST_FRAME);
        if (wu_json_present(length))
            *seconds = wu_json_float(length, 1, SHORTEST_FRAME, WU_MAX_CLIP_SECONDS) / (float)keys->count;
        if (wu_json_present(times))
            *seconds = wu_json_float(wu_json_item(times, i), 1, SHORTEST_FRAME, WU_MAX_CLIP_SECONDS);
    }
}

static void read_clip(WuSpriteReader *reader, WuJson place) {
    wu_json_keys(place, "frames", "from", "fps", "length", "times", "loop", "in_step", "cues", "note");
    int source = read_source(reader, place);
    WuFrameKeys keys = {0};
    list_frames(reader, place, source, &keys);
    time_frames(place, &keys);
    bool loop = wu_json_bool(wu_json_member(place, "loop"),
                             source >= 0 && reader->prefab->builder->clips.items[source].loop);
    WuClip *clip = wu_sprite_add_clip(reader, place, place.key, &keys, loop);
    if (!clip) return;
    clip->in_step = wu_json_bool(wu_json_member(place, "in_step"), true);
    wu_read_cues(reader->prefab, wu_json_member(place, "cues"), clip);
}

static void read_exported(WuSpriteReader *reader, WuJson place, const char *name) {
    char path[WU_PATH_SIZE];
    WuProblem cause;
    if (!wu_path_beside(path, place.file->path, name, &cause)) {
        wu_json_fail(place, "%s", cause.text);
        return;
    }
    WuJsonFile file;
    wu_read_aseprite(reader, wu_json_open(&file, path, WU_MAX_JSON_BYTES, &cause));
    if (!wu_json_close(&file)) wu_json_fail(place, "%s", cause.text);
}

static void read_pivot(WuSpriteReader *reader, WuJson place) {
    static const char *const names[] = {"bottom", "center", "top", "top_left", "bottom_left"};
    static const WuVec2 shares[] = {{0.5f, 1}, {0.5f, 0.5f}, {0.5f, 0}, {0, 0}, {0, 1}};
    bool named = wu_json_is_text(place);
    WuVec2 pivot = named ? shares[wu_json_choice(place, 0, names)]
                         : wu_json_vec2(place, (WuVec2){0, 0}, -WU_MAX_PREFAB_NUMBER, WU_MAX_PREFAB_NUMBER);
    for (uint32_t i = 0; i < reader->art->frame_count && wu_json_present(place); i++)
        reader->pivots[i] = named ? (WuVec2){pivot.x * reader->cell.x, pivot.y * reader->cell.y} : pivot;
}

static void read_settings(WuSpriteReader *reader, WuJson place) {
    static const char *const ways[] = {NULL, "right", "left", "up", "down"}, *const axes[] = {NULL, "x", "y",
                                                                                              "xy"};
    WuSpriteArt *art = reader->art;
    read_pivot(reader, wu_json_member(place, "pivot"));
    art->scale = wu_json_float(wu_json_member(place, "scale"), 1, 0.001f, 1000);
    art->layer =
        (int)wu_json_integer(wu_json_member(place, "layer"), 0, -WU_MAX_SPRITE_LAYER, WU_MAX_SPRITE_LAYER);
    art->parallax = wu_read_pair(wu_json_member(place, "parallax"), 1, -100, 100);
    int repeat = wu_json_choice(wu_json_member(place, "repeat"), 0, axes);
    art->repeat_x = repeat & 1;
    art->repeat_y = repeat & 2;
    art->additive = wu_json_bool(wu_json_member(place, "additive"), false);
    art->rotates = wu_json_bool(wu_json_member(place, "rotates"), false);
    WuJson faces = wu_json_member(place, "faces");
    art->faces = (WuFacing)wu_json_choice(faces, art->rotates ? WU_FACES_RIGHT : WU_FACES_NOWHERE, ways);
    if (art->faces >= WU_FACES_UP && !art->rotates)
        wu_json_fail(faces, "only a sprite that \"rotates\" can face up or down");
}

static void read_picture(WuSpriteReader *reader, WuJson place) {
    /* A bare name is read as an object with nothing else in it. */
    WuJson settings = wu_json_is_object(place) ? place : (WuJson){.file = place.file};
    wu_json_keys(settings, "file", "cell", "margin", "spacing", "pivot", "scale", "layer", "parallax", "repeat",
                 "faces", "rotates", "additive", "note");
    WuJson file = settings.value ? wu_json_required(settings, "file") : place;
    const char *name = wu_json_text(file, "", WU_PATH_SIZE);
    if (!wu_json_ok(place)) return;
    if (has_ending(name, ".aseprite") || has_ending(name, ".ase")) {
        wu_json_fail(file,
                     "in Aseprite choose File > Export Sprite Sheet with JSON Data, and name that JSON file");
    } else if (!has_ending(name, ".json")) {
        if (wu_sprite_load_sheet(reader, file, name)) cut_into_cells(reader, settings);
    } else if (wu_json_present(wu_json_member(settings, "cell"))) {
        wu_json_fail(wu_json_member(settings, "cell"),
                     "Aseprite's file gives the frames, so there are no cells to cut");
    } else {
        read_exported(reader, file, name);
    }
    read_settings(reader, settings);
}

/* Puts the pivots in place, and gives the prefab the size of its frames. */
static bool finish(WuSpriteReader *reader) {
    WuSpriteArt *art = reader->art;
    WuPrefab *prefab = &reader->prefab->builder->prefab;
    if (!wu_builder_finish(reader->prefab->builder, 0)) return false;
    WuVec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < art->frame_count; i++) {
        WuSpriteFrame *frame = &reader->frames[i];
        frame->offset = (WuVec2){frame->offset.x - reader->pivots[i].x, frame->offset.y - reader->pivots[i].y};
        low = (WuVec2){wu_min(low.x, frame->offset.x), wu_min(low.y, frame->offset.y)};
        high = (WuVec2){wu_max(high.x, frame->offset.x + (float)frame->source.width),
                        wu_max(high.y, frame->offset.y + (float)frame->source.height)};
    }
    art->reach = wu_length(wu_vec3(wu_max(-low.x, high.x), wu_max(-low.y, high.y), 0));
    float metres = WU_PIXELS(art->scale);
    prefab->low = wu_vec3(low.x * metres, -high.y * metres, 0);
    prefab->high = wu_vec3(high.x * metres, -low.y * metres, 0);
    prefab->radius = wu_max(prefab->radius, art->reach * metres);
    prefab->sprite = art;
    return true;
}

void wu_read_sprite(WuPrefabReader *prefab, WuJson root) {
    WuSpriteReader reader = {.prefab = prefab};
    if (!wu_read_had_memory(root, begin(&reader))) return;
    if (wu_json_is_aseprite(root)) {
        wu_read_aseprite(&reader, root);
    } else {
        wu_json_keys(root, "version", "sprite", "clips", "particles", "palette", "note");
        wu_read_palette(prefab, wu_json_member(root, "palette"));
        read_picture(&reader, wu_json_member(root, "sprite"));
        WuJson clips = wu_json_member(root, "clips");
        wu_json_member_count(clips, WU_MAX_CLIPS);
        for (WuJson clip = {0}; wu_json_next_member(clips, &clip);) read_clip(&reader, clip);
        wu_read_particles(prefab, wu_json_member(root, "particles"));
    }
    if (wu_json_ok(root)) wu_read_had_memory(root, finish(&reader));
}

const WuPrefab *wu_picture_read(const char *path, WuProblem *problem) {
    WuPrefabReader prefab = {.builder = wu_builder_create()};
    WuSpriteReader reader = {.prefab = &prefab};
    WuProblem cause;
    wu_problem(&cause, "%s: out of memory", path);
    if (prefab.builder && begin(&reader) && load_sheet(&reader, path, &cause) && make_frames(&reader, 1)) {
        set_cell(&reader, 0, 0, 0, reader.art->sheet.width, reader.art->sheet.height);
        if (finish(&reader)) return &prefab.builder->prefab;
    }
    wu_prefab_free(prefab.builder ? &prefab.builder->prefab : NULL);
    wu_problem(problem, "%s", cause.text);
    return NULL;
}

/* Aseprite's exported JSON, as a hash or an array. It is another program's file, so unknown keys are passed
 * over.
 */
#include "sprite.h"

#include "../words.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Aseprite's own limits. */
enum { LARGEST_CANVAS = 65535, LONGEST_FRAME_MS = 65535, MOST_REPEATS = 65535, USUAL_FRAME_MS = 100 };

bool wu_json_is_aseprite(WuJson root) {
    return wu_json_is_object(root) && wu_json_present(wu_json_member(root, "frames")) &&
           wu_json_present(wu_json_member(root, "meta"));
}

static int32_t read_whole(WuJson object, const char *key, int32_t low, int32_t high) {
    return (int32_t)wu_json_integer(wu_json_required(object, key), 0, low, high);
}

static WuVec2 read_point(WuJson object, const char *x, const char *y) {
    return (WuVec2){(float)read_whole(object, x, -LARGEST_CANVAS, LARGEST_CANVAS),
                    (float)read_whole(object, y, -LARGEST_CANVAS, LARGEST_CANVAS)};
}

static void read_frame(WuSpriteReader *reader, WuJson place, uint32_t index) {
    const WuSheet *sheet = &reader->art->sheet;
    WuJson rect = wu_json_required(place, "frame"), rotated = wu_json_member(place, "rotated");
    WuSheetRect source = {
        (uint16_t)read_whole(rect, "x", 0, LARGEST_CANVAS), (uint16_t)read_whole(rect, "y", 0, LARGEST_CANVAS),
        (uint16_t)read_whole(rect, "w", 0, LARGEST_CANVAS), (uint16_t)read_whole(rect, "h", 0, LARGEST_CANVAS)};
    if ((uint32_t)source.x + source.width > sheet->width || (uint32_t)source.y + source.height > sheet->height)
        wu_json_fail(rect, "this frame reaches outside %s, which is %u by %u pixels; export the two together",
                     wu_path_name(reader->art->path), (unsigned)sheet->width, (unsigned)sheet->height);
    if (wu_json_bool(rotated, false))
        wu_json_fail(rotated, "a rotated frame can't be read: pack the sheet without rotation");
    WuVec2 size = {source.width, source.height}, offset = {0, 0};
    WuJson trimmed = wu_json_member(place, "spriteSourceSize"), whole = wu_json_member(place, "sourceSize");
    if (wu_json_present(trimmed)) {
        /* "Inner padding" makes the frame larger than what it holds, by the same on each side. */
        WuVec2 at = read_point(trimmed, "x", "y"), held = read_point(trimmed, "w", "h");
        offset = (WuVec2){at.x - (size.x - held.x) / 2, at.y - (size.y - held.y) / 2};
    }
    reader->cell = wu_json_present(whole) ? read_point(whole, "w", "h") : size;
    reader->frames[index] = (WuSpriteFrame){source, offset};
    reader->pivots[index] = (WuVec2){reader->cell.x / 2, reader->cell.y};
    reader->seconds[index] =
        (float)wu_json_integer(wu_json_member(place, "duration"), USUAL_FRAME_MS, 1, LONGEST_FRAME_MS) / 1000;
}

/* The last number in a frame's name, as in "hero 12.aseprite", and where it starts. UINT32_MAX if there is
 * none. */
static uint32_t number_in(const char *name, size_t *start) {
    size_t end = strlen(name);
    while (end && !isdigit((unsigned char)name[end - 1])) end--;
    for (*start = end; *start && isdigit((unsigned char)name[*start - 1]);) --*start;
    return end > *start && end - *start < 10 ? (uint32_t)strtoul(name + *start, NULL, 10) : UINT32_MAX;
}

/* A tool that sorts a hash's keys puts frame 10 before frame 2. So where the names differ only by numbers that
 * count up, those give the order. Returns the first, or UINT32_MAX if the file's order stands. */
static uint32_t first_number(WuJson frames, uint32_t count) {
    bool seen[WU_MAX_SPRITE_FRAMES] = {0};
    uint32_t least = UINT32_MAX, most = 0;
    const char *first = NULL;
    size_t shared = 0, start;
    for (WuJson frame = {0}; wu_json_next_member(frames, &frame);) {
        uint32_t number = number_in(frame.key, &start);
        if (!first) first = frame.key, shared = start;
        if (number == UINT32_MAX || start != shared || strncmp(frame.key, first, shared) != 0 ||
            seen[number % count])
            return UINT32_MAX;
        seen[number % count] = true;
        least = number < least ? number : least;
        most = number > most ? number : most;
    }
    return most - least == count - 1 ? least : UINT32_MAX;
}

static void read_frames(WuSpriteReader *reader, WuJson frames) {
    bool hash = wu_json_is_object(frames);
    uint32_t count = hash ? wu_json_member_count(frames, UINT32_MAX) : wu_json_item_count(frames, UINT32_MAX),
             index = 0;
    if (!wu_sprite_make_frames(reader, frames, count)) return;
    uint32_t first = hash ? first_number(frames, count) : UINT32_MAX;
    for (WuJson frame = {0}; hash ? wu_json_next_member(frames, &frame) : wu_json_next_item(frames, &frame);
         index++)
        read_frame(reader, frame, first == UINT32_MAX ? index : number_in(frame.key, &(size_t){0}) - first);
}

/* A slice's key holds from its frame until the next key, and its pivot counts from its bounds. */
static bool read_slice(WuSpriteReader *reader, WuJson keys) {
    uint32_t count = reader->art->frame_count, filled = 0;
    WuVec2 pivot = {0, 0};
    bool found = false;
    for (WuJson key = {0}; wu_json_next_item(keys, &key);) {
        if (!wu_json_present(wu_json_member(key, "pivot"))) continue;
        uint32_t from = (uint32_t)read_whole(key, "frame", 0, INT32_MAX);
        for (; found && filled < from && filled < count; filled++) reader->pivots[filled] = pivot;
        WuVec2 corner = read_point(wu_json_required(key, "bounds"), "x", "y");
        pivot = read_point(wu_json_member(key, "pivot"), "x", "y");
        pivot = (WuVec2){corner.x + pivot.x, corner.y + pivot.y};
        found = true;
    }
    for (; found && filled < count; filled++) reader->pivots[filled] = pivot;
    return found;
}

/* It is written as a text, and left out for a tag that goes on for ever. */
static uint32_t read_repeats(WuJson place) {
    if (!wu_json_is_text(place)) return (uint32_t)wu_json_integer(place, 0, 0, MOST_REPEATS);
    double number;
    if (wu_parse_number(wu_json_text(place, "", SIZE_MAX), '.', &number) && number >= 0 &&
        number <= MOST_REPEATS)
        return (uint32_t)number;
    return wu_json_fail(place, "a tag repeats from 0 to %d times", MOST_REPEATS);
}

/* One repeat of a ping-pong is one way, and the frame at which it turns shows once. */
static void list_tag(const WuSpriteReader *reader, WuJson tag, uint32_t repeats, WuFrameKeys *keys) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    int direction = wu_json_choice(wu_json_member(tag, "direction"), 0, directions);
    uint32_t from = (uint32_t)read_whole(tag, "from", 0, INT32_MAX),
             to = (uint32_t)read_whole(tag, "to", 0, INT32_MAX);
    if (from > to || to >= reader->art->frame_count)
        wu_json_fail(tag,
                     "this tag has frames %u to %u, but the sheet has 0 to %u; export without \"Ignore Empty\"",
                     (unsigned)from, (unsigned)to, (unsigned)reader->art->frame_count - 1);
    bool backwards = direction & 1, turns = direction >= 2 && from < to;
    uint32_t passes = repeats ? repeats : turns ? 2 : 1;
    for (uint32_t pass = 0; pass < passes && wu_json_ok(tag); pass++, backwards ^= turns) {
        for (uint32_t step = turns && pass; step <= to - from; step++) {
            uint32_t frame = backwards ? to - step : from + step;
            if (!wu_frame_keys_add(keys, tag, frame, reader->seconds[frame])) return;
        }
    }
    if (turns && !repeats && keys->count) keys->count--;
}

static void read_tags(WuSpriteReader *reader, WuJson tags) {
    const WuPrefabBuilder *builder = reader->prefab->builder;
    WuFrameKeys keys = {0};
    for (WuJson tag = {0}; wu_json_next_item(tags, &tag);) {
        WuJson name = wu_json_required(tag, "name");
        uint32_t repeats = read_repeats(wu_json_member(tag, "repeat")), before = builder->clips.count;
        list_tag(reader, tag, repeats, &keys);
        if (wu_sprite_add_clip(reader, name, wu_json_text(name, "", SIZE_MAX), &keys, !repeats) &&
            builder->clips.count == before)
            wu_json_fail(name, "two tags have this name, so a game couldn't tell them apart");
    }
    if (builder->clips.count || reader->art->frame_count < 2 || !wu_json_ok(tags)) return;
    for (uint32_t i = 0; i < reader->art->frame_count; i++)
        wu_frame_keys_add(&keys, tags, i, reader->seconds[i]);
    wu_sprite_add_clip(reader, tags, "idle", &keys, true);
}

/* Old versions wrote the image's whole path on the artist's computer, of which only the name means anything. */
static const char *image_name(WuJson image) {
    const char *name = wu_json_text(image, "", WU_PATH_SIZE);
    if (name[0] != '/' && !(name[0] && name[1] == ':')) return name;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    return name;
}

void wu_read_aseprite(WuSpriteReader *reader, WuJson root) {
    WuJson meta = wu_json_required(root, "meta"), image = wu_json_required(meta, "image");
    if (!wu_sprite_load_sheet(reader, image, image_name(image))) return;
    read_frames(reader, wu_json_required(root, "frames"));
    for (WuJson slice = {0}; wu_json_next_item(wu_json_member(meta, "slices"), &slice);)
        if (read_slice(reader, wu_json_member(slice, "keys"))) break;
    read_tags(reader, wu_json_member(meta, "frameTags"));
}

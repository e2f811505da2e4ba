/* A tile layer's cells, in each of the encodings and compressions that Tiled offers. */
#include "tiled.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define SPACE " \t\n\r"

typedef enum Compression { PLAIN, ZLIB, GZIP, ZSTD } Compression;

static bool check_count(WuJson data, size_t found, size_t wanted) {
    if (found > wanted)
        return wu_json_fail(data, "there are more than the %zu cells that its size calls for", wanted);
    return found == wanted ||
           wu_json_fail(data, "there are %zu cells, but its size calls for %zu", found, wanted);
}

static bool read_list(WuJson data, uint32_t *gids, size_t count) {
    if (!check_count(data, json_array_size(data.value), count)) return false;
    for (size_t i = 0; i < count; i++)
        gids[i] = (uint32_t)wu_json_integer(wu_json_item(data, i), 0, 0, UINT32_MAX);
    return wu_json_ok(data);
}

static bool read_csv(WuJson data, const char *text, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (text += strspn(text, SPACE); *text && found <= count; found++) {
        const char *start = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        bool whole = text > start && gid <= UINT32_MAX;
        if (*text != ',') text += strspn(text, SPACE);
        if (!whole || (*text && *text != ','))
            return wu_json_fail(data, "cell %zu, counted from 1, is not a tile's number", found + 1);
        if (found < count) gids[found] = (uint32_t)gid;
        text += *text == ',';
        if (*text < '0') text += strspn(text, SPACE);
    }
    return check_count(data, found, count);
}

/* Returns how many bytes it has written, which are fewer than the text has; or SIZE_MAX for what isn't base 64.
 */
static size_t decode_base64(const char *text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0};
    for (uint8_t i = 0; i < 64; i++) values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text; text++) {
        uint32_t value = values[(uint8_t)*text];
        if (!value && !strchr(SPACE "=", *text)) return SIZE_MAX;
        if (!value) continue;
        bits = bits << 6 | (value - 1);
        held += 6;
        if (held >= 8) bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    return size;
}

/* Returns the size, which is `room` if there is more than that; or SIZE_MAX, with the cause. */
static size_t expand(Compression compression, uint8_t *packed, size_t size, uint8_t *bytes, size_t room,
                     const char **cause) {
    if (compression == PLAIN) {
        memcpy(bytes, packed, size < room ? size : room);
        return size < room ? size : room;
    }
    if (compression == ZSTD) {
        size_t result = ZSTD_decompress(bytes, room, packed, size);
        *cause = ZSTD_getErrorName(result);
        return ZSTD_isError(result) ? SIZE_MAX : result;
    }
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .next_out = bytes, .avail_out = (uInt)room};
    /* With 32, it takes either header. */
    int status = inflateInit2(&stream, MAX_WBITS + 32);
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    *cause = stream.msg ? stream.msg : status == Z_MEM_ERROR ? "out of memory" : "it ends too soon";
    inflateEnd(&stream);
    return status == Z_STREAM_END || !stream.avail_out ? room - stream.avail_out : SIZE_MAX;
}

/* `gids` has room for one more than `count`, which shows if there are too many. */
static bool read_base64(WuJson layer, WuJson data, const char *text, uint32_t *gids, size_t count) {
    static const char *const names[] = {"", "zlib", "gzip", "zstd"};
    Compression compression = (Compression)wu_json_choice(wu_json_member(layer, "compression"), PLAIN, names);
    uint8_t *packed = malloc(strlen(text) + 1), *bytes = (uint8_t *)gids;
    if (!packed) return wu_map_has_memory(data, false);
    const char *cause = "it is not base 64";
    size_t size = decode_base64(text, packed);
    if (size != SIZE_MAX) size = expand(compression, packed, size, bytes, 4 * count + 4, &cause);
    free(packed);
    if (size == SIZE_MAX)
        return wu_json_fail(data, "the %s%scells are damaged: %s", names[compression], compression ? " " : "",
                            cause);
    if (!check_count(data, size > 4 * count ? count + 1 : size / 4, count)) return false;
    for (size_t i = 0; i < count; i++, bytes += 4)
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return wu_json_ok(data);
}

static bool read_gids(WuJson layer, WuJson data, uint32_t *gids, size_t count) {
    static const char *const encodings[] = {"csv", "base64"};
    if (wu_json_is_list(data)) return read_list(data, gids, count);
    const char *text = wu_json_text(data, "", SIZE_MAX);
    return wu_json_choice(wu_json_member(layer, "encoding"), 0, encodings)
               ? read_base64(layer, data, text, gids, count)
               : read_csv(data, text, gids, count);
}

/* `part` is the layer itself, or one chunk of an infinite map's. */
static void read_part(WuTiled *tiled, WuJson place, WuJson part, const WuMapLayer *layer, uint32_t **chunks) {
    bool chunk = part.value != place.value;
    int64_t left = chunk ? wu_json_integer(wu_json_required(part, "x"), 0, INT32_MIN, INT32_MAX) : 0,
            top = chunk ? wu_json_integer(wu_json_required(part, "y"), 0, INT32_MIN, INT32_MAX) : 0,
            width = wu_json_integer(wu_json_required(part, "width"), 0, 0, WU_MAX_MAP_SIDE),
            height = wu_json_integer(wu_json_required(part, "height"), 0, 0, WU_MAX_MAP_SIDE);
    int64_t x = left - layer->first_column, y = top - layer->first_row;
    if (x < 0 || y < 0 || x + width > layer->columns || y + height > layer->rows)
        wu_json_fail(part, "it is not within the map");
    /* Chunks that overlap could otherwise take for ever. */
    tiled->cells_read += (uint64_t)(width * height);
    if (tiled->cells_read > WU_MAX_MAP_CELLS)
        wu_json_fail(part, "a map's layers may have %d cells in all", WU_MAX_MAP_CELLS);
    WuJson data = wu_json_required(part, "data");
    size_t count = (size_t)(width * height);
    uint32_t *gids = wu_json_ok(place) ? calloc(count + 1, sizeof *gids) : NULL;
    if (!gids || !read_gids(place, data, gids, count)) count = 0;
    wu_map_has_memory(part, gids != NULL);
    for (uint32_t i = 0, last = 0, id = 0; i < count; i++) {
        if (!gids[i] || !(gids[i] << 4)) continue;
        uint32_t column = i % (uint32_t)width, row = i / (uint32_t)width;
        const WuTiledSet *set = gids[i] == last ? NULL : wu_tiled_set_of(tiled, gids[i]);
        if (gids[i] != last) id = wu_tiled_id(set, set ? set->first_gid : 0, last = gids[i]);
        if (id && wu_map_put(tiled->file, data, layer, chunks, (uint32_t)x + column, (uint32_t)y + row, id))
            continue;
        char which[160];
        snprintf(which, sizeof which, "in the layer \"%.60s\", column %d of row %d", layer->name,
                 (int)(left + column), (int)(top + row));
        wu_tiled_refuse_gid(data, set, set ? set->first_gid : 0, gids[i], which);
        break;
    }
    free(gids);
}

void wu_tiled_read_cells(WuTiled *tiled, WuJson place, const WuMapLayer *layer, uint32_t **chunks) {
    if (!tiled->infinite) read_part(tiled, place, place, layer, chunks);
    for (WuJson chunk = {0}; wu_json_next_item(wu_json_member(place, "chunks"), &chunk);)
        read_part(tiled, place, chunk, layer, chunks);
}

/* Text to lines of glyphs that fit a rectangle. Lengths are shares of the text's size until they are placed. */
#include "ui/typeset.h"

#include <string.h>

/* From the middle of a line down to its baseline. */
#define BASELINE 0.36f
#define ICON_ADVANCE 1.2f
#define GUESSED_ADVANCE 0.55f
#define SHRINK_STEP 0.95f
#define SMALLEST_SIZE 2.0f
/* A text that was measured and then given that much room must not wrap again because of rounding. */
#define SLACK 0.002f
enum { ZERO_WIDTH_SPACE = 0x200B };

typedef struct Line {
    uint32_t begin, end, next;
    float width;
    bool cuts_a_word;
} Line;

static void guess(WuGlyph *glyphs, uint32_t count) {
    for (WuGlyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        bool is_hangul = glyph->code >= 0xAC00 && glyph->code <= 0xD7A3;
        glyph->advance = is_hangul || wu_character_is_unspaced(glyph->code) ? 1 : GUESSED_ADVANCE;
    }
}

static bool is_icon(const WuGlyph *glyph) { return glyph->mark && glyph->mark->type == WU_MARK_ICON; }

/* Gives how many glyphs have been typed out. */
static uint32_t read_glyphs(const WuUiItem *item, WuTypeset *set) {
    const char *text = item->text ? item->text : "";
    const WuTextMark *color = NULL;
    uint32_t next_mark = 0, typed = UINT32_MAX;
    set->count = 0;
    for (const char *rest = text;;) {
        uint16_t offset = (uint16_t)(rest - text);
        for (; next_mark < item->mark_count && next_mark < WU_MAX_TEXT_MARKS &&
               item->marks[next_mark].offset <= offset;
             next_mark++) {
            const WuTextMark *mark = &item->marks[next_mark];
            if (mark->type == WU_MARK_ICON)
                set->glyphs[set->count++] = (WuGlyph){WU_ICON_CODE, .offset = offset, .mark = mark};
            else if (mark->type == WU_MARK_UNTYPED) typed = set->count;
            else color = mark->type == WU_MARK_COLOR ? mark : NULL;
        }
        if (!*rest || offset >= WU_TEXT_SIZE) return typed < set->count ? typed : set->count;
        uint32_t code = wu_character_take(&rest);
        if (code == '\t') code = ' ';
        uint32_t joined =
            set->count && code > 0x7F ? wu_characters_joined(set->glyphs[set->count - 1].code, code) : 0;
        if (joined) set->glyphs[set->count - 1].code = joined;
        else if (code == '\n' || code == ZERO_WIDTH_SPACE || !wu_character_is_invisible(code))
            set->glyphs[set->count++] = (WuGlyph){code, .offset = offset, .mark = color};
    }
}

static uint32_t measure(const WuFontMetrics *metrics, const char *language, const WuUiItem *item,
                        WuTypeset *set) {
    uint32_t typed = read_glyphs(item, set);
    WuFont font = item->look.font == WU_FONT_TITLE ? WU_FONT_TITLE : WU_FONT_BODY;
    if (metrics && metrics->measure)
        metrics->measure(metrics->user, font, language ? language : "", set->glyphs, set->count);
    else guess(set->glyphs, set->count);
    for (WuGlyph *glyph = set->glyphs; glyph < set->glyphs + set->count; glyph++) {
        if (!item->look.kerning) glyph->kerning = 0;
        if (item->look.wrap && glyph > set->glyphs && (glyph->code | glyph[-1].code) > 0x7F) {
            glyph->clings = wu_character_closes(glyph->code) || wu_character_is_attached(glyph->code);
            glyph->parts = !glyph->clings && wu_characters_may_part(glyph[-1].code, glyph->code);
        }
        if (glyph->code != '\n' && glyph->code != ZERO_WIDTH_SPACE && !is_icon(glyph)) continue;
        glyph->advance = is_icon(glyph) ? ICON_ADVANCE : 0;
        glyph->kerning = 0;
        glyph->missing = false;
    }
    return typed;
}

static float step_of(const WuTypeset *set, uint32_t begin, uint32_t index) {
    return set->glyphs[index].advance + (index > begin ? set->glyphs[index].kerning : 0);
}

static bool clings(const WuTypeset *set, uint32_t index) {
    return index < set->count && set->glyphs[index].clings;
}

static bool joins_words(uint32_t code) {
    return code == '-' || code == '/' || code == 0x2010 || code == 0x2013 || code == 0x2014;
}

/* With no space to break at, a line ends after its last dash or slash, or else where it is full, or as near to
 * that as leaves the next a proper start. */
static Line cut_line(const WuTypeset *set, uint32_t begin, uint32_t end) {
    uint32_t after_dash = end;
    while (after_dash > begin + 1 && !joins_words(set->glyphs[after_dash - 1].code)) after_dash--;
    if (after_dash > begin + 1) end = after_dash;
    while (end > begin + 1 && clings(set, end)) end--;
    while (clings(set, end)) end++;
    Line line = {begin, end, end + (end < set->count && set->glyphs[end].code == '\n'), 0, true};
    for (uint32_t i = begin; i < end; i++) line.width += step_of(set, begin, i);
    return line;
}

/* Breaks at the last place that allows it and fits. */
static Line line_from(const WuTypeset *set, uint32_t begin, float room) {
    Line line = {begin, begin, begin, 0, false}, best = {0};
    for (; line.end < set->count; line.next = ++line.end) {
        uint32_t code = set->glyphs[line.end].code;
        bool is_space = (code == ' ' || code == ZERO_WIDTH_SPACE) && !clings(set, line.end + 1);
        if (code == '\n' || is_space) best = (Line){begin, line.end, line.end + 1, line.width, false};
        else if (line.end > begin && set->glyphs[line.end].parts) best = line;
        if (code == '\n') return best;
        float step = step_of(set, begin, line.end);
        if (line.width + step > room && line.end > begin)
            return best.next ? best : cut_line(set, begin, line.end);
        line.width += step;
    }
    return line;
}

typedef struct Block {
    float width;
    uint32_t lines, cut_words;
} Block;

static Block block_of(const WuTypeset *set, float room) {
    Block block = {0};
    for (Line line = {0}; line.next < set->count; block.lines++) {
        line = line_from(set, line.next, room);
        block.width = wu_max(block.width, line.width);
        block.cut_words += line.cuts_a_word;
    }
    return block;
}

/* A text may fill its rectangle, so the first line has no space above it and the last none below. */
static float tight_height(Block block) { return 1 + ((float)block.lines - 1) * WU_LINE_SPACING; }

/* The narrowest room that takes no more lines, so that a last word isn't left alone. */
static float balanced_room(const WuTypeset *set, float room) {
    Block block = block_of(set, room);
    for (int tries = 0; tries < 8 && block.lines > 1; tries++) {
        Block narrower = block_of(set, block.width - 0.01f);
        if (narrower.lines > block.lines || narrower.cut_words > block.cut_words) break;
        block = narrower;
    }
    return block.width + 0.001f;
}

static float size_of(const WuLook *look) { return look->text_size * (look->zoom > 0 ? look->zoom : 1); }

/* Shrinks the text until it fits, and gives the room for its lines. */
static float fit(WuTypeset *set, const WuUiItem *item) {
    WuRect rect = item->rect;
    if (!item->look.wrap) return INFINITY;
    while (set->size > SMALLEST_SIZE &&
           tight_height(block_of(set, rect.width / set->size + SLACK)) * set->size > rect.height)
        set->size *= SHRINK_STEP;
    float room = rect.width / set->size + SLACK;
    return item->look.align == WU_ALIGN_CENTER ? balanced_room(set, room) : room;
}

void wu_typeset(const WuFontMetrics *metrics, const char *language, const WuUiItem *item, WuTypeset *set) {
    uint32_t typed = measure(metrics, language, item, set);
    WuRect rect = item->rect;
    set->size = size_of(&item->look);
    set->extent = (WuVec2){0, 0};
    if (!(set->size > 0 && isfinite(set->size))) set->count = 0;
    if (!set->count) return;
    float room = fit(set, item);
    Block block = block_of(set, room);
    if ((block.width - SLACK) * set->size > rect.width) set->size = rect.width / block.width;
    float size = set->size = wu_min(set->size, rect.height / tight_height(block));
    set->extent = (WuVec2){block.width * size, (float)block.lines * WU_LINE_SPACING * size};

    float side = item->look.align == WU_ALIGN_LEFT ? 0 : item->look.align == WU_ALIGN_RIGHT ? 1 : 0.5f;
    float y = rect.y + (rect.height - (tight_height(block) - 1) * size) / 2;
    for (Line line = {0}; line.next < set->count; y += WU_LINE_SPACING * size) {
        line = line_from(set, line.next, room);
        float x = rect.x + (rect.width - line.width * size) * side;
        for (uint32_t i = line.begin; i < line.next; i++) {
            x += step_of(set, line.begin, i) * size;
            set->glyphs[i].at = (WuVec2){x - set->glyphs[i].advance * size, y + BASELINE * size};
        }
    }
    set->count = typed;
}

WuVec2 wu_text_extent(const WuFontMetrics *metrics, const char *language, const WuUiItem *item, float room) {
    WuTypeset set;
    measure(metrics, language, item, &set);
    float size = size_of(&item->look);
    Block block = block_of(&set, item->look.wrap ? room / size + SLACK : INFINITY);
    return (WuVec2){block.width * size, (float)block.lines * WU_LINE_SPACING * size};
}

uint32_t wu_text_first_missing(const WuFontMetrics *metrics, const char *language, const WuUiItem *item) {
    WuTypeset set;
    measure(metrics, language, item, &set);
    for (uint32_t i = 0; i < set.count; i++)
        if (set.glyphs[i].missing) return set.glyphs[i].code;
    return 0;
}

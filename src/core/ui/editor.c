#include "ui/editor.h"

#include "base/text.h"
#include "ui/typeset.h"
#include <string.h>

enum { JOINER = 0x200D, WIDE_ASCII_FIRST = 0xFF01, WIDE_ASCII_LAST = 0xFF5E, WIDE_SPACE = 0x3000 };

static uint32_t length_of(const WuEditor *editor) { return (uint32_t)strlen(editor->text); }

static uint32_t code_at(const WuEditor *editor, uint32_t place) {
    const char *rest = editor->text + place;
    return *rest ? wu_character_take(&rest) : 0;
}

static uint32_t code_before(const WuEditor *editor, uint32_t place) {
    while (place && wu_utf8_continues(editor->text[--place])) continue;
    return code_at(editor, place);
}

/* One character on or back as a reader sees them: a letter with its accents, or emoji that are joined. */
static uint32_t step(const WuEditor *editor, uint32_t place, bool forward) {
    for (uint32_t end = forward ? length_of(editor) : 0; place != end;) {
        place = forward ? place + 1 : place - 1;
        if (!wu_utf8_continues(editor->text[place]) && !wu_character_is_attached(code_at(editor, place)) &&
            code_before(editor, place) != JOINER)
            break;
    }
    return place;
}

typedef enum Sort { SPACE, MARK, LETTER } Sort;

static Sort sort_beside(const WuEditor *editor, uint32_t place, bool forward) {
    uint32_t code = forward ? code_at(editor, place) : code_before(editor, place);
    if (code == ' ' || code == WIDE_SPACE) return SPACE;
    return code < 0x80 && strchr("!\"#$%&()*+,-./:;<=>?@[\\]^`{|}~", (int)code) ? MARK : LETTER;
}

static uint32_t skip(const WuEditor *editor, uint32_t place, bool forward, Sort sort) {
    uint32_t end = forward ? length_of(editor) : 0;
    while (place != end && sort_beside(editor, place, forward) == sort) place = step(editor, place, forward);
    return place;
}

static uint32_t move(const WuEditor *editor, bool forward, bool by_word) {
    if (!by_word) return step(editor, editor->caret, forward);
    uint32_t place = skip(editor, editor->caret, forward, SPACE);
    return skip(editor, place, forward, sort_beside(editor, place, forward));
}

void wu_editor_select(WuEditor *editor, uint32_t anchor, uint32_t caret) {
    editor->anchor = anchor;
    editor->caret = caret;
    editor->composing = false;
    editor->composed_from = editor->composed_to = 0;
}

void wu_editor_select_word(WuEditor *editor, uint32_t place) {
    bool ends_word = place && sort_beside(editor, place, false) == LETTER;
    Sort sort = ends_word ? LETTER : sort_beside(editor, place, editor->text[place] != 0);
    wu_editor_select(editor, skip(editor, place, false, sort), skip(editor, place, true, sort));
}

static uint32_t place_of_character(const WuEditor *editor, uint32_t index) {
    const char *rest = editor->text;
    while (*rest && index--) wu_character_take(&rest);
    return (uint32_t)(rest - editor->text);
}

/* What stands in the field for a character that was typed, or 0. A Japanese keyboard types wide digits. */
static uint32_t accepted(WuAllow allow, uint32_t code) {
    if (code == '\n' || code == '\t') code = ' ';
    if (allow == WU_ALLOW_ANY)
        return wu_character_is_invisible(code) && !wu_character_is_attached(code) ? 0 : code;
    if (code >= WIDE_ASCII_FIRST && code <= WIDE_ASCII_LAST) code -= WIDE_ASCII_FIRST - '!';
    bool is_digits = allow == WU_ALLOW_DIGITS;
    return code >= (is_digits ? '0' : ' ') && code <= (is_digits ? '9' : '~') ? code : 0;
}

/* Puts in as much as is accepted and fits, and gives where that ends. */
static uint32_t replace(WuEditor *editor, const WuLayoutWidget *rules, uint32_t from, uint32_t to,
                        const char *typed) {
    uint32_t most =
        rules->max_length && rules->max_length < WU_MAX_FIELD_LENGTH ? rules->max_length : WU_MAX_FIELD_LENGTH;
    uint32_t count = 0, length = length_of(editor), end = from;
    for (uint32_t i = 0; i < length; i++) count += (i < from || i >= to) && !wu_utf8_continues(editor->text[i]);
    char after[WU_TEXT_FIELD_SIZE];
    memcpy(after, editor->text + to, length - to + 1);
    for (size_t size; *typed && count < most; typed += size ? size : 1) {
        uint32_t code;
        size = wu_utf8_decode(typed, &code);
        code = size ? accepted(rules->allow, code) : 0;
        if (!code) continue;
        if (code < 0x80) editor->text[end] = (char)code;
        else memcpy(editor->text + end, typed, size);
        end += code < 0x80 ? 1 : (uint32_t)size;
        count++;
    }
    memcpy(editor->text + end, after, length - to + 1);
    return end;
}

static bool accepts_any_of(const WuLayoutWidget *rules, const char *typed) {
    while (*typed)
        if (accepted(rules->allow, wu_character_take(&typed))) return true;
    return false;
}

static uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }
static uint32_t greater(uint32_t a, uint32_t b) { return a > b ? a : b; }

static void type(WuEditor *editor, const WuLayoutWidget *rules, WuEdit edit, const char *typed) {
    bool composes = edit.type == WU_EDIT_COMPOSE;
    /* Neither a stray key nor an input method that has nothing to say may wipe out the selection. */
    if (!editor->composing && !edit.has_range && (composes ? !*typed : *typed && !accepts_any_of(rules, typed)))
        return;
    uint32_t from = editor->composing ? editor->composed_from : lesser(editor->anchor, editor->caret);
    uint32_t to = editor->composing ? editor->composed_to : greater(editor->anchor, editor->caret);
    uint32_t end = replace(editor, rules, from, to, typed), caret = end;
    for (uint32_t i = 0; composes && i < edit.back; i++) caret = greater(from, step(editor, caret, false));
    wu_editor_select(editor, caret, caret);
    if (!composes || !*typed) return;
    editor->composing = true;
    editor->composed_from = from;
    editor->composed_to = end;
}

static void press(WuEditor *editor, const WuLayoutWidget *rules, WuEdit edit) {
    bool forward = edit.type == WU_EDIT_RIGHT || edit.type == WU_EDIT_END || edit.type == WU_EDIT_DELETE;
    bool erases = edit.type == WU_EDIT_BACKSPACE || edit.type == WU_EDIT_DELETE;
    uint32_t anchor = editor->anchor, caret = editor->caret;
    if (edit.type == WU_EDIT_HOME || edit.type == WU_EDIT_END) caret = forward ? length_of(editor) : 0;
    else if (anchor == caret || (!erases && (edit.extends || edit.by_word)))
        caret = move(editor, forward, edit.by_word);
    else if (!erases) caret = forward ? greater(anchor, caret) : lesser(anchor, caret);
    if (erases) caret = replace(editor, rules, lesser(anchor, caret), greater(anchor, caret), "");
    wu_editor_select(editor, edit.extends && !erases ? anchor : caret, caret);
}

void wu_editor_apply(WuEditor *editor, const WuLayoutWidget *rules, WuEdit edit, const char *typed) {
    if (edit.has_range)
        wu_editor_select(editor, place_of_character(editor, edit.anchor),
                         place_of_character(editor, edit.caret));
    if (edit.type == WU_EDIT_TYPE || edit.type == WU_EDIT_COMPOSE) type(editor, rules, edit, typed);
    else if (edit.type > WU_EDIT_SELECT && edit.type <= WU_EDIT_DELETE) press(editor, rules, edit);
}

static bool is_sound(const WuEditor *editor) {
    uint32_t length = length_of(editor), count = 0, code;
    for (size_t at = 0, size; at < length; at += size, count++)
        if ((size = wu_utf8_decode(editor->text + at, &code)) == 0) return false;
    const uint32_t places[] = {editor->anchor, editor->caret, editor->composed_from, editor->composed_to};
    for (size_t i = 0; i < WU_COUNT(places); i++)
        if (places[i] > length || wu_utf8_continues(editor->text[places[i]])) return false;
    return count <= WU_MAX_FIELD_LENGTH && editor->composed_from <= editor->composed_to;
}

void wu_editor_state(WuCoder *coder, WuEditor *editor) {
    wu_code_text(coder, "typed text", editor->text);
    wu_code(coder, "anchor", editor->anchor);
    wu_code(coder, "caret", editor->caret);
    wu_code(coder, "composing", editor->composing);
    wu_code(coder, "composed from", editor->composed_from);
    wu_code(coder, "composed to", editor->composed_to);
    if (!wu_code_require(coder, is_sound(editor), "a field's text or caret is damaged") && wu_loading(coder))
        *editor = (WuEditor){.caret = 0};
}

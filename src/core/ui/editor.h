/* One line of text with a caret, a selection and a part that is being composed. Places are in bytes, and always
 * lie between two characters. */
#ifndef WU_UI_EDITOR_H
#define WU_UI_EDITOR_H

#include "base/coder.h"
#include <windup/input.h>
#include <windup/typing.h>

typedef struct WuEditor {
    char text[WU_TEXT_FIELD_SIZE];
    uint32_t anchor, caret;
    bool composing;
    uint32_t composed_from, composed_to;
} WuEditor;

/* `rules` gives the `max_length` and what to `allow`. */
void wu_editor_apply(WuEditor *editor, const WuLayoutWidget *rules, WuEdit edit, const char *typed);
/* Each of these keeps what was being composed, as it stands. */
void wu_editor_select(WuEditor *editor, uint32_t anchor, uint32_t caret);
void wu_editor_select_word(WuEditor *editor, uint32_t place);
void wu_editor_state(WuCoder *coder, WuEditor *editor);

#endif

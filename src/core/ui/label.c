#include "ui/label.h"

#include "ui/state.h"
#include "ui/typeset.h"

WuVec2 wu_label_size(WuContext *cx, const WuLook *look, const char *key, const WuArgument *arguments,
                     float room) {
    WuMarkedText marked;
    wu_format_marked(cx, wu_chosen_language(cx), (WuTextSource){key, arguments, look->markup, NULL}, &marked);
    WuUiItem item = {WU_UI_TEXT, .look = *look, .text = marked.text, .marks = marked.marks,
                     .mark_count = marked.mark_count};
    item.look.zoom = 1;
    if (look->text_size <= 0) item.look.text_size = WU_DEFAULT_TEXT_SIZE;
    return wu_text_extent(cx->world->fonts, wu_shown_language(cx), &item, room);
}

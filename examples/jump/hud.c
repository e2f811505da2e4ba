/* The stars, and the hero's states with the present one lit. */
#include "jump.h"

#include <string.h>

static void hud_update(WuContext *cx) {
    const Garden *garden = wu_shared(cx, Garden);
    const char *state = wu_state_name(wu_as(cx, garden->hero));
    for (uint32_t i = 0; i < jumper.machine.state_count; i++) {
        const char *name = jumper.machine.states[i].name;
        wu_set_style(cx, name, strcmp(name, state) == 0 ? "lit" : NULL);
    }
    CharacterType type = wu_row_at(cx, Character, garden->character)->type;
    wu_set_visible(cx, "jump", type == JUMPER);
    wu_set_plain_text(cx, "type", type == JUMPER ? "jumper" : "walker");

    uint32_t all = wu_row_count(cx, StarPlace);
    wu_set_text(cx, "stars", "Stars {found} / {all}", wu_number("found", garden->stars), wu_number("all", all));
    wu_set_visible(cx, "party", garden->stars == all);
}

WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_update, .update = hud_update);

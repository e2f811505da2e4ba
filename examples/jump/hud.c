/* The stars, and the hero's states with the present one lit. */
#include "jump.h"

#include <string.h>

/* Each player is told their own keys or buttons. */
static void show_help(WuContext *cx, const Garden *garden) {
    const char *const lines[] = {"help", "help2"};
    wu_set_visible(cx, "help2", garden->together);
    if (!garden->together) {
        wu_set_text(cx, "help",
                    "{control:move}  walk      {control:jump}  jump      {control:swap}  frog or tortoise      "
                    "{control:together}  two players      {control:quit}  quit");
        return;
    }
    for (int who = 0; who < MOST_HEROES; who++) {
        WuContext *own = wu_as_player(cx, who + 1);
        const char *text = wu_player_connected(cx, who + 1)
                               ? "Player {n}:   {move}  walk      {jump}  jump      {swap}  frog or tortoise"
                           : who && wu_player_connected(cx, 1)
                               ? "Player {n}:   press a pad's button, or Right Shift"
                               : "Player {n}:   press a button or a key";
        wu_set_text(cx, lines[who], text, wu_number("n", who + 1), wu_word("move", wu_prompt(own, "move")),
                    wu_word("jump", wu_prompt(own, "jump")), wu_word("swap", wu_prompt(own, "swap")));
    }
}

static void hud_update(WuContext *cx) {
    const Garden *garden = wu_shared(cx, Garden);
    const char *state = wu_state_name(wu_as(cx, garden->heroes[0]));
    for (uint32_t i = 0; i < jumper.machine.state_count; i++) {
        const char *name = jumper.machine.states[i].name;
        wu_set_style(cx, name, strcmp(name, state) == 0 ? "lit" : NULL);
    }
    CharacterType type = wu_row_at(cx, Character, garden->characters[0])->type;
    wu_set_visible(cx, "jump", type == JUMPER);
    wu_set_plain_text(cx, "type", type == JUMPER ? "jumper" : "walker");
    show_help(cx, garden);

    uint32_t all = wu_row_count(cx, StarPlace);
    wu_set_text(cx, "stars", "Stars {found} / {all}", wu_number("found", garden->stars), wu_number("all", all));
    wu_set_visible(cx, "party", garden->stars == all);
}

WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_update, .update = hud_update);

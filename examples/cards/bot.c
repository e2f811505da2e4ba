/* --autoplay: it plays as a person with a pad would, and takes each card that it can afford from left to right.
 */
#include "cards.h"

static void choose(WuContext *board, WuBot *bot) {
    const Battle *battle = wu_shared(board, Battle);
    int wanted = 0, focused = 0;
    while (wanted < battle->hand.count && battle->hand.cards[wanted]->cost > battle->magic) wanted++;
    while (focused < battle->hand.count && !wu_widget_focused(board, wu_item("hand", focused, NULL))) focused++;
    if (wanted == battle->hand.count) wu_bot_tap(bot, "end_turn");
    else if (wu_self(board, Board)->carrying || focused == wanted) wu_bot_tap(bot, WU_UI_ACCEPT);
    else if (focused == battle->hand.count) wu_bot_tap(bot, WU_UI_NEXT);
    else wu_bot_tap(bot, focused < wanted ? WU_UI_RIGHT : WU_UI_LEFT);
}

bool play_by_itself(WuContext *cx, WuBot *bot) {
    enum { THINKING_TICKS = 12 };
    WuContext *procedures = wu_procedures(cx);
    WuForm board = wu_find_form(cx, Board);
    if (wu_tick(cx) % THINKING_TICKS) return true;
    if (wu_in_state(procedures, CHOOSING) && wu_is_open(cx, board)) choose(wu_as_form(cx, board), bot);
    if (wu_in_state(procedures, TITLE) || wu_in_state(procedures, REWARD)) wu_bot_tap(bot, WU_UI_ACCEPT);
    return !wu_in_state(procedures, ENDING);
}

/* The night's form: the hand, the pests, the log. ui/board.json has every place and size. */
#include "cards.h"

#include <stdio.h>

enum { MOST_LOG_LINES = 200 };

Name name_of(const char *start, const char *id) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s%s", start, id);
    return name;
}

void show_card(WuContext *cx, const char *list, int place, const CardRow *card) {
    const char *tip = card->poison ? "tip.poison" : card->block ? "tip.block" : card->heal ? "tip.once" : NULL;
    wu_set_text(cx, wu_item(list, place, "name"), name_of("card.", card->id).text);
    wu_set_text(cx, wu_item(list, place, "cost"), "{n}", wu_number("n", card->cost));
    wu_set_image(cx, wu_item(list, place, "art"), name_of("cards/", card->id).text);
    wu_set_text(cx, wu_item(list, place, "text"), name_of("does.", card->id).text,
                wu_number("damage", card->damage), wu_number("hits", card->hits),
                wu_number("poison", card->poison), wu_number("block", card->block),
                wu_number("heal", card->heal), wu_number("draw", card->draw), wu_number("magic", card->magic));
    wu_set_tooltip(cx, wu_item(list, place, NULL), tip);
}

/* The witch is the one item of a list, so that she and a pest are shown by the same code. */
#define part_of(who, part) wu_item((who) == WITCH ? "witch" : "pests", (who) == WITCH ? 0 : (who), part)

static void show_count(WuContext *cx, const char *path, const char *key, int count) {
    wu_set_visible(cx, path, count > 0);
    wu_set_text(cx, path, key, wu_number("n", count));
}

static void show_fighter(WuContext *cx, int who, const Fighter *fighter, int full_hp) {
    wu_set_value(cx, part_of(who, "bar"), (float)fighter->hp / (float)full_hp);
    wu_set_text(cx, part_of(who, "hp"), "{hp} / {full}", wu_number("hp", fighter->hp),
                wu_number("full", full_hp));
    show_count(cx, part_of(who, "block"), "[icon=icons/block]{n}", fighter->block);
    show_count(cx, part_of(who, "poison"), "[icon=icons/poison]{n}", fighter->poison);
}

static void show_pest(WuContext *cx, int who, const Pest *pest) {
    int attack = pest->row->attack[pest->move], guard = pest->row->guard[pest->move];
    show_fighter(cx, who, &pest->fighter, pest->row->hp);
    show_count(cx, part_of(who, "attack"), "[icon=icons/damage]{n}", attack);
    show_count(cx, part_of(who, "guard"), "[icon=icons/block]{n}", guard);
    wu_set_image(cx, part_of(who, "art"), name_of("pests/", pest->row->id).text);
    wu_set_enabled(cx, part_of(who, NULL), pest->fighter.hp > 0);
    wu_set_tooltip(cx, part_of(who, NULL),
                   !guard    ? "tip.attack"
                   : !attack ? "tip.guard"
                             : "tip.both",
                   wu_phrase("who", name_of("pest.", pest->row->id).text), wu_number("attack", attack),
                   wu_number("guard", guard));
}

static void board_update(WuContext *cx) {
    const Battle *battle = wu_shared(cx, Battle);
    show_fighter(cx, WITCH, &wu_shared(cx, Journey)->witch, rules(cx)->hp);
    for (int who = 0; who < battle->pest_count; who++) show_pest(cx, who, &battle->pests[who]);
    for (int place = 0; place < battle->hand.count; place++)
        wu_set_opacity(cx, wu_item("hand", place, "shade"),
                       battle->hand.cards[place]->cost > battle->magic ? 1 : 0);
    wu_set_text(cx, "magic", "{n}", wu_number("n", battle->magic));
    wu_set_text(cx, "draw/count", "{n}", wu_number("n", battle->draw.count));
    wu_set_tooltip(cx, "draw", "tip.piles", wu_number("draw", battle->draw.count),
                   wu_number("discard", battle->discard.count));
    wu_set_enabled(cx, "undo", can_undo(cx));
    wu_set_enabled(cx, "end_turn", wu_in_state(wu_procedures(cx), TURN));
    wu_set_text(cx, "hint", wu_last_device(cx) == WU_GAMEPAD ? "hint.pad" : "hint.drag");
    if (wu_self(cx, Board)->carrying) return;
    if (wu_pressed(cx, "undo")) wu_signal(cx, Undo);
    if (wu_pressed(cx, "end_turn")) wu_signal(cx, EndTurn);
    if (wu_pressed(cx, "menu")) wu_open(cx, Menu, {.page = SAVES_PAGE});
}

static void write_log(WuContext *cx, const char *key, const Happened *happened) {
    if (wu_widget_value(cx, "log") >= MOST_LOG_LINES) wu_remove_item(cx, "log", 0);
    int line = (int)wu_widget_value(cx, "log"), who = happened->who;
    Name name =
        who == WITCH ? name_of("witch", "") : name_of("pest.", wu_shared(cx, Battle)->pests[who].row->id);
    wu_insert_item(cx, "log", line);
    wu_set_text(cx, wu_item("log", line, NULL), key, wu_phrase("who", name.text),
                wu_number("n", happened->amount),
                wu_phrase("card", name_of("card.", happened->card ? happened->card->id : "").text));
}

static void change_hand(WuContext *cx, const Happened *happened) {
    int place = happened->amount;
    if (happened->deed == DISCARDED) wu_set_count(cx, "hand", 0);
    if (happened->deed == PLAYED)
        wu_remove_item(cx, "hand", place), wu_tween_widget_opacity(cx, "hint", 0, 0.3f);
    if (happened->deed != DREW) return;
    wu_insert_item(cx, "hand", place);
    show_card(cx, "hand", place, happened->card);
    wu_set_drag(cx, wu_item("hand", place, NULL), needs_target(happened->card) ? "aimed" : "cast");
    wu_glide_from(cx, wu_item("hand", place, NULL), "draw");
    if (place == 0 && wu_last_device(cx) != WU_MOUSE) wu_set_focus(cx, "hand/0");
}

static void on_happened(WuContext *cx, const Happened *happened) {
    static const struct {
        const char *sound, *log, *rises;
        uint32_t color;
    } deeds[] = {
        [DREW] = {.sound = "sounds/deal"},
        [PLAYED] = {"sounds/spark", .log = "log.played"},
        [DISCARDED] = {.sound = "sounds/deal"},
        [ATTACKED] = {"sounds/bite", .log = "log.attacked"},
        [HURT] = {"sounds/hit", "log.hurt", "-{number}", 0xff8a7a},
        [BLOCKED] = {"sounds/guard", .log = "log.blocked"},
        [GUARDED] = {"sounds/guard", "log.guarded", "+{number}", 0x8fd0ff},
        [POISONED] = {"sounds/sting", "log.poisoned", "+{number}", 0xdb9cff},
        [HEALED] = {"sounds/heal", "log.healed", "+{number}", 0x9cf0a0},
        [FELL] = {"sounds/pop", .log = "log.fell"},
    };
    Deed deed = happened->deed;
    const char *art = part_of(happened->who, "art");
    wu_play_sound(cx, deeds[deed].sound);
    if (deeds[deed].log) write_log(cx, deeds[deed].log, happened);
    if (deeds[deed].rises)
        wu_float_text(cx, deeds[deed].rises, happened->amount, .widget = art,
                      .color = wu_rgb(deeds[deed].color), .size = 44);
    change_hand(cx, happened);
    if (deed == ATTACKED)
        wu_tween_widget_position(cx, art, ((WuVec2){-70, 0}), 0.12f, .by = true, .yoyo = true);
    if (deed == HURT) wu_tween_widget_turn(cx, art, 0.3f, 0.35f, .from = true, .ease = WU_EASE_ELASTIC);
    if (deed == GUARDED || deed == HEALED || deed == POISONED)
        wu_tween_widget_scale(cx, art, 1.12f, 0.3f, .from = true);
    if (deed == FELL) wu_tween_widget_opacity(cx, part_of(happened->who, NULL), 0, 0.35f);
}

static void on_picked_up(WuContext *cx, const WuPickedUp *picked) {
    (void)picked;
    wu_self(cx, Board)->carrying = true;
}

static void on_dropped(WuContext *cx, const WuDropped *dropped) {
    wu_self(cx, Board)->carrying = false;
    if (dropped->to[0]) wu_fire(cx, Play, {dropped->item, dropped->to_item});
}

static void on_refused(WuContext *cx, const Refused *refused) {
    (void)refused;
    wu_play_sound(cx, "sounds/refuse");
    wu_tween_widget_scale(cx, "magic", 1.5f, 0.6f, .from = true, .ease = WU_EASE_ELASTIC);
}

static void on_undone(WuContext *cx, const Undone *undone) {
    (void)undone;
    wu_play_sound(cx, "sounds/undo");
}

static void open_menu(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_open(cx, Menu, {.page = SAVES_PAGE});
}

static void board_open(WuContext *cx) {
    int night = wu_shared(cx, Journey)->night;
    wu_set_text(cx, "night", "night", wu_number("n", night + 1), wu_number("all", wu_row_count(cx, NightRow)));
    wu_set_text(cx, "story", name_of("story.", wu_row_at(cx, NightRow, (uint32_t)night)->id).text);
    wu_set_visible(cx, "hint", night == 0);
    wu_set_count(cx, "pests", wu_shared(cx, Battle)->pest_count);
    wu_set_image(cx, part_of(WITCH, "art"), "ui/witch");
    wu_listen(cx, Happened, on_happened);
    wu_listen(cx, Refused, on_refused);
    wu_listen(cx, Undone, on_undone);
    wu_listen(cx, WuPickedUp, on_picked_up);
    wu_listen(cx, WuDropped, on_dropped);
    wu_signal_on_use(cx, "end_turn", EndTurn);
    wu_signal_on_use(cx, "undo", Undo);
    wu_on_use(cx, "menu", open_menu);
    board_update(cx);
}

WU_DEFINE_FORM(Board, .layout = "ui/board", .navigable = true, .open = board_open, .update = board_update,
               WU_FIELDS(Board, carrying));

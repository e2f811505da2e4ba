/* Hedge Witch, played through its forms by mouse, pad and finger. */
#include "cards.h"
#include "support/scratch.h"
#include "support/world.h"
#include <stdio.h>

extern const WuApp app;
static WuRun *run;

#define form(T) wu_as_form(root, wu_find_form(root, T))
#define battle wu_shared(root, Battle)

static void start(const char *const *arguments) {
    WuProblem problem;
    const char *all[16] = {"--assets", EXAMPLE_DIR "/assets", "--profile", scratch};
    for (size_t i = 0; arguments[i]; i++) all[4 + i] = arguments[i];
    run = wu_run_start(&app, &(WuRunDefinition){all, .logger = capturing_logger()}, &problem);
    cr_assert_not_null(run, "%s", problem.text);
    world = wu_run_world(run);
    root = wu_root(world);
}
#define start_with(...) start((const char *const[]){__VA_ARGS__, NULL})

static void stop(void) {
    cr_assert_eq(logged_lines, 0, "%s", logged);
    cr_assert_eq(wu_run_finish(run), 0, "%s", logged);
}

static void finish(void) { stop(), close_scratch(); }

TestSuite(cards, .init = open_scratch, .fini = finish);

static void tap(const char *control) {
    wu_run_tap(run, control);
    wu_run_steps(run, 4);
}

static void wait_for_cards(void) {
    wu_run_steps(run, 40);
    for (int ticks = 0; !wu_in_state(wu_procedures(root), CHOOSING); ticks++)
        cr_assert(ticks < 600 && wu_run_steps(run, 1));
}

static void begin_night(void) {
    wu_run_steps(run, 5);
    tap("Return");
    wait_for_cards();
}

static WuVec2 pixel_of(WuContext *cx, const char *path) {
    WuRect rect = wu_widget_rect(cx, path);
    cr_assert_gt(rect.width, 0, "%s", path);
    return (WuVec2){(rect.x + rect.width / 2) * 1280, (rect.y + rect.height / 2) * 720};
}

static void click(WuContext *cx, const char *path) {
    WuVec2 at = pixel_of(cx, path);
    wu_run_pointer(run, at.x, at.y);
    tap("MouseLeft");
}

static void drag(int place, const char *target, bool by_finger) {
    WuVec2 from = pixel_of(form(Board), wu_item("hand", place, NULL)), to = pixel_of(form(Board), target);
    for (int step = 0; step <= 10; step++) {
        float x = wu_lerp(from.x, to.x, (float)step / 10), y = wu_lerp(from.y, to.y, (float)step / 10);
        by_finger ? wu_run_touch(run, 1, x, y) : wu_run_pointer(run, x, y);
        if (!step && !by_finger) wu_run_key(run, "MouseLeft", true);
        wu_run_steps(run, 2);
    }
    by_finger ? wu_run_lift(run, 1) : (void)wu_run_key(run, "MouseLeft", false);
    wait_for_cards();
}

static int place_of(const char *id) {
    for (int place = 0; place < battle->hand.count; place++)
        if (strcmp(battle->hand.cards[place]->id, id) == 0) return place;
    cr_assert_fail("the hand has no %s", id);
    return -1;
}

static const char *last_log_line(void) {
    static char text[128];
    return wu_widget_text(form(Board), wu_item("log", (int)wu_widget_value(form(Board), "log") - 1, NULL), text,
                          sizeof text);
}

static void play_by_dragging(bool by_finger) {
    start_with("--seed", "2");
    begin_night();
    drag(place_of("thorn"), "witch/0", by_finger);
    cr_assert(battle->hand.count == 5 && battle->magic == 3, "an attack needs a pest");
    drag(place_of("thorn"), "pests/1", by_finger);
    cr_assert(battle->pests[0].fighter.hp == 14 && battle->pests[1].fighter.hp == 8);
    cr_assert_not_null(strstr(last_log_line(), "Slug loses 6"));
    drag(place_of("bark"), "pests/0", by_finger);
    cr_assert(wu_shared(root, Journey)->witch.block == 5 && battle->magic == 1);
    cr_assert_eq(wu_widget_value(form(Board), "hand"), 3);
}

Test(cards, the_mouse_drags_a_card_onto_a_pest_or_into_the_garden) { play_by_dragging(false); }
Test(cards, so_does_a_finger) { play_by_dragging(true); }

Test(cards, the_pad_picks_a_card_up_chooses_its_pest_and_ends_the_turn) {
    start_with("--seed", "2");
    wu_run_steps(run, 5);
    tap("PadA");
    wait_for_cards();
    for (int place = 0; place < place_of("thorn"); place++) tap("PadRight");
    tap("PadA"), tap("PadB"), tap("PadA"), tap("PadRight"), tap("PadA");
    wait_for_cards();
    cr_assert(battle->pests[0].fighter.hp == 14 && battle->pests[1].fighter.hp == 8);
    tap("PadY");
    wait_for_cards();
    cr_assert(wu_shared(root, Journey)->witch.hp == 36 && battle->hand.count == 5 && battle->magic == 3);
}

Test(cards, a_hurt_pest_rocks_and_comes_to_rest) {
    start_with("--seed", "2");
    begin_night();
    wu_fire(root, Play, {place_of("thorn"), 0});
    wu_run_steps(run, 1);
    cr_assert_gt(wu_widget_turn(form(Board), "pests/0/art"), 0.05f);
    wu_run_steps(run, 30);
    cr_assert_eq(wu_widget_turn(form(Board), "pests/0/art"), 0);
}

Test(cards, undo_takes_back_each_card_of_the_turn_and_no_more) {
    start_with("--seed", "2");
    begin_night();
    drag(place_of("thorn"), "pests/0", false);
    drag(place_of("bark"), "garden", false);
    click(form(Board), "undo");
    cr_assert(battle->hand.count == 4 && battle->magic == 2 && !wu_shared(root, Journey)->witch.block);
    cr_assert_not_null(strstr(last_log_line(), "Slug loses 6"));
    tap("Z"), tap("Z");
    cr_assert(battle->hand.count == 5 && battle->pests[0].fighter.hp == 14 && !can_undo(root));
    cr_assert_eq(wu_widget_value(form(Board), "hand"), 5);
    drag(place_of("thorn"), "pests/0", false);
    click(form(Board), "end_turn");
    wait_for_cards();
    cr_assert_not(can_undo(root));
}

static void save_as(const char *name) {
    tap("Escape");
    wu_run_steps(run, 30);
    click(form(Menu), "pages/saving/name");
    for (int i = 0; i < 16; i++) tap("Delete"), tap("Backspace");
    wu_run_type(run, name);
    tap("Return");
    click(form(Menu), "back");
}

Test(cards, typed_names_make_slots_that_load_and_a_recording_types_them_again) {
    start_with("--seed", "2", "--record", in_scratch("game.rec"));
    begin_night();
    save_as("민수의 [정원]");
    drag(place_of("thorn"), "pests/0", false);
    save_as("にわ");
    stop();

    start_with("--replay", in_scratch("game.rec"));
    while (wu_run_steps(run, 100)) continue;
    cr_assert(wu_slot_find(root, "민수의 [정원]") && wu_slot_find(root, "にわ"));
    stop();

    start_with("--seed", "9");
    wu_run_steps(run, 5);
    click(form(Title), "load");
    wu_run_steps(run, 30);
    int later = strcmp(wu_slot_at(root, 0)->name, "にわ") != 0;
    char name[64];
    cr_assert_str_eq(wu_widget_text(form(Menu), wu_item("pages/slots", !later, "name"), name, sizeof name),
                     "민수의 [정원]");
    click(form(Menu), wu_item("pages/slots", !later, "delete"));
    cr_assert_not_null(wu_slot_at(root, 1));
    click(form(Menu), wu_item("pages/slots", !later, "delete"));
    cr_assert_null(wu_slot_at(root, 1));
    click(form(Menu), "pages/slots/0/load");
    cr_assert(wu_is_null(wu_find_form(root, Menu)) && battle->pests[0].fighter.hp == 8 && !wu_paused(root));
    tap("Z");
    cr_assert_eq(battle->pests[0].fighter.hp, 14);
}

Test(cards, the_bot_wins_some_journeys_and_loses_others) {
    int won = 0;
    for (char seed[] = "1"; *seed <= '4'; ++*seed) {
        if (run) stop();
        start_with("--autoplay", "--seed", seed, "--ticks", "20000");
        while (wu_run_steps(run, 1000)) continue;
        cr_assert(wu_in_state(wu_procedures(root), ENDING));
        won += wu_run_figure(run, "hp") > 0;
    }
    cr_assert(won > 0 && won < 4, "%d", won);
}

/* The game by finger, on a phone held both ways. With TOYBOX_SCREENS set to a folder, each screen is saved
 * there. */
#include "screen.h"

#include "survival/night.h"
#include <stdio.h>

TestSuite(phone, .fini = clean_up);

enum { LEFT_THUMB = 1, RIGHT_THUMB };
static WuVec2 view = {1280, 720};

static void hold_phone(int width, int height) {
    view = (WuVec2){(float)width, (float)height};
    wu_run_resize(run, width, height);
    wu_run_lift(run, LEFT_THUMB);
    steps(1);
}

static WuVec2 middle_of(WuContext *form, const char *path) {
    WuRect rect = wu_widget_rect(form, path);
    cr_assert_gt(rect.width, 0, "%s isn't on screen", path);
    return (WuVec2){(rect.x + rect.width / 2) * view.x, (rect.y + rect.height / 2) * view.y};
}

static void tap_at(WuVec2 at) {
    wu_run_touch(run, 7, at.x, at.y);
    wu_run_lift(run, 7);
    steps(3);
}

static void touch(WuContext *form, const char *path) {
    WuRect rect = wu_widget_rect(form, path);
    cr_assert_geq(wu_min(rect.width * view.x, rect.height * view.y), 32, "%s is small for a finger", path);
    tap_at(middle_of(form, path));
}

static void check_item(const WuUiItem *item, WuVec2 canvas) {
    WuRect rect = item->rect;
    if (item->look.outline > 0 && !item->name[0]) return; /* Floating text may leave the view. */
    cr_assert(rect.x > -1 && rect.y > -1 && rect.x + rect.width < canvas.x + 1 &&
                  rect.y + rect.height < canvas.y + 1,
              "\"%s\" (%s) leaves a view of %g by %g", item->text, item->name, view.x, view.y);
    if (item->shape != WU_UI_TEXT) return;
    float pixels = item->look.text_size * item->look.zoom * view.y / canvas.y;
    cr_assert_geq(pixels, 8.5f, "\"%s\" is %g pixels high at %g by %g", item->text, pixels, view.x, view.y);
    cr_assert(!strstr(item->text, "lick") && !strstr(item->text, "클릭") && strcmp(item->text, "Tab") != 0,
              "%s", item->text);
}

static void check_screen(const char *name) {
    static const int sizes[][2] = {{844, 340}, {667, 375}, {360, 640}, {768, 1024}, {844, 390}, {390, 844}};
    static const char *const languages[] = {"ko", "en"};
    seconds(1.2f);
    for (size_t i = 0; i < 2 * WU_COUNT(sizes); i++) {
        wu_set_setting_text(cx, WU_SETTING_LANGUAGE, languages[i % 2]);
        hold_phone(sizes[i / 2][0], sizes[i / 2][1]);
        WuUiList list = wu_ui_list(cx->world, 1);
        for (uint32_t k = 0; k < list.count && !getenv("TOYBOX_SCREENS"); k++)
            check_item(&list.items[k], list.canvas);
        if (!getenv("TOYBOX_SCREENS")) continue;
        char path[1024];
        snprintf(path, sizeof path, "%s/%s-%gx%g-%s.png", getenv("TOYBOX_SCREENS"), name, view.x, view.y,
                 languages[i % 2]);
        steps(40);
        cr_assert(wu_run_screenshot(run, path, NULL));
    }
}

static void tap_child(float x) {
    WuVec2 screen;
    cr_assert(wu_to_screen(cx, wu_vec3(x, 0.8f, 0), &screen) && screen.x > 0.1f && screen.x < 0.9f);
    tap_at((WuVec2){screen.x * view.x, screen.y * view.y});
}

static void tap_pause(void) {
    WuUiList list = wu_ui_list(cx->world, 1);
    for (uint32_t i = 0; i < list.count; i++) {
        if (strcmp(list.items[i].text, "icons/pause") != 0) continue;
        tap_at((WuVec2){list.items[i].rect.x / list.canvas.x * view.x,
                        list.items[i].rect.y / list.canvas.y * view.y});
        cr_assert(is_up(PauseMenu));
        return;
    }
    cr_assert_fail("there is no pause button");
}

Test(phone, a_whole_night_is_played_and_continued_by_finger_and_every_screen_fits) {
    set_cell("waves", "*", "count", "0");
    start("--profile", own_folder());
    check_screen("title");
    touch(in(TitleMenu), "options");
    check_screen("options");
    touch(in(OptionsMenu), "auto_fire");
    cr_assert_eq(wu_setting(cx, SETTING_AUTO_FIRE, 0), 1);
    touch(in(OptionsMenu), "back");
    touch(in(TitleMenu), "survival");
    check_screen("selection");
    expect_shown("Tap one to play");
    tap_child(2);
    cr_assert(in_procedure(PLAYING) && player()->who == BOY);
    check_screen("start");
    earn_offers(1);
    check_screen("cards");
    touch(in(CardsDialog), "cards/2");
    cr_assert_not(is_up(CardsDialog));
    tap_pause();
    check_screen("pause");
    touch(in(PauseMenu), "save");
    ticks_until(is_up(TitleMenu), 10);
    check_screen("continue");
    touch(in(TitleMenu), "continue");
    ticks_until(is_up(PauseMenu), 10);
    touch(in(PauseMenu), "resume");
    for (Card card = CARD_CHAIN; card < CARD_CHAIN + 18; card++) give_card(card, 1);
    for (int i = 0; i < 30; i++) place_dummy((float)(i % 6) * 3 - 7, (float)(i % 5) * 4 - 9, 1e6f);
    seconds(1);
    wu_fire(cx, BossChanged, {.id = "big_ted", .hp = 60, .max_hp = 100});
    announce(cx, "announce.boss");
    check_screen("night");
    for (Source source = 0; source < SOURCE_COUNT; source++)
        record_damage(cx, source, 1, 1e5f, wu_vec3(0, 0, 0));
    fell_the_player();
    check_screen("results");
    touch(in(ResultsDialog), "title");
    seconds(1);
    touch(in(TitleMenu), "classic");
    seconds(1);
    tap_child(-2);
    check_screen("classic");
    fell_the_player();
    check_screen("game-over");
}

static void push(int thumb, const char *stick, float right, float down) {
    WuVec2 at = middle_of(in(WeaponBelt), stick);
    wu_run_touch(run, thumb, at.x, at.y);
    wu_run_touch(run, thumb, at.x + right, at.y + down);
    steps(2);
}

Test(phone, two_thumbs_walk_aim_and_fire_while_a_third_finger_changes_weapon) {
    start_empty(MODE_CLASSIC);
    cr_assert_not(wu_widget_visible(in(WeaponBelt), "move"));
    hold_phone(844, 390);
    WuEntity near = place_dummy(-3, 3, 1000), ahead = place_dummy(0, -9, 1000);
    push(RIGHT_THUMB, "aim", 0, -60);
    seconds(1.1f);
    cr_assert_lt(hp_of(ahead), 1000);
    cr_assert_lt(hp_of(near), 1000, "the thumb came down in the middle, which shoots the nearest");
    push(LEFT_THUMB, "move", 60, 0);
    seconds(0.5f);
    cr_assert_gt(player_position(cx).x, 2);
    touch(in(WeaponBelt), "switch");
    touch(in(WeaponBelt), "switch");
    cr_assert_eq(player()->weapon, STINK);
    seconds(1);
    wu_run_lift(run, LEFT_THUMB);
    wu_run_lift(run, RIGHT_THUMB);
    steps(2);
    const Bomb *bomb = wu_get(cx, Bomb, find_shown("shots/stink"));
    cr_assert(bomb && bomb->target.z < -7, "a throw on release goes where the stick was pushed");
    tap("W");
    cr_assert_not(wu_widget_visible(in(WeaponBelt), "move"));
}

Test(phone, a_round_by_finger_from_a_script_replays) {
    char script[512], tape[512];
    snprintf(script, sizeof script, "%s/thumbs.txt", own_folder());
    snprintf(tape, sizeof tape, "%s/thumbs.rec", own_folder());
    FILE *file = fopen(script, "w");
    fputs("0 lift 1\n10 touch 1 80 700\n12 touch 1 140 650\n20 TOUCH 2 300 700 # fire\n21 touch 2 300 600\n"
          "90 lift 2\n100 touch 1 20 700\n",
          file);
    fclose(file);
    start("--mode", "survival", "--character", "boy", "--size", "390x844", "--script", script, "--record",
          tape);
    steps(100);
    cr_assert(player_position(cx).x > 3 && player_position(cx).z < -3 && fired(CooldownStarted) > 1);
    steps(100);
    uint64_t hash = wu_world_hash_with_view(cx->world);
    cr_assert_eq(stop(), 0);
    start("--replay", tape);
    steps(200);
    cr_assert_eq(wu_world_hash_with_view(cx->world), hash);
    cr_assert_eq(stop(), 0);
}

/* Saved with a stick pushed, a button half pressed and a slider in the middle of a drag. */
Test(phone, a_run_that_is_saved_under_the_fingers_goes_on_as_the_unbroken_one) {
    char script[512], save[512];
    snprintf(script, sizeof script, "%s/thumbs.txt", own_folder());
    snprintf(save, sizeof save, "%s/save.json", own_folder());
    FILE *file = fopen(script, "w");
    fputs("0 lift 1\n10 touch 1 80 700\n12 touch 1 190 650\n20 touch 2 300 700\n21 touch 2 300 600\n"
          "40 touch 3 358 127\n42 lift 3\n50 touch 3 300 392\n55 touch 4 195 280\n60 touch 3 250 392\n"
          "70 lift 4\n71 lift 3\n90 touch 1 20 700\n100 lift 2\n",
          file);
    fclose(file);
#define ON_A_PHONE "--mode", "survival", "--character", "boy", "--size", "390x844", "--script", script
    start(ON_A_PHONE);
    steps(130);
    cr_assert(!wu_paused(cx) && wu_loudness(cx, WU_EFFECTS) < 0.75f && wu_stick(cx, "move").x < -0.5f);
    uint64_t unbroken = wu_world_hash_with_view(cx->world);
    const int stops[] = {1, 15, 30, 41, 57, 65, 100};
    for (size_t i = 0; i < WU_COUNT(stops); i++) {
        stop();
        start(ON_A_PHONE, "--save", save);
        steps(stops[i]);
        cr_assert_eq(stop(), 0);
        start(ON_A_PHONE, "--load", save);
        steps(130 - stops[i]);
        cr_assert_eq(wu_world_hash_with_view(cx->world), unbroken, "saved at tick %d", stops[i]);
    }
}

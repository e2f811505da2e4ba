#include "picnic.h"
#include "paint.h"

#include "support/scratch.h"
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Session session;
static WuContext *root;
static char save[512];

static void play(int ticks) {
    for (int i = 0; i < ticks; i++) session_step(&session);
}

static void tap(const char *control) {
    wu_controls_set(session.controls, control, 1);
    wu_controls_set(session.controls, control, 0);
    play(2);
}

static void click_at(float x, float y) {
    wu_controls_pointer(session.controls, x, y);
    tap("MouseLeft");
}

static void click_tile(int column, int row) {
    click_at(((float)column + 0.5f) / COLUMNS, ((float)row + 0.5f) / ROWS);
}

#define form(T) wu_as_form(root, wu_find_form(root, T))
static void click(WuContext *form, const char *widget) {
    WuRect rect = wu_widget_rect(form, widget);
    cr_assert_gt(rect.width, 0, "%s isn't on screen", widget);
    click_at(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static void open_title(void) {
    WuProblem problem;
    cr_assert(session_open(&session, EXAMPLE_DIR "/assets", save, &problem), "%s", problem.text);
    root = wu_root(session.world);
    wu_controls_resize(session.controls, 1, 1);
    play(2);
}

static void close_session(void) {
    cr_expect_eq(wu_error_count(session.world), 0);
    session_close(&session);
}

static void begin(void) {
    open_scratch();
    snprintf(save, sizeof save, "%s", in_scratch("saves/save.json"));
    open_title();
    cr_assert_not(wu_widget_visible(form(Title), "continue"));
    click(form(Title), "new");
}

static void end(void) {
    close_session();
    close_scratch();
}

TestSuite(picnic, .init = begin, .fini = end);

static Round *now(void) { return wu_shared(root, Round); }
static bool in(int state) { return wu_in_state(wu_procedures(root), state); }

static void play_wave(void) {
    for (int i = 0; i < 20000 && in(WAVE); i++) play(1);
    cr_assert_not(in(WAVE));
}

Test(picnic, a_click_builds_the_chosen_tower_if_there_are_coins) {
    click(form(Hud), "shop/1");
    click_tile(2, 3);
    cr_assert_eq(now()->coins, 60 - 35);
    click_tile(4, 3);
    cr_assert_eq(wu_count(root, Tower), 1);
    tap("1");
    click_tile(4, 3);
    cr_assert_eq(wu_count(root, Tower), 2);
    cr_assert_eq(now()->coins, 0);
}

Test(picnic, nothing_is_built_on_the_path_the_blanket_or_under_the_hud) {
    click_tile(3, 4);
    click_tile(13, 3);
    click_tile(10, 8);
    cr_assert_eq(now()->coins, 60);
}

Test(picnic, a_click_on_a_tower_improves_it_once) {
    now()->coins = 200;
    for (int i = 0; i < 3; i++) click_tile(2, 3);
    cr_assert_eq(now()->coins, 200 - 25 - 50);
    cr_assert_eq(wu_count(root, Tower), 1);
}

Test(picnic, a_wave_is_what_its_table_says_and_kills_pay) {
    click_tile(2, 3);
    click_tile(4, 5);
    play(300);
    cr_assert_eq(wu_count(root, Bug), 0);
    tap("Space");
    play_wave();
    cr_assert_eq(now()->coins, 10 + 8 * 3 + 15);
    cr_assert_eq(now()->slices, 12);
}

Test(picnic, holding_f_triples_the_speed) {
    wu_controls_set(session.controls, "F", 1);
    play(2);
    uint32_t start = wu_now(root);
    play(10);
    cr_assert_eq(wu_now(root) - start, 30);
    wu_controls_set(session.controls, "F", 0);
    play(2);
    cr_assert_eq(wu_time_scale(root), 1);
}

Test(picnic, an_unguarded_cake_is_eaten_and_the_save_goes_with_it) {
    tap("Space");
    play_wave();
    cr_assert_eq(now()->slices, 4);
    cr_assert_eq(access(save, F_OK), 0);
    tap("Space");
    play_wave();
    cr_assert(in(OVER));
    cr_assert_neq(access(save, F_OK), 0);
    click(form(Ending), "new");
    play(2);
    cr_assert(in(WAITING));
    cr_assert_eq(now()->slices, 12);
    cr_assert_eq(wu_count(root, Bug), 0);
}

Test(picnic, a_sensible_defence_wins) {
    static const struct {
        const char *key;
        int column, row;
    } orders[] = {{"1", 4, 5}, {"1", 6, 5}, {"3", 5, 5}, {"2", 8, 3}, {"1", 4, 5}, {"3", 9, 3}, {"1", 6, 5},
                  {"3", 5, 5}, {"3", 9, 3}, {"2", 8, 3}, {"1", 9, 4}, {"1", 9, 4}, {"3", 8, 4}, {"3", 8, 4},
                  {"2", 4, 4}, {"2", 4, 4}, {"1", 8, 5}, {"1", 8, 5}, {"1", 9, 5}, {"1", 9, 5}};
    size_t next = 0;
    for (int turn = 0; turn < 2000 && !in(OVER); turn++) {
        if (next < WU_COUNT(orders)) {
            tap(orders[next].key);
            wu_controls_pointer(session.controls, ((float)orders[next].column + 0.5f) / COLUMNS,
                                ((float)orders[next].row + 0.5f) / ROWS);
            play(1);
            if (in(PLAYING) && plan_at_pointer(root).tower->price <= now()->coins) {
                tap("MouseLeft");
                next++;
            }
        }
        if (in(WAITING)) tap("Space");
        play(30);
    }
    cr_assert(in(OVER));
    cr_assert_gt(now()->slices, 0, "lost in wave %d", now()->wave);
    cr_assert_eq(now()->wave, 8);
}

static void describe_lawn(char *text, size_t size) {
    float hp = 0, walked = 0;
    uint32_t cold = 0;
    for (WuWalk walk = wu_walk(root, Bug); wu_next(&walk);) {
        hp += wu_get(root, Bug, walk.entity)->hp;
        walked += wu_get(root, Bug, walk.entity)->walked;
        cold += wu_has(root, walk.entity, &chilled);
    }
    snprintf(text, size,
             "%s: coins %d, slices %d, sent %d, towers %u, shots %u, bugs %u (%u cold), hp %.0f, walked %.2f",
             wu_state_name(wu_procedures(root)), now()->coins, now()->slices, now()->sent,
             wu_count(root, Tower), wu_count(root, Shot), wu_count(root, Bug), cold, hp, walked);
}

Test(picnic, a_round_saved_in_a_wave_goes_on_as_if_it_had_not_stopped) {
    char unbroken[256], continued[256];
    click_tile(4, 5);
    tap("2");
    click_tile(2, 3);
    tap("Space");
    play(280);
    click(form(Hud), "quit");
    uint32_t later = wu_now(root) + 200;
    play(1);
    cr_assert(wu_quit_requested(session.world, NULL));
    play((int)(later - wu_now(root)));
    describe_lawn(unbroken, sizeof unbroken);
    cr_assert_gt(wu_count(root, Bug), 1);
    close_session();

    open_title();
    click(form(Title), "continue");
    play((int)(later - wu_now(root)));
    describe_lawn(continued, sizeof continued);
    cr_assert_str_eq(continued, unbroken, "%s, not %s", continued, unbroken);
}

Test(picnic, a_continued_round_stays_open_when_it_next_saves) {
    tap("Space");
    click(form(Hud), "quit");
    close_session();
    open_title();
    click(form(Title), "continue");
    cr_assert(in(WAVE));
    play_wave();
    play(2);
    cr_assert(in(WAITING));
    cr_assert_not(wu_quit_requested(session.world, NULL));
}

/* The release of version 1 wrote the file, and gave both descriptions as it played on. */
Test(picnic, a_save_of_the_first_format_opens_whole) {
    char lawn[256];
    close_session();
    snprintf(save, sizeof save, "%s", in_scratch("old.json"));
    put_text("old.json", contents_of(SOURCE_DIR "/tests/examples/own_renderer/first-wave.save.json", NULL));
    open_title();
    wu_ask_load(root);
    wu_slot_serve(session.slot);
    cr_assert_null(wu_passed_over(root, 0), "%s", wu_passed_over(root, 0));
    describe_lawn(lawn, sizeof lawn);
    cr_assert_str_eq(
        lawn, "wave: coins 3, slices 12, sent 7, towers 2, shots 1, bugs 6 (3 cold), hp 54, walked 18.20");
    cr_assert(wu_now(root) == 415 && now()->choice == 1);
    play(200);
    describe_lawn(lawn, sizeof lawn);
    cr_assert_str_eq(
        lawn, "wave: coins 15, slices 12, sent 0, towers 2, shots 0, bugs 3 (1 cold), hp 34, walked 13.51");
}

Test(picnic, a_save_that_fails_keeps_the_game_open_and_says_so) {
    put_text("saves", "A file where the folder should be.");
    char hint[64];
    click(form(Hud), "quit");
    play(2);
    cr_assert_not(wu_quit_requested(session.world, NULL));
    cr_assert_not_null(strstr(wu_widget_text(form(Hud), "hint", hint, sizeof hint), "Could not save"));
    click(form(Hud), "quit");
    cr_assert(wu_quit_requested(session.world, NULL));
}

Test(picnic, a_tower_is_drawn_on_its_tile) {
    click_tile(2, 3);
    wu_controls_pointer(session.controls, 0, 0);
    play(60);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, CANVAS_WIDTH, CANVAS_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    draw_world(renderer, session.world, 1);
    SDL_RenderPresent(renderer);
    const Uint32 *pixels = surface->pixels;
    Uint32 pot = pixels[280 * CANVAS_WIDTH + 200 + 30], path = pixels[200 * CANVAS_WIDTH + 100];
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    SDL_Quit();
    cr_assert_eq(pot & 0xf0f0f0, 0xc96f3f & 0xf0f0f0, "%x", pot);
    cr_assert_eq(path & 0xf0f0f0, 0xe9cf9c & 0xf0f0f0, "%x", path);
}

Test(picnic_files, a_missing_table_is_named) {
    WuProblem problem;
    cr_assert_not(session_open(&session, EXAMPLE_DIR "/assets/ui", NULL, &problem));
    session_close(&session);
    cr_assert_not_null(strstr(problem.text, "tables/"), "%s", problem.text);
}

Test(picnic_files, a_wave_of_an_unknown_bug_is_refused, .init = open_scratch, .fini = close_scratch) {
    char command[1024];
    snprintf(command, sizeof command, "cp -r '%s/assets' '%s'", EXAMPLE_DIR, scratch);
    cr_assert_eq(system(command), 0);
    put_text("assets/tables/waves.csv", "wave,bug,count,gap_seconds,toughness\n1,moth,3,1,1\n");
    WuProblem problem;
    cr_assert_not(session_open(&session, in_scratch("assets"), NULL, &problem));
    session_close(&session);
    expect_within(problem.text, "waves.csv: wave 1 has \"moth\"");
}

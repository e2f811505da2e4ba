/* Opening, closing, order and hooks. */
#include "stage.h"

TestSuite(form_life, .init = open_stage, .fini = close_stage);

WU_DECLARE_FORM(Page, {
    char name[8];
    WuForm closes, refocuses;
});

static const char *name_of(WuContext *cx) { return ((const Page *)cx->data)->name; }
static void on_open(WuContext *cx) {
    note("open-%s", name_of(cx));
    if (wu_widget_visible(cx, "")) wu_set_plain_text(cx, "name", name_of(cx));
}
static void on_close(WuContext *cx) { note("close-%s%s", name_of(cx), wu_shutting_down(cx) ? "!" : ""); }
static void on_cover(WuContext *cx) { note("cover-%s", name_of(cx)); }
static void on_reveal(WuContext *cx) { note("reveal-%s", name_of(cx)); }
static void on_pause(WuContext *cx) { note("pause-%s", name_of(cx)); }
static void on_resume(WuContext *cx) { note("resume-%s", name_of(cx)); }
static void on_refocus(WuContext *cx) { note("refocus-%s", name_of(cx)); }

static void on_update(WuContext *cx) {
    Page *page = cx->data;
    note("%s", page->name);
    wu_close(cx, page->closes);
    wu_refocus(cx, page->refocuses);
    page->refocuses = (WuForm){0};
}

#define PAGE(...) \
    { \
        .type = {"Page", sizeof(Page)}, .open = on_open, .update = on_update, .close = on_close, \
        .cover = on_cover, .reveal = on_reveal, .pause = on_pause, .resume = on_resume, .refocus = on_refocus, \
        __VA_ARGS__ \
    }
static const WuFormType page = PAGE(.multiple = true), single = PAGE(.group = NULL);
static const WuFormType back = PAGE(.group = "back"), front = PAGE(.group = "front");
static const WuFormType menu = PAGE(.group = "front", .modal = true, .pauses_below = true);

static WuForm ask(WuContext *cx, const WuFormType *type, const char *name, const char *layout) {
    Page data = {.name = {name[0]}};
    return wu_open_form(cx, type, &(WuOpen){.data = &data, .layout = layout});
}

static WuForm open_page(const WuFormType *type, const char *name) {
    WuForm opened = ask(root, type, name, NULL);
    wu_settle(world);
    return opened;
}

static Page *data_of(WuForm handle) { return wu_as_form(root, handle)->data; }

#define NAMED "{'widgets': [{'name': 'name', 'text': ''}]}"

Test(form_life, hooks_run_at_settle_points_and_closing_twice_is_harmless) {
    WuForm a = ask(root, &page, "a", NULL);
    cr_assert(!wu_is_null(a) && !wu_is_open(root, a));
    step(1);
    expect_notes("open-a a");
    cr_assert(wu_is_open(root, a));
    cr_assert(wu_close(root, a));
    cr_assert(!wu_close(root, a) && !wu_is_open(root, a) && !wu_refocus(root, a));
    expect_notes("");
    step(1);
    expect_notes("close-a");
    cr_assert_not(wu_set_text(wu_as_form(root, a), "name", "late"));
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(form_life, a_form_closes_with_the_scope_that_opened_it) {
    uint32_t owned = wu_census(world).owned;
    WuScope scope = wu_scope_open(root);
    ask(wu_in(root, scope), &page, "a", NULL);
    wu_settle(world);
    wu_scope_end(root, scope);
    wu_settle(world);
    expect_notes("open-a close-a");
    wu_close(root, open_page(&page, "b"));
    wu_settle(world);
    cr_assert_eq(wu_census(world).owned, owned);
    cr_assert_eq(wu_census(world).forms, 0);
}

Test(form_life, shutdown_closes_from_the_top_and_reveals_nothing) {
    open_page(&page, "a");
    open_page(&page, "b");
    notes[0] = 0;
    close_world();
    expect_notes("close-b! close-a!");
}

Test(form_life, opening_a_single_form_again_refocuses_it) {
    WuForm a = open_page(&single, "a");
    open_page(&page, "b");
    expect_notes("open-a open-b cover-a");
    WuForm again = open_page(&single, "x");
    cr_assert(again.index == a.index && again.generation == a.generation);
    expect_notes("reveal-a cover-b refocus-a");
}

Test(form_life, depth_orders_groups_and_only_a_group_or_a_modal_covers) {
    wu_form_group(root, "front", 5);
    wu_form_group(root, "back", -5);
    open_page(&front, "f");
    open_page(&back, "b");
    open_page(&page, "p");
    step(1);
    expect_notes("open-f open-b open-p f p b");
    wu_form_group(root, "back", 9);
    step(1);
    expect_notes("b f p");
}

Test(form_life, a_menu_pauses_the_forms_below_until_it_closes) {
    open_page(&back, "b");
    WuForm m = open_page(&menu, "m");
    step(1);
    expect_notes("open-b open-m cover-b pause-b m");
    wu_close(root, m);
    step(1);
    expect_notes("close-m resume-b reveal-b b");
}

Test(form_life, order_is_by_request_and_not_by_load) {
    loading_is_slow = true;
    give_layout("first", NAMED);
    give_layout("second", NAMED);
    ask(root, &page, "a", "first");
    ask(root, &page, "b", "second");
    deliver("second");
    deliver("first");
    step(1);
    expect_notes("open-b open-a cover-a b a");
    cr_assert_str_eq(drawn_texts(), "a|b");
}

Test(form_life, closing_while_loading_runs_no_hook_and_lets_the_layout_go) {
    loading_is_slow = true;
    give_layout("slow", NAMED);
    cr_assert(wu_close(root, ask(root, &page, "a", "slow")));
    step(1);
    deliver("slow");
    expect_notes("");
    cr_assert_eq(wu_asset_status(world, (WuAsset){1}), WU_ASSET_UNLOADED);
}

static void on_failed(WuContext *cx, const WuFormFailed *event) { note("failed-%s", event->layout); }
static void on_opened(WuContext *cx, const WuFormOpened *event) { note("opened-%s", event->layout); }

Test(form_life, success_and_failure_are_events) {
    give_layout("there", NAMED);
    wu_listen(root, WuFormFailed, on_failed);
    wu_listen(root, WuFormOpened, on_opened);
    WuForm missing = ask(root, &page, "a", "missing");
    wu_settle(world);
    expect_notes("failed-missing");
    expect_logged("missing");
    cr_assert_not(wu_close(root, missing));
    ask(root, &page, "b", "there");
    wu_settle(world);
    expect_notes("open-b opened-there");
}

Test(form_life, hard_22_the_top_form_closes_the_second_in_its_update) {
    open_page(&page, "a");
    WuForm b = open_page(&page, "b");
    data_of(open_page(&page, "c"))->closes = b;
    notes[0] = 0;
    step(2);
    expect_notes("c a close-b c a");
}

Test(form_life, hard_22_the_top_form_refocuses_the_second_in_its_update) {
    open_page(&page, "a");
    WuForm b = open_page(&page, "b");
    data_of(open_page(&page, "c"))->refocuses = b;
    notes[0] = 0;
    step(2);
    expect_notes("c b a reveal-b cover-c refocus-b b c a");
}

static void fight_back(WuContext *cx) { wu_refocus(cx, wu_this_form(cx)); }

Test(form_life, two_forms_that_fight_for_the_top_are_reported) {
    static const WuFormType proud = {.type = {"Proud", 1}, .multiple = true, .cover = fight_back};
    wu_open_form(root, &proud, NULL);
    wu_open_form(root, &proud, NULL);
    step(2);
    expect_logged("Proud keeps causing more");
}

Test(form_life, forms_update_during_a_pause_and_keep_real_time) {
    WuForm a = open_page(&page, "a");
    wu_pause(root);
    step(3);
    expect_notes("open-a a a a");
    cr_assert_float_eq(wu_time_open(wu_as_form(root, a)), 3.0f / 60, 1e-6);
}

static void state_enter(WuContext *cx) { note("enter"); }
static void state_exit(WuContext *cx) { note("exit"); }

Test(form_life, a_forms_machine_runs_between_its_open_and_close) {
    static const WuState states[] = {{"only", .enter = state_enter, .exit = state_exit}};
    static const WuFormType machined = PAGE(WU_STATES(states));
    wu_close(root, open_page(&machined, "a"));
    wu_settle(world);
    expect_notes("open-a enter exit close-a");
}

Test(form_life, limits_and_bad_arguments_are_refused) {
    static const WuFormType bare = {.type = {"Bare", 1}, .multiple = true};
    static char names[WU_MAX_FORM_GROUPS][8];
    for (int i = 0; i < WU_MAX_FORMS; i++) cr_assert(!wu_is_null(wu_open_form(root, &bare, NULL)));
    cr_assert(wu_is_null(wu_open_form(root, &bare, NULL)));
    cr_assert(wu_is_null(wu_open_form(root, NULL, NULL)));
    for (int i = 0; i < WU_MAX_FORM_GROUPS; i++) {
        names[i][0] = (char)('A' + i);
        cr_assert_eq(wu_form_group(root, names[i], i), i < WU_MAX_FORM_GROUPS - 1);
    }
    cr_assert_not(wu_set_text(root, "name", "not a form"));
    cr_assert_eq(wu_error_count(world), 4, "%s", logged);
}

Test(form_life, each_failed_allocation_is_survived) {
    give_layout("sheet", "{'widgets': [{'type': 'list', 'name': 'rows', 'count': 200, 'widgets': "
                         "[{'type': 'button', 'name': 'row', 'text': 'hello'}]}]}");
    /* A step that failed starts again, so the failure moves on through more allocations than any step makes. */
    enum { SPAN = 8 };
    long nth = 0;
    for (bool failed = true; failed;) {
        cr_assert_lt(nth, 1000, "opening the form never stops allocating");
        failing_allocation = allocations + 1 + nth++ % SPAN;
        last_form = wu_open(root, Sheet, {0});
        wu_settle(world);
        wu_set_text(form, "rows/7", "{n}", wu_number("n", 7));
        wu_float_text(form, .number = 1);
        wu_ui_list(world, 1);
        failed = allocations >= failing_allocation || nth % SPAN != 1;
        if (!failed) expect_text("rows/7", "7");
        wu_close(root, last_form);
        wu_settle(world);
        cr_assert_eq(wu_census(world).forms, 0);
    }
    expect_logged("out of memory");
}

Test(form_life, a_form_is_described_by_the_layout_that_it_was_opened_with) {
    give_layout("ui/other", NAMED);
    WuForm opened = wu_open(root, Sheet, {0}, .layout = "ui/other");
    WuDescription description;
    cr_assert(wu_describe(world, wu_as_form(root, opened)->self, &description));
    cr_assert_str_eq(description.asset, "ui/other");
}

/* Every screen in each language and shape of window. */
#include "screen.h"

#include "toybox/assets.h"
#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

TestSuite(screens, .fini = clean_up);

static const char *const languages[] = {"en", "ko"};

/* A key that the table lacks, or a placeholder that nothing filled. */
static bool looks_unfinished(const char *text) {
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++)
        if (dot > text && islower((unsigned char)dot[-1]) && isalpha((unsigned char)dot[1])) return true;
    return strchr(text, '{') != NULL;
}

static void check_item(const WuUiItem *item, WuVec2 canvas) {
    char file[1024];
    snprintf(file, sizeof file, "%s/%s.png", assets_folder(), item->text);
    if (item->shape == WU_UI_IMAGE) cr_assert_eq(access(file, R_OK), 0, "there is no %s", file);
    if (item->shape == WU_UI_TEXT) cr_assert_not(looks_unfinished(item->text), "%s", item->text);
    WuRect rect = item->rect;
    cr_assert(rect.x > -1 && rect.y > -1 && rect.x + rect.width < canvas.x + 1 &&
                  rect.y + rect.height < canvas.y + 1,
              "\"%s\" (%s) leaves a canvas of %g by %g", item->text, item->name, canvas.x, canvas.y);
}

static void check_screen(void) {
    static const int sizes[][2] = {{800, 600}, {2560, 1080}, {1080, 1920}, {1280, 720}};
    seconds(1.2f);
    for (size_t i = 0; i < WU_COUNT(sizes) * WU_COUNT(languages); i++) {
        wu_set_setting_text(cx, WU_SETTING_LANGUAGE, languages[i % WU_COUNT(languages)]);
        wu_run_resize(run, sizes[i / WU_COUNT(languages)][0], sizes[i / WU_COUNT(languages)][1]);
        steps(1);
        WuUiList list = wu_ui_list(cx->world, 1);
        cr_assert_gt(list.count, 2);
        for (uint32_t j = 0; j < list.count; j++) check_item(&list.items[j], list.canvas);
    }
}

Test(screens, the_menus_are_whole) {
    start("--profile", own_folder());
    check_screen();
    click(in(TitleMenu), "options");
    check_screen();
    click(in(OptionsMenu), "controls");
    for (int page = 0; page < 2; page++) {
        check_screen();
        for (int row = 0; row < 14; row++) tap("Down");
    }
    WuScope scope = wu_scope_open(cx);
    open_loading(wu_in(cx, scope));
    check_screen();
}

Test(screens, a_round_is_whole_with_every_card_and_source) {
    set_cell("waves", "*", "count", "0");
    start("--mode", "survival");
    check_screen();
    tap("Return");
    earn_offers(1);
    check_screen();
    tap("Escape");
    check_screen();
    press("Escape, 1");
    for (Card card = CARD_CHAIN; card < CARD_COUNT; card++) give_card(card, 1);
    check_screen();
    for (Source source = 0; source < SOURCE_COUNT; source++)
        record_damage(cx, source, 1, 1e6f, wu_vec3(0, 0, 0));
    fell_the_player();
    check_screen();
}

Test(screens, together_is_whole_for_four) {
    start("--players", "4");
    check_screen();
    for (int press = 0; press < 4; press++) {
        for (int pad = 1; pad <= 4; pad++) wu_run_pad(run, pad, "PadA", press % 2 ? 0 : 1);
        steps(2);
        if (press == 1) check_screen();
    }
    ticks_until(in_procedure(ACTION), 90);
    hurt_player(wu_as_player(cx, 2), 1e6f);
    check_screen();
    gain_experience(cx, wu_row_at(cx, LevelRules, 0)->experience);
    check_screen();
    wu_run_plug(run, 3, false);
    check_screen();
}

Test(screens, every_card_has_its_words_numbers_and_picture) {
    start_empty(MODE_SURVIVAL);
    open_cards(cx);
    for (Card card = 0; card < CARD_COUNT; card++) {
        const CardRules *rules = card_rules(cx, card);
        OfferedCard offered = {card, rules->family, 1, rules->levels, power_at(cx, card, 1)};
        wu_fire(cx, CardsOffered, {.count = 1, .cards = {offered}});
        check_screen();
        for (size_t i = 0; i < WU_COUNT(languages); i++) {
            wu_set_setting_text(cx, WU_SETTING_LANGUAGE, languages[i]);
            const char *numbers = text_of(in(CardsDialog), "cards/0/numbers");
            for (const char *at = numbers; (at = strchr(at, '0')); at++)
                cr_assert((at > numbers && isdigit((unsigned char)at[-1])) || at[1] == '.', "a zero in: %s",
                          numbers);
        }
    }
}

Test(screens, every_text_is_in_every_language_with_the_same_placeholders) {
    start("--profile", own_folder());
    const WuStrings *table = wu_asset_data(cx->world, wu_preload(cx, WU_ASSET_STRINGS, "strings/game")).strings;
    cr_assert_eq(table->language_count, WU_COUNT(languages));
    for (uint32_t i = 0; i < table->key_count * table->language_count; i++) {
        const char *key = table->keys[i / table->language_count],
                   *english = table->texts[i - i % table->language_count];
        cr_assert(table->texts[i][0], "%s lacks a language", key);
        for (const char *open = english; (open = strchr(open, '{')); open++) {
            char placeholder[32];
            snprintf(placeholder, sizeof placeholder, "%.*s", (int)strcspn(open, "}") + 1, open);
            cr_assert_not_null(strstr(table->texts[i], placeholder), "%s loses %s", key, placeholder);
        }
    }
}

/* Random play on a layout with every kind of widget, against two oracles: a world that is never drawn, and one
 * that is saved and loaded, which lays everything out afresh. */
#include "stage.h"

TestSuite(monkey, .init = open_stage, .fini = close_stage);

WU_DECLARE_KIND(Pet, WU_NO_DATA);
WU_DEFINE_KIND(Pet, WU_NO_FIELDS);

static uint64_t dice;
static int roll(int sides) {
    dice = dice * 6364136223846793005u + 1442695040888963407u;
    return (int)((dice >> 33) % (uint64_t)sides);
}

static WuEntity pets[8];

static void change_something(void) {
    static const char *const lists[] = {"pages/bag", "pages/log", "rows", "hand"};
    static const char *const texts[] = {
        "", "A", "A few more words",
        "A text that goes on for long enough to wrap in any of these lists, and more than once in some"};
    const char *list = lists[roll(WU_COUNT(lists))];
    int count = (int)wu_widget_value(form, list), index = roll(count + 1);
    const char *item = index < count ? wu_item(list, index, NULL) : list;
    switch (roll(14)) {
    case 0: wu_set_count(form, list, roll(90)); break;
    case 1: wu_insert_item(form, list, index); break;
    case 2: cr_assert(index == count || wu_remove_item(form, list, index)); break;
    case 3: cr_assert(index == count || wu_move_item(form, list, index, roll(count))); break;
    case 4: wu_set_visible(form, item, index == count || roll(2)); break;
    case 5: wu_set_enabled(form, item, index == count || roll(2)); break;
    case 6:
        wu_set_widget_size(form, item,
                           (WuVec2){roll(2) ? -1 : 60 + (float)roll(300), roll(3) ? -1 : (float)roll(200)});
        break;
    case 7: wu_set_widget_position(form, item, (WuVec2){(float)roll(30), (float)roll(30)}); break;
    case 8:
        wu_set_widget_turn(form, item, (float)roll(3) / 10),
            wu_set_widget_scale(form, item, 0.8f + (float)roll(3) / 5);
        break;
    case 9: wu_scroll_to(form, item), wu_glide_from(form, item, roll(2) ? "rows" : NULL); break;
    case 10: wu_set_value(form, "pages", (float)roll(3)); break;
    case 11: {
        WuEntity *pet = &pets[roll(WU_COUNT(pets))];
        wu_hide(root, *pet);
        *pet = wu_show(root, Pet, {0}, .position = {(float)roll(9), 0, 0});
        wu_item_for(form, "bars", *pet, NULL);
        break;
    }
    default:
        wu_set_text(form, list == lists[1] && index < count ? wu_item(list, index, "words") : item,
                    texts[roll(WU_COUNT(texts))]);
    }
}

/* Each device is used for a while, so that drags and flicks come about. */
static void use_a_device(int tick) {
    static const char *const keys[] = {"PadUp", "PadDown", "PadLeft", "PadRight",
                                       "PadA",  "PadA",    "PadB",    "Tab"};
    static WuVec2 at, speed;
    if (tick % 10 == 0) speed = (WuVec2){(float)roll(41) - 20, (float)roll(41) - 20};
    if (tick % 25 == 0) at = (WuVec2){(float)roll(1280), (float)roll(720)};
    at = (WuVec2){at.x + speed.x, at.y + speed.y};
    if (tick % 400 == 0) wu_controls_resize(controls, tick % 1200 == 800 ? 600 : 1280, 720);
    int device = tick / 100 % 3;
    if (device == 0) wu_controls_pointer(controls, at.x, at.y);
    if (device == 0 && !roll(6)) wu_controls_set(controls, roll(4) ? "MouseLeft" : "WheelDown", (float)roll(2));
    if (device == 1) wu_controls_set(controls, keys[roll(WU_COUNT(keys))], (float)roll(2));
    if (device == 2 && roll(12)) wu_controls_touch(controls, 1, at.x, at.y);
    else if (device == 2) wu_controls_lift(controls, 1);
    WuEdit edit = {(uint8_t)roll(WU_EDIT_DELETE + 2),
                   !roll(3),
                   !roll(3),
                   !roll(8),
                   (uint8_t)roll(20),
                   (uint8_t)roll(20),
                   (uint8_t)roll(3)};
    if (!roll(8)) wu_controls_edit(controls, edit, roll(4) ? "a 한e\xCC\x81, 😀\xFF" : "");
    if (tick % 100 == 99) wu_controls_lose_focus(controls);
}

static uint64_t picture(void) {
    WuUiList list = wu_ui_list(world, 1);
    uint64_t sum = list.count;
    for (const WuUiItem *item = list.items; item < list.items + list.count; item++) {
        const float numbers[] = {item->rect.x,      item->rect.y,  item->rect.width,
                                 item->rect.height, item->opacity, item->look.turn,
                                 item->look.border, item->clip.y,  (float)strlen(item->text)};
        for (size_t i = 0; i < WU_COUNT(numbers); i++) sum = sum * 31 + (uint64_t)(int64_t)(numbers[i] * 1024);
    }
    return sum;
}

static void save_and_load(void) {
    static const WuSaveSchema everything = {0};
    WuProblem problem;
    wu_settle(world);
    WuSave *save = wu_save_capture_whole(world, &everything, &problem);
    cr_assert(save && wu_save_restore(world, save, &problem) == WU_RESTORE_DONE, "%s", problem.text);
    wu_save_destroy(save);
}

static int drops, edits;
static void count_edit(WuContext *cx, const WuFieldEdited *event) { edits++; }
static void count_drop(WuContext *cx, const WuDropped *event) { drops += event->to[0] != 0; }

enum { TICKS = 2400 };
typedef enum Way { DRAWN, SELDOM_DRAWN, RELOADED } Way;

static void play_through(Way way, uint64_t seed, uint64_t results[TICKS]) {
    char *json = contents_of(SOURCE_DIR "/tests/fuzz/seeds/layout-widgets.json", NULL);
    give_layout("dialog", json);
    last_form = wu_open(root, Dialog, {0});
    play(1);
    wu_listen(form, WuDropped, count_drop);
    wu_listen(form, WuFieldEdited, count_edit);
    dice = seed;
    memset(pets, 0, sizeof pets);
    for (int tick = 0; tick < TICKS; tick++) {
        if (!roll(4)) change_something();
        use_a_device(tick);
        play(1);
        notes[0] = 0;
        bool is_checked = tick % 23 == 0;
        if (way == RELOADED && is_checked) save_and_load();
        uint64_t result =
            way == DRAWN || is_checked ? picture() + (is_checked ? wu_world_hash_with_view(world) : 0) : 0;
        if (way == DRAWN) results[tick] = result;
        else cr_assert(!is_checked || result == results[tick], "seed %lu, way %d, tick %d", seed, way, tick);
    }
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(monkey, neither_drawing_nor_loading_changes_what_happens_or_what_is_drawn) {
    static uint64_t results[TICKS];
    for (uint64_t seed = 1; seed <= 2; seed++) {
        for (Way way = DRAWN; way <= RELOADED; way++) {
            play_through(way, seed, results);
            close_stage();
            open_stage();
        }
    }
    cr_assert(drops > 10 && edits > 10, "%d drops, %d edits", drops, edits);
}

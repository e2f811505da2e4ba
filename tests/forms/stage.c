#include "ui/state.h"

#include "stage.h"

#include <stdio.h>

typedef struct Given {
    char address[WU_ADDRESS_SIZE];
    WuLayout *layout;
    WuStrings *strings;
} Given;

static Given given[64];
static int given_count;
bool loading_is_slow;
WuForm last_form;
WuControls *controls;

static void answer(WuAsset asset) {
    for (int i = given_count; i--;) {
        if (strcmp(given[i].address, wu_asset_address(world, asset)) != 0) continue;
        wu_asset_loaded(world, asset,
                        given[i].layout ? (WuAssetData){.layout = given[i].layout}
                                        : (WuAssetData){.strings = given[i].strings});
        return;
    }
    wu_asset_failed(world, asset, NULL);
}

static void request(void *user, WuWorld *asker, const WuAssetRequest *wanted) {
    if (!loading_is_slow) answer(wanted->asset);
}

void deliver(const char *address) {
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++)
        if (strcmp(wu_asset_address(world, asset), address) == 0) answer(asset);
    wu_settle(world);
}

void open_stage(void) {
    open_scratch();
    open_world_with((WuWorldDefinition){.loader.request = request});
    controls = wu_controls_create(world, (WuAllocator){0});
    wu_controls_resize(controls, 1280, 720);
    wu_controls_pointer(controls, 0, 0);
}

void close_stage(void) {
    wu_controls_destroy(controls);
    if (world) close_world();
    for (int i = 0; i < given_count; i++) {
        wu_layout_free(given[i].layout);
        wu_strings_free(given[i].strings);
    }
    given_count = 0;
    close_scratch();
}

const char *write_file(const char *name, const char *text) {
    char copy[8192];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = copy; strstr(name, ".json") && (quote = strchr(quote, '\''));) *quote = '"';
    return put_text(name, copy);
}

static void give(const char *address, Given what, const WuProblem *problem) {
    cr_assert(what.layout || what.strings, "%s", problem->text);
    snprintf(what.address, sizeof what.address, "%s", address);
    given[given_count++] = what;
    if (!loading_is_slow) deliver(address);
}

void give_layout(const char *address, const char *json) {
    WuProblem problem;
    give(address, (Given){.layout = wu_layout_read(write_file("given.json", json), &problem)}, &problem);
}

void give_strings(const char *address, const char *csv) {
    WuProblem problem;
    give(address, (Given){.strings = wu_strings_read(write_file("given.csv", csv), &problem)}, &problem);
}

static void note_use(WuContext *cx, const WuUse *use) { note("%s %d %g", use->name, use->item, use->value); }
static void note_uses(WuContext *cx) { wu_on_use(cx, "", note_use); }

WU_DEFINE_FORM(Sheet, .layout = "sheet", .multiple = true, .open = note_uses, WU_FIELDS(Sheet, number));
WU_DEFINE_FORM(Dialog, .layout = "dialog", .multiple = true, .modal = true, .open = note_uses,
               WU_FIELDS(Dialog, number));

static void open_with(const WuFormType *type, const char *widgets) {
    char json[4096];
    snprintf(json, sizeof json, "{'styles': {'red': {'fill': '#f00'}}, 'widgets': [%s]}", widgets);
    give_layout(type->layout, json);
    last_form = wu_open_form(root, type, NULL);
    play(1);
}

void open_sheet(const char *widgets) { open_with(WU_INFO(Sheet), widgets); }
void open_dialog(const char *widgets) { open_with(WU_INFO(Dialog), widgets); }

void play(int ticks) {
    for (int i = 0; i < ticks; i++) {
        WuInput input = wu_controls_next(controls);
        wu_step(world, &input);
    }
}

void set_key(const char *control, bool down) {
    wu_controls_set(controls, control, down);
    play(1);
}

void tap(const char *control) {
    set_key(control, true);
    set_key(control, false);
}

void point(float x, float y) {
    wu_controls_pointer(controls, x, y);
    play(1);
}

WuVec2 center_of(const char *path) {
    WuRect rect = wu_widget_rect(form, path);
    cr_assert_gt(rect.width, 0, "%s isn't on screen", path);
    return (WuVec2){(rect.x + rect.width / 2) * 1280, (rect.y + rect.height / 2) * 720};
}

void point_at(const char *path) { point(center_of(path).x, center_of(path).y); }

void touch(int finger, float x, float y) {
    wu_controls_touch(controls, finger, x, y);
    play(1);
}

void lift(int finger) {
    wu_controls_lift(controls, finger);
    play(1);
}

uint64_t visits(void) {
    WuTree *tree = wu_tree_of(form);
    uint64_t count = tree->visits;
    tree->visits = 0;
    return count;
}

void click(const char *path) {
    point_at(path);
    tap("MouseLeft");
}

const char *text_of(const char *path) {
    static char text[WU_TEXT_SIZE];
    return wu_widget_text(form, path, text, sizeof text);
}

const WuUiItem *drawn(WuUiShape shape, const char *name) {
    WuUiList list = wu_ui_list(world, 1);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].shape == shape && strcmp(list.items[i].name, name) == 0) return &list.items[i];
    return NULL;
}

const char *drawn_texts(void) {
    static char texts[8192];
    WuUiList list = wu_ui_list(world, 1);
    size_t used = 0;
    texts[0] = 0;
    for (uint32_t i = 0; i < list.count && used < sizeof texts; i++)
        if (list.items[i].shape == WU_UI_TEXT)
            used += snprintf(texts + used, sizeof texts - used, "%s%s", used ? "|" : "", list.items[i].text);
    return texts;
}

void expect_rect(const char *path, float x, float y, float width, float height) {
    WuVec2 canvas = wu_ui_list(world, 1).canvas;
    WuRect rect = wu_widget_rect(form, path);
    rect = (WuRect){rect.x * canvas.x, rect.y * canvas.y, rect.width * canvas.x, rect.height * canvas.y};
    float error =
        fabsf(rect.x - x) + fabsf(rect.y - y) + fabsf(rect.width - width) + fabsf(rect.height - height);
    cr_assert_lt(error, 0.05f, "%s is at %g, %g and %g by %g", path, rect.x, rect.y, rect.width, rect.height);
}

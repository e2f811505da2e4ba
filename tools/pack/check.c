/* Reads each asset as the game will, so that a broken one is found now. */
#include "csv.h"
#include "image_file.h"
#include "json.h"
#include "layout.h"
#include "map/file.h"
#include "prefab/sprite.h"
#include "render/model.h"
#include "scene.h"
#include "sound_file.h"
#include "state.h"
#include "strings_table.h"
#include "words.h"
#include <ctype.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

/* An importer is given nothing of its caller's. */
static Packer *importing;

static WuModel *import_shipped_model(const char *path, WuProblem *problem) {
    WuModel *model = wu_import_model(path, problem);
    if (!model || file_at(importing, model->path)) return model;
    wu_problem(problem, "%s would not be shipped: put it in the assets folder, and name it from the prefab's",
               path);
    wu_model_release(model);
    return NULL;
}

static bool check_prefab(Packer *packer, const File *file, WuProblem *problem) {
    importing = packer;
    const WuPrefab *prefab = wu_prefab_read(file->path, import_shipped_model, problem);
    bool whole = prefab && (!prefab->sprite || file_at(packer, prefab->sprite->path) ||
                            wu_problem(problem, "%s: its image %s is outside the assets folder", file->path,
                                       prefab->sprite->path));
    const char *held;
    for (uint32_t i = 0; whole && (held = wu_prefab_file(prefab, i)) != NULL; i++)
        whole = !has_ending(held, ".json") || file_at(packer, held) ||
                wu_problem(problem, "%s holds %s, which is outside the assets folder", file->path, held);
    wu_prefab_free(prefab);
    return whole;
}

/* Its kinds and their fields are known to the game alone. */
static bool check_scene(Packer *packer, const File *file, WuProblem *problem) {
    WuShelves shelves = {.importer = import_shipped_model, .without_game = true};
    wu_path_join(shelves.folders[0].text, packer->order->assets, "", NULL);
    wu_path_join(shelves.folders[1].text, packer->order->built ? packer->order->built : "", "", NULL);
    for (size_t i = 0; i < WU_COUNT(shelves.folders); i++)
        while (has_ending(shelves.folders[i].text, "/") && shelves.folders[i].text[1])
            *strrchr(shelves.folders[i].text, '/') = 0;
    importing = packer;
    const WuSceneData *scene = wu_scene_read(&shelves, file->address, file->path, problem);
    for (uint32_t i = 0; scene && i < scene->prefab_count; i++)
        add_mention(packer, scene->prefabs[i], NO_KIND, "%s", file->path);
    /* A field or the game's code may name a thing in a nested scene, which looks like an address. */
    for (uint32_t i = 0; scene && i < scene->name_count; i++)
        for (const char *name = scene->things[scene->by_name[i]].name; strchr(name, '/');
             name = strchr(name, '/') + 1)
            need_memory(wu_list_add(&packer->not_assets, copy_text(name)));
    wu_scene_free(scene);
    return scene != NULL;
}

static void mention_nine_slices(Packer *packer, const File *file, const WuStyle *style) {
    const WuLook *const looks[] = {&style->normal, style->focused, style->ready, style->carried};
    for (size_t i = 0; i < WU_COUNT(looks); i++)
        if (looks[i] && looks[i]->nine_slice)
            add_mention(packer, looks[i]->nine_slice->image, 1 << KIND_IMAGE, "%s", file->path);
}

static void gather_variant(Packer *packer, const File *file, const WuLayout *variant) {
    for (const WuLayoutWidget *widget = variant->widgets; widget < variant->widgets + variant->widget_count;
         widget++) {
        if (widget->text) add_shown_text(packer, widget->text, file->path);
        if (widget->tooltip) add_shown_text(packer, widget->tooltip, file->path);
        for (uint32_t i = 0; i < widget->option_count; i++)
            add_shown_text(packer, widget->options[i], file->path);
        mention_nine_slices(packer, file, &widget->style);
    }
    for (uint32_t i = 0; i < variant->style_count; i++) mention_nine_slices(packer, file, &variant->styles[i]);
}

static bool check_layout(Packer *packer, const File *file, WuProblem *problem) {
    WuLayout *layout = wu_layout_read(file->path, problem);
    if (!layout) return false;
    for (const WuLayoutWidget *widget = layout->widgets; widget < layout->widgets + layout->widget_count;
         widget++) {
        if (widget->placeholder) add_characters(packer, widget->placeholder);
        packer->kerns |= widget->style.normal.kerning;
        packer->takes_any_text |= widget->type == WU_TEXT_FIELD && widget->allow == WU_ALLOW_ANY;
        if (widget->name) need_memory(wu_list_add(&packer->widget_names, copy_text(widget->name)));
        if (widget->image && widget->image[0])
            add_mention(packer, widget->image, 1 << KIND_IMAGE, "%s", file->path);
    }
    for (int i = 0; i < WU_LAYOUT_VARIANTS; i++)
        gather_variant(packer, file, layout->variants[i] ? layout->variants[i] : layout);
    const char *theme = wu_layout_theme(layout);
    bool whole = !theme || file_at(packer, theme) ||
                 wu_problem(problem, "%s: its theme %s is outside the assets folder", file->path, theme);
    wu_layout_free(layout);
    return whole;
}

static void gather_texts(Packer *packer, WuJson value) {
    if (wu_json_is_text(value))
        add_mention(packer, wu_json_text(value, "", SIZE_MAX), NO_KIND, "%s", value.file->path);
    for (WuJson item = {0}; wu_json_is_list(value) && wu_json_next_item(value, &item);)
        gather_texts(packer, item);
    for (WuJson member = {0}; wu_json_is_object(value) && wu_json_next_member(value, &member);)
        gather_texts(packer, member);
}

static bool has_member(WuJson root, const char *key) {
    return wu_json_is_object(root) && wu_json_present(wu_json_member(root, key));
}

/* A file of the game's own may have "things" too. */
static bool looks_like_a_scene(WuJson root) {
    static const char *const keys[] = {"asset", "scene", "kind", "solid", "zone", "light", "things"};
    WuJson things = has_member(root, "things") ? wu_json_member(root, "things") : (WuJson){.file = root.file};
    for (WuJson thing = {0}; wu_json_is_list(things) && wu_json_next_item(things, &thing);)
        for (size_t i = 0; i < WU_COUNT(keys); i++)
            if (has_member(thing, keys[i])) return true;
    return false;
}

/* A field may hold an address, such as where a door leads, or words to be shown. */
static void gather_fields(Packer *packer, WuJson thing) {
    if (has_member(thing, "fields")) gather_texts(packer, wu_json_member(thing, "fields"));
    WuJson things =
        has_member(thing, "things") ? wu_json_member(thing, "things") : (WuJson){.file = thing.file};
    for (WuJson inner = {0}; wu_json_is_list(things) && wu_json_next_item(things, &inner);)
        gather_fields(packer, inner);
}

/* Only the game knows what it will ask for a file as, so this goes by the file's keys. */
static bool check_json(Packer *packer, const File *file, WuProblem *problem) {
    WuJsonFile json;
    WuJson root = wu_json_open(&json, file->path, WU_MAX_JSON_BYTES, problem);
    bool is_layout = has_member(root, "widgets");
    bool is_prefab = has_member(root, "parts") || has_member(root, "model") || has_member(root, "particles") ||
                     wu_json_is_sprite(root);
    bool is_scene = looks_like_a_scene(root);
    if (is_scene) gather_fields(packer, root);
    else if (!is_layout && !is_prefab) gather_texts(packer, root);
    if (!wu_json_close(&json)) return false;
    if (is_scene) return check_scene(packer, file, problem);
    if (is_layout) return check_layout(packer, file, problem);
    return !is_prefab || check_prefab(packer, file, problem);
}

/* Such as "fish/perch", but not "km/h", "1/2" or "yes / no". It may name a folder that is missing altogether.
 */
static bool looks_like_a_path(const char *cell) {
    size_t folder = strcspn(cell, "/\\");
    return folder >= 2 && strlen(cell + folder) > 3 && isalpha((unsigned char)*cell) &&
           !strpbrk(cell, " %{:,;") && !has_ending(cell, "/");
}

static void gather_cells(Packer *packer, const WuCsv *csv) {
    for (uint32_t row = 0; row < csv->row_count; row++) {
        for (uint32_t column = 0; column < csv->column_count && wu_csv_cell(csv, row, 0)[0] != '#'; column++) {
            const char *cell = wu_csv_cell(csv, row, column);
            add_mention(packer, cell, looks_like_a_path(cell) ? ANY_KIND : NO_KIND, "%s:%u", csv->path,
                        (unsigned)wu_csv_line(csv, row));
        }
    }
}

static bool check_strings(Packer *packer, const File *file, WuProblem *problem) {
    WuStrings *strings = wu_strings_read(file->path, problem);
    for (uint32_t i = 0; strings && i < strings->key_count * strings->language_count; i++)
        if (strings->texts[i]) add_shown_text(packer, strings->texts[i], file->path);
    wu_strings_free(strings);
    return strings != NULL;
}

static void gather_characters(Packer *packer, const File *file) {
    WuBytes text;
    if (wu_file_read_text(file->path, WU_MAX_CSV_BYTES, &text, NULL)) add_characters(packer, text.data);
    wu_bytes_free(&text);
}

static bool check_csv(Packer *packer, const File *file, WuProblem *problem) {
    static const char *const names[] = {"id", "key", "keys"};
    WuCsv csv;
    if (!wu_csv_open(&csv, file->path, names, WU_COUNT(names), problem)) {
        gather_characters(packer, file);
        /* With neither column, it is a file that the game reads in its own way. */
        return strstr(problem->text, "no header row") != NULL;
    }
    bool is_table = wu_csv_column(&csv, "id") != WU_CSV_NO_COLUMN;
    if (is_table) gather_cells(packer, &csv);
    wu_csv_close(&csv);
    return is_table || check_strings(packer, file, problem);
}

static bool check_image(const File *file, WuProblem *problem) {
    int width, height;
    uint8_t *pixels = wu_image_read(file->path, &width, &height, problem);
    stbi_image_free(pixels);
    return pixels != NULL;
}

static bool check_sound(const File *file, WuProblem *problem) {
    WuSoundInfo *sound = wu_sound_read(file->path, problem);
    wu_sound_free(sound);
    return sound != NULL;
}

/* Reads the lines of one of the packer's own files, which is not shipped. */
static void read_own_file(Packer *packer, const char *name, void (*take)(Packer *packer, const char *line)) {
    File *file = file_named(packer, name);
    if (!file) return;
    file->kind = KIND_LEFT_OUT;
    WuBytes text;
    WuProblem problem;
    if (!wu_file_read_text(file->path, WU_MEGABYTE, &text, &problem)) {
        fault(packer, "%s", problem.text);
        return;
    }
    for (char *rest = NULL, *line = strtok_r(text.data, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        line += strspn(line, " \t");
        for (size_t end = strlen(line); end && strchr(" \t", line[end - 1]);) line[--end] = 0;
        take(packer, line);
    }
    wu_bytes_free(&text);
}

static void take_not_asset(Packer *packer, const char *line) {
    need_memory(wu_list_add(&packer->not_assets, copy_text(line)));
}

static void take_characters(Packer *packer, const char *line) {
    packer->whole_fonts |= wu_same_name(line, "all");
    add_characters(packer, line);
}

static bool check_file(Packer *packer, const File *file, WuProblem *problem) {
    if (file->is_own) return gather_characters(packer, file), true;
    switch (file->kind) {
    case KIND_MAP: return check_map(packer, file, problem);
    case KIND_JSON: return (wu_is_map_file(file->path) ? check_map : check_json)(packer, file, problem);
    case KIND_CSV: return check_csv(packer, file, problem);
    case KIND_TEXT: gather_characters(packer, file); return true;
    case KIND_IMAGE: return file->in_a_model || check_image(file, problem);
    case KIND_MODEL: return !file->is_scene || check_scene(packer, file, problem);
    case KIND_SOUND: return check_sound(file, problem);
    default: return true;
    }
}

void check_files(Packer *packer) {
    read_own_file(packer, NOT_ASSETS_FILE, take_not_asset);
    read_own_file(packer, CHARACTERS_FILE, take_characters);
    for (uint32_t i = 0; i < packer->files.count; i++)
        if (packer->files.items[i].kind == KIND_MODEL && !packer->files.items[i].is_own)
            convert_model(packer, &packer->files.items[i]);
    for (uint32_t i = 0; i < packer->files.count; i++) {
        WuProblem problem;
        if (!check_file(packer, &packer->files.items[i], &problem)) fault(packer, "%s", problem.text);
    }
}

/* Finds a missing asset without running the game. Any text in its code or data can be an address, so a text is
 * taken for one if it stands where only an address can, if it begins with one of the assets' folders, or if it
 * is a slip away from an address. */
#include "state.h"
#include "words.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void add_characters(Packer *packer, const char *text) {
    while (*text) {
        uint32_t code;
        size_t length = wu_utf8_decode(text, &code);
        if (length && code >= ' ') hb_set_add(packer->characters, code);
        text += length ? length : 1;
    }
}

static bool has_address(const Packer *packer, const char *address) {
    for (uint32_t i = 0; i < packer->files.count; i++)
        if (strcmp(packer->files.items[i].address, address) == 0) return true;
    return false;
}

void add_shown_text(Packer *packer, const char *text, const char *place) {
    static const char tag[] = "[icon=";
    add_characters(packer, text);
    for (; (text = strchr(text, '[')) != NULL; text += text[1] == '[' ? 2 : 1) {
        if (strncmp(text, tag, strlen(tag)) != 0) continue;
        const char *address = text + strlen(tag);
        size_t length = strcspn(address, "[]{}%\n");
        if (address[length] == ']' && length && length < WU_ADDRESS_SIZE) {
            char *copy = copy_text(address);
            copy[length] = 0;
            need_memory(wu_list_add(&packer->mentions, (Mention){copy, copy_text(place), 1 << KIND_IMAGE}));
        }
    }
}

void add_mention(Packer *packer, const char *text, Kinds kinds, const char *place_format, ...) {
    char place[WU_PATH_SIZE + 16];
    va_list arguments;
    va_start(arguments, place_format);
    vsnprintf(place, sizeof place, place_format, arguments);
    va_end(arguments);
    add_shown_text(packer, text, place);
    if (!text[0] || strlen(text) >= WU_ADDRESS_SIZE) return;
    File *own = kinds == OWN_FILE ? file_named(packer, text) : NULL;
    if (own) own->is_own = true;
    /* "world#Level_1" is a part of a file. */
    char *address = copy_text(text), *mark = strrchr(address, '#');
    if (mark && mark > address && !own && !has_address(packer, address)) *mark = 0;
    need_memory(wu_list_add(&packer->mentions, (Mention){address, copy_text(place), kinds}));
}

/* The length of what is fixed in a text that the game completes, such as "icons/%s" or "icons/"; else 0. */
static size_t fixed_start(const char *text) {
    size_t length = strcspn(text, "%{");
    return text[length] || text[length - 1] == '/' ? length : 0;
}

bool is_mentioned(const Packer *packer, const char *address) {
    for (uint32_t i = 0; i < packer->mentions.count; i++) {
        const char *text = packer->mentions.items[i].text;
        size_t fixed = fixed_start(text);
        if (fixed ? strncmp(text, address, fixed) == 0 : strcmp(text, address) == 0) return true;
    }
    return false;
}

static bool is_among(char *const *names, uint32_t count, const char *name, size_t length) {
    for (uint32_t i = 0; i < count; i++)
        if (strncmp(names[i], name, length) == 0 && !names[i][length]) return true;
    return false;
}

static bool is_widget_path(const Packer *packer, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '/')) {
        length = strcspn(text, "/");
        if (strspn(text, "0123456789") < length &&
            !is_among(packer->widget_names.items, packer->widget_names.count, text, length))
            return false;
    }
    return true;
}

/* A game may add a number to it, as to "sounds/step", or name a folder or a whole file. */
static bool leads_to(const char *text, const File *file) {
    size_t length = strlen(text);
    if (strcmp(text, file->name) == 0) return true;
    if (strncmp(text, file->address, length) != 0) return false;
    const char *rest = file->address + length;
    return *rest == '/' || !rest[strspn(rest, "_-0123456789")];
}

/* The catalog finds a file only by a small extension, and some systems hide that slip. */
static bool has_small_extension(const File *file) {
    return !strpbrk(file->name + strlen(file->address), "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static const char *advice_for(const Mention *mention, const File *nearest) {
    if (mention->kinds == OWN_FILE) return ". The address of a file of the game's own has its extension";
    if (strcmp(mention->text, nearest->name) == 0) return ". An address has no extension";
    if (strcasecmp(mention->text, nearest->address) != 0) return "";
    if (strcmp(mention->text, nearest->address) != 0 || !has_small_extension(nearest))
        return ". Capitals count, and an extension must have none";
    return mention->kinds == 1u << KIND_SOUND   ? ". A sound must be a .wav, .ogg, .mp3 or .flac"
           : mention->kinds == 1u << KIND_IMAGE ? ". An image must be a .png"
           : mention->kinds == 1u << KIND_CSV   ? ". A table must be a .csv"
           : mention->kinds == 1u << KIND_JSON  ? ". A layout must be a .json"
           : mention->kinds == PREFAB_KINDS     ? ". A prefab must be a .json, .png, .glb, .gltf or .fbx"
                                                : ", which is of no type that a game can load";
}

static void check_mention(Packer *packer, const Mention *mention) {
    const char *text = mention->text;
    size_t folder = strcspn(text, "/");
    bool certain = mention->kinds != NO_KIND;
    if (!certain && (!text[folder] || strpbrk(text, "%{:") || has_ending(text, "/"))) return;
    if (is_among(packer->not_assets.items, packer->not_assets.count, text, strlen(text))) return;
    const File *files = packer->files.items, *end = files + packer->files.count, *nearest = NULL;
    bool loose = !certain || mention->kinds == ANY_KIND;
    if (mention->kinds == OWN_FILE && file_named(packer, text)) return;
    for (const File *file = files; file < end && mention->kinds != OWN_FILE; file++) {
        bool fits = (certain ? mention->kinds : ANY_KIND) >> file->kind & 1 && has_small_extension(file);
        if (strcmp(text, file->address) == 0 ? fits
                                             : loose && file->kind != KIND_LEFT_OUT && leads_to(text, file))
            return;
    }
    if (loose && is_widget_path(packer, text)) return;
    bool in_a_folder = false;
    uint32_t least = UINT32_MAX;
    for (const File *file = files; file < end; file++) {
        uint32_t distance = strcmp(text, file->name) == 0 ? 0 : wu_name_distance(text, file->address);
        in_a_folder |= strncmp(text, file->address, folder + 1) == 0;
        if (distance >= least) continue;
        least = distance;
        nearest = file;
    }
    if (!certain && !in_a_folder && !(nearest && wu_near_name(text, nearest->address))) return;
    if (least > strlen(text) / 2) nearest = NULL;
    fault(packer, "%s: there is no asset \"%s\"%s%s%s%s", mention->place, text,
          nearest ? "; the nearest file is " : "", nearest ? nearest->name : "",
          nearest ? advice_for(mention, nearest) : "",
          loose ? ". If it is no address, list it in " NOT_ASSETS_FILE : "");
}

void check_mentions(Packer *packer) {
    for (uint32_t i = 0; i < packer->mentions.count; i++) check_mention(packer, &packer->mentions.items[i]);
}

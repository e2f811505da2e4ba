#include "base/legend.h"

#include <stdlib.h>

enum { MOST_ENTRIES = 20000 };

static const struct {
    const char *section, *noun, *advice;
} legends[WU_LEGEND_COUNT] = {
    [WU_LEGEND_HOOKS] = {"hooks", "hook", NULL},
    [WU_LEGEND_TYPES] = {"types", "type", "define it with a WU_DEFINE macro, or give it to wu_name_add"},
    [WU_LEGEND_MACHINES] = {"machines", "machine", "define it with WU_DEFINE_MACHINE"},
    [WU_LEGEND_STATUSES] = {"statuses", "status",
                            "define it with WU_DEFINE_STATUS, or list it in WU_SAVED_STATUSES"},
};

static bool belongs_in(const WuName *name, WuLegendId id) {
    if (id == WU_LEGEND_HOOKS) return name->hook != NULL;
    if (id == WU_LEGEND_TYPES) return wu_names_a_type(name);
    return name->sort == (id == WU_LEGEND_MACHINES ? WU_NAME_OF_MACHINE : WU_NAME_OF_STATUS);
}

static uintptr_t address_of(const WuName *name) {
    return name->hook ? (uintptr_t)name->hook : (uintptr_t)name->descriptor;
}

typedef struct Search {
    WuLegendId id;
    const char *text, *file;
    const WuName *in_file, *elsewhere;
    bool ambiguous;
} Search;

static void consider(Search *search, const WuName *name) {
    if (!belongs_in(name, search->id) || strcmp(name->name, search->text) != 0) return;
    if (search->file && wu_name_is_in(name, search->file)) search->in_file = name;
    search->ambiguous |= search->elsewhere && address_of(search->elsewhere) != address_of(name);
    search->elsewhere = name;
}

/* A function that has moved to another file is still found, if no other has or had its name. */
static const WuName *search_for(const WuTransfer *transfer, Search search, bool shared) {
    for (WuNameWalk walk = {0}; wu_names_next(&walk);) consider(&search, walk.name);
    for (const WuName *name = transfer->listed; name; name = name->next) consider(&search, name);
    return search.in_file ? search.in_file : shared || search.ambiguous ? NULL : search.elsewhere;
}

WuLegendEntry wu_legend_look_up(const WuTransfer *transfer, WuLegendId id, const char *name, const char *file,
                                bool shared) {
    const WuName *found = search_for(transfer, (Search){id, name, .file = file}, shared);
    const char *now = transfer->renamed(transfer, NULL, name, found != NULL);
    if (now != name) found = now ? search_for(transfer, (Search){id, now, .file = file}, false) : NULL;
    return (WuLegendEntry){found ? address_of(found) : 0, found, name, .removed = !now};
}

static WuLegendEntry *add_entry(WuCoder *coder, WuLegend *legend) {
    if (legend->count == legend->capacity) {
        WuLegendEntry *entries = wu_code_allocate(coder, legend->count * 2u + 32, sizeof *entries);
        if (!entries) return NULL;
        if (legend->count) memcpy(entries, legend->entries, legend->count * sizeof *entries);
        *legend = (WuLegend){entries, legend->count, legend->count * 2 + 32};
    }
    return &legend->entries[legend->count++];
}

/* A coder for the legend's own section, whatever the caller's is. */
static WuCoder enter_legend(const WuCoder *coder, WuLegendId id) {
    WuCoder inner = wu_coder(coder->coding, coder->world, coder->transfer, coder->top);
    wu_code_enter(&inner, "names");
    wu_code_enter(&inner, legends[id].section);
    return inner;
}

static void code_entry(WuCoder *coder, WuLegendId id, WuLegendEntry *entry) {
    bool shared = false;
    const char *file = entry->name ? wu_name_file(entry->name, &shared) : "";
    const char *name = wu_code_string(coder, "name", entry->saved_name);
    if (id != WU_LEGEND_TYPES) {
        file = wu_code_string(coder, "file", file);
        wu_code(coder, "shared", shared);
    }
    if (wu_loading(coder)) *entry = wu_legend_look_up(coder->transfer, id, name ? name : "", file, shared);
}

void wu_legends_open(WuCoder *coder) {
    coder->legends = wu_code_allocate(coder, 1, sizeof *coder->legends);
    for (WuLegendId id = 0; id < WU_LEGEND_COUNT && wu_loading(coder) && wu_code_ok(coder); id++) {
        WuCoder inner = enter_legend(coder, id);
        const WuSavePart *names = inner.absent ? NULL : wu_save_find_part(inner.section, "name");
        WuLegend *legend = &coder->legends->all[id];
        if (names && names->count > MOST_ENTRIES) wu_code_fail(&inner, "more than %d names", MOST_ENTRIES);
        for (uint32_t i = 0; names && i < names->count && wu_code_ok(coder); i++) {
            WuLegendEntry *entry = add_entry(coder, legend);
            if (entry) code_entry(&inner, id, entry);
            /* Two types can't become one, since each has lists of its own. */
            for (uint32_t j = 0; entry && id == WU_LEGEND_TYPES && j < i; j++)
                if (legend->entries[j].address == entry->address) entry->address = 0;
        }
    }
}

static const WuName *name_at(const WuTransfer *transfer, WuLegendId id, uintptr_t address) {
    for (WuNameWalk walk = {0}; wu_names_next(&walk);)
        if (belongs_in(walk.name, id) && address_of(walk.name) == address) return walk.name;
    const WuName *name = transfer->listed;
    while (name && !(belongs_in(name, id) && address_of(name) == address)) name = name->next;
    return name;
}

WuLegendEntry *wu_legend_entry(WuCoder *coder, WuLegendId id, uintptr_t address, const char *text) {
    if (!wu_code_ok(coder)) return NULL;
    WuLegend *legend = &coder->legends->all[id];
    for (uint32_t i = 0; i < legend->count; i++)
        if (legend->entries[i].address == address) return &legend->entries[i];
    WuLegendEntry *entry = wu_saving(coder) ? add_entry(coder, legend) : NULL;
    if (!entry) return NULL;
    const WuName *name = name_at(coder->transfer, id, address);
    *entry = (WuLegendEntry){address, name, .saved_name = name ? name->name : text ? text : ""};
    WuCoder inner = enter_legend(coder, id);
    code_entry(&inner, id, entry);
    if (!name && legends[id].advice)
        wu_code_complain(coder, "a load won't find the %s \"%s\": %s", legends[id].noun, entry->saved_name,
                         legends[id].advice);
    return entry;
}

/* NULL for address 0, and after a failure. */
static const WuLegendEntry *code_address(WuCoder *coder, const char *name, WuLegendId id, uintptr_t address,
                                         const char *text) {
    const WuLegendEntry *entry = wu_saving(coder) && address ? wu_legend_entry(coder, id, address, text) : NULL;
    if (!wu_code_ok(coder)) return NULL;
    const WuLegend *legend = &coder->legends->all[id];
    uint32_t number = entry ? (uint32_t)(entry - legend->entries) + 1 : 0;
    wu_code_within(coder, name, number, 0, legend->count);
    return number ? &legend->entries[number - 1] : NULL;
}

static void note_loss(WuCoder *coder, WuLegendId id, const WuLegendEntry *entry) {
    if (!entry || entry->removed) return;
    if (*entry->saved_name)
        wu_code_pass_over(coder, "there is no %s \"%s\" now", legends[id].noun, entry->saved_name);
    else wu_code_pass_over(coder, "a %s had no name", legends[id].noun);
}

WuAnyHook *wu_code_hook(WuCoder *coder, const char *name, WuAnyHook *hook, const char *detail) {
    if (wu_hashing(coder)) return hook;
    const WuLegendEntry *entry = code_address(coder, name, WU_LEGEND_HOOKS, (uintptr_t)hook, NULL);
    if (wu_saving(coder)) return hook;
    const WuName *found = entry ? entry->name : NULL;
    bool fits = found && (found->sort == WU_NAME_OF_LISTENER) == (detail != NULL) &&
                (!detail || !found->detail || strcmp(found->detail, detail) == 0);
    if (!fits) note_loss(coder, WU_LEGEND_HOOKS, entry);
    return fits ? found->hook : NULL;
}

const WuType *wu_code_type(WuCoder *coder, const char *name, const WuType *type, WuNameSort sort,
                           const char **lost) {
    if (wu_hashing(coder)) {
        wu_hash_text(&coder->hasher, type ? type->name : NULL);
        return type;
    }
    const WuLegendEntry *entry =
        code_address(coder, name, WU_LEGEND_TYPES, (uintptr_t)type, type ? type->name : NULL);
    if (wu_saving(coder)) return type;
    if (entry && entry->address && (sort == WU_NAME_OF_WuData || entry->name->sort == sort))
        return entry->name->descriptor;
    if (!lost) note_loss(coder, WU_LEGEND_TYPES, entry);
    else if (entry) *lost = entry->removed ? "" : entry->saved_name;
    return NULL;
}

const void *wu_code_descriptor(WuCoder *coder, const char *name, WuLegendId id, const void *descriptor,
                               const char *text) {
    if (wu_hashing(coder)) {
        wu_hash_text(&coder->hasher, text);
        return descriptor;
    }
    const WuLegendEntry *entry = code_address(coder, name, id, (uintptr_t)descriptor, text);
    if (wu_saving(coder)) return descriptor;
    if (entry && entry->address) return entry->name->descriptor;
    note_loss(coder, id, entry);
    return NULL;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Windup's own are left out: which of them are linked in depends on the platform. */
static bool is_the_games(const WuName *name) {
    return name->sort != WU_NAME_OF_WAIT && strncmp(name->name, "Wu", 2) != 0 &&
           strncmp(name->name, "windup: ", 8) != 0;
}

bool wu_name_is_new(const WuTransfer *transfer, const char *name) {
    const WuSavePart *known = transfer->known;
    for (uint32_t i = 0; known && i < known->count && (known->values || !i); i++) {
        const char *saved = wu_save_value(known, i).text;
        if (strcmp(saved, name) == 0) return false;
    }
    for (uint32_t i = 0; known && known->values && i < known->count; i++) {
        const char *now = transfer->renamed(transfer, NULL, known->values[i].text, false);
        if (now && strcmp(now, name) == 0) return false;
    }
    return true;
}

void wu_code_known_names(WuCoder *coder) {
    WuTransfer *transfer = coder->transfer;
    WuSavePart *list = wu_code_part(coder, coder->section, "known names", WU_PART_TEXTS);
    size_t count = 0;
    transfer->known = list && list->type == WU_PART_TEXTS && list->count <= 5 * MOST_ENTRIES ? list : NULL;
    for (WuNameWalk walk = {0}; wu_names_next(&walk); count++)
        if (wu_loading(coder) && is_the_games(walk.name))
            transfer->other_build = transfer->other_build || wu_name_is_new(transfer, walk.name->name);
    const char **names = wu_saving(coder) ? wu_code_allocate(coder, count, sizeof *names) : NULL;
    if (!names) return;
    count = 0;
    for (WuNameWalk walk = {0}; wu_names_next(&walk);)
        if (is_the_games(walk.name)) names[count++] = walk.name->name;
    qsort(names, count, sizeof *names, compare_texts);
    for (size_t i = 0; i < count; i++)
        if (!i || strcmp(names[i], names[i - 1]) != 0)
            wu_code_put_bytes(coder, list, names[i], strlen(names[i]));
}

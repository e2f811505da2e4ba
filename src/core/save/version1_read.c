/* A broken structure is damage. A kind, state, status or field that the game no longer has is passed over. */
#include "save/version1.h"

#include <stdlib.h>
#include <windup/pose.h>

static WuCoder within(const WuCoder *coder, WuSavePart *section) {
    WuCoder inner = wu_coder(WU_LOADING, coder->world, coder->transfer, section);
    if (section->type != WU_PART_SECTION && section->count) wu_code_fail(&inner, "expected an object");
    return inner;
}

static bool has(const WuCoder *coder, const char *name) {
    return wu_save_find_part(coder->section, name) != NULL;
}

static bool require(WuCoder *coder, const char *name) {
    coder->latest = NULL;
    return has(coder, name) || wu_code_fail(coder, "\"%s\" is missing", name);
}

/* The first of its parts, and how many there are. */
static WuSavePart *parts_of(WuCoder *coder, const char *name, uint32_t most, uint32_t *count) {
    const WuSavePart *section = wu_code_part(coder, coder->section, name, WU_PART_SECTION);
    *count = 0;
    for (const WuSavePart *part = section ? section->first : NULL; part; part = part->next) ++*count;
    if (*count > most) wu_code_fail(coder, "\"%s\" has more than %u items", name, (unsigned)most);
    return section && wu_code_ok(coder) ? section->first : NULL;
}

/* Texts have no escapes in this version. */
static const char *text_at(WuCoder *coder, const char *name) {
    WuSavePart *list = wu_code_part(coder, coder->section, name, WU_PART_TEXTS);
    WuSaveValue value;
    if (!list || !wu_code_take(coder, list, &value)) return NULL;
    return list->type == WU_PART_TEXTS || wu_code_fail(coder, "expected a text") ? value.text : NULL;
}

/* NULL, noted as passed over, if it has gone. */
static const void *look_up(WuCoder *coder, WuLegendId id, WuNameSort sort, const char *noun, const char *name) {
    WuLegendEntry entry =
        name ? wu_legend_look_up(coder->transfer, id, name, NULL, false) : (WuLegendEntry){.removed = true};
    if (entry.name && (entry.name->sort == sort || sort == WU_NAME_OF_WuData)) return entry.name->descriptor;
    if (!entry.removed) wu_code_pass_over(coder, "there is no %s \"%s\" now", noun, name);
    return NULL;
}

static WuOldData read_data(WuCoder *coder, WuSavePart *section, const WuType *type) {
    WuCoder inner = within(coder, section);
    void *object = type ? wu_code_allocate(coder, 1, type->size) : NULL;
    return (WuOldData){object ? wu_code_old_data(&inner, section, type, object) : NULL, object};
}

static WuOldStates read_states(WuCoder *coder, const WuMachineDefinition *machine, const char *owner) {
    WuOldStates states = {0};
    uint32_t count;
    WuSavePart *part = parts_of(coder, "states", WU_MAX_STATES, &count);
    states.items = wu_code_allocate(coder, count, sizeof *states.items);
    for (; part && wu_code_ok(coder); part = part->next) {
        WuCoder inner = within(coder, part->parent);
        WuSavedState saved = {wu_machine_match_state(coder, machine, owner, part->name), 0};
        wu_code(&inner, part->name, saved.ticks);
        if (saved.state != WU_NO_STATE) states.items[states.count++] = saved;
    }
    return states;
}

static void read_statuses(WuCoder *coder, WuOldEntity *saved) {
    uint32_t count;
    WuSavePart *part = parts_of(coder, "statuses", UINT16_MAX, &count);
    saved->statuses = wu_code_allocate(coder, count, sizeof *saved->statuses);
    for (; part && wu_code_ok(coder); part = part->next) {
        WuCoder inner = within(coder, part);
        WuOldStatus status = {
            .status = look_up(coder, WU_LEGEND_STATUSES, WU_NAME_OF_STATUS, "status", text_at(&inner, "name"))};
        if (require(&inner, "seconds")) wu_code_float(&inner, "seconds", status.seconds, 0, INFINITY);
        if (require(&inner, "amount") && !(wu_save_find_part(part, "amount")->type == WU_PART_TEXTS))
            wu_code_float(&inner, "amount", status.amount, -INFINITY, INFINITY);
        if (status.status) saved->statuses[saved->status_count++] = status;
    }
}

static void read_pose(WuCoder *coder, WuOldEntity *saved) {
    saved->posed = has(coder, "pose");
    if (!saved->posed) return;
    wu_code_floats(coder, "pose", saved->pose.position, WU_MAX_COORDINATE);
    wu_code_float(coder, "pose", saved->pose.yaw, -WU_MAX_COORDINATE, WU_MAX_COORDINATE);
    wu_code_float(coder, "pose", saved->pose.scale, 0, WU_MAX_COORDINATE);
}

static void read_entity(WuCoder *coder, WuOldEntity *saved, uint32_t count) {
    const WuTransfer *transfer = coder->transfer;
    if (!require(coder, "kind") || !require(coder, "fields")) return;
    const WuKind *kind = look_up(coder, WU_LEGEND_TYPES, WU_NAME_OF_WuKind, "type", text_at(coder, "kind"));
    if (!kind) return;
    saved->machine =
        look_up(coder, WU_LEGEND_MACHINES, WU_NAME_OF_MACHINE, "machine", text_at(coder, "machine"));
    saved->asset = transfer->renamed(transfer, NULL, text_at(coder, "asset"), false);
    if (saved->asset && !*saved->asset) saved->asset = NULL;
    if (saved->asset && strlen(saved->asset) >= WU_ADDRESS_SIZE) wu_code_fail(coder, "the address is too long");
    read_pose(coder, saved);
    wu_code_within(coder, "parent", saved->parent, 0, count);
    const WuStore *procedures = wu_procedures_store(coder->world);
    saved->procedure =
        wu_machine_match_state(coder, procedures->machine, procedures->name, text_at(coder, "procedure"));
    saved->states =
        read_states(coder, saved->machine ? &saved->machine->machine : &kind->machine, kind->type.name);
    read_statuses(coder, saved);
    saved->data = read_data(coder, wu_save_find_part(coder->section, "fields"), &kind->type);
}

static void read_dice(WuCoder *coder, WuRandom *dice) {
    const char *text = text_at(coder, "dice");
    if (text && strlen(text) == 16 && strspn(text, "0123456789abcdef") == 16)
        dice->state = strtoull(text, NULL, 16);
    else wu_code_fail(coder, "expected 16 hexadecimal digits");
}

bool wu_read_version_1(WuCoder *coder, WuOldSave *old) {
    static const char *const required[] = {"time", "dice", "states", "entities", "shared"};
    for (size_t i = 0; i < WU_COUNT(required); i++) require(coder, required[i]);
    wu_code_within(coder, "time", old->game_time, 0, (int64_t)INT32_MAX << WU_CLOCK_SHIFT);
    read_dice(coder, &old->dice);
    const WuStore *procedures = wu_procedures_store(coder->world);
    old->states = read_states(coder, procedures->machine, procedures->name);
    WuSavePart *part = parts_of(coder, "entities", WU_MAX_ENTITIES, &old->entity_count);
    old->entities = wu_code_allocate(coder, old->entity_count, sizeof *old->entities);
    for (uint32_t i = 0; part && wu_code_ok(coder); part = part->next, i++) {
        WuCoder inner = within(coder, part);
        read_entity(&inner, &old->entities[i], old->entity_count);
    }
    uint32_t count;
    part = parts_of(coder, "shared", UINT16_MAX, &count);
    old->shared = wu_code_allocate(coder, count, sizeof *old->shared);
    for (; part && wu_code_ok(coder); part = part->next) {
        WuOldData data =
            read_data(coder, part, look_up(coder, WU_LEGEND_TYPES, WU_NAME_OF_WuData, "type", part->name));
        if (data.plan) old->shared[old->shared_count++] = data;
    }
    return wu_code_ok(coder);
}

void wu_check_version_1(WuCoder *coder) { wu_read_version_1(coder, &(WuOldSave){0}); }

#include "world/checkpoints.h"

#include "asset/asset.h"
#include "base/document.h"
#include "entity/instances.h"
#include "event/event.h"
#include "input/input.h"
#include "kernel/queue.h"
#include "kernel/saved.h"
#include "world/driver.h"
#include <stdio.h>

/* The count of records if there is none. */
static uint32_t place_of(const WuCheckpointRecord *records, uint32_t count, WuScope node) {
    uint32_t place = 0;
    while (place < count &&
           (records[place].node.index != node.index || records[place].node.generation != node.generation))
        place++;
    return place;
}

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuCheckpoints *all = world->checkpoints;
    uint32_t place = place_of(all->records.items, all->records.count, (WuScope){data.ids[0], data.ids[1]});
    WuCheckpointRecord *record = &all->records.items[place];
    memmove(record, record + 1, (--all->records.count - place) * sizeof *record);
    all->has_work = true;
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    const WuCheckpoints *all = world->checkpoints;
    uint32_t place = place_of(all->records.items, all->records.count, (WuScope){data.ids[0], data.ids[1]});
    snprintf(text, size, "%s", all->records.items[place].series);
}

bool wu_checkpoints_create(WuWorld *world) {
    static const WuNodeClass node_class = {"checkpoint", release, describe, .listed = true};
    world->checkpoints = wu_heap_allocate(world->heap, sizeof(WuCheckpoints), WU_BLOCK_STATE);
    if (world->checkpoints) world->checkpoints->node_class = wu_node_class(world, &node_class);
    return world->checkpoints != NULL;
}

static void bind(WuWorld *world, WuCheckpointRecord *record, uint32_t node) {
    record->node = WU_NODE_HANDLE(WuScope, world, node);
    wu_node_at(world, node)->data = (WuNodeData){.ids = {node, record->node.generation}};
}

/* Counts back from the newest of a series that have been taken, or that haven't. */
static WuCheckpointRecord *find(const WuWorld *world, const char *series, bool taken, uint32_t back) {
    const WuCheckpoints *all = world->checkpoints;
    for (uint32_t i = series ? all->records.count : 0; i--;)
        if (all->records.items[i].taken == taken && strcmp(all->records.items[i].series, series) == 0 &&
            back-- == 0)
            return &all->records.items[i];
    return NULL;
}

bool wu_checkpoint(WuContext *cx, const char *series, uint32_t keep) {
    WuCheckpoints *all = cx->world->checkpoints;
    if (!series || !*series || strlen(series) >= WU_SERIES_NAME_SIZE || !keep)
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "a checkpoint needs a name of 1 to %d bytes, and a count to keep from 1 up",
                         WU_SERIES_NAME_SIZE - 1);
    if (find(cx->world, series, false, 0)) return true;
    /* One that will replace the oldest of its series needs no more room. */
    if (all->records.count >= WU_MAX_CHECKPOINTS && !find(cx->world, series, true, keep - 1))
        return wu_report(cx, WU_ERROR_LIMIT, "a world holds %d checkpoints at most", WU_MAX_CHECKPOINTS);
    bool room = wu_array_reserve(cx->world->heap, &all->records, all->records.count + 1);
    uint32_t node = room ? wu_node_add(cx, all->node_class, (WuNodeData){0}) : 0;
    if (!node) return false;
    WuCheckpointRecord *record = &all->records.items[all->records.count++];
    *record = (WuCheckpointRecord){.keep = keep};
    memcpy(record->series, series, strlen(series) + 1);
    bind(cx->world, record, node);
    return all->has_work = true;
}

uint32_t wu_checkpoint_count(WuContext *cx, const char *series) {
    const WuCheckpoints *all = cx->world->checkpoints;
    uint32_t count = 0;
    for (uint32_t i = 0; series && i < all->records.count; i++)
        count += all->records.items[i].taken && strcmp(all->records.items[i].series, series) == 0;
    return count;
}

float wu_checkpoint_age(WuContext *cx, const char *series, uint32_t back) {
    const WuCheckpointRecord *record = find(cx->world, series, true, back);
    return record ? wu_seconds_since(cx, (uint32_t)(record->game_time >> WU_CLOCK_SHIFT)) : 0;
}

static uint32_t end_from(WuWorld *world, const char *series, bool taken, uint32_t back) {
    uint32_t count = 0;
    for (const WuCheckpointRecord *record; (record = find(world, series, taken, back)) != NULL; count++)
        wu_node_end(world, record->node.index);
    return count;
}

uint32_t wu_checkpoints_end(WuContext *cx, const char *series) {
    end_from(cx->world, series, false, 0);
    return end_from(cx->world, series, true, 0);
}

bool wu_rewind_event(WuContext *cx, const char *series, uint32_t back, const WuEventType *type,
                     const void *event) {
    WuWorld *world = cx->world;
    WuCheckpoints *all = world->checkpoints;
    if (type && !event) return wu_report(cx, WU_ERROR_ARGUMENT, "a rewind's message is NULL");
    const WuCheckpointRecord *record = find(world, series, true, back);
    if (!record || !wu_is_null(all->target) || world->actors->restoring || wu_is_null(cx->self)) return false;
    all->message = type ? wu_cell_take(world->heap, type->type.size) : NULL;
    if (type && !all->message) return false;
    if (type) memcpy(all->message, event, type->type.size);
    all->message_type = type;
    all->target = record->node;
    return all->has_work = true;
}

bool wu_rewind(WuContext *cx, const char *series, uint32_t back) {
    return wu_rewind_event(cx, series, back, NULL, NULL);
}

void wu_checkpoints_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuCheckpoints *all = world->checkpoints;
    wu_code_count(coder, "count", &all->records, 2 * (int64_t)WU_MAX_CHECKPOINTS);
    for (uint32_t i = 0; i < all->records.count; i++) {
        WuCheckpointRecord *record = &all->records.items[i];
        if (!wu_code_node(coder, "node", &record->node.index, all->node_class)) return;
        bind(world, record, record->node.index);
        wu_code_text(coder, "series", record->series);
        wu_code_within(coder, "keep", record->keep, 1, UINT32_MAX);
        wu_code(coder, "game time", record->game_time);
        wu_code(coder, "taken", record->taken);
    }
    all->has_work |= wu_loading(coder);
    if (!wu_hashing(coder)) wu_code_text(coder, "unanswered", all->unanswered);
    wu_code_handle(coder, "rewind to", all->target);
    bool has_message = all->message != NULL;
    if (!wu_code(coder, "has a message", has_message)) return;
    all->message_type = wu_code_event_type(coder, all->message_type);
    if (wu_loading(coder)) all->message = wu_cell_take(world->heap, all->message_type->type.size);
    if (all->message) wu_code_event(coder, all->message_type, all->message);
    else wu_code_starve(coder);
}

static void mark_named(WuWorld *world) {
    for (WuCheckpointImage *image = world->driver->checkpoint_images; image; image = image->next)
        image->named = false;
    const WuCheckpoints *all = world->checkpoints;
    for (uint32_t i = 0; i < all->records.count; i++)
        if (all->records.items[i].image) all->records.items[i].image->named = true;
}

static void free_unnamed(WuWorld *world) {
    for (WuCheckpointImage **link = &world->driver->checkpoint_images; *link;) {
        WuCheckpointImage *image = *link;
        if (image->named || image->pins) {
            link = &image->next;
            continue;
        }
        *link = image->next;
        wu_image_free(world->heap, &image->heap);
        wu_heap_resize_raw(world->heap, image, sizeof *image, 0);
    }
}

void wu_checkpoints_sweep(WuWorld *world) {
    mark_named(world);
    free_unnamed(world);
}

void wu_checkpoints_destroy(WuWorld *world) {
    for (WuCheckpointImage *image = world->driver->checkpoint_images; image; image = image->next)
        image->named = false;
    free_unnamed(world);
}

static WuCheckpointImage *add_image(WuWorld *world) {
    WuCheckpointImage *image = wu_heap_resize_raw(world->heap, NULL, 0, sizeof *image);
    if (!image) return NULL;
    *image = (WuCheckpointImage){.next = world->driver->checkpoint_images};
    return world->driver->checkpoint_images = image;
}

WuCheckpointImage *wu_checkpoint_image(WuWorld *world) {
    WuCheckpointImage *image = add_image(world);
    return image && wu_image_save(world->heap, &image->heap) ? image : NULL;
}

/* One that a full series has just let go is used again, so that a series allocates nothing once it is full. */
static WuCheckpointImage *spare_image(WuWorld *world) {
    mark_named(world);
    WuCheckpointImage *image = world->driver->checkpoint_images;
    while (image && (image->named || image->pins)) image = image->next;
    return image ? image : add_image(world);
}

static WuCheckpointRecord *first_untaken(const WuCheckpoints *all) {
    for (uint32_t i = 0; i < all->records.count; i++)
        if (!all->records.items[i].taken) return &all->records.items[i];
    return NULL;
}

/* All that were asked for in one tick share an image, in which they stand as taken. */
static void take(WuWorld *world) {
    WuCheckpoints *all = world->checkpoints;
    if (!first_untaken(all)) return;
    for (WuCheckpointRecord *record; (record = first_untaken(all)) != NULL;) {
        record->taken = true;
        record->game_time = world->clock->game_time;
        WuCheckpointRecord newest = *record;
        end_from(world, newest.series, true, newest.keep);
    }
    WuCheckpointImage *image = spare_image(world);
    if (image && !wu_image_save(world->heap, &image->heap)) image = NULL;
    for (uint32_t i = all->records.count; i--;) {
        WuCheckpointRecord *record = &all->records.items[i];
        if (!record->image) record->image = image;
        if (!record->image) wu_node_end(world, record->node.index);
    }
}

/* The world that has come back lists the checkpoints that there were then. Those that have ended since are
 * gone. */
static void keep_surviving(WuWorld *world, const WuCheckpointRecord *before, uint32_t count) {
    WuCheckpoints *all = world->checkpoints;
    for (uint32_t i = all->records.count; i--;) {
        if (i >= all->records.count) continue;
        WuCheckpointRecord *record = &all->records.items[i];
        uint32_t place = place_of(before, count, record->node);
        record->image = place < count ? before[place].image : NULL;
        if (!record->image) wu_node_end(world, record->node.index);
    }
}

static void *copy_of(WuSave *scratch, const void *data, size_t size) {
    void *copy = wu_save_allocate(scratch, size, 1);
    return copy && size ? memcpy(copy, data, size) : copy;
}

static void go_back(WuWorld *world, WuSave *scratch, const WuCheckpointImage *image) {
    const WuCheckpoints *all = world->checkpoints;
    const WuEventType *type = all->message ? all->message_type : NULL;
    uint32_t count = all->records.count;
    const WuCheckpointRecord *before = copy_of(scratch, all->records.items, count * sizeof *before);
    const void *message = copy_of(scratch, all->message, type ? type->type.size : 0);
    const WuCarriedAssets *assets = wu_assets_carry(world, scratch);
    const struct WuCarriedInput *input = wu_input_carry(world, scratch);
    WuContext root = wu_root_context(world);
    if (!before || !message || !assets || !input) {
        wu_report(&root, WU_ERROR_MEMORY, "out of memory");
        return;
    }
    wu_image_restore(world->heap, &image->heap);
    keep_surviving(world, before, count);
    wu_settings_keep(world, input);
    wu_input_keep_devices(world, input);
    wu_assets_keep_numbers(world, assets);
    wu_assets_follow(world, assets);
    wu_instances_restored(world);
    if (world->driver->after_rewind) world->driver->after_rewind(world);
    if (type) wu_fire_event(wu_root(world), type, message);
}

static void forget_request(WuWorld *world) {
    WuCheckpoints *all = world->checkpoints;
    if (all->message) wu_cell_give(world->heap, all->message, all->message_type->type.size);
    all->message = NULL;
    all->target = (WuScope){0};
}

void wu_checkpoints_work(WuWorld *world) {
    WuCheckpoints *all = world->checkpoints;
    uint32_t place = place_of(all->records.items, all->records.count, all->target);
    if (place < all->records.count && all->records.items[place].image) {
        WuSave *scratch = wu_document_create(world->heap->allocator);
        if (scratch) go_back(world, scratch, all->records.items[place].image);
        else wu_report(wu_root(world), WU_ERROR_MEMORY, "out of memory");
        wu_save_destroy(scratch);
    }
    forget_request(world);
    /* The message is heard at once. A rewind that its listener asks for is made when the next tick ends. */
    wu_queue_settle(world);
    if (wu_is_null(all->target)) take(world);
    all->has_work = !wu_is_null(all->target);
    wu_checkpoints_sweep(world);
    wu_root(world);
}

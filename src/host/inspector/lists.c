/* The World, Events and Log tabs. */
#include "inspector/state.h"

#include <string.h>

/* Of one kind. Any other can be picked in the scene. */
enum { LISTED_ENTITIES = 500 };
/* About as many bytes of text as fit across the list. */
enum { LINE_BYTES = 36 };

static void list_member(WuPen *pen, WuRun *run, WuEntity entity, int depth) {
    WuDescription description;
    if (!wu_describe(run->world, entity, &description)) return;
    const char *slash = strrchr(description.asset, '/'), *asset = slash ? slash + 1 : description.asset;
    WuLabel name = description.role == WU_ROLE_ENTITY && *asset ? wu_label("%s %u", asset, entity.index)
                                                                : wu_name_of(run->world, entity);
    WuLine line = {
        name.text,         wu_state_name(wu_as(wu_root(run->world), entity)), depth, .value_ink = WU_INK_LIVE,
        .clickable = true, .chosen = wu_same(entity, run->inspector->chosen)};
    if (wu_pen_pair(pen, line)) wu_inspector_choose(run->inspector, entity);
}

static void list_members(WuPen *pen, WuRun *run, uint32_t index, const WuPoolInfo *pool, int depth) {
    for (uint32_t row = 0; row < pool->alive && row < LISTED_ENTITIES; row++) {
        list_member(pen, run, wu_pool_member(run->world, index, row), depth);
    }
    if (pool->alive <= LISTED_ENTITIES) return;
    WuLabel more = wu_label("and %u more", pool->alive - LISTED_ENTITIES);
    wu_pen_pair(pen, (WuLine){more.text, .depth = depth, .ink = WU_INK_DIM});
}

static void list_role(WuPen *pen, WuRun *run, WuRole role, const char *heading) {
    WuPoolInfo pool;
    for (uint32_t index = 0; wu_describe_pool(run->world, index, &pool); index++) {
        if (pool.role != role || !pool.alive) continue;
        if (heading) wu_pen_heading(pen, heading);
        heading = NULL;
        list_members(pen, run, index, &pool, 0);
    }
}

static void list_shared(WuPen *pen, WuRun *run) {
    WuInspector *inspector = run->inspector;
    WuDescription shared;
    for (uint32_t index = 0; wu_describe_shared(run->world, index, &shared); index++) {
        bool unfolded = inspector->unfolded_data && shared.type == inspector->unfolded_data;
        WuLine line = {shared.type->name, "shared", .value_ink = WU_INK_DIM, .clickable = true};
        if (wu_pen_pair(pen, line)) inspector->unfolded_data = unfolded ? NULL : shared.type;
        if (unfolded) wu_inspect_fields(pen, run, shared.type, shared.data, 1);
    }
}

static void list_kind(WuPen *pen, WuRun *run, uint32_t index, const WuPoolInfo *pool) {
    WuInspector *inspector = run->inspector;
    if (pool->alive <= 1) {
        if (pool->alive) list_members(pen, run, index, pool, 1);
        else wu_pen_pair(pen, (WuLine){pool->kind, "0", 1, WU_INK_DIM, .value_ink = WU_INK_DIM});
        return;
    }
    bool unfolded = inspector->unfolded == index + 1;
    WuLabel name = wu_label("%s  %s", pool->kind, unfolded ? "-" : "+"), count = wu_label("%u", pool->alive);
    WuLine line = {name.text, count.text, 1, .value_ink = WU_INK_DIM, .clickable = true};
    if (wu_pen_pair(pen, line)) inspector->unfolded = unfolded ? 0 : index + 1;
    if (unfolded) list_members(pen, run, index, pool, 2);
}

/* The first pool from `index` on that is for entities of that group, or of any if it is NULL. */
static bool next_pool(WuWorld *world, const char *group, uint32_t *index, WuPoolInfo *pool) {
    for (; wu_describe_pool(world, *index, pool); ++*index) {
        if (pool->role == WU_ROLE_ENTITY && (!group || strcmp(pool->group, group) == 0)) return true;
    }
    return false;
}

/* Empty pools are listed too, so that lines stay under the pointer while things come and go. */
static void list_groups(WuPen *pen, WuRun *run) {
    WuPoolInfo leader, pool;
    for (uint32_t first = 0; next_pool(run->world, NULL, &first, &leader); first++) {
        uint32_t index = 0;
        if (next_pool(run->world, leader.group, &index, &pool) && index != first) continue;
        wu_pen_pair(pen, (WuLine){leader.group[0] ? leader.group : "no group", .ink = WU_INK_WARM});
        for (; next_pool(run->world, leader.group, &index, &pool); index++) list_kind(pen, run, index, &pool);
    }
}

void wu_inspect_world(WuPen *pen, WuRun *run) {
    wu_pen_heading(pen, "Procedures and their data");
    list_role(pen, run, WU_ROLE_PROCEDURE, NULL);
    list_shared(pen, run);
    list_role(pen, run, WU_ROLE_FORM, "Forms");
    list_role(pen, run, WU_ROLE_MACHINE, "Machines");
    wu_pen_heading(pen, wu_label("%u entities, by group", wu_group_count(wu_root(run->world), NULL)).text);
    list_groups(pen, run);
}

static WuLabel payload_of(const WuLoggedEvent *event) {
    WuLabel all = {""};
    for (uint32_t i = 0; i < event->type->field_count; i++) {
        const WuField *field = &event->type->fields[i];
        if (field->offset + field->size > sizeof event->payload) continue;
        WuLabel value;
        wu_field_format(field, event->payload, value.text, sizeof value.text);
        all = wu_label("%s%s%s %s", all.text, all.text[0] ? ",  " : "", field->name, value.text);
    }
    return all;
}

static void list_event(WuPen *pen, WuRun *run, const WuLoggedEvent *event) {
    WuInspector *inspector = run->inspector;
    bool in_sight = pen->line + 2 > pen->scroll->first && pen->line < pen->scroll->first + 64;
    if (!in_sight) {
        pen->line += event->type->field_count ? 2 : 1;
        return;
    }
    WuLabel name = event->times > 1 ? wu_label("%s  x%u", event->type->name, event->times)
                                    : wu_label("%s", event->type->name);
    WuLabel tick = wu_label("%u", event->tick);
    WuLine line = {name.text, tick.text, .value_ink = WU_INK_DIM, .clickable = true};
    line.ink = wu_same(event->sender, inspector->chosen) ? WU_INK_LIVE : WU_INK_TEXT;
    if (wu_pen_pair(pen, line)) inspector->event_filter = event->type;
    if (event->type->field_count)
        wu_pen_pair(pen, (WuLine){payload_of(event).text, .depth = 1, .ink = WU_INK_DIM});
}

void wu_inspect_events(WuPen *pen, WuRun *run) {
    WuInspector *inspector = run->inspector;
    const WuType *filter = inspector->event_filter;
    if (!filter) {
        wu_pen_heading(pen, "Newest first; click one to filter");
    } else if (wu_pen_pair(pen, (WuLine){filter->name, "show all", .clickable = true, .chosen = true})) {
        inspector->event_filter = NULL;
    }
    WuRing ring = inspector->event_ring;
    for (uint32_t back = 0; back < ring.count; back++) {
        const WuLoggedEvent *event = &inspector->events[wu_ring_place(ring, back, WU_LOGGED_EVENTS)];
        if (!filter || event->type == filter) list_event(pen, run, event);
    }
}

/* How many bytes of a text go on one line: up to a space if there is one, and never part of a character. */
static int first_line_of(const char *text) {
    int length = (int)strcspn(text, "\n");
    if (length <= LINE_BYTES) return length;
    for (length = LINE_BYTES; length > 0; length--)
        if (text[length] == ' ') return length;
    for (length = LINE_BYTES; length > 1 && (text[length] & 0xC0) == 0x80;) length--;
    return length;
}

static void list_logged(WuPen *pen, const WuLoggedLine *line) {
    const char *level = line->level >= WU_ERROR     ? "error"
                        : line->level == WU_WARNING ? "warning"
                        : line->level == WU_INFO    ? "info"
                                                    : "debug";
    WuLabel name = line->times > 1 ? wu_label("%s x%u  %s", level, line->times, line->source)
                                   : wu_label("%s  %s", level, line->source);
    WuInk ink = line->level >= WU_ERROR ? WU_INK_ALARM : line->level == WU_WARNING ? WU_INK_WARM : WU_INK_DIM;
    wu_pen_pair(pen, (WuLine){name.text, wu_label("%u", line->tick).text, .ink = ink, .value_ink = WU_INK_DIM});
    for (const char *text = line->message; *text;) {
        int length = first_line_of(text);
        wu_pen_pair(pen, (WuLine){wu_label("%.*s", length, text).text, .depth = 1});
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
}

void wu_inspect_log(WuPen *pen, WuRun *run) {
    WuRing ring = run->inspector->log_ring;
    wu_pen_heading(pen, ring.count ? "Newest first" : "Nothing has been logged");
    for (uint32_t back = 0; back < ring.count; back++)
        list_logged(pen, &run->inspector->log[wu_ring_place(ring, back, WU_LOGGED_LINES)]);
}

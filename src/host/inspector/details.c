/* The panel for the chosen entity, form or machine: its states, recent transitions, fields and what it owns. */
#include "inspector/state.h"

#include <string.h>

enum { RECENT_CHANGES = 6 };
#define GAP 8.0f
#define HEADER_HEIGHT 58.0f

static void link_to(WuPen *pen, WuRun *run, const char *name, WuEntity entity, int depth) {
    WuLabel value = wu_name_of(run->world, entity);
    WuLine line = {name, value.text, depth, WU_INK_DIM, WU_INK_ACCENT, .clickable = true};
    if (wu_pen_pair(pen, line)) wu_inspector_choose(run->inspector, entity);
}

void wu_inspect_fields(WuPen *pen, WuRun *run, const WuType *type, const void *data, int depth) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const WuField *field = &type->fields[i];
        bool is_handle = field->type == WU_FIELD_ENTITY && wu_field_length(field) == 1;
        WuEntity entity = is_handle ? wu_field_get(field, data, 0).entity : (WuEntity){0};
        WuLabel value;
        wu_field_format(field, data, value.text, sizeof value.text);
        if (wu_is_null(entity)) wu_pen_pair(pen, (WuLine){field->name, value.text, depth, .ink = WU_INK_DIM});
        else link_to(pen, run, field->name, entity, depth);
    }
}

static bool same_name(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

/* Where the table's rows lead from a state. */
static WuLabel ways_out(const WuMachineDefinition *machine, const char *from) {
    WuLabel ways = {""};
    for (uint32_t i = 0; i < machine->transition_count; i++) {
        const WuTransition *row = &machine->transitions[i];
        bool fresh = same_name(row->from, from);
        for (const WuTransition *before = machine->transitions; fresh && before < row; before++) {
            fresh = !same_name(before->from, from) || !same_name(before->to, row->to);
        }
        if (fresh) ways = wu_label("%s%s%s", ways.text, ways.text[0] ? ", " : "to ", row->to);
    }
    return ways;
}

static void list_states(WuPen *pen, WuContext *owner, const WuMachineDefinition *machine, const char *parent,
                        int depth) {
    for (uint32_t i = 0; i < machine->state_count; i++) {
        const WuState *state = &machine->states[i];
        if (!state->name || !same_name(state->parent, parent)) continue;
        bool live = wu_in_state(owner, (int)i);
        WuRect rect;
        if (wu_pen_line(pen, &rect)) {
            if (live)
                wu_pen_box(pen, (WuRect){rect.x, rect.y + 1, rect.width, rect.height - 2}, 4, WU_INK_WELL);
            WuRect dot = {rect.x + 7 + WU_INDENT * (float)depth, rect.y + 6, 7, 7};
            wu_pen_box(pen, dot, state->parallel ? 0 : 3.5f, live ? WU_INK_LIVE : WU_INK_RAISED);
        }
        pen->line--; /* The text goes on the same line. */
        WuLabel ways = ways_out(machine, state->name);
        wu_pen_pair(pen, (WuLine){state->name, ways.text, depth + 1, live ? WU_INK_LIVE : WU_INK_TEXT,
                                  .value_ink = WU_INK_DIM});
        list_states(pen, owner, machine, state->name, depth + 1);
    }
}

static void list_changes(WuPen *pen, WuRun *run) {
    const WuInspector *inspector = run->inspector;
    uint32_t now = run->timeline.steps, listed = 0;
    wu_pen_heading(pen, "Recently entered");
    for (uint32_t back = 0; back < inspector->change_ring.count && listed < RECENT_CHANGES; back++) {
        const WuLoggedChange *change =
            &inspector->changes[wu_ring_place(inspector->change_ring, back, WU_LOGGED_CHANGES)];
        if (!wu_same(change->entity, inspector->chosen)) continue;
        WuLabel when =
            wu_label("%.1f s ago,  tick %u", (double)(now - change->step) / WU_TICKS_PER_SECOND, change->tick);
        wu_pen_pair(pen, (WuLine){change->state, when.text, .value_ink = WU_INK_DIM});
        listed++;
    }
    if (!listed) wu_pen_pair(pen, (WuLine){"nothing that the log still holds", .ink = WU_INK_DIM});
}

static void list_machine(WuPen *pen, WuRun *run, const WuMachineDefinition *machine) {
    WuContext *owner = wu_as(wu_root(run->world), run->inspector->chosen);
    wu_pen_heading(pen, wu_label("In %s for %.1f s", wu_state_name(owner), wu_time_in_state(owner)).text);
    list_states(pen, owner, machine, NULL, 0);
    WuLabel ways = ways_out(machine, WU_ANY_STATE);
    if (ways.text[0])
        wu_pen_pair(pen, (WuLine){"any state", ways.text, 1, WU_INK_DIM, .value_ink = WU_INK_DIM});
    list_changes(pen, run);
}

static void list_pose(WuPen *pen, WuRun *run) {
    WuContext *root = wu_root(run->world);
    WuEntity entity = run->inspector->chosen, parent = wu_parent(root, entity);
    WuPose pose = wu_pose(root, entity);
    WuLabel place = wu_label("%.2f,  %.2f,  %.2f", pose.position.x, pose.position.y, pose.position.z);
    wu_pen_pair(pen, (WuLine){"position", place.text, .ink = WU_INK_DIM});
    wu_pen_pair(pen,
                (WuLine){"moving at", wu_label("%.2f m/s", wu_speed(root, entity)).text, .ink = WU_INK_DIM});
    if (!wu_is_null(parent)) link_to(pen, run, "attached to", parent, 0);
}

static void list_owned(WuPen *pen, WuRun *run) {
    WuOwned *owned = run->inspector->owned;
    uint32_t count = wu_list_owned(run->world, run->inspector->chosen, owned, WU_LISTED_OWNED);
    wu_pen_heading(pen, wu_label("Owns %u", count).text);
    for (uint32_t i = 0; i < count && i < WU_LISTED_OWNED; i++) {
        WuLabel name = wu_label("%s  %s", owned[i].what, owned[i].detail);
        wu_pen_pair(pen, (WuLine){name.text, owned[i].state, (int)owned[i].depth, .value_ink = WU_INK_LIVE});
    }
    if (count > WU_LISTED_OWNED) wu_pen_pair(pen, (WuLine){"and older ones", .ink = WU_INK_DIM});
}

static void list_all(WuPen *pen, WuRun *run, const WuDescription *description) {
    bool is_entity = description->role == WU_ROLE_ENTITY;
    bool has_fields = description->type && description->data && description->type->field_count;
    if (description->machine && description->machine->state_count) list_machine(pen, run, description->machine);
    if (is_entity || has_fields) wu_pen_heading(pen, "Fields");
    if (has_fields) wu_inspect_fields(pen, run, description->type, description->data, 0);
    if (is_entity) list_pose(pen, run);
    list_owned(pen, run);
}

void wu_inspect_chosen(WuPen *pen, WuRun *run, WuRect panel) {
    static const char *const roles[] = {"the root", "the procedures", "a form", "a machine", "an entity"};
    WuInspector *inspector = run->inspector;
    WuDescription description;
    bool there = wu_describe(run->world, inspector->chosen, &description);
    bool gone = !there && !wu_is_null(inspector->chosen);
    wu_pen_panel(pen, panel);
    WuRect line = {panel.x + 14, panel.y + GAP, panel.width - 28, 26};
    wu_pen_title(pen, line,
                 there  ? wu_name_of(run->world, inspector->chosen).text
                 : gone ? "Gone"
                        : "Nothing chosen");
    line = (WuRect){line.x, line.y + line.height, line.width, WU_LINE_HEIGHT};
    const char *about = gone ? "Rewind to see it again." : "Right-click something in the scene.";
    if (there) about = description.asset[0] ? description.asset : roles[description.role];
    wu_pen_text(pen, line, WU_ALIGN_LEFT, WU_INK_DIM, about);
    if (there) wu_pen_text(pen, line, WU_ALIGN_RIGHT, WU_INK_WARM, description.group);

    WuRect list = {panel.x + GAP, panel.y + HEADER_HEIGHT, panel.width - 2 * GAP,
                   panel.height - HEADER_HEIGHT - 4};
    wu_pen_begin_list(pen, list, &inspector->details_scroll);
    wu_inspect_thing(pen, run);
    /* Writing a thing to its file may have replaced it. */
    if (wu_describe(run->world, inspector->chosen, &description)) list_all(pen, run, &description);
    else if (gone) list_changes(pen, run);
    wu_pen_end_list(pen);
}

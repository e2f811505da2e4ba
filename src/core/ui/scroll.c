/* Scrolling. A list jumps to where it is going, so code and the pointer never wait for it, and only its picture
 * takes time to get there. A flick is the same jump, further and slower, so nothing here runs every tick. */
#include "ui/arrange.h"

#define SMOOTH_SECONDS 0.2f
#define COAST_SECONDS 1.1f
/* The picture's ease starts at this many times its mean speed. */
#define FIRST_SPEED 3.0f
/* A slower drag stops where it is let go, as does one of fewer moves. In lengths a second. */
#define SLOWEST_FLICK 150.0f
enum { FEWEST_MOVES = 2 };
/* A notch of the wheel or a key's press, where there are no lines to go by. */
#define FREE_STEP 80.0f
#define BAR_WIDTH 6.0f
#define BAR_REACH 18.0f
#define SHORTEST_THUMB 0.08f

static bool rests_on_lines(const WuWidget *list) { return wu_scrolling_of(list) == WU_SCROLL_LINES; }

static float pitch_of(const WuWidget *list, uint32_t line) {
    WuSpan span = wu_line_span(list, line);
    return line + 1 < list->flow.lines ? wu_line_span(list, line + 1).start - span.start : span.length;
}

static float offset_of(const WuWidget *list, double place) {
    if (place >= list->flow.lines) return list->flow.reach;
    uint32_t line = (uint32_t)place;
    return wu_min(list->flow.reach,
                  wu_line_span(list, line).start + pitch_of(list, line) * (float)(place - line));
}

static double place_of(const WuWidget *list, float offset) {
    uint32_t line = wu_line_at(list, offset);
    return (double)line +
           (double)wu_clamp((offset - wu_line_span(list, line).start) / pitch_of(list, line), 0, 1);
}

/* The start of the first line from there on, or else of the last. */
static float line_start_from(const WuWidget *list, float offset) {
    uint32_t line = wu_line_at(list, offset);
    bool is_short = wu_line_span(list, line).start < offset - WU_SLACK && line + 1 < list->flow.lines;
    return wu_line_span(list, line + is_short).start;
}

static double place_now(const WuWidget *list) {
    if (wu_extras_if(list, WU_SET_SCROLL)) return list->extras->scroll.line;
    return list->spec->stay_at_end ? WU_LAST_LINE : 0;
}

void wu_flow_scroll(WuWidget *widget) {
    WuFlow *flow = &widget->flow;
    float beyond = wu_lines_length(widget) - flow->room;
    /* Items that overflow begin at the list's very start, whatever their pattern's `at`. */
    if (widget->spec->type == WU_LIST && rests_on_lines(widget)) {
        float lead = wu_along_axis(widget->children[0]->placed->offset, wu_list_axis(widget));
        float end = flow->share > 0 ? 0 : flow->start + beyond;
        if (end + lead > WU_SLACK) flow->start = 0, flow->lead = lead;
        if (lead < 0 && flow->lead == 0) return;
    }
    if (wu_scrolling_of(widget) == WU_SCROLL_NONE || !(beyond > WU_SLACK)) return;
    flow->reach = rests_on_lines(widget) ? line_start_from(widget, beyond) : beyond;
    flow->offset = offset_of(widget, place_now(widget));
}

float wu_drawn_offset(WuContext *cx, const WuWidget *list, float blend) {
    if (!wu_scrolls(list) || !wu_extras_if(list, WU_SET_SCROLL)) return list->flow.offset;
    const WuScroll *scroll = &list->extras->scroll;
    float left = 1 - wu_drawn_age(cx, scroll->moved_at, blend) / scroll->seconds;
    return left > 0 ? wu_lerp(list->flow.offset, offset_of(list, scroll->from), left * left * left)
                    : list->flow.offset;
}

/* The end of the last whole line that shows under this one, which itself shows even if it is too long. */
static float end_of_whole_lines(const WuWidget *list, uint32_t first) {
    float end = wu_line_span(list, first).start + list->flow.room + WU_SLACK;
    uint32_t last = wu_line_at(list, end);
    if (last > first && wu_span_end(wu_line_span(list, last)) > end) last--;
    return wu_span_end(wu_line_span(list, last));
}

WuSpan wu_scroll_window(const WuWidget *list, float offset) {
    if (!rests_on_lines(list)) {
        float beyond =
            wu_along_axis(list->placed->padding, wu_list_axis(list)) - list->placed->style.normal.border;
        return (WuSpan){offset - beyond, list->flow.room + 2 * beyond};
    }
    double place = place_of(list, offset);
    uint32_t line = wu_line_at(list, offset);
    float end = end_of_whole_lines(list, line);
    if (place > line && line + 1 < list->flow.lines)
        end = wu_lerp(end, end_of_whole_lines(list, line + 1), (float)(place - line));
    return (WuSpan){offset, end - offset};
}

/* From the start of the list's inner rectangle, before it is scrolled. */
static WuSpan span_within(const WuWidget *list, const WuWidget *widget) {
    int axis = wu_list_axis(list);
    WuSpan span = wu_rect_span(widget->rect, axis);
    span.start += list->flow.offset - wu_rect_start(wu_widget_inner(list), axis);
    return span;
}

static WuSpan line_of(const WuWidget *child) {
    return wu_line_span(child->parent, child->rank / wu_line_size(child->parent));
}

bool wu_is_scrolled_in(const WuWidget *widget) {
    for (const WuWidget *child = widget; child->parent; child = child->parent) {
        const WuWidget *list = child->parent;
        if (!wu_scrolls(list)) continue;
        WuSpan window = wu_scroll_window(list, list->flow.offset);
        WuSpan span = rests_on_lines(list) ? line_of(child) : span_within(list, widget);
        if (!wu_span_shows(span, window)) return false;
    }
    return true;
}

float wu_scroll_share(const WuWidget *list, float offset) {
    return wu_scrolls(list) ? wu_clamp(offset / list->flow.reach, 0, 1) : 0;
}

WuRect wu_scroll_thumb(const WuWidget *list, float offset) {
    int axis = wu_list_axis(list);
    float unseen = rests_on_lines(list) ? (float)wu_line_at(list, list->flow.reach) / (float)list->flow.lines
                                        : list->flow.reach / wu_lines_length(list);
    float share = wu_max(SHORTEST_THUMB, 1 - unseen);
    WuSpan track = wu_rect_span(wu_widget_inner(list), axis);
    WuSpan along = {track.start + track.length * wu_scroll_share(list, offset) * (1 - share),
                    track.length * share};
    WuRect bar =
        wu_rect_with_span(list->rect, !axis, (WuSpan){wu_rect_end(list->rect, !axis) - BAR_WIDTH, BAR_WIDTH});
    return wu_rect_with_span(bar, axis, along);
}

/* Notes where the picture is, for it to go on from. NULL if memory runs out. */
static WuScroll *set_out(WuContext *cx, const WuTree *tree, WuWidget *list, float seconds) {
    double place = place_now(list), from = wu_scrolls(list) ? place_of(list, wu_drawn_offset(cx, list, 1)) : 0;
    WuWidgetExtras *extras = wu_widget_extras(cx->world->heap, list, WU_SET_SCROLL);
    if (!extras) return NULL;
    WuScroll *scroll = &extras->scroll;
    scroll->line = place;
    scroll->from = from;
    scroll->moved_at = cx->world->clock->tick;
    /* A form that is just opening has no picture yet. */
    scroll->seconds = tree->root->shown_at == scroll->moved_at ? 0 : seconds;
    wu_widget_scrolled(list);
    return scroll;
}

static void go_to(WuContext *cx, const WuTree *tree, WuWidget *list, float offset, float seconds) {
    WuScroll *scroll = set_out(cx, tree, list, seconds);
    if (!scroll) return;
    offset = wu_clamp(offset, 0, list->flow.reach);
    scroll->line = list->spec->stay_at_end && offset >= list->flow.reach - WU_SLACK ? WU_LAST_LINE
                                                                                    : place_of(list, offset);
}

static float resting_offset(const WuWidget *list, float offset) {
    offset = wu_clamp(offset, 0, list->flow.reach);
    return rests_on_lines(list) ? offset_of(list, floor(place_of(list, offset) + 0.5)) : offset;
}

bool wu_scroll_by_steps(WuContext *cx, WuTree *tree, WuWidget *list, int steps) {
    wu_widget_place(cx, tree, list);
    float now = list->flow.offset;
    if (!wu_scrolls(list) || (steps > 0 ? now >= list->flow.reach - WU_SLACK : now <= 0)) return false;
    double line = floor(place_of(list, now) + 0.5) + steps;
    float offset = rests_on_lines(list) ? offset_of(list, line > 0 ? line : 0)
                                        : now + wu_min(FREE_STEP, list->flow.room / 2) * (float)steps;
    go_to(cx, tree, list, offset, SMOOTH_SECONDS);
    return true;
}

uint32_t wu_scroll_by_page(WuContext *cx, WuTree *tree, WuWidget *list, int way) {
    wu_widget_place(cx, tree, list);
    if (!wu_scrolls(list)) return 0;
    float now = list->flow.offset;
    float page = rests_on_lines(list) ? wu_scroll_window(list, now).length + list->flow.gap : list->flow.room;
    uint32_t first = wu_line_at(list, now), last = wu_line_at(list, now + page - list->flow.gap / 2 - WU_SLACK);
    go_to(cx, tree, list, resting_offset(list, now + page * (float)way), SMOOTH_SECONDS);
    return last - first + 1;
}

void wu_scroll_to_share(WuContext *cx, WuTree *tree, WuWidget *list, float share) {
    wu_widget_place(cx, tree, list);
    if (wu_scrolls(list)) go_to(cx, tree, list, resting_offset(list, share * list->flow.reach), SMOOTH_SECONDS);
}

void wu_tree_scroll_to(WuContext *cx, WuTree *tree, WuWidget *widget) {
    for (const WuWidget *child = widget; child->parent && !wu_is_hidden(child); child = child->parent) {
        WuWidget *list = child->parent;
        if (wu_scrolling_of(list) == WU_SCROLL_NONE) continue;
        wu_widget_place(cx, tree, widget);
        if (!wu_scrolls(list)) continue;
        WuSpan span = line_of(child);
        if (span.length > list->flow.room && !rests_on_lines(list)) span = span_within(list, widget);
        float least = wu_min(span.start, wu_span_end(span) - list->flow.room);
        if (list->flow.offset > span.start + WU_SLACK) go_to(cx, tree, list, span.start, SMOOTH_SECONDS);
        else if (list->flow.offset < least - WU_SLACK)
            go_to(cx, tree, list, rests_on_lines(list) ? line_start_from(list, least) : least, SMOOTH_SECONDS);
    }
}

void wu_scroll_keep_place(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t index, int change) {
    if (wu_scrolling_of(list) == WU_SCROLL_NONE) return;
    bool is_at_end = place_now(list) == WU_LAST_LINE;
    WuScroll *scroll = wu_extras_if(list, WU_SET_SCROLL) ? &list->extras->scroll : NULL;
    /* Once in a tick is enough, and spares a loop of changes from being measured at every turn. */
    if (is_at_end && (!scroll || scroll->moved_at != cx->world->clock->tick)) {
        wu_widget_place(cx, tree, list);
        scroll = set_out(cx, tree, list, SMOOTH_SECONDS);
    }
    if (!scroll || wu_line_size(list) != 1) return;
    if (!is_at_end && index + 1 <= scroll->line) scroll->line = fmin(scroll->line + change, WU_LAST_LINE);
    if (index + 1 <= scroll->from) scroll->from = fmin(scroll->from + change, WU_LAST_LINE);
}

bool wu_is_coasting(WuContext *cx, const WuWidget *list) {
    return wu_extras_if(list, WU_SET_SCROLL) && list->extras->scroll.seconds > SMOOTH_SECONDS &&
           fabsf(wu_drawn_offset(cx, list, 1) - list->flow.offset) > BAR_REACH;
}

void wu_scroll_grab(WuContext *cx, WuTree *tree, WuWidget *list, WuVec2 point, bool by_finger) {
    point = wu_widget_point(cx, tree, list, point);
    if (!wu_scrolls(list)) return;
    int axis = wu_list_axis(list);
    float offset = wu_drawn_offset(cx, list, 1), along = wu_along_axis(point, axis);
    WuSpan thumb = wu_rect_span(wu_scroll_thumb(list, offset), axis);
    go_to(cx, tree, list, offset, 0);
    if (!list->extras) return;
    WuScroll *scroll = &list->extras->scroll;
    scroll->by_bar = !by_finger && wu_along_axis(point, !axis) > wu_rect_end(list->rect, !axis) - BAR_REACH;
    bool on_thumb = along >= thumb.start && along <= wu_span_end(thumb);
    scroll->grip = wu_within_reach(!scroll->by_bar ? offset + along
                                   : on_thumb      ? thumb.start - along
                                                   : -thumb.length / 2);
    scroll->speed = 0;
    scroll->moves = 0;
}

void wu_scroll_hold(WuContext *cx, WuTree *tree, WuWidget *list, WuVec2 point) {
    int axis = wu_list_axis(list);
    float along = wu_along_axis(wu_widget_point(cx, tree, list, point), axis);
    if (!wu_scrolls(list) || !wu_extras_if(list, WU_SET_SCROLL)) return;
    WuScroll *scroll = &list->extras->scroll;
    float offset = scroll->grip - along;
    if (scroll->by_bar) {
        float travel = list->flow.room - wu_rect_length(wu_scroll_thumb(list, 0), axis);
        offset = (along + scroll->grip - wu_rect_start(wu_widget_inner(list), axis)) / wu_max(1, travel) *
                 list->flow.reach;
    }
    offset = wu_clamp(offset, 0, list->flow.reach);
    /* Devices don't report in every tick, so the speed is that of the last few. */
    float moved = offset - list->flow.offset;
    scroll->speed = wu_within_reach(wu_lerp(scroll->speed, moved * WU_TICKS_PER_SECOND, 0.4f));
    if (fabsf(moved) > 1 && scroll->moves < FEWEST_MOVES) scroll->moves++;
    go_to(cx, tree, list, offset, 0);
}

void wu_scroll_let_go(WuContext *cx, WuTree *tree, WuWidget *list) {
    wu_widget_place(cx, tree, list);
    if (!wu_scrolls(list) || !wu_extras_if(list, WU_SET_SCROLL)) return;
    const WuScroll *scroll = &list->extras->scroll;
    bool flicked = !scroll->by_bar && scroll->moves >= FEWEST_MOVES && fabsf(scroll->speed) > SLOWEST_FLICK;
    float now = list->flow.offset;
    float goal = resting_offset(list, now + (flicked ? scroll->speed * COAST_SECONDS / FIRST_SPEED : 0));
    /* It leaves the finger at the finger's speed, also when an end is near. */
    float seconds = flicked ? FIRST_SPEED * (goal - now) / scroll->speed : 0;
    go_to(cx, tree, list, goal, wu_clamp(seconds, SMOOTH_SECONDS, COAST_SECONDS));
}

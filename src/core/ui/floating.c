/* Numbers and words that rise and fade. A tick only notes their birth; the rest is worked out when drawn. */
#include "ui/forms.h"
#include "ui/state.h"
#include <windup/camera.h>
#include <windup/input.h>

#define DEFAULT_SIZE 26.0f
#define DEFAULT_SECONDS 0.8f

static bool is_sane(const WuFloating *floating) {
    return floating && isfinite(wu_dot(floating->position, floating->position)) && isfinite(floating->size) &&
           isfinite(floating->seconds + floating->color.r + floating->color.g + floating->color.b +
                    floating->color.a);
}

bool wu_floaters_prepare(WuWorld *world) {
    WuForms *forms = world->forms;
    if (!forms->floaters)
        forms->floaters = wu_heap_allocate(world->heap, WU_MAX_FLOATING * sizeof(WuFloater), WU_BLOCK_STATE);
    return forms->floaters != NULL;
}

bool wu_add_floating(WuContext *cx, const WuFloating *floating) {
    WuWorld *world = cx->world;
    WuForms *forms = world->forms;
    if (!is_sane(floating)) return wu_report(cx, WU_ERROR_ARGUMENT, "a floating text needs finite numbers");
    if (!wu_actor_find(world, cx->self)) return false;
    const WuWidget *widget = floating->widget ? wu_form_widget(cx, wu_form_of(cx), floating->widget) : NULL;
    if (floating->widget && !widget) return false;
    if (!wu_floaters_prepare(world)) return false;

    WuFloater *floater = &forms->floaters[forms->floated++ % WU_MAX_FLOATING];
    *floater = (WuFloater){.born = world->clock->game_time,
                           .seconds = floating->seconds > 0 ? floating->seconds : DEFAULT_SECONDS,
                           .size = floating->size > 0 ? floating->size : DEFAULT_SIZE,
                           .color = floating->color.a > 0 ? floating->color : wu_rgb(0xFFFFFF),
                           .position = floating->position,
                           .form = wu_form_find(world, cx->self) ? cx->self : (WuEntity){0},
                           .on_widget = widget != NULL,
                           .widget = widget ? widget->id : 0};
    wu_format(cx, floater->text, sizeof floater->text, floating->text ? floating->text : "{number}",
              wu_number("number", floating->number));
    return true;
}

void wu_forms_shift_time(WuWorld *world, uint64_t before) {
    WuFloater *floaters = world->forms->floaters;
    for (uint32_t i = 0; floaters && i < WU_MAX_FLOATING; i++)
        floaters[i].born += world->clock->game_time - before;
}

/* Where on the canvas it starts. False if it isn't this painter's to draw. */
static bool find_origin(const WuUiPainter *painter, const WuFloater *floater, WuCamera camera, WuVec2 *origin) {
    WuContext *cx = painter->cx;
    if (floater->on_widget) {
        bool is_ours = painter->form && wu_same(painter->form->self, floater->form);
        WuWidget *widget = is_ours ? wu_tree_find(painter->walk.tree, floater->widget) : NULL;
        if (!widget) return false;
        WuUiMap to_canvas = wu_map_zoomed(wu_tree_scale(painter->walk.tree));
        *origin = wu_map_point(&to_canvas, wu_rect_center(wu_widget_bounds(cx, painter->walk.tree, widget)));
        return true;
    }
    if (painter->form || (!wu_is_null(floater->form) && !wu_actor_alive(cx->world, floater->form)))
        return false;
    WuVec2 screen, canvas = wu_canvas_size(cx);
    if (!wu_camera_project(camera, wu_aspect(cx), floater->position, &screen)) return false;
    *origin = (WuVec2){screen.x * canvas.x, screen.y * canvas.y};
    return true;
}

/* `progress` goes from 0 to 1. `lean`, from -1 to 1, parts texts that start together. */
static WuUiItem item_for(const WuFloater *floater, WuVec2 origin, float progress, float lean) {
    float left = 1 - progress, risen = (1 - left * left * left) * floater->size * 1.6f;
    float zoom = 1 + 0.5f * wu_max(0, 1 - progress * 6);
    float width = floater->size * WU_FLOATING_SIZE * zoom, height = floater->size * 2 * zoom;
    return (WuUiItem){
        .shape = WU_UI_TEXT,
        .rect = {origin.x + lean * risen * 0.4f - width / 2, origin.y - risen - height / 2, width, height},
        .look = {.ink = floater->color,
                 .font = WU_FONT_TITLE,
                 .text_size = floater->size,
                 .outline = floater->size * 0.11f,
                 .outline_color = {0.07f, 0.04f, 0.14f, 1},
                 .zoom = zoom},
        .opacity = wu_min(1, left * 4),
        .text = floater->text,
        .name = ""};
}

void wu_floating_draw(const WuUiPainter *painter) {
    WuWorld *world = painter->cx->world;
    const WuForms *forms = world->forms;
    if (!forms->floaters) return;
    WuCamera camera = wu_camera_view(world, painter->blend);
    for (uint32_t i = 0; i < WU_MAX_FLOATING; i++) {
        uint32_t slot = (forms->floated + i) % WU_MAX_FLOATING;
        const WuFloater *floater = &forms->floaters[slot];
        float age =
            (float)(world->clock->game_time - floater->born) * (WU_TICK_SECONDS / (1 << WU_CLOCK_SHIFT));
        age = wu_max(0, age - (1 - painter->blend) * world->clock->dt);
        WuVec2 origin;
        if (age >= floater->seconds || !find_origin(painter, floater, camera, &origin)) continue;
        WuUiItem item = item_for(floater, origin, age / floater->seconds, (float)(slot * 3 % 7) / 3 - 1);
        wu_ui_add(world, &item);
    }
}

/* Moving a thing that a scene has placed. Only an outline moves; writing it to the file is what moves the
 * thing, as any other edit of the file would. */
#include "inspector/state.h"

#include "catalog.h"
#include <windup/scene.h>

#define TURN_STEP WU_DEGREES(15)

static const float steps[] = {0.25f, 1, 0.01f};

static const WuThing *chosen_thing(const WuRun *run, WuAsset *scene) {
    return run->catalog && !run->timeline.replaying ? wu_thing_of(run->world, run->inspector->chosen, scene)
                                                    : NULL;
}

bool wu_inspector_is_moving(const WuRun *run) {
    const WuInspector *inspector = run->inspector;
    return wu_inspector_is_open(inspector) && wu_same(inspector->move.entity, inspector->chosen) &&
           chosen_thing(run, NULL);
}

static void begin(WuRun *run) {
    WuMove *move = &run->inspector->move;
    *move = (WuMove){run->inspector->chosen, wu_pose(wu_root(run->world), run->inspector->chosen),
                     .step = move->step};
    run->paused = true;
}

/* A thing with no name is shown afresh when it has moved. */
static void choose_again(WuRun *run, WuScope scene, uint32_t index) {
    WuContext *root = wu_root(run->world);
    for (WuWalk walk = wu_walk_group(root, NULL); wu_next(&walk);) {
        WuAsset asset;
        const WuThing *thing = wu_thing_of(run->world, walk.entity, &asset);
        if (thing && wu_scene_of(root, walk.entity).index == scene.index &&
            thing == &wu_asset_data(run->world, asset).scene->things[index])
            run->inspector->chosen = walk.entity;
    }
}

static void write_to_file(WuRun *run) {
    WuContext *root = wu_root(run->world);
    WuEntity entity = run->inspector->chosen;
    WuAsset asset;
    const WuThing *thing = chosen_thing(run, &asset);
    WuScope scene = wu_scene_of(root, entity);
    uint32_t index = (uint32_t)(thing - wu_asset_data(run->world, asset).scene->things);
    WuPose outer = thing->parent ? wu_pose(root, wu_parent(root, entity)) : wu_scene_origin(root, scene);
    WuPose pose = run->inspector->move.pose;
    WuMatrix frame = wu_matrix_from_pose(outer), inverse = wu_matrix_inverse(&frame);
    pose.position = wu_matrix_point(&inverse, pose.position);
    pose.yaw -= outer.yaw;
    WuProblem told;
    if (wu_catalog_move_thing(run->catalog, wu_asset_address(run->world, asset), thing->key, pose, &told)) {
        wu_run_reload(run);
        wu_settle(run->world);
        choose_again(run, scene, index);
        begin(run);
    }
    wu_run_notify(run, told.text);
}

/* Up to three buttons on a line, after a label. Gives the one that was clicked, from 1, or 0. */
static int buttons(WuPen *pen, const char *label, const char *const *texts, int count, float width) {
    WuRect line;
    int clicked = 0;
    if (!wu_pen_line(pen, &line)) return 0;
    wu_pen_text(pen, (WuRect){line.x + 6, line.y, line.width - width * (float)count, line.height},
                WU_ALIGN_LEFT, WU_INK_TEXT, label);
    for (int i = 0; i < count; i++) {
        WuRect button = {line.x + line.width - width * (float)(count - i), line.y + 1, width - 3,
                         line.height - 2};
        if (wu_pen_button(pen, button, texts[i], false)) clicked = i + 1;
    }
    return clicked;
}

static void nudge(WuPen *pen, const char *name, float *value, float step, float shown) {
    static const char *const signs[] = {"-", "+"};
    int clicked = buttons(pen, wu_label("%s   %.2f", name, (double)shown).text, signs, 2, 44);
    if (clicked) *value += clicked == 1 ? -step : step;
}

static void list_controls(WuPen *pen, WuRun *run) {
    WuMove *move = &run->inspector->move;
    WuVec3 *at = &move->pose.position;
    float step = steps[move->step];
    wu_pen_pair(pen, (WuLine){"Drag the outline in the scene, or:", .ink = WU_INK_DIM});
    nudge(pen, "x", &at->x, step, at->x);
    nudge(pen, "y", &at->y, step, at->y);
    nudge(pen, "z", &at->z, step, at->z);
    nudge(pen, "turn", &move->pose.yaw, step < 0.1f ? WU_DEGREES(1) : TURN_STEP,
          move->pose.yaw / WU_DEGREES(1));
    WuLabel size = wu_label("%g m", (double)step);
    if (buttons(pen, "in steps of", (const char *[]){size.text}, 1, 88))
        move->step = (move->step + 1) % (uint32_t)WU_COUNT(steps);
    int clicked = buttons(pen, "", (const char *[]){"Done", "Write to the file"}, 2, 135);
    if (clicked == 1) move->entity = (WuEntity){0};
    if (clicked == 2) write_to_file(run);
}

void wu_inspect_thing(WuPen *pen, WuRun *run) {
    WuAsset asset;
    const WuThing *thing = chosen_thing(run, &asset);
    if (!thing) return;
    wu_pen_heading(pen, wu_label("Placed by %s", wu_asset_address(run->world, asset)).text);
    if (wu_inspector_is_moving(run)) list_controls(pen, run);
    else if (buttons(pen, thing->name, (const char *[]){"Move"}, 1, 88)) begin(run);
}

/* Where the pointer meets the level plane through a point, or in a side view the upright one. */
static bool pointer_on_plane(WuRun *run, WuVec3 through, WuVec3 *point) {
    WuCamera camera = wu_inspector_camera(run, 1);
    WuVec2 size = run->hands.size, at = {run->hands.pointer.x / size.x, run->hands.pointer.y / size.y};
    WuRay ray = wu_camera_ray(camera, size.x / size.y, at);
    WuVec3 normal = camera.flat.plane == WU_SIDE_VIEW ? wu_vec3(0, 0, 1) : wu_vec3(0, 1, 0);
    float distance = wu_dot(wu_subtract(through, ray.from), normal) / wu_dot(ray.direction, normal);
    *point = wu_along(ray.from, ray.direction, distance);
    return (distance > 0 || camera.flat.plane) && wu_length(*point) < WU_MAX_COORDINATE / 2;
}

void wu_move_grab(WuRun *run) {
    WuMove *move = &run->inspector->move;
    move->from = move->pose.position;
    move->dragging = pointer_on_plane(run, move->from, &move->grip);
}

void wu_move_follow_pointer(WuRun *run) {
    WuMove *move = &run->inspector->move;
    WuVec3 point;
    if (!move->dragging || !wu_inspector_is_moving(run) || !pointer_on_plane(run, move->from, &point)) return;
    WuVec3 by = wu_times(wu_subtract(point, move->grip), 1 / steps[move->step]);
    move->pose.position =
        wu_along(move->from, wu_vec3(roundf(by.x), roundf(by.y), roundf(by.z)), steps[move->step]);
}

void wu_move_sketch(WuRun *run, WuDrawing *drawing) {
    if (!wu_inspector_is_moving(run)) return;
    WuContext *root = wu_root(run->world);
    const WuMove *move = &run->inspector->move;
    const WuPrefab *prefab = wu_asset_data(run->world, wu_asset_of(root, move->entity)).prefab;
    WuVec3 low = prefab ? prefab->low : wu_vec3(-0.3f, 0, -0.3f),
           high = prefab ? prefab->high : wu_vec3(0.3f, 1, 0.3f);
    WuVec3 stretch = chosen_thing(run, NULL)->stretch, corners[8];
    WuMatrix placing = wu_matrix_from_pose(move->pose);
    WuColor color = wu_rgb(0xFFE14A);
    for (uint32_t i = 0; i < 8; i++) {
        WuVec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        corners[i] = wu_matrix_point(&placing, wu_scaled(corner, stretch));
        for (uint32_t axis = 1; axis < 8; axis *= 2)
            if (i & axis) wu_draw_segment(drawing, corners[i - axis], corners[i], 2.5f, color);
    }
    WuVec3 nose = wu_matrix_point(&placing, wu_vec3(0, 0, high.z * stretch.z + 0.6f));
    wu_draw_segment(drawing, move->pose.position, nose, 2.5f, color);
    wu_draw_segment(drawing, nose, nose, 9, color);
}

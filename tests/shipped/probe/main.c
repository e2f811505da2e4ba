/* What Toybox doesn't use: a skinned glTF, a captured pointer, and a crash. It logs what it is given. */
#include <windup/host.h>

static const WuAction actions[] = {
    WU_MOVE_ACTIONS, {"capture", "C", ""}, {"jump", "", "PadA"}, {"crash", "K", ""}, {"quit", "Q", ""}};

WU_DECLARE_KIND(Flag, { int unused; });
WU_DEFINE_KIND(Flag, WU_NO_FIELDS);

static void on_focus_lost(WuContext *cx, const WuFocusLost *event) {
    (void)event;
    wu_log(cx, WU_WARNING, "focus lost");
}

static void enter(WuContext *cx) {
    wu_play_clip(wu_as(cx, wu_show(cx, Flag, {0}, .asset = "banner")), "idle", 0);
    wu_cut_camera(cx, (WuCamera){.position = {1, 2, 5}, .target = {0, 1.5f, 0}});
    wu_listen(cx, WuFocusLost, on_focus_lost);
}

static void update(WuContext *cx) {
    if (wu_pressed(cx, "capture")) wu_capture_pointer(cx);
    if (wu_look(cx).x > 0) wu_log(cx, WU_WARNING, "looked right");
    if (wu_stick(cx, "move").x > 0.9f) wu_log(cx, WU_WARNING, "moved right");
    if (wu_pressed(cx, "jump")) wu_log(cx, WU_WARNING, "jumped");
    if (wu_pressed(cx, "crash")) __builtin_trap();
    if (wu_pressed(cx, "quit")) wu_quit(cx, 0);
}

static const WuState states[] = {{"waving", .enter = enter, .update = update}};
WU_DEFINE_MACHINE(flow, WU_STATES(states));

int main(int argc, char **argv) {
    /* On the stack, which must stay as it is when a browser takes over the loop. */
    const WuApp app = {.name = "probe", .procedures = &flow, WU_ACTIONS(actions)};
    return wu_main(&app, argc, argv);
}

/* The Stats tab: time by phase, players, pause holds, voices and pools. */
#include "inspector/state.h"

#include <string.h>

enum { GRAPH_LINES = 2 };

static void count_line(WuPen *pen, const char *name, uint32_t count) {
    wu_pen_pair(pen, (WuLine){name, wu_label("%u", count).text, .ink = WU_INK_DIM});
}

static void bytes_line(WuPen *pen, const char *name, size_t bytes) {
    wu_pen_pair(pen, (WuLine){name, wu_label("%.2f MB", (double)bytes / 1e6).text, .ink = WU_INK_DIM});
}

static WuLabel duration(float milliseconds) {
    return milliseconds < 0.1f ? wu_label("%.1f \u00B5s", milliseconds * 1000)
                               : wu_label("%.2f ms", milliseconds);
}

static float tick_time(const WuInspector *inspector, uint32_t back) {
    return inspector->tick_times[wu_ring_place(inspector->time_ring, back, WU_TIMED_TICKS)];
}

static void graph_ticks(WuPen *pen, const WuInspector *inspector) {
    float longest = 1e-6f;
    for (uint32_t back = 0; back < inspector->time_ring.count; back++) {
        longest = wu_max(longest, tick_time(inspector, back));
    }
    WuRect line;
    bool in_sight = true;
    for (int i = 0; i < GRAPH_LINES; i++) in_sight = wu_pen_line(pen, &line) && in_sight;
    float width = (line.width - 12) / WU_TIMED_TICKS, bottom = line.y + line.height - 2;
    for (uint32_t back = 0; in_sight && back < inspector->time_ring.count; back++) {
        float height = 1 + (GRAPH_LINES * line.height - 5) * tick_time(inspector, back) / longest;
        WuRect bar = {line.x + line.width - 6 - width * (float)(back + 1), bottom - height, width, height};
        wu_pen_box(pen, bar, 0, WU_INK_ACCENT);
    }
    wu_pen_pair(pen, (WuLine){"longest of the last 120", duration(longest).text, .ink = WU_INK_DIM});
}

static void list_phases(WuPen *pen, const WuInspector *inspector) {
    float total = 1e-6f;
    for (WuPhase phase = 0; phase < WU_PHASE_COUNT; phase++) total += inspector->phase_times[phase];
    wu_pen_heading(pen, wu_label("A tick takes %s", duration(total).text).text);
    graph_ticks(pen, inspector);
    for (WuPhase phase = 0; phase < WU_PHASE_COUNT; phase++) {
        float time = inspector->phase_times[phase];
        wu_pen_pair(pen, (WuLine){wu_phase_name(phase), duration(time).text, .bar = time / total});
    }
}

static uint32_t list_holds_of(WuPen *pen, WuRun *run, WuEntity owner) {
    WuOwned *owned = run->inspector->owned;
    uint32_t count = wu_list_owned(run->world, owner, owned, WU_LISTED_OWNED), holds = 0;
    for (uint32_t i = 0; i < count && i < WU_LISTED_OWNED; i++) {
        if (strcmp(owned[i].what, "hold") != 0) continue;
        WuLabel name = wu_name_of(run->world, owner);
        WuLine line = {name.text, owned[i].state, .value_ink = WU_INK_LIVE, .clickable = true};
        if (wu_pen_pair(pen, line)) wu_inspector_choose(run->inspector, owner);
        holds++;
    }
    return holds;
}

static void list_holds(WuPen *pen, WuRun *run, uint32_t holds) {
    WuContext *root = wu_root(run->world);
    wu_pen_heading(pen, wu_label("Pause holds: %u", holds).text);
    WuPoolInfo pool;
    for (uint32_t index = 0, found = 0; found < holds && wu_describe_pool(run->world, index, &pool); index++) {
        for (uint32_t row = 0; found < holds && row < pool.alive; row++) {
            WuEntity owner = wu_pool_member(run->world, index, row);
            if (!wu_is_null(owner)) found += list_holds_of(pen, run, owner);
        }
    }
    wu_pen_pair(pen, (WuLine){"time scale", wu_label("%g", wu_time_scale(root)).text, .ink = WU_INK_DIM});
}

static void list_players(WuPen *pen, WuRun *run) {
    WuContext *root = wu_root(run->world);
    if (wu_player_count(root)) wu_pen_heading(pen, wu_label("Players: %d", wu_player_count(root)).text);
    for (int player = 1; player <= WU_MAX_PLAYERS; player++) {
        if (!wu_player_joined(root, player)) continue;
        WuContext *own = wu_as_player(root, player);
        int pad = wu_controls_player_pad(run->hands.controls, player);
        bool has_pad = pad >= 0 && wu_last_device(own) == WU_GAMEPAD;
        WuLabel who = !wu_player_connected(root, player) ? wu_label("%d, unplugged", player)
                      : has_pad                          ? wu_label("%d, pad %d", player, pad + 1)
                                                         : wu_label("%d", player);
        WuLabel held = {""};
        const WuAction *action;
        for (uint32_t i = 0; (action = wu_action_at(run->world, i)); i++)
            if (wu_held(own, action->name)) held = wu_label("%s %s", held.text, action->name);
        wu_pen_pair(pen, (WuLine){who.text, held.text, .value_ink = WU_INK_LIVE});
    }
}

static void list_voices(WuPen *pen, const WuWorld *world) {
    WuVoice voices[WU_MAX_VOICES];
    uint32_t count = wu_voices(world, voices);
    wu_pen_heading(pen, wu_label("Voices: %u", count).text);
    for (const WuVoice *voice = voices; voice < voices + count; voice++) {
        float level = wu_max(voice->left, voice->right);
        WuLabel loudness = level > 0 ? wu_label("%.0f dB", 20 * log10f(level)) : wu_label("silent");
        WuLabel value = wu_label("%s%s", voice->loop ? "loop,  " : "", loudness.text);
        wu_pen_pair(pen, (WuLine){wu_asset_address(world, voice->asset), value.text, .bar = level});
    }
}

static void list_pools(WuPen *pen, WuWorld *world) {
    wu_pen_heading(pen, "Pools: alive, and room for");
    WuPoolInfo pool;
    for (uint32_t index = 0; wu_describe_pool(world, index, &pool); index++) {
        if (pool.role != WU_ROLE_ENTITY || !pool.capacity) continue;
        WuLabel use = wu_label("%u / %u", pool.alive, pool.capacity);
        wu_pen_pair(pen, (WuLine){pool.kind, use.text, .bar = (float)pool.alive / (float)pool.capacity});
    }
}

void wu_inspect_stats(WuPen *pen, WuRun *run) {
    WuCensus census = wu_census(run->world);
    list_phases(pen, run->inspector);
    list_players(pen, run);
    list_holds(pen, run, census.holds);
    list_pools(pen, run->world);
    wu_pen_heading(pen, "In all");
    count_line(pen, "listeners", census.listeners);
    count_line(pen, "timers", census.timers);
    count_line(pen, "tasks", census.tasks);
    count_line(pen, "errors", wu_error_count(run->world));
    count_line(pen, "draw calls", run->report.drawn.draw_calls);
    count_line(pen, "triangles", run->report.drawn.triangles);
    bytes_line(pen, "world", census.bytes);
    bytes_line(pen, "rewind", wu_history_bytes(&run->timeline));
    /* Last, because it grows and shrinks all the time. */
    list_voices(pen, run->world);
}

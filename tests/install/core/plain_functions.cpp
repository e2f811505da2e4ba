// The typed macros need C's _Generic and compound literals. C++ fills in the descriptors, and calls the
// functions that the macros stand for. docs/install.md points here.
#include <cstdio>
#include <windup/windup.h>

namespace {

struct Hit {
    int damage;
};
const WuField hit_fields[] = {{"damage", WU_FIELD_INT32, offsetof(Hit, damage), sizeof(Hit::damage)}};
const WuEventType hit_event = {{"Hit", sizeof(Hit), hit_fields, WU_COUNT(hit_fields)}, false};

struct Enemy {
    int hp;
};
const WuField enemy_fields[] = {{"hp", WU_FIELD_INT32, offsetof(Enemy, hp), sizeof(Enemy::hp)}};
enum { ALIVE, DYING, STATE_COUNT };
const WuKind *enemy_kind();

void on_hit(WuContext *cx, const void *event) {
    auto *enemy = static_cast<Enemy *>(wu_self_data(cx, &enemy_kind()->type));
    enemy->hp -= static_cast<const Hit *>(event)->damage;
    if (enemy->hp <= 0) wu_goto(cx, DYING);
}

void die(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 0.5f);
    wu_hide(cx, cx->self);
    WU_END(cx);
}

// A world knows a descriptor by its address, so there must be one, and it must outlast the world.
const WuKind *enemy_kind() {
    static WuState states[STATE_COUNT];
    static const WuKind kind = [] {
        states[ALIVE].name = "alive";
        states[ALIVE].enter = [](WuContext *cx) { wu_listen_event(cx, &hit_event, on_hit); };
        states[DYING].name = "dying";
        states[DYING].task = die;
        WuKind made{};
        made.type = {"Enemy", sizeof(Enemy), enemy_fields, WU_COUNT(enemy_fields)};
        made.machine.states = states;
        made.machine.state_count = STATE_COUNT;
        return made;
    }();
    return &kind;
}

} // namespace

int main() {
    WuWorld *world = wu_world_create(nullptr);
    WuContext *root = wu_root(world);
    const Enemy start = {100};
    WuShow show{};
    show.data = &start;
    WuEntity enemy = wu_show_kind(root, enemy_kind(), &show);
    wu_settle(world);

    // One hit a tick: the third fells it, and it goes 30 ticks later.
    const Hit hit = {40};
    while (wu_tick(root) < 100 && wu_send_event(root, enemy, &hit_event, &hit)) wu_step(world, nullptr);
    std::printf("gone at tick %u with %u errors\n", wu_tick(root), wu_error_count(world));
    wu_world_destroy(world);
}

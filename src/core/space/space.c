#include "space/space.h"
#include "space/view.h"

bool wu_space_create(WuWorld *world) {
    (void)world;
    return true;
}

void wu_space_begin_tick(WuWorld *world) { (void)world; }

void wu_space_step(WuWorld *world) { (void)world; }

void wu_space_hash(const WuWorld *world, WuHasher *hasher) {
    (void)world;
    (void)hasher;
}

bool wu_space_add(WuWorld *world, WuEntity entity, WuPose pose) {
    (void)world;
    (void)entity;
    (void)pose;
    return true;
}

void wu_space_retire(WuWorld *world, WuEntity entity) {
    (void)world;
    (void)entity;
}

void wu_space_remove(WuWorld *world, WuEntity entity) {
    (void)world;
    (void)entity;
}

bool wu_space_attach(WuWorld *world, WuEntity child, WuEntity parent) {
    (void)world;
    (void)child;
    (void)parent;
    return true;
}

void wu_space_detach(WuWorld *world, WuEntity child) {
    (void)world;
    (void)child;
}

WuPlacing wu_space_placing(const WuWorld *world, uint32_t index) {
    (void)world;
    (void)index;
    return (WuPlacing){.pose.scale = 1, .previous.scale = 1};
}

void wu_space_visit(const WuWorld *world, WuVec2 low, WuVec2 high, WuPlacingVisitor *visitor, void *user) {
    (void)world, (void)low, (void)high, (void)visitor, (void)user;
}

#include "animation/looks.h"

bool wu_looks_create(WuWorld *world) {
    (void)world;
    return true;
}

void wu_looks_step(WuWorld *world) { (void)world; }

void wu_looks_hash(const WuWorld *world, WuHasher *hasher) {
    (void)world;
    (void)hasher;
}

bool wu_looks_add(WuWorld *world, WuEntity entity, WuAsset asset) {
    (void)world;
    (void)entity;
    (void)asset;
    return true;
}

void wu_looks_remove(WuWorld *world, WuEntity entity) {
    (void)world;
    (void)entity;
}

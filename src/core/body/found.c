/* The results of searches. They lie on a stack that is emptied as each tick begins, and a walk that reaches its
 * end gives its part back. */
#include "body/state.h"

WuFound wu_found_begin(WuWorld *world) {
    WuSpace *space = world->space;
    return (WuFound){.world = world, .first = space->results.count, .stamp = ++space->searches};
}

void wu_found_add(WuFound *found, uint32_t index, WuVec3 position, float distance) {
    WuSpace *space = found->world->space;
    if (!wu_scratch_reserve(found->world->heap, &space->results, space->results.count + 1)) return;
    space->results.items[space->results.count++] =
        (WuResult){wu_actor_at(found->world, index), position, distance, found->stamp};
    found->count++;
}

static bool is_further(const WuResult *a, const WuResult *b) {
    return a->distance > b->distance || (a->distance == b->distance && a->entity.index > b->entity.index);
}

static void sift_down(WuResult *results, uint32_t at, uint32_t count, WuResult result) {
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_further(&results[child + 1], &results[child]);
        if (!is_further(&results[child], &result)) break;
        results[at] = results[child];
    }
    results[at] = result;
}

/* A heap sort, since qsort may allocate. */
WuFound wu_found_end(WuFound found) {
    if (found.count < 2) return found;
    WuResult *results = &found.world->space->results.items[found.first];
    for (uint32_t at = found.count / 2; at--;) sift_down(results, at, found.count, results[at]);
    for (uint32_t last = found.count - 1; last; last--) {
        WuResult displaced = results[last];
        results[last] = results[0];
        sift_down(results, 0, last, displaced);
    }
    return found;
}

bool wu_next_found(WuFound *found) {
    found->entity = (WuEntity){0};
    if (!found->world || !found->count) return false;
    WuSpace *space = found->world->space;
    uint32_t end = found->first + found->count;
    if (end > space->results.count || space->results.items[found->first].search != found->stamp) return false;
    while (found->next < found->count) {
        const WuResult *result = &space->results.items[found->first + found->next++];
        if (!wu_actor_alive(found->world, result->entity)) continue;
        found->entity = result->entity;
        found->position = result->position;
        found->distance = result->distance;
        return true;
    }
    if (end == space->results.count) space->results.count = found->first;
    return false;
}

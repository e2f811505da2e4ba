#include "ui/forms.h"

bool wu_forms_create(WuWorld *world) {
    (void)world;
    return true;
}

void wu_forms_step(WuWorld *world) { (void)world; }

void wu_forms_shut_down(WuWorld *world) { (void)world; }

void wu_forms_hash(const WuWorld *world, WuHasher *hasher) {
    (void)world;
    (void)hasher;
}

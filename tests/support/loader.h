/* A loader that answers only when the test tells it to. */
#ifndef TESTS_SUPPORT_LOADER_H
#define TESTS_SUPPORT_LOADER_H

#include "support/world.h"

/* Each request is noted as "ask:ADDRESS", and each release as "release:ADDRESS". */
WuLoader slow_loader(void);
void finish_loading(const char *address);
void fail_loading(const char *address);

#endif

#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "leak_check.h"

#ifdef __linux__
#include <dlfcn.h>
#include <link.h>
#include <stddef.h>

static int keep(struct dl_phdr_info *library, size_t size, void *user) {
    (void)size, (void)user;
    dlopen(library->dlpi_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}

void wu_keep_drivers_for_leak_check(void) {
    if (dlsym(RTLD_DEFAULT, "__lsan_do_leak_check")) dl_iterate_phdr(keep, NULL);
}
#else
void wu_keep_drivers_for_leak_check(void) {}
#endif

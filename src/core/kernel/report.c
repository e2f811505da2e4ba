/* What the outside is told: log lines, which say whose hook it was, and traces. */
#include "base/log.h"
#include "kernel/actor.h"
#include <stdarg.h>
#include <stdio.h>

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 4, 0)))
#endif
static void
write_line(WuContext *cx, WuLogLine line, bool once, const char *format, va_list arguments) {
    char message[768];
    vsnprintf(message, sizeof message, format, arguments);
    line.message = message;
    const WuActor *slot = wu_actor_find(cx->world, cx->self);
    if (slot) {
        const WuStore *store = wu_actor_store(cx->world, slot);
        line.kind = store->name;
        if (cx->state && store->state_name) line.state = store->state_name(store, cx->state);
    }
    wu_log_write(cx->world->log, line, once);
}

void wu_log(WuContext *cx, WuLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(cx, (WuLogLine){.level = level}, false, format, arguments);
    va_end(arguments);
}

bool wu_report(WuContext *cx, WuCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(cx, (WuLogLine){.level = WU_ERROR, .code = code}, true, format, arguments);
    va_end(arguments);
    return false;
}

void wu_warn_once(WuContext *cx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(cx, (WuLogLine){.level = WU_WARNING}, true, format, arguments);
    va_end(arguments);
}

uint32_t wu_error_count(const WuWorld *world) { return world->log->errors; }

void wu_tell_observer(WuWorld *world, WuTrace trace) {
    trace.tick = world->clock->tick;
    world->observer.trace(world->observer.user, world, &trace);
}

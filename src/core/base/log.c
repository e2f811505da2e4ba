#include "base/log.h"

#include "base/hash.h"
#include <stdarg.h>
#include <stdio.h>

const char *wu_code_name(WuCode code) {
    static const char *const names[] = {
        [WU_OK] = "ok",
        [WU_ERROR_MEMORY] = "memory",
        [WU_ERROR_LIMIT] = "limit",
        [WU_ERROR_ARGUMENT] = "argument",
        [WU_ERROR_CONTEXT] = "context",
        [WU_ERROR_TYPE] = "type",
        [WU_ERROR_DEFINITION] = "definition",
        [WU_ERROR_NAME] = "name",
        [WU_ERROR_LOOP] = "loop",
        [WU_ERROR_TASK] = "task",
        [WU_ERROR_ASSET] = "asset",
        [WU_ERROR_ASSERTION] = "assertion",
    };
    return (size_t)code < WU_COUNT(names) ? names[code] : "unknown";
}

void wu_log_to_stderr(void *user, const WuLogLine *line) {
    (void)user;
    const char *level = line->level >= WU_ERROR     ? "error"
                        : line->level == WU_WARNING ? "warning"
                        : line->level == WU_INFO    ? "info"
                                                    : "debug";
    fprintf(stderr, "%s: %s (%s%s%s%s%s%stick %u)\n", level, line->message,
            line->code ? wu_code_name(line->code) : "", line->code ? "; " : "", line->kind,
            *line->state ? " in " : "", line->state, *line->kind ? "; " : "", (unsigned)line->tick);
}

static bool said_before(WuLog *log, const WuLogLine *line) {
    WuHasher hasher = {(uint64_t)line->code};
    wu_hash_text(&hasher, line->message);
    /* A broken asset is one fault, whoever asks for it. */
    if (line->code != WU_ERROR_ASSET) {
        wu_hash_text(&hasher, line->kind);
        wu_hash_text(&hasher, line->state);
    }
    uint32_t mark = (uint32_t)(hasher.state >> 32) | 1;
    uint32_t *said = log->said + hasher.state % (WU_COUNT(log->said) - 8);
    /* When all eight places are taken, the last is reused: a new error matters more than an old one. */
    for (int probe = 0; probe < 7 && *said && *said != mark; probe++) said++;
    bool before = *said == mark;
    *said = mark;
    return before;
}

void wu_log_write(WuLog *log, WuLogLine line, bool once) {
    if (line.level >= WU_ERROR) log->errors++;
    if (!line.kind) line.kind = "";
    if (!line.state) line.state = "";
    line.tick = log->tick ? *log->tick : 0;
    if (line.level < log->logger.level || (once && said_before(log, &line))) return;
    (log->logger.write ? log->logger.write : wu_log_to_stderr)(log->logger.user, &line);
}

bool wu_problem(WuProblem *problem, const char *format, ...) {
    if (!problem) return false;
    WuProblem written; /* An argument may be the problem's own text. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.text, sizeof written.text, format, arguments);
    va_end(arguments);
    *problem = written;
    return false;
}

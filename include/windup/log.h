/* Log levels, errors and assertions.
 *
 * Misuse never crashes: the call returns false or null, and the error is logged once with its code, kind,
 * state and tick. */
#ifndef WINDUP_LOG_H
#define WINDUP_LOG_H

#include <windup/types.h>

WU_EXTERN_C_BEGIN

typedef enum WuLevel { WU_DEBUG = -1, WU_INFO, WU_WARNING, WU_ERROR } WuLevel;

typedef enum WuCode {
    WU_OK,
    WU_ERROR_MEMORY,     /* The allocator returned NULL. */
    WU_ERROR_LIMIT,      /* A stated limit was passed. */
    WU_ERROR_ARGUMENT,   /* A null, NaN or out-of-range argument. */
    WU_ERROR_CONTEXT,    /* The call makes no sense from this hook. */
    WU_ERROR_TYPE,       /* Data was asked for as a type that it isn't. */
    WU_ERROR_DEFINITION, /* A machine, kind or form is defined wrongly. */
    WU_ERROR_NAME,       /* No state, clip, action or widget has that name or number. */
    WU_ERROR_LOOP,       /* Events, transitions or attachments go round for ever. */
    WU_ERROR_TASK,       /* A task's resume point wasn't found. */
    WU_ERROR_ASSET,      /* An asset is missing or malformed. */
    WU_ERROR_ASSERTION,  /* WU_ASSERT failed. */
} WuCode;

/* Strings are good until the logger returns. `kind` and `state` are "" where there is none. */
typedef struct WuLogLine {
    WuLevel level;
    WuCode code;
    uint32_t tick;
    const char *kind;
    const char *state;
    const char *message;
} WuLogLine;

/* A zeroed logger writes WU_INFO and above to stderr. */
typedef struct WuLogger {
    void (*write)(void *user, const WuLogLine *line);
    void *user;
    WuLevel level;
} WuLogger;

/* What went wrong outside a tick, in words for the user: "file:line:column: cause" where it is a file's. */
typedef struct WuProblem {
    char text[512];
} WuProblem;

void wu_log(WuContext *cx, WuLevel level, const char *format, ...) WU_PRINTF(3);
/* Counts an error, and logs it unless the same one has been logged before. Always returns false. */
bool wu_report(WuContext *cx, WuCode code, const char *format, ...) WU_PRINTF(3);
/* Logs a warning unless the same one has been logged before. */
void wu_warn_once(WuContext *cx, const char *format, ...) WU_PRINTF(2);
/* How many errors the world has had, repeats included. */
uint32_t wu_error_count(const WuWorld *world);
const char *wu_code_name(WuCode code);
/* What the default logger does. */
void wu_log_to_stderr(void *user, const WuLogLine *line);

/* Fills in `problem`, which may be NULL. Always returns false. */
bool wu_problem(WuProblem *problem, const char *format, ...) WU_PRINTF(2);
/* How unlike two names are, for "did you mean": 0 if they differ only in case. */
uint32_t wu_name_distance(const char *a, const char *b);

/* Reports a false condition and carries on. Under NDEBUG neither macro evaluates anything. */
#ifdef NDEBUG
#define WU_ASSERT(cx, condition) ((void)sizeof(cx), (void)sizeof(!(condition)))
#define WU_LOG_DEBUG(cx, ...) ((void)(0 && (wu_log(cx, WU_DEBUG, __VA_ARGS__), 0)))
#else
#define WU_ASSERT(cx, condition) \
    ((void)((condition) || wu_report(cx, WU_ERROR_ASSERTION, "%s:%d: %s", __FILE__, __LINE__, #condition)))
#define WU_LOG_DEBUG(cx, ...) wu_log(cx, WU_DEBUG, __VA_ARGS__)
#endif

WU_EXTERN_C_END

#endif

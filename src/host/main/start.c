#include "main/start.h"

#include "inspector/inspector.h"
#include "window/display.h"

WuRun *wu_run_create(WuOptions *options, const WuRunDefinition *definition, WuSetUp set_up,
                     WuProblem *problem) {
    return wu_run_begin(options, definition, set_up, (WuRunHooks){&wu_inspector_hooks, &wu_display_hooks},
                        problem);
}

WuRun *wu_run_start(const WuApp *app, const WuRunDefinition *definition, WuProblem *problem) {
    WuProblem unread;
    if (!problem) problem = &unread;
    WuRunDefinition given = definition ? *definition : (WuRunDefinition){0};
    WuOptions options = {.app = app};
    if (wu_app_check(app, problem) && wu_options_read(&options, given.arguments, problem)) {
        return wu_run_create(&options, &given, WU_FOR_TESTS, problem);
    }
    wu_options_free(&options);
    return NULL;
}

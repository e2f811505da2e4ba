#include "run/system.h"

#include "digest.h"
#include "platform/files.h"
#include "platform/process.h"
#include <SDL.h>
#include <string.h>

/* Relative to the program, so that it can be moved together with its assets. */
static bool find_beside(char *folder, const char *before, const char *name, const char *after) {
    char program[WU_PATH_SIZE];
    const char *slash = wu_program_path(program) ? strrchr(program, '/') : NULL;
    bool found = slash &&
                 snprintf(folder, WU_PATH_SIZE, "%.*s/%s%s%s", (int)(slash - program), program, before, name,
                          after) < WU_PATH_SIZE &&
                 wu_file_status(folder, &(WuFileStatus){0});
    /* So that an error names the file that is to be edited, and not a link to it. */
    if (found) wu_path_resolve(folder);
    else folder[0] = 0;
    return found;
}

void wu_find_assets(const WuOptions *options, WuFolders *folders) {
    const WuApp *app = options->app;
    const char *named = options->values[WU_FLAG_ASSETS] ? options->values[WU_FLAG_ASSETS] : app->assets;
    if (named) SDL_strlcpy(folders->assets, named, WU_PATH_SIZE);
    else if (!find_beside(folders->assets, "assets/", app->name, "")) {
        find_beside(folders->assets, "../share/", app->name, "/assets");
    }
    find_beside(folders->built, "assets/", app->name, "-built");
}

void wu_system_language(char *code, size_t size) {
    /* SDL puts LANG first, though each of these outranks it. */
    static const char *const variables[] = {"LC_MESSAGES", "LC_ALL", "LANGUAGE"};
    SDL_Locale *locales = SDL_GetPreferredLocales();
    const char *language = locales && locales[0].language ? locales[0].language : "";
    for (size_t i = 0; i < WU_COUNT(variables); i++) {
        const char *value = SDL_getenv(variables[i]);
        if (value && SDL_islower(*value)) language = value;
    }
    if (!SDL_islower(*language)) language = "en"; /* C and POSIX */
    snprintf(code, size, "%.*s", (int)strcspn(language, "_.@:"), language);
    SDL_free(locales);
}

uint64_t wu_build_digest(void) {
    char program[WU_PATH_SIZE];
    return wu_program_path(program) ? wu_file_digest(program) : 0;
}

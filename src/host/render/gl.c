#include "gl.h"

#include <SDL.h>
#include <string.h>

WuGl wu_gl;

static void *find(const char *name, const char **lacking) {
    void *call = SDL_GL_GetProcAddress(name);
    if (!call) *lacking = name;
    return call;
}

bool wu_gl_load(WuProblem *problem) {
    const char *lacking = NULL;
#define LOAD(name) wu_gl.name = find("gl" #name, &lacking);
    WU_GL_CALLS(LOAD)
    if (lacking)
        return wu_problem(problem, "the graphics driver lacks %s, so it is older than OpenGL 3.3", lacking);
    const char *version = (const char *)glGetString(GL_VERSION);
    wu_gl.is_es = version && strncmp(version, "OpenGL ES", 9) == 0;
    return true;
}

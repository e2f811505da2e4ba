/* Shader programs from one body for GL 3.3 core and ES 3.0. */
#ifndef WU_RENDER_PROGRAM_H
#define WU_RENDER_PROGRAM_H

#include "gl.h"
#include <windup/log.h>

/* Each stage is a list of pieces of source that ends with NULL, and gets its #version and precision from here.
 * 0, with the problem, if it doesn't build. */
GLuint wu_program_build(const char *const *vertex, const char *const *fragment, WuProblem *problem);

#endif

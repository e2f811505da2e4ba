#include "program.h"

static bool attach_stage(GLuint program, GLenum stage, const char *const *pieces, WuProblem *problem) {
    const char *sources[16] = {wu_gl.is_es ? "#version 300 es\nprecision highp float;\n"
                                           : "#version 330 core\n"};
    size_t count = 1;
    while (*pieces && count < WU_COUNT(sources)) sources[count++] = *pieces++;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, (GLsizei)count, sources, NULL);
    glCompileShader(shader);
    GLint built = 0;
    char log[400] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &built);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return built || wu_problem(problem, "the graphics driver refused a shader: %s", log);
}

static bool link_stages(GLuint program, WuProblem *problem) {
    GLint linked = 0;
    char log[400] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || wu_problem(problem, "the graphics driver couldn't link a shader: %s", log);
}

GLuint wu_program_build(const char *const *vertex, const char *const *fragment, WuProblem *problem) {
    GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, vertex, problem) &&
        attach_stage(program, GL_FRAGMENT_SHADER, fragment, problem) && link_stages(program, problem))
        return program;
    glDeleteProgram(program);
    return 0;
}

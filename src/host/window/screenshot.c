#include "window/screenshot.h"

#include "render/gl.h"
#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void attach(const WuScreenshot *screenshot, GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, screenshot->width, screenshot->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

bool wu_screenshot_begin(WuScreenshot *screenshot, int width, int height, WuProblem *problem) {
    *screenshot = (WuScreenshot){.width = width, .height = height};
    glGenFramebuffers(1, &screenshot->framebuffer);
    glGenRenderbuffers(2, screenshot->buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, screenshot->framebuffer);
    attach(screenshot, screenshot->buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(screenshot, screenshot->buffers[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           wu_problem(problem, "OpenGL can't draw a picture of %dx%d", width, height);
}

static void write_part(void *file, void *data, int size) { fwrite(data, 1, (size_t)size, file); }

/* Not stbi_write_png, which doesn't notice a full disk. GL's rows go from the bottom up. */
static bool write_png(const char *path, int width, int height, const uint8_t *rgb) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    const uint8_t *top_row = rgb + (size_t)(height - 1) * (size_t)width * 3;
    bool whole =
        stbi_write_png_to_func(write_part, file, width, height, 3, top_row, -width * 3) && !ferror(file);
    return fclose(file) == 0 && whole;
}

bool wu_screenshot_save(const WuScreenshot *screenshot, const char *path, WuProblem *problem) {
    size_t count = (size_t)screenshot->width * (size_t)screenshot->height;
    uint8_t *pixels = malloc(count * 4);
    if (!pixels) return wu_problem(problem, "%s: out of memory", path);
    glBindFramebuffer(GL_FRAMEBUFFER, screenshot->framebuffer);
    /* ES reads nothing but RGBA, and blending has left the alpha meaningless. */
    glReadPixels(0, 0, screenshot->width, screenshot->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < count; i++) memmove(pixels + i * 3, pixels + i * 4, 3);
    bool saved = write_png(path, screenshot->width, screenshot->height, pixels) ||
                 wu_problem(problem, "%s: can't write the screenshot: %s", path, strerror(errno));
    free(pixels);
    return saved;
}

void wu_screenshot_end(WuScreenshot *screenshot) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &screenshot->framebuffer);
    glDeleteRenderbuffers(2, screenshot->buffers);
}

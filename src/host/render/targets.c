/* The framebuffers that are drawn into before the caller's. */
#include "state.h"

static bool is_complete(void) { return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE; }

/* Binds it, and says whether it needs new attachments. */
static bool bind_at_size(WuFramebuffer *framebuffer, int width, int height) {
    if (!framebuffer->name) glGenFramebuffers(1, &framebuffer->name);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    glViewport(0, 0, width, height);
    bool resized = framebuffer->width != width || framebuffer->height != height;
    framebuffer->width = width;
    framebuffer->height = height;
    return resized;
}

/* Leaves the texture bound. */
static void attach_texture(const WuFramebuffer *framebuffer, GLuint *texture, bool depth) {
    if (!*texture) glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, depth ? GL_DEPTH_COMPONENT16 : GL_RGBA8, framebuffer->width,
                 framebuffer->height, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 depth ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           *texture, 0);
}

bool wu_bind_shadow_map(WuRenderer *renderer) {
    WuFramebuffer *map = &renderer->shadow_map;
    if (!bind_at_size(map, renderer->budget->shadow_size, renderer->budget->shadow_size)) return is_complete();
    attach_texture(map, &map->depth, true);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    return is_complete();
}

static void attach(const WuFramebuffer *framebuffer, GLuint *buffer, GLenum format, int samples) {
    if (!*buffer) glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, framebuffer->width, framebuffer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, format == GL_RGBA8 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                              GL_RENDERBUFFER, *buffer);
}

bool wu_bind_light_map(WuRenderer *renderer, int width, int height) {
    WuFramebuffer *map = &renderer->light_map;
    if (!bind_at_size(map, (width + 3) / 4, (height + 3) / 4)) return is_complete();
    attach_texture(map, &map->color, false);
    attach(map, &map->depth, GL_DEPTH_COMPONENT24, 0);
    return is_complete();
}

bool wu_bind_multisampled(WuRenderer *renderer, int width, int height) {
    WuFramebuffer *resolved = &renderer->resolved, *multisampled = &renderer->multisampled;
    if (bind_at_size(resolved, width, height)) attach(resolved, &resolved->color, GL_RGBA8, 0);
    if (bind_at_size(multisampled, width, height)) {
        attach(multisampled, &multisampled->color, GL_RGBA8, renderer->budget->samples);
        attach(multisampled, &multisampled->depth, GL_DEPTH_COMPONENT24, renderer->budget->samples);
    }
    return is_complete();
}

static void copy_color(const WuFramebuffer *from, GLuint to, int x, int y) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->name);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from->width, from->height, x, y, x + from->width, y + from->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/* In two steps, because ES resolves only into the same format and the same rectangle. */
void wu_resolve_multisampled(WuRenderer *renderer, GLuint target, WuViewport viewport) {
    copy_color(&renderer->multisampled, renderer->resolved.name, 0, 0);
    copy_color(&renderer->resolved, target, viewport.x, viewport.y);
}

void wu_targets_free(WuRenderer *renderer) {
    const WuFramebuffer *shadow = &renderer->shadow_map, *light = &renderer->light_map;
    const WuFramebuffer *multisampled = &renderer->multisampled, *resolved = &renderer->resolved;
    glDeleteFramebuffers(4, (GLuint[]){shadow->name, light->name, multisampled->name, resolved->name});
    glDeleteTextures(2, (GLuint[]){shadow->depth, light->color});
    glDeleteRenderbuffers(4,
                          (GLuint[]){light->depth, multisampled->color, multisampled->depth, resolved->color});
}

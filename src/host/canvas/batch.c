#include "canvas/batch.h"

#include "render/program.h"
#include <stdlib.h>

enum { MAX_QUADS = 4096, LARGE_AREAS_IN_VIEW = 64 };

typedef struct Vertex {
    float place[4];   /* In clip space, then in the atlas. */
    float shape[4];   /* From the shape's centre, then its half size. */
    float numbers[4]; /* Radius, border, sharpness and kind. */
    uint8_t fill[4], edge[4];
} Vertex;

struct WuBatch2d {
    GLuint shapes, flat, vertex_array, vertex_buffer, index_buffer, atlas;
    WuVec2 size;
    float opacity, sine, cosine;
    WuVec2 about;
    WuRect clip;
    bool is_flat;
    uint32_t quads, draw_calls;
    Vertex vertices[MAX_QUADS * 4];
};

static const char vertex_source[] = "layout(location = 0) in vec4 a_place;\n"
                                    "layout(location = 1) in vec4 a_shape;\n"
                                    "layout(location = 2) in vec4 a_numbers;\n"
                                    "layout(location = 3) in vec4 a_fill;\n"
                                    "layout(location = 4) in vec4 a_edge;\n"
                                    "out vec2 texel, local;\n"
                                    "out vec4 fill;\n"
                                    "flat out vec2 half_size;\n"
                                    "flat out vec4 numbers, edge;\n"
                                    "void main() {\n"
                                    "    gl_Position = vec4(a_place.xy, 0.0, 1.0);\n"
                                    "    texel = a_place.zw, local = a_shape.xy, half_size = a_shape.zw;\n"
                                    "    numbers = a_numbers, fill = a_fill, edge = a_edge;\n"
                                    "}\n";

static const char flat_source[] = "in vec4 fill;\n"
                                  "out vec4 color;\n"
                                  "void main() { color = fill; }\n";

static const char shapes_source[] =
    "uniform sampler2D atlas;\n"
    "in vec2 texel, local;\n"
    "in vec4 fill;\n"
    "flat in vec2 half_size;\n"
    "flat in vec4 numbers, edge;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float radius = numbers.x, border = numbers.y, kind = numbers.w;\n"
    "    vec4 found = textureLod(atlas, texel, 0.0);\n"
    "    vec2 corner = abs(local) - half_size + radius;\n"
    "    float away = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - radius;\n"
    "    color = mix(edge, fill, border > 0.0 ? clamp(0.5 - away - border, 0.0, 1.0) : 1.0);\n"
    "    if (kind == 1.0) away = (0.5 - found.a) * border - radius, color = fill;\n"
    "    if (kind == 2.0) away = -1.0, color = fill * found;\n"
    "    if (kind >= 3.0) {\n"
    "        float before_start = -local.x, after_end = dot(local, texel.yx);\n"
    "        float outside = kind == 3.0 ? max(before_start, after_end) : min(before_start, after_end);\n"
    "        away = max(max(away, outside), -away - border), color = fill;\n"
    "    }\n"
    "    color *= smoothstep(-0.5, 0.5, -away * numbers.z);\n"
    "}\n";

static GLuint build(const char *fragment_source, WuProblem *problem) {
    return wu_program_build((const char *[]){vertex_source, NULL}, (const char *[]){fragment_source, NULL},
                            problem);
}

static void create_buffers(WuBatch2d *batch) {
    static const size_t offsets[] = {offsetof(Vertex, place), offsetof(Vertex, shape),
                                     offsetof(Vertex, numbers), offsetof(Vertex, fill), offsetof(Vertex, edge)};
    static const uint32_t corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[MAX_QUADS * 6];
    for (uint32_t i = 0; i < WU_COUNT(indices); i++) indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    glGenVertexArrays(1, &batch->vertex_array);
    glGenBuffers(1, &batch->vertex_buffer);
    glGenBuffers(1, &batch->index_buffer);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
    for (GLuint i = 0; i < WU_COUNT(offsets); i++) {
        bool is_color = offsets[i] >= offsetof(Vertex, fill);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, is_color ? GL_UNSIGNED_BYTE : GL_FLOAT, is_color, sizeof(Vertex),
                              (const void *)offsets[i]); /* NOLINT(performance-no-int-to-ptr): GL's way */
    }
    glBindVertexArray(0);
}

static void bind_atlas(const WuBatch2d *batch) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, batch->atlas);
}

static void create_atlas(WuBatch2d *batch) {
    glGenTextures(1, &batch->atlas);
    bind_atlas(batch);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WU_ATLAS_SIZE, WU_ATLAS_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

WuBatch2d *wu_batch_create(WuProblem *problem) {
    if (!wu_gl_load(problem)) return NULL;
    WuBatch2d *batch = calloc(1, sizeof *batch);
    if (!batch) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    create_buffers(batch);
    create_atlas(batch);
    batch->shapes = build(shapes_source, problem);
    batch->flat = build(flat_source, problem);
    if (batch->shapes && batch->flat) return batch;
    wu_batch_destroy(batch);
    return NULL;
}

void wu_batch_destroy(WuBatch2d *batch) {
    if (!batch) return;
    glDeleteProgram(batch->shapes);
    glDeleteProgram(batch->flat);
    glDeleteVertexArrays(1, &batch->vertex_array);
    glDeleteBuffers(1, &batch->vertex_buffer);
    glDeleteBuffers(1, &batch->index_buffer);
    glDeleteTextures(1, &batch->atlas);
    free(batch);
}

void wu_batch_begin(WuBatch2d *batch, int width, int height) {
    batch->size = (WuVec2){(float)width, (float)height};
    batch->quads = batch->draw_calls = 0;
    batch->clip = (WuRect){0};
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

uint32_t wu_batch_flush(WuBatch2d *batch) {
    if (!batch->quads) return batch->draw_calls;
    glUseProgram(batch->is_flat ? batch->flat : batch->shapes);
    bind_atlas(batch);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->quads * sizeof(Vertex[4])), batch->vertices,
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)batch->quads * 6, GL_UNSIGNED_SHORT, NULL);
    glBindVertexArray(0);
    batch->quads = 0;
    return ++batch->draw_calls;
}

void wu_batch_upload(WuBatch2d *batch, int x, int y, int width, int height, const uint8_t *pixels) {
    bind_atlas(batch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void wu_batch_style(WuBatch2d *batch, float opacity, float turn, WuVec2 about) {
    batch->opacity = opacity;
    batch->sine = turn == 0 ? 0 : sinf(turn);
    batch->cosine = turn == 0 ? 1 : cosf(turn);
    batch->about = about;
}

void wu_batch_clip(WuBatch2d *batch, WuRect clip) {
    WuRect now = batch->clip;
    if (clip.x == now.x && clip.y == now.y && clip.width == now.width && clip.height == now.height) return;
    wu_batch_flush(batch);
    batch->clip = clip;
    if (clip.width == 0) {
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    WuVec2 size = batch->size;
    float left = roundf(wu_clamp(clip.x, 0, size.x)),
          right = roundf(wu_clamp(clip.x + clip.width, left, size.x));
    float top = roundf(wu_clamp(clip.y, 0, size.y)),
          bottom = roundf(wu_clamp(clip.y + clip.height, top, size.y));
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)left, (GLint)(size.y - bottom), (GLsizei)(right - left), (GLsizei)(bottom - top));
}

static void premultiply(uint8_t bytes[4], WuColor from, WuColor to, float share, float opacity) {
    from.a *= opacity * (1 - share);
    to.a *= opacity * share;
    bytes[0] = wu_share_byte(from.r * from.a + to.r * to.a);
    bytes[1] = wu_share_byte(from.g * from.a + to.g * to.a);
    bytes[2] = wu_share_byte(from.b * from.a + to.b * to.a);
    bytes[3] = wu_share_byte(from.a + to.a);
}

/* Its top or bottom pair of corners. */
static void write_side(const WuBatch2d *batch, const WuQuad *quad, float down, Vertex pair[2]) {
    WuVec2 half = {quad->shape.width / 2, quad->shape.height / 2};
    float y = quad->area.y + quad->area.height * down;
    float texel_scale = quad->kind >= WU_QUAD_SHORT_ARC ? 1 : 1.0f / WU_ATLAS_SIZE;
    Vertex vertex = {
        .place[3] = (quad->texels.y + quad->texels.height * down) * texel_scale,
        .shape = {0, y - quad->shape.y - half.y, half.x, half.y},
        .numbers = {quad->radius, quad->border, 1 / wu_max(1.3f, quad->softness), (float)quad->kind}};
    float share = wu_clamp((y - quad->shape.y) / wu_max(1, quad->shape.height), 0, 1);
    premultiply(vertex.fill, quad->fill.top, quad->fill.bottom, share, batch->opacity);
    premultiply(vertex.edge, quad->edge, quad->edge, 0, batch->opacity);
    for (int right = 0; right < 2; right++) {
        float x = quad->area.x + quad->area.width * (float)right;
        WuVec2 arm = {x - batch->about.x, y - batch->about.y};
        vertex.place[0] =
            (batch->about.x + arm.x * batch->cosine - arm.y * batch->sine) / batch->size.x * 2 - 1;
        vertex.place[1] =
            1 - (batch->about.y + arm.x * batch->sine + arm.y * batch->cosine) / batch->size.y * 2;
        vertex.place[2] = (quad->texels.x + quad->texels.width * (float)right) * texel_scale;
        vertex.shape[0] = x - quad->shape.x - half.x;
        pair[right] = vertex;
    }
}

bool wu_batch_is_large(const WuBatch2d *batch, WuRect area) {
    return area.width > 0 && area.width * area.height * LARGE_AREAS_IN_VIEW > batch->size.x * batch->size.y;
}

void wu_batch_add(WuBatch2d *batch, const WuQuad *quad) {
    if (!(quad->area.width > 0 && quad->area.height > 0)) return;
    bool is_flat = quad->kind == WU_QUAD_FLAT;
    if (is_flat != batch->is_flat || batch->quads == MAX_QUADS) wu_batch_flush(batch);
    batch->is_flat = is_flat;
    Vertex *corners = &batch->vertices[batch->quads++ * 4];
    write_side(batch, quad, 0, corners);
    write_side(batch, quad, 1, corners + 2);
}

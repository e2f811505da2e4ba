/* Each sprite is four vertices. Instancing would send less, but a software renderer pays dearly for each
 * instance.
 */
#include "quads.h"

#include "program.h"
#include "state.h"
#include <stdlib.h>
#include <string.h>

/* A batch stays in the CPU's cache until it is uploaded, and its indices fit in 16 bits. */
enum { BATCH = 4096 };

/* A texel's two numbers need 13 bits each. Above its x are these flags, and the low bit of 4 for the flash,
 * whose other three are above its y. */
enum { UPRIGHT = 1 << 13, ADDITIVE = 1 << 14 };

typedef struct Vertex {
    WuVec2 place;
    uint32_t texel, color;
} Vertex;

typedef struct Program {
    GLuint name;
    GLint mapping, viewport;
} Program;

struct WuQuads {
    Program programs[2]; /* Plain, and filtered. */
    GLuint vertex_array, buffers[2];
    WuSheets sheets;
    Vertex vertices[BATCH * 4];
};

/* An upright sprite's corners go to whole pixels, so neighbours meet with no gap at any scale. Each corner's
 * texel moves a hair inwards, so that no pixel on an edge reads the next cell of the sheet. */
static const char vertex_source[] =
    "layout(location = 0) in vec2 a_place;\n"
    "layout(location = 1) in vec2 a_texel;\n"
    "layout(location = 2) in vec4 a_color;\n"
    "uniform vec4 mapping, viewport;\n"
    "out vec2 texel;\n"
    "flat out vec4 tint;\n"
    "flat out float flash;\n"
    "void main() {\n"
    "    ivec2 both = ivec2(a_texel * 65535.0 + 0.5), style = both >> 13;\n"
    "    vec2 pixel = a_place * mapping.x;\n"
    "    if ((style.x & 1) != 0) pixel = floor(pixel + 0.5);\n"
    "    gl_Position = vec4((pixel - mapping.zw) * viewport.xy + vec2(-1.0, 1.0), viewport.z, 1.0);\n"
    "    texel = vec2(both & 8191) + (0.5 - vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1)) * mapping.y;\n"
    "    flash = float(style.y * 2 + (style.x >> 2)) / 15.0 * a_color.a;\n"
    "    tint = vec4(a_color.rgb * (a_color.a - flash), (style.x & 2) != 0 ? 0.0 : a_color.a);\n"
    "}\n";

static const char fragment_source[] = "uniform highp sampler2D sheet;\n"
                                      "in vec2 texel;\n"
                                      "flat in vec4 tint;\n"
                                      "flat in float flash;\n"
                                      "out vec4 color;\n"
                                      "vec4 look_up();\n"
                                      "void main() {\n"
                                      "    vec4 found = look_up();\n"
                                      "    color = found * tint + vec4(vec3(found.a * flash), 0.0);\n"
                                      "}\n";

/* The second blends only within one of the screen's pixels of the edge between two texels, so enlarged art
 * stays sharp and its pixels look equally wide. */
static const char *const look_ups[] = {
    "vec4 look_up() { return texelFetch(sheet, ivec2(texel), 0); }\n",
    "vec4 look_up() {\n"
    "    vec2 edge = floor(texel + 0.5), step = clamp(fwidth(texel), 1e-4, 1.0);\n"
    "    vec2 at = edge + clamp((texel - edge) / step, -0.5, 0.5);\n"
    "    return textureLod(sheet, at / vec2(textureSize(sheet, 0)), 0.0);\n"
    "}\n"};
static const float insets[] = {1.0f / 128, 0};

static void create_buffers(WuQuads *quads) {
    static const uint32_t corners[6] = {0, 1, 2, 2, 1, 3};
    static const struct {
        GLint count;
        GLenum type;
        size_t offset;
    } attributes[] = {{2, GL_FLOAT, offsetof(Vertex, place)},
                      {2, GL_UNSIGNED_SHORT, offsetof(Vertex, texel)},
                      {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)}};
    uint16_t indices[BATCH * 6];
    for (uint32_t i = 0; i < WU_COUNT(indices); i++) indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    glGenVertexArrays(1, &quads->vertex_array);
    glGenBuffers(2, quads->buffers);
    glBindVertexArray(quads->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, quads->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, quads->buffers[0]);
    for (GLuint i = 0; i < WU_COUNT(attributes); i++)
        wu_gpu_attribute(i, attributes[i].count, attributes[i].type, sizeof(Vertex), attributes[i].offset);
    glBindVertexArray(0);
}

WuQuads *wu_quads_create(WuProblem *problem) {
    WuQuads *quads = calloc(1, sizeof *quads);
    if (!quads) return wu_problem(problem, "out of memory"), NULL;
    create_buffers(quads);
    for (size_t i = 0; i < WU_COUNT(quads->programs); i++) {
        GLuint name = wu_program_build((const char *[]){vertex_source, NULL},
                                       (const char *[]){fragment_source, look_ups[i], NULL}, problem);
        if (!name) return wu_quads_destroy(quads), NULL;
        quads->programs[i] =
            (Program){name, glGetUniformLocation(name, "mapping"), glGetUniformLocation(name, "viewport")};
    }
    return quads;
}

void wu_quads_destroy(WuQuads *quads) {
    if (!quads) return;
    for (size_t i = 0; i < WU_COUNT(quads->programs); i++) glDeleteProgram(quads->programs[i].name);
    glDeleteVertexArrays(1, &quads->vertex_array);
    glDeleteBuffers(2, quads->buffers);
    wu_sheets_free(&quads->sheets);
    free(quads);
}

void wu_quads_begin_frame(WuQuads *quads) { wu_sheets_begin_frame(&quads->sheets); }

static void begin(const WuQuads *quads, const WuQuadTarget *target) {
    const Program *program = &quads->programs[target->filtered];
    glUseProgram(program->name);
    glUniform4f(program->mapping, target->scale, insets[target->filtered], target->origin.x, target->origin.y);
    glUniform4f(program->viewport, 2 / (float)target->width, -2 / (float)target->height, target->depth, 0);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(quads->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, quads->buffers[0]);
}

static void flush(const WuQuads *quads, const WuQuadTarget *target, GLuint texture, uint32_t count) {
    if (!count || !texture) return;
    glBindTexture(GL_TEXTURE_2D, texture);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Vertex[4])), quads->vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)count * 6, GL_UNSIGNED_SHORT, NULL);
    target->stats->draw_calls++;
    target->stats->triangles += 2 * count;
}

WU_INLINE uint32_t pair(uint32_t x, uint32_t y) { return x | y << 16; }

WU_INLINE void write_corners(Vertex *restrict corners, const WuDrawnSprite *restrict sprite, uint32_t texel,
                             uint32_t width, uint32_t height) {
    WuVec2 corner = sprite->corner, across = sprite->across, down = sprite->down;
    uint32_t color;
    memcpy(&color, sprite->color, sizeof color);
    bool upright = (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
    texel |= (upright ? UPRIGHT : 0) | (sprite->additive ? ADDITIVE : 0);
    if (WU_UNLIKELY(sprite->flash))
        texel |= pair((sprite->flash >> 4 & 1u) << 15, (uint32_t)(sprite->flash >> 5) << 13);
    WuVec2 right = {corner.x + across.x, corner.y + across.y};
    corners[0] = (Vertex){corner, texel, color};
    corners[1] = (Vertex){right, texel + pair(width, 0), color};
    corners[2] = (Vertex){{corner.x + down.x, corner.y + down.y}, texel + pair(0, height), color};
    corners[3] = (Vertex){{right.x + down.x, right.y + down.y}, texel + pair(width, height), color};
}

void wu_quads_draw(WuQuads *quads, const WuQuadTarget *target, const WuDrawnSprite *sprites,
                   const uint64_t *order, uint32_t count) {
    /* Plain colour is the middle of this, which filtering leaves white. */
    static const uint8_t white[3 * 3 * 4] =
        "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
        "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    static const WuSheet plain = {white, 3, 3, UINT64_MAX};
    enum { AHEAD = 8 };
    begin(quads, target);
    GLuint texture = 0;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < count; i++) {
        const WuDrawnSprite *sprite = &sprites[order ? (uint32_t)order[i] : i];
        if (order && i + AHEAD < count) WU_PREFETCH(&sprites[(uint32_t)order[i + AHEAD]], sizeof *sprite / 2);
        const WuSheetPlace *place = wu_sheet_place(&quads->sheets, sprite->sheet ? sprite->sheet : &plain);
        if (WU_UNLIKELY(place->texture != texture || waiting == BATCH)) {
            flush(quads, target, texture, waiting);
            texture = place->texture;
            waiting = 0;
        }
        WuSheetRect source = sprite->sheet ? sprite->source : (WuSheetRect){1, 1, 1, 1};
        write_corners(&quads->vertices[4 * (size_t)waiting++], sprite,
                      pair(place->x, place->y) + pair(source.x, source.y), source.width, source.height);
    }
    flush(quads, target, texture, waiting);
    glBindVertexArray(0);
    target->stats->drawn += count;
}

void wu_quads_copy(WuQuads *quads, const WuQuadTarget *target, GLuint texture, int width, int height) {
    WuDrawnSprite whole = {.corner.y = (float)height,
                           .across.x = (float)width,
                           .down.y = (float)-height,
                           .color = {255, 255, 255, 255}};
    begin(quads, target);
    write_corners(quads->vertices, &whole, 0, (uint32_t)width, (uint32_t)height);
    flush(quads, target, texture, 1);
    glBindVertexArray(0);
}

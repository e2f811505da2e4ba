/* A curved shape is a profile swept round the Y axis; the others are a few flat faces. */
#include "shapes.h"

#include <string.h>

#define MAX_ROWS (WU_MAX_SHAPE_SIDES / 2 + 6)
#define MAX_COLUMNS (WU_MAX_SHAPE_SIDES * 2 + 2)

/* A point of a profile, which runs from the bottom to the top with the outside on its right. */
typedef struct Row {
    float radius, y;
    WuVec2 normal; /* Outwards, and up. */
    float opacity;
    bool centred; /* Ignores the columns' shifts, which closes the top or bottom of a box. */
} Row;

typedef struct Column {
    float angle, normal_angle;
    WuVec3 shift;
} Column;

typedef struct Sweep {
    Row rows[MAX_ROWS];
    Column columns[MAX_COLUMNS];
    uint32_t row_count, column_count;
    bool closed;
    WuVec3 stretch; /* From the swept shape to the wanted size. */
} Sweep;

static uint32_t add_point(WuShapeMesh *mesh, WuVec3 position, WuVec3 normal, float opacity) {
    mesh->points[mesh->point_count] = (WuShapePoint){position, normal, opacity};
    return mesh->point_count++;
}

/* Leaves out those with no area, such as half of each quad at a pole. */
static void add_triangle(WuShapeMesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    WuVec3 one = wu_subtract(mesh->points[b].position, mesh->points[a].position);
    WuVec3 other = wu_subtract(mesh->points[c].position, mesh->points[a].position);
    if (!(wu_length(wu_cross(one, other)) > 2e-6f * (wu_dot(one, one) + wu_dot(other, other)))) return;
    memcpy(&mesh->indices[mesh->index_count], (uint32_t[]){a, b, c}, 3 * sizeof a);
    mesh->index_count += 3;
}

/* A flat convex face, anticlockwise from outside. */
static void add_face(WuShapeMesh *mesh, const WuVec3 *corners, uint32_t count) {
    WuVec3 normal = wu_cross(wu_subtract(corners[2], corners[0]), wu_subtract(corners[count - 1], corners[1]));
    uint32_t first = mesh->point_count;
    for (uint32_t i = 0; i < count; i++) add_point(mesh, corners[i], wu_normalize(normal), 1);
    for (uint32_t i = 2; i < count; i++) add_triangle(mesh, first, first + i - 1, first + i);
}

/* How many chords make a whole circle. Always even, so that shapes are symmetrical. */
static uint32_t segments_for(float radius, float tolerance) {
    float halves = WU_PI / 2 * sqrtf(radius / (2 * tolerance));
    return 2 * (uint32_t)wu_clamp(halves + 0.5f, 2, WU_MAX_SHAPE_SIDES / 2.0f);
}

/* A polygon with few sides is grown, so that it looks as large as its circle. */
static float swelling(uint32_t segments) {
    return segments > 10 ? 1 : 2 / (1 + wu_cos(WU_PI / (float)segments));
}

static void add_row(Sweep *sweep, float radius, float y, float outward, float up) {
    sweep->rows[sweep->row_count++] = (Row){radius, y, {outward, up}, 1, radius < 1e-6f};
}

/* Part of a circle in the profile; angles are from level, upwards. */
static void add_arc(Sweep *sweep, WuVec2 centre, float radius, float from, float to, uint32_t steps) {
    for (uint32_t i = 0; i <= steps; i++) {
        float angle = wu_lerp(from, to, (float)i / (float)steps), cosine = wu_cos(angle), sine = wu_sin(angle);
        if (fabsf(cosine) < 1e-4f) cosine = 0;
        add_row(sweep, centre.x + radius * cosine, centre.y + radius * sine, cosine, sine);
    }
}

static void add_round_columns(Sweep *sweep, uint32_t segments, float arc) {
    sweep->closed = arc > 2 * WU_PI - 0.001f;
    uint32_t steps = (uint32_t)wu_max(2, ceilf((float)segments * arc / (2 * WU_PI) - 0.01f));
    for (uint32_t i = 0; i < steps + !sweep->closed; i++) {
        float angle = arc * ((float)i / (float)steps - 0.5f);
        sweep->columns[sweep->column_count++] = (Column){.angle = angle, .normal_angle = angle};
    }
}

/* Each side has columns of its own, for a flat normal. One side faces +Z. */
static void add_prism_columns(Sweep *sweep, uint32_t sides) {
    float step = 2 * WU_PI / (float)sides;
    for (uint32_t i = 0; i < sides * 2; i++) {
        uint32_t side = i / 2;
        float middle = step * (float)side;
        sweep->columns[sweep->column_count++] =
            (Column){.angle = middle + (i % 2 ? step : -step) / 2, .normal_angle = middle};
    }
}

static uint32_t add_swept_point(WuShapeMesh *mesh, const Sweep *sweep, const Row *row, const Column *column) {
    WuVec3 position = wu_times(wu_heading(column->angle), row->radius);
    WuVec3 normal = wu_times(wu_heading(column->normal_angle), row->normal.x), stretch = sweep->stretch;
    if (!row->centred) position = wu_add(position, column->shift);
    position.y = row->y;
    normal = wu_vec3(normal.x / stretch.x, row->normal.y / stretch.y, normal.z / stretch.z);
    return add_point(mesh, wu_scaled(position, stretch), wu_normalize(normal), row->opacity);
}

static void add_sweep(WuShapeMesh *mesh, const Sweep *sweep) {
    uint32_t rings[2][MAX_COLUMNS], columns = sweep->column_count;
    for (uint32_t r = 0; r < sweep->row_count; r++) {
        const Row *row = &sweep->rows[r];
        uint32_t *ring = rings[r % 2], *below = rings[(r + 1) % 2];
        bool pole = row->centred && row->normal.x == 0;
        for (uint32_t c = 0; c < columns; c++)
            ring[c] = pole && c ? ring[0] : add_swept_point(mesh, sweep, row, &sweep->columns[c]);
        for (uint32_t c = 0; r && c + !sweep->closed < columns; c++) {
            uint32_t next = (c + 1) % columns;
            add_triangle(mesh, below[c], below[next], ring[next]);
            add_triangle(mesh, below[c], ring[next], ring[c]);
        }
    }
}

static uint32_t steps_in(uint32_t segments, uint32_t parts) { return (segments + parts / 2) / parts; }

static void sphere_profile(Sweep *sweep, const WuShape *shape, float tolerance, uint32_t segments) {
    float longest = wu_max(shape->size.y, wu_max(shape->size.x, shape->size.z));
    uint32_t rings = segments_for(longest / 2, tolerance) / 2;
    if (rings > segments) rings = segments;
    add_arc(sweep, (WuVec2){0, 0}, 1, -WU_PI / 2, WU_PI / 2, rings);
    sweep->stretch.y = shape->size.y / 2;
}

static void dome_profile(Sweep *sweep, const WuShape *shape, uint32_t segments) {
    add_row(sweep, 0, -0.5f, 0, -1);
    add_row(sweep, 1, -0.5f, 0, -1);
    add_arc(sweep, (WuVec2){0, -0.5f}, 1, 0, WU_PI / 2, steps_in(segments, 4));
    sweep->stretch.y = shape->size.y;
}

static void capsule_profile(Sweep *sweep, const WuShape *shape, uint32_t segments) {
    float cap = wu_min(shape->size.y, (shape->size.x + shape->size.z) / 2) / 2;
    float straight = shape->size.y / 2 / cap - 1;
    uint32_t steps = segments < 8 ? 1 : steps_in(segments, 4);
    add_arc(sweep, (WuVec2){0, -straight}, 1, -WU_PI / 2, 0, steps);
    add_arc(sweep, (WuVec2){0, straight}, 1, 0, WU_PI / 2, steps);
    sweep->stretch.y = cap;
}

/* Steps in a rounded edge, or 0 if it is too slight to see. */
static uint32_t edge_steps(float round, float tolerance) {
    return round < tolerance * 2.5f ? 0 : steps_in(segments_for(round, tolerance), 4);
}

/* The profile of a cylinder or box whose edges have the radius `round`. */
static void drum_profile(Sweep *sweep, float radius, float half_height, float round, uint32_t steps) {
    add_row(sweep, 0, -half_height, 0, -1);
    add_arc(sweep, (WuVec2){radius - round, round - half_height}, round, -WU_PI / 2, 0, steps);
    add_arc(sweep, (WuVec2){radius - round, half_height - round}, round, 0, WU_PI / 2, steps);
    for (uint32_t i = 1; i < sweep->row_count; i++) sweep->rows[i].centred = false;
    add_row(sweep, 0, half_height, 0, 1);
}

static void cylinder_profile(Sweep *sweep, const WuShape *shape, float tolerance) {
    float radius = (shape->size.x + shape->size.z) / 4;
    uint32_t steps = edge_steps(shape->round, tolerance);
    drum_profile(sweep, 1, shape->size.y / 2 / radius, steps ? shape->round / radius : 0, steps ? steps : 1);
    sweep->stretch.y = radius;
}

static void torus_profile(Sweep *sweep, const WuShape *shape, float tolerance) {
    float radius = (shape->size.x + shape->size.z) / 4, tube = wu_min(shape->size.y / 2 / radius, 0.5f);
    add_arc(sweep, (WuVec2){1 - tube, 0}, tube, -WU_PI, WU_PI,
            segments_for(shape->size.y / 2, tolerance * 2) / 2 + 1);
    sweep->stretch.y = shape->size.y / 2 / tube;
}

static void disc_profile(Sweep *sweep, const WuShape *shape) {
    for (uint32_t i = 0; i < 4; i++) {
        bool outer = i == 1 || i == 2;
        add_row(sweep, outer ? 1 : shape->hole, 0, 0, i < 2 ? -1 : 1);
        if (shape->fade == (outer ? WU_FADE_OUT : WU_FADE_IN)) sweep->rows[i].opacity = 0;
    }
}

/* Closes both ends of an arc of a torus, whose points are the whole mesh so far. */
static void cap_ends(WuShapeMesh *mesh, const Sweep *sweep) {
    uint32_t count = sweep->row_count - 1, columns = sweep->column_count;
    WuVec3 start[MAX_ROWS], end[MAX_ROWS];
    for (uint32_t r = 0; r < count; r++) {
        start[r] = mesh->points[r * columns].position;
        end[count - 1 - r] = mesh->points[r * columns + columns - 1].position;
    }
    add_face(mesh, start, count);
    add_face(mesh, end, count);
}

static void add_round_shape(WuShapeMesh *mesh, const WuShape *shape, float tolerance) {
    uint32_t segments = segments_for(wu_max(shape->size.x, shape->size.z) / 2, tolerance);
    /* A square prism fills its size with its sides, and any other with its corners. */
    float swell = shape->sides == 4 ? sqrtf(2) : shape->sides ? 1 : swelling(segments);
    Sweep sweep = {.stretch = {shape->size.x / 2 * swell, 1, shape->size.z / 2 * swell}};
    if (shape->sides) add_prism_columns(&sweep, shape->sides);
    else add_round_columns(&sweep, segments, shape->arc);
    switch (shape->kind) {
    case WU_SHAPE_SPHERE: sphere_profile(&sweep, shape, tolerance, segments); break;
    case WU_SHAPE_DOME: dome_profile(&sweep, shape, segments); break;
    case WU_SHAPE_CAPSULE: capsule_profile(&sweep, shape, segments); break;
    case WU_SHAPE_TORUS: torus_profile(&sweep, shape, tolerance); break;
    case WU_SHAPE_DISC: disc_profile(&sweep, shape); break;
    default: cylinder_profile(&sweep, shape, tolerance); break;
    }
    add_sweep(mesh, &sweep);
    if (shape->kind == WU_SHAPE_TORUS && !sweep.closed && sweep.rows[0].radius > 1e-6f) cap_ends(mesh, &sweep);
}

/* Each face is a string of corners of the shape's box, in which bits 1, 2 and 4 mean +X, +Y and +Z. */
static void add_faces(WuShapeMesh *mesh, WuVec3 size, const char *faces) {
    while (*faces) {
        WuVec3 corners[4];
        uint32_t count = 0;
        for (; count < 4 && *faces != ' '; faces++) {
            int bits = *faces - '0';
            WuVec3 corner = {bits & 1 ? 0.5f : -0.5f, bits & 2 ? 0.5f : -0.5f, bits & 4 ? 0.5f : -0.5f};
            corners[count++] = wu_scaled(corner, size);
        }
        if (count >= 3) add_face(mesh, corners, count);
        faces++;
    }
}

static void add_box(WuShapeMesh *mesh, const WuShape *shape, float tolerance) {
    uint32_t steps = edge_steps(shape->round, tolerance);
    if (!steps) {
        add_faces(mesh, shape->size, "4576 1023 5137 0462 6732 0154 ");
        return;
    }
    Sweep sweep = {.closed = true, .stretch = {1, 1, 1}};
    float x = shape->size.x / 2 - shape->round, z = shape->size.z / 2 - shape->round;
    for (uint32_t corner = 0; corner < 4; corner++) {
        WuVec3 shift = {corner < 2 ? x : -x, 0, corner == 0 || corner == 3 ? z : -z};
        for (uint32_t i = 0; i <= steps; i++) {
            float angle = WU_PI / 2 * ((float)corner + (float)i / (float)steps);
            sweep.columns[sweep.column_count++] = (Column){angle, angle, shift};
        }
    }
    drum_profile(&sweep, shape->round, shape->size.y / 2, shape->round, steps);
    add_sweep(mesh, &sweep);
}

static void add_star(WuShapeMesh *mesh, const WuShape *shape) {
    WuVec3 rim[2], front = {0, 0, shape->size.z / 2}, back = {0, 0, -shape->size.z / 2};
    for (uint32_t i = 0; i <= shape->sides * 2; i++) {
        float angle = WU_PI * (float)i / (float)shape->sides, reach = i % 2 ? shape->hole / 2 : 0.5f;
        rim[i % 2] = wu_vec3(-wu_sin(angle) * reach * shape->size.x, wu_cos(angle) * reach * shape->size.y, 0);
        if (!i) continue;
        add_face(mesh, (WuVec3[]){front, rim[(i + 1) % 2], rim[i % 2]}, 3);
        add_face(mesh, (WuVec3[]){back, rim[i % 2], rim[(i + 1) % 2]}, 3);
    }
}

/* Narrows the mesh towards one end, so that the wider end keeps its size. */
static void taper_mesh(WuShapeMesh *mesh, const WuShape *shape) {
    /* A sphere is widest in the middle. */
    float widest = shape->kind == WU_SHAPE_SPHERE ? (1 + shape->taper) / 2 : wu_max(1, shape->taper);
    float bottom = 1 / widest, slope = (shape->taper - 1) / widest / shape->size.y;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        WuVec3 *position = &mesh->points[i].position, *normal = &mesh->points[i].normal;
        float width = wu_max(bottom + slope * (position->y + shape->size.y / 2), 1e-4f);
        normal->y = normal->y * width - slope * (normal->x * position->x + normal->z * position->z);
        *normal = wu_normalize(*normal);
        *position = wu_scaled(*position, wu_vec3(width, 1, width));
    }
}

void wu_shape_build(const WuShape *shape, float tolerance, WuShapeMesh *mesh) {
    mesh->point_count = mesh->index_count = 0;
    switch (shape->kind) {
    case WU_SHAPE_NONE: return;
    case WU_SHAPE_BOX: add_box(mesh, shape, tolerance); break;
    case WU_SHAPE_PLANE: add_faces(mesh, wu_flat(shape->size), "6732 0154 "); break;
    case WU_SHAPE_WEDGE: add_faces(mesh, shape->size, "4532 1023 513 042 0154 "); break;
    case WU_SHAPE_STAR: add_star(mesh, shape); break;
    default: add_round_shape(mesh, shape, tolerance); break;
    }
    if (shape->taper != 1) taper_mesh(mesh, shape);
    if (shape->taper > 0) return;
    /* The top has shrunk to a point, so its triangles can go. */
    uint32_t count = mesh->index_count;
    mesh->index_count = 0;
    for (uint32_t i = 0; i < mesh->point_count; i++)
        if (mesh->points[i].position.y > shape->size.y * 0.4999f)
            mesh->points[i].position = wu_vec3(0, shape->size.y / 2, 0);
    for (uint32_t i = 0; i < count; i += 3)
        add_triangle(mesh, mesh->indices[i], mesh->indices[i + 1], mesh->indices[i + 2]);
}

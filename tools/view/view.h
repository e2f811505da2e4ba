/* windup-view: draws prefabs to a PNG with no window. */
#ifndef VIEW_H
#define VIEW_H

#include "render/renderer.h"

#define MOST_SUBJECTS 256

typedef struct Subject {
    const char *path;
    const WuPrefab *prefab;
    WuPose pose;
} Subject;

/* A number that wasn't given is NAN. */
typedef struct Options {
    Subject subjects[MOST_SUBJECTS];
    uint32_t subject_count, crowd, frames;
    const char *output, *clip, *original;
    int width, height;
    float time, yaw, pitch, distance;
    WuVec3 look_at;
    const WuLighting *lighting;
    WuQuality quality; /* WU_QUALITY_AUTO: high, or in a race each in turn. */
    WuDetail detail;   /* WU_DETAIL_COUNT: by size. */
    bool sheet, scene, transparent, check, list, race, objects, es, help;
} Options;

/* One view in the picture. */
typedef struct Cell {
    const Subject *subject; /* NULL: all of them, as a scene or a crowd. */
    const Subject *walker;  /* If not NULL, the only one in the crowd. */
    const WuClip *clip;
    float time, yaw;
    WuDetail detail;
    int row, column;
    char label[96];
} Cell;

typedef struct Pixel {
    uint8_t r, g, b, a;
} Pixel;

typedef struct Picture {
    Pixel *pixels; /* Top row first. */
    int width, height;
} Picture;

extern const char usage[];
extern const char *const quality_names[3];
extern const char *const detail_names[WU_DETAIL_COUNT];
/* False, with the problem, for bad usage. */
bool read_options(Options *options, int count, char **arguments, WuProblem *problem);

/* Sets the rows and columns too. The caller frees the cells; NULL if memory runs out. */
Cell *lay_out(const Options *options, int *count, int *rows, int *columns);
bool draw_cell(WuRenderer *renderer, const Options *options, const Cell *cell, WuViewport viewport);

/* picture.c */
bool open_context(const Options *options, WuProblem *problem);
/* Of the window, counted from the bottom. */
void read_row(Pixel *row, int y, int width);
/* The first gives a picture that has a size its pixels. The second writes it, unless `path` is NULL, and frees
 * it. */
bool begin_picture(Picture *picture, WuProblem *problem);
bool end_picture(Picture *picture, const char *path, WuProblem *problem);

/* map.c. An LDtk project's path may end in "#LEVEL". */
bool is_map(const char *argument);
bool view_map(Options *options, const char *argument, WuProblem *problem);

/* timing.c: each prints what it finds. */
void time_frames(WuRenderer *renderer, const Options *options, const Cell *cell, WuViewport viewport);
void race_crowds(WuRenderer *renderer, const Options *options, const Cell *cell, WuViewport viewport);

#endif

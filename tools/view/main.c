#include "view.h"

#include "prefab.h"
#include "render/gl.h"
#include "render/model.h"
#include <SDL.h>
#include <stb_easy_font.h>
#include <stdio.h>

static void describe(const Subject *subject) {
    const WuPrefab *prefab = subject->prefab;
    WuVec3 size = wu_subtract(prefab->high, prefab->low);
    printf("%s: %.2f x %.2f x %.2f m; triangles", subject->path, (double)size.x, (double)size.y,
           (double)size.z);
    for (int i = 0; i < WU_DETAIL_COUNT; i++)
        printf(" %s %u%s", detail_names[i], prefab->levels[i].triangles, i < WU_CROWD ? "," : ";");
    printf(" %u joints; clips", prefab->joint_count - 1);
    for (uint32_t i = 0; i < prefab->clip_count; i++) printf(" %s", prefab->clips[i].name);
    puts(prefab->clip_count ? "" : " none");
    for (uint32_t i = 0; wu_prefab_warning(prefab, i); i++)
        (void)fprintf(stderr, "warning: %s\n", wu_prefab_warning(prefab, i));
}

static void list_contents(const WuPrefab *prefab) {
    uint32_t triangles[WU_MAX_JOINTS] = {0};
    const WuMeshSet *sets[] = {&prefab->levels[WU_NEAR], &prefab->spare[WU_NEAR]};
    for (size_t set = 0; set < WU_COUNT(sets); set++)
        for (const WuMesh *mesh = sets[set]->meshes; mesh < sets[set]->meshes + sets[set]->mesh_count; mesh++)
            for (uint32_t i = 0; i < mesh->index_count; i += 3)
                triangles[mesh->vertices[mesh->indices[i]].part]++;
    int depths[WU_MAX_JOINTS] = {0};
    puts("parts:");
    for (uint32_t i = 1; i < prefab->joint_count; i++) {
        const WuJoint *joint = &prefab->joints[i];
        depths[i] = depths[joint->parent] + (joint->name[0] ? 2 : 0);
        if (!joint->name[0]) continue;
        printf("%*s%s", depths[i], "", joint->name);
        if (triangles[i]) printf("  (%u triangles)", triangles[i]);
        puts(joint->hidden ? "  hidden" : "");
    }
    puts("clips:");
    for (uint32_t i = 0; i < prefab->clip_count; i++)
        printf("  %s  %.2f s\n", prefab->clips[i].name, (double)prefab->clips[i].length);
}

/* Goes on after a bad file, so that one run names them all. */
static bool read_subjects(Options *options) {
    bool all = true;
    for (Subject *subject = options->subjects; subject < options->subjects + options->subject_count;
         subject++) {
        WuProblem problem;
        subject->prefab = options->original
                              ? wu_prefab_read_as(subject->path, options->original, wu_import_model, &problem)
                              : wu_prefab_read(subject->path, wu_import_model, &problem);
        if (subject->prefab) describe(subject);
        else (void)fprintf(stderr, "%s\n", problem.text);
        if (subject->prefab && options->list) list_contents(subject->prefab);
        all = all && subject->prefab;
    }
    return all;
}

static bool has_the_clip(const Options *options, WuProblem *problem) {
    for (uint32_t i = 0; i < options->subject_count; i++)
        if (!options->clip || wu_prefab_clip(options->subjects[i].prefab, options->clip)) return true;
    return wu_problem(problem, "no clip is named \"%s\"", options->clip);
}

static void write_label(Pixel *corner, int stride, const Options *options, char *text) {
    struct {
        float x, y, z;
        uint8_t color[4];
    } corners[2048];
    int quads = stb_easy_font_print(5, 5, text, NULL, corners, sizeof corners);
    for (int i = 0; i < quads * 4; i += 4)
        for (int y = (int)corners[i].y; y < (int)corners[i + 2].y && y < options->height; y++)
            for (int x = (int)corners[i].x; x < (int)corners[i + 2].x && x < options->width; x++)
                corner[y * stride + x] = (Pixel){255, 255, 255, 255};
}

static void copy_cell(const Picture *picture, const Options *options, Cell *cell) {
    Pixel *corner =
        picture->pixels + cell->row * options->height * picture->width + cell->column * options->width;
    for (int y = 0; y < options->height; y++)
        read_row(corner + y * picture->width, options->height - 1 - y, options->width);
    if (!options->transparent) write_label(corner, picture->width, options, cell->label);
}

static bool draw_cells(const Options *options, const Picture *picture, Cell *cells, int count,
                       WuProblem *problem) {
    WuRenderer *renderer = open_context(options, problem) ? wu_renderer_create(problem) : NULL;
    if (!renderer) return false;
    wu_renderer_set_quality(renderer, options->quality ? options->quality : WU_QUALITY_HIGH);
    WuViewport viewport = {0, 0, options->width, options->height};
    bool drawn = true;
    if (options->race) race_crowds(renderer, options, cells, viewport);
    for (int i = 0; drawn && i < count; i++) {
        drawn = draw_cell(renderer, options, &cells[i], viewport) || wu_problem(problem, "out of memory");
        copy_cell(picture, options, &cells[i]);
    }
    if (options->frames && !options->race) time_frames(renderer, options, cells, viewport);
    WuRenderStats stats = wu_renderer_stats(renderer);
    if (!cells->subject)
        printf("%u drawn: %u draw calls, %u triangles, %u poses, %u particles\n", stats.drawn, stats.draw_calls,
               stats.triangles, stats.poses, stats.particles);
    GLenum error = glGetError();
    const char *refusal = wu_renderer_refusal(renderer, &(bool){false});
    if (refusal) drawn = wu_problem(problem, "%s", refusal);
    wu_renderer_destroy(renderer);
    return drawn && (!error || wu_problem(problem, "OpenGL error 0x%x", error));
}

static bool make_picture(Options *options, WuProblem *problem) {
    int count = 0, rows = 0, columns = 0;
    Cell *cells = lay_out(options, &count, &rows, &columns);
    if (!cells) return wu_problem(problem, "out of memory");
    if (!options->width) {
        options->width = !cells->subject ? 1280 : count == 1 ? 640 : SDL_clamp(1760 / columns, 160, 480);
        options->height = !cells->subject ? 720 : options->width;
    }
    Picture picture = {.width = columns * options->width, .height = rows * options->height};
    bool made = begin_picture(&picture, problem) && draw_cells(options, &picture, cells, count, problem);
    free(cells);
    return end_picture(&picture, made ? options->output : NULL, problem);
}

int main(int count, char **arguments) {
    Options options;
    WuProblem problem = {""};
    if (!read_options(&options, count, arguments, &problem)) {
        (void)fprintf(stderr, "windup-view: %s\n%s", problem.text, usage);
        return 2;
    }
    if (options.help) return fputs(usage, stdout) < 0;
    bool map = options.subject_count == 1 && is_map(options.subjects[0].path);
    bool done = map ? view_map(&options, options.subjects[0].path, &problem)
                    : read_subjects(&options) && has_the_clip(&options, &problem) &&
                          (options.check || options.list || make_picture(&options, &problem));
    if (!done && problem.text[0]) (void)fprintf(stderr, "windup-view: %s\n", problem.text);
    for (uint32_t i = 0; i < options.subject_count; i++) wu_prefab_free(options.subjects[i].prefab);
    SDL_Quit();
    return !done;
}

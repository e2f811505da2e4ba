#include "view.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const char usage[] = "usage: windup-view FILE[@X,Z[,YAW]]... [FLAGS]\n"
                     "Draws prefabs or models to a PNG, side by side, and prints their counts.\n"
                     "One tile map is drawn at one pixel to a pixel. LDtk's may end in #LEVEL.\n"
                     "  -o, --output FILE    view.png by default\n"
                     "  --size WxH           of each view\n"
                     "  --sheet              four sides, each level of detail, and frames of every clip\n"
                     "  --scene              all in one view, each where its @X,Z,YAW puts it\n"
                     "  --crowd N            N of those with no @, walking, from a game's distance\n"
                     "  --clip NAME, --time SECONDS\n"
                     "  --yaw DEGREES, --pitch DEGREES, --distance METRES, --look-at X,Y,Z\n"
                     "  --lighting day|night|dawn\n"
                     "  --quality low|medium|high\n"
                     "  --detail near|middle|far|crowd\n"
                     "  --transparent        no floor and no background, for an icon\n"
                     "  --as PREFAB          a model with that prefab's height and clips\n"
                     "  --frames N           draws it N times, and prints the time that a frame took\n"
                     "  --race               times a --crowd of each file in turn, at each quality\n"
                     "  --list               lists its parts and clips, and draws nothing\n"
                     "  --objects            a map with its tile objects and its background\n"
                     "  --es                 with OpenGL ES 3.0\n"
                     "  --check              only reads the files\n";

const char *const quality_names[3] = {"low", "medium", "high"};
const char *const detail_names[WU_DETAIL_COUNT] = {"near", "middle", "far", "crowd"};

/* How many numbers there were between the separators, or 0 if the text is anything else. */
static int read_numbers(const char *text, char separator, float *numbers, int most) {
    for (int count = 0; count < most;) {
        char *end = NULL;
        numbers[count] = strtof(text, &end);
        if (end == text || !(fabsf(numbers[count++]) <= 1e6f)) return 0;
        if (*end != separator) return *end ? 0 : count;
        text = end + 1;
    }
    return 0;
}

static bool read_number(const char *text, float *number) { return read_numbers(text, ',', number, 1) == 1; }

static bool read_count(const char *text, uint32_t *count) {
    float number = 0;
    if (!read_number(text, &number) || number < 1) return false;
    *count = (uint32_t)number;
    return true;
}

/* `count` if it is none of them. */
static uint32_t choice(const char *text, const char *const *names, uint32_t count) {
    uint32_t i = 0;
    while (i < count && strcmp(text, names[i]) != 0) i++;
    return i;
}

static bool read_size(Options *options, const char *text) {
    float size[2];
    if (read_numbers(text, 'x', size, 2) != 2 || wu_min(size[0], size[1]) < 8 ||
        wu_max(size[0], size[1]) > 4096)
        return false;
    options->width = (int)size[0];
    options->height = (int)size[1];
    return true;
}

static bool read_point(const char *text, WuVec3 *point) {
    float numbers[3];
    if (read_numbers(text, ',', numbers, 3) != 3) return false;
    *point = wu_vec3(numbers[0], numbers[1], numbers[2]);
    return true;
}

static bool read_flag(Options *options, int flag, const char *text) {
    const WuLighting *lightings[] = {&wu_daylight, &wu_night, &wu_dawn, NULL};
    switch (flag) {
    case 'o': options->output = text; return true;
    case 'c': options->clip = text; return true;
    case 'a': options->original = text; return true;
    case 'S': return options->sheet = true;
    case 'N': return options->scene = true;
    case 'T': return options->transparent = true;
    case 'C': return options->check = true;
    case 'O': return options->objects = true;
    case 'L': return options->list = true;
    case 'R': return options->race = true;
    case 'E': return options->es = true;
    case 'h': return options->help = true;
    case 's': return read_size(options, text);
    case 'n': return read_count(text, &options->crowd);
    case 'f': return read_count(text, &options->frames);
    case 't': return read_number(text, &options->time) && options->time >= 0;
    case 'y': return read_number(text, &options->yaw);
    case 'p': return read_number(text, &options->pitch);
    case 'd': return read_number(text, &options->distance) && options->distance > 0;
    case 'k': return read_point(text, &options->look_at);
    case 'l':
        options->lighting = lightings[choice(text, (const char *[]){"day", "night", "dawn"}, 3)];
        return options->lighting != NULL;
    case 'q':
        options->quality = (WuQuality)(WU_QUALITY_LOW + choice(text, quality_names, 3));
        return options->quality <= WU_QUALITY_HIGH;
    case 'D':
        options->detail = (WuDetail)choice(text, detail_names, WU_DETAIL_COUNT);
        return options->detail < WU_DETAIL_COUNT;
    default: return false;
    }
}

/* One with no place has a scale of 0. */
static Subject read_subject(char *text) {
    char *at = strrchr(text, '@');
    float place[3] = {0};
    if (!at || read_numbers(at + 1, ',', place, 3) < 2) return (Subject){.path = text};
    *at = 0;
    return (Subject){.path = text, .pose = {{place[0], 0, place[1]}, WU_DEGREES(place[2]), .scale = 1}};
}

bool read_options(Options *options, int count, char **arguments, WuProblem *problem) {
    static const struct option flags[] = {
        {"output", 1, NULL, 'o'},      {"size", 1, NULL, 's'},    {"sheet", 0, NULL, 'S'},
        {"scene", 0, NULL, 'N'},       {"crowd", 1, NULL, 'n'},   {"clip", 1, NULL, 'c'},
        {"time", 1, NULL, 't'},        {"yaw", 1, NULL, 'y'},     {"pitch", 1, NULL, 'p'},
        {"distance", 1, NULL, 'd'},    {"look-at", 1, NULL, 'k'}, {"lighting", 1, NULL, 'l'},
        {"quality", 1, NULL, 'q'},     {"detail", 1, NULL, 'D'},  {"as", 1, NULL, 'a'},
        {"transparent", 0, NULL, 'T'}, {"frames", 1, NULL, 'f'},  {"es", 0, NULL, 'E'},
        {"check", 0, NULL, 'C'},       {"help", 0, NULL, 'h'},    {"list", 0, NULL, 'L'},
        {"race", 0, NULL, 'R'},        {"objects", 0, NULL, 'O'}, {NULL, 0, NULL, 0}};
    *options = (Options){.output = "view.png",
                         .time = NAN,
                         .yaw = NAN,
                         .pitch = NAN,
                         .distance = NAN,
                         .look_at = {NAN, NAN, NAN},
                         .detail = WU_DETAIL_COUNT};
    opterr = 0;
    for (int flag; (flag = getopt_long(count, arguments, "o:h", flags, NULL)) != -1;)
        if (!read_flag(options, flag, optarg))
            return wu_problem(problem, "bad flag or value: %s", arguments[optind - 1]);
    if (options->race && !options->crowd) return wu_problem(problem, "--race needs a --crowd");
    if (count - optind > MOST_SUBJECTS) return wu_problem(problem, "more than %d files", MOST_SUBJECTS);
    while (optind < count) options->subjects[options->subject_count++] = read_subject(arguments[optind++]);
    return options->subject_count || options->help || wu_problem(problem, "no file is named");
}

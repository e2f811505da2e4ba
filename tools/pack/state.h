/* What the packer's files share. */
#ifndef PACK_STATE_H
#define PACK_STATE_H

#include "file.h"
#include "list.h"
#include "pack.h"
#include <hb.h>
#include <windup/prefab.h>

/* Both are among the assets, and are for the packer alone. */
#define NOT_ASSETS_FILE "not-assets.txt"
#define CHARACTERS_FILE "fonts/characters.txt"
/* After a font's name, for a file that goes into the list of licences. */
#define LICENCE_ENDING ".licence"

typedef enum FileKind {
    KIND_OTHER,
    KIND_JSON,
    KIND_CSV,
    KIND_TEXT,
    KIND_IMAGE,
    KIND_SOUND,
    KIND_MODEL,
    KIND_MAP,
    KIND_FONT,
    KIND_LEFT_OUT,
} FileKind;

typedef struct File {
    char *path;
    const char *name; /* The end of `path`, from the assets folder. */
    char *address;    /* `name` without its extension. */
    FileKind kind;
    bool in_a_model; /* A packed model holds what it needs of this file. */
    bool is_own;     /* The game loads it as WU_ASSET_FILE. */
    bool is_scene;   /* A model with nodes that name kinds or assets. */
    WuBytes packed;  /* Of a model. */
} File;

/* The kinds of file that a text can name, a bit each. None if it needn't be an address at all. */
typedef unsigned Kinds;
enum {
    NO_KIND = 0,
    PREFAB_KINDS = 1 << KIND_JSON | 1 << KIND_MODEL | 1 << KIND_IMAGE,
    OWN_FILE = 1 << KIND_OTHER, /* Any file, by its whole name. */
    SCENE_KINDS = 1 << KIND_JSON | 1 << KIND_MODEL | 1 << KIND_CSV | 1 << KIND_MAP,
    ANY_KIND = (1 << KIND_LEFT_OUT) - (1 << KIND_JSON)
};

/* A text that may be an asset's address. */
typedef struct Mention {
    char *text;
    char *place; /* The file and line, or the path in a JSON file. */
    Kinds kinds;
} Mention;

typedef struct Packer {
    const PackOrder *order;
    WU_LIST(File) files; /* Each folder's in order of name, and the first folder's first. */
    WU_LIST(Mention) mentions;
    WU_LIST(char *) widget_names;
    WU_LIST(char *) not_assets;
    hb_set_t *characters;
    bool whole_fonts, takes_any_text, kerns;
    unsigned fault_count;
    char draft[WU_PATH_SIZE]; /* The output, until it is whole. */
    size_t bytes_written[KIND_LEFT_OUT];
} Packer;

/* A tool may as well stop when memory runs out. */
void need_memory(bool had);
char *copy_text(const char *text);
/* Always returns false. */
bool fault(Packer *packer, const char *format, ...) WU_PRINTF(2);
bool has_ending(const char *text, const char *ending);

/* files.c */
typedef void Visit(Packer *packer, const char *root, const char *path);
/* Visits each file under `root` that isn't hidden, in order of name. `passes_over` may be NULL. */
void walk(Packer *packer, const char *root, bool (*passes_over)(const char *folder), Visit *visit);
void find_files(Packer *packer);
/* NULL if there is none. `path` may go up and down through folders. */
File *file_at(Packer *packer, const char *path);
File *file_named(Packer *packer, const char *name);

/* check.c and sources.c: read, and gather mentions and characters. */
void check_files(Packer *packer);
void read_sources(Packer *packer);

/* maps.c */
bool check_map(Packer *packer, const File *file, WuProblem *problem);

/* mentions.c */
void add_characters(Packer *packer, const char *text);
/* Adds its characters, and the addresses of its icons. */
void add_shown_text(Packer *packer, const char *text, const char *place);
/* Does that too. */
void add_mention(Packer *packer, const char *text, Kinds kinds, const char *place_format, ...) WU_PRINTF(4);
void check_mentions(Packer *packer);
/* Whether some text is that address, or is the beginning of it and is filled in as the game runs. */
bool is_mentioned(const Packer *packer, const char *address);

/* output.c */
bool begin_output(Packer *packer);
void write_output(Packer *packer, FileKind kind, const char *name, const char *ending, const char *data,
                  size_t size);
void copy_to_output(Packer *packer, const File *file);
/* Puts the draft in the output's place, or after a fault removes it. */
void end_output(Packer *packer);

/* models.c, sounds.c and fonts.c */
void convert_model(Packer *packer, File *file);
void pack_model(Packer *packer, const File *file);
void pack_sound(Packer *packer, const File *file);
void pack_fonts(Packer *packer);

#endif

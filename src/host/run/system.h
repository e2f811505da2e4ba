/* What the host asks of the system: where things are, who we are, and what language the player reads. */
#ifndef WU_RUN_SYSTEM_H
#define WU_RUN_SYSTEM_H

#include "run/options.h"
#include <windup/content.h>

/* "" where there is none. */
typedef struct WuFolders {
    char assets[WU_PATH_SIZE];
    char built[WU_PATH_SIZE]; /* Assets that the build made. */
} WuFolders;

/* By --assets, else WuApp.assets, else where windup_assets puts them. */
void wu_find_assets(const WuOptions *options, WuFolders *folders);
/* A code such as "ko", or "en" if the system doesn't say. */
void wu_system_language(char *code, size_t size);
/* Differs between two builds of a program. */
uint64_t wu_build_digest(void);

#endif

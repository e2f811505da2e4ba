/* Addresses in a save. Each hook, type, machine and status is named once, in a legend, and is a number
 * elsewhere. A load gives NULL for one that this build lacks, and the caller puts a stand-in there, so that the
 * world is whole when what was lost is taken out of it. */
#ifndef WU_BASE_LEGEND_H
#define WU_BASE_LEGEND_H

#include "base/coder.h"
#include "base/registry.h"

typedef enum WuLegendId {
    WU_LEGEND_HOOKS,
    WU_LEGEND_TYPES,
    WU_LEGEND_MACHINES,
    WU_LEGEND_STATUSES,
    WU_LEGEND_COUNT,
} WuLegendId;

typedef struct WuLegendEntry {
    uintptr_t address; /* 0 if it is lost. */
    const WuName *name;
    const char *saved_name;
    bool removed;            /* On purpose. */
    struct WuDataPlan *plan; /* Of a type, once one has been coded. */
} WuLegendEntry;

typedef struct WuLegend {
    WuLegendEntry *entries;
    uint32_t count, capacity;
} WuLegend;

typedef struct WuLegends {
    WuLegend all[WU_LEGEND_COUNT];
} WuLegends;

/* Before a world is saved or loaded. */
void wu_legends_open(WuCoder *coder);
/* The entry for an address, which saving adds. NULL if a loaded legend has none. `text` is what it calls
 * itself.
 */
WuLegendEntry *wu_legend_entry(WuCoder *coder, WuLegendId id, uintptr_t address, const char *text);
/* What this build has under a name in a save, renames counted in. `file` may be NULL. */
WuLegendEntry wu_legend_look_up(const WuTransfer *transfer, WuLegendId id, const char *name, const char *file,
                                bool shared);

/* Hooks aren't hashed, so that a recording outlasts their renaming. `detail` is the name of a listener's type
 * of event, or NULL for a plain hook. */
WuAnyHook *wu_code_hook(WuCoder *coder, const char *name, WuAnyHook *hook, const char *detail);
/* A type of that sort; any will do for WU_NAME_OF_WuData. NULL is coded as itself. `lost`, which may be NULL,
 * is given the saved name of one that is lost, and nothing is then noted as passed over. */
const WuType *wu_code_type(WuCoder *coder, const char *name, const WuType *type, WuNameSort sort,
                           const char **lost);
/* A machine or a status, which calls itself `text`. NULL is coded as itself. */
const void *wu_code_descriptor(WuCoder *coder, const char *name, WuLegendId id, const void *descriptor,
                               const char *text);

/* Lists every name in the program, and tells whether a loaded save's build lacked one. */
void wu_code_known_names(WuCoder *coder);
bool wu_name_is_new(const WuTransfer *transfer, const char *name);

#endif

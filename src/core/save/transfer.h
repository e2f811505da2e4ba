/* What the files of this folder share. */
#ifndef WU_SAVE_TRANSFER_H
#define WU_SAVE_TRANSFER_H

#include "kernel/saved.h"
#include "world/driver.h"
#include <windup/save.h>

/* transfer.c: a transfer that follows the save's schema, which is never NULL. Close it whether or not this
 * works.
 */
bool wu_transfer_open(WuTransfer *transfer, WuWorld *world, WuSave *save, WuProblem *problem);
void wu_transfer_close(WuTransfer *transfer);
/* The game's version and the names that its build had. False if the save is from a newer one. */
bool wu_code_heading(WuCoder *coder);
bool wu_schema_lists(const WuSaveSchema *schema, const WuType *type);
/* The schema's procedure state, or WU_NO_STATE if it has none. False, with the problem, if it is unknown. */
bool wu_schema_procedure(const WuWorld *world, const WuSaveSchema *schema, int *state, WuProblem *problem);
const WuStore *wu_procedures_store(const WuWorld *world);

/* Something that a hook of this build makes, and that a loaded world may lack. */
typedef struct WuOffer {
    struct WuOffer *next;
    WuEntity owner;
    uint8_t state, class_index;
    WuRecipe recipe;
    WuEntity made; /* Its handle, once it has been taken. */
} WuOffer;

typedef struct WuOffers {
    WuOffer *first, *last;
} WuOffers;

/* One world of a load, from when it has been read until it is fit to go on. */
typedef struct WuMending {
    WuRestorer restorer;
    WuCoder *coder;
    WuOffers lost; /* What the save had and this build couldn't find, as far as it can be told. */
    WuOffer **lost_by_actor;
    const WuOffers *root; /* What the root owned in the world that is being replaced. */
} WuMending;

/* mend.c: takes out what was lost, and fills in what is missing. With the same build it runs no hook of the
 * game's but those of WU_REBUILD. */
void wu_mend(WuCoder *coder, const WuOffers *root);
void wu_rebuild_transients(WuWorld *world);

/* rehearsal.c */
/* Offers a node, if its class has a recipe. */
void wu_offer(WuCoder *coder, WuOffers *offers, uint32_t node);
/* Offers what an actor has made since `newest` was its newest node, oldest first. */
void wu_offer_since(WuCoder *coder, WuOffers *offers, uint32_t actor, uint32_t newest);
void wu_take_offers(WuMending *mending, const WuOffers *offers);
/* Does something to the world, unobserved, and then puts the world back. */
void wu_in_a_copy(WuCoder *coder, void (*act)(WuCoder *coder, void *user), void *user);
/* Runs the show and enter hooks in a copy of the world, and takes from it what the save lacks. */
void wu_rehearse(WuMending *mending);

/* unanswered.c */
void wu_answer_unless_it_quits(WuCoder *coder, const WuRestorer *restorer);

/* version1.c. The first reads it; the second also loads it. */
void wu_check_version_1(WuCoder *coder);
WuRestoring wu_restore_version_1(WuCoder *coder);

/* restore.c: puts the world back as it was in an image. If hooks have asked for tables since, they are awaited.
 */
void wu_roll_back(WuCoder *coder, const WuHeapImage *image);
bool wu_hooks_want_tables(WuCoder *coder);

#endif

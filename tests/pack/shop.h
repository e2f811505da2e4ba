/* Packs "assets" in the scratch folder into "out", with "src" as the sources. */
#ifndef TESTS_PACK_SHOP_H
#define TESTS_PACK_SHOP_H

#include "file.h"
#include "pack.h"
#include "support/scratch.h"
#include <criterion/criterion.h>

/* What the last run wrote as faults and warnings. */
extern char said[8192];

void open_shop(void);
/* Makes the file's folders too. */
void put(const char *name, const char *text);
void put_copy(const char *name, const char *from);
void put_wav(const char *name, int format, int channels, int rate, int frames);
bool try_order(PackOrder order);
bool try_pack(void);

#define expect_packed() cr_assert(try_pack(), "%s", said)
#define expect_refused(words) \
    do { \
        cr_assert_not(try_pack()); \
        expect_within(said, words); \
    } while (0)
#define is_shipped(name) wu_file_exists(in_scratch("out/" name))

#endif

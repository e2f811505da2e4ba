#include "shop.h"

#include <sndfile.h>

char said[8192];

/* NOLINTNEXTLINE(bugprone-reserved-identifier): assimp 5.2 leaks when it refuses a file. */
const char *__lsan_default_suppressions(void) { return "leak:libassimp"; }
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
const char *__lsan_default_options(void) { return "print_suppressions=0"; }

void put(const char *name, const char *text) {
    cr_assert(wu_file_write(in_scratch(name), text, strlen(text), NULL));
}

void open_shop(void) {
    open_scratch();
    put("assets/props/ball.json", "{\"parts\": [{\"shape\": \"sphere\"}]}");
    put("src/main.c", "");
}

void put_copy(const char *name, const char *from) {
    size_t size = 0;
    const char *bytes = contents_of(from, &size);
    cr_assert(bytes && wu_file_write(in_scratch(name), bytes, size, NULL), "%s", from);
}

void put_wav(const char *name, int format, int channels, int rate, int frames) {
    put(name, "");
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = SF_FORMAT_WAV | format};
    SNDFILE *file = sf_open(in_scratch(name), SFM_WRITE, &info);
    cr_assert_not_null(file);
    for (int i = 0; i < frames; i++) {
        float sample = sinf((float)i * 2 * WU_PI * 440 / (float)rate) / 2;
        sf_writef_float(file, (float[]){sample, sample, sample, sample, sample, sample}, 1);
    }
    sf_close(file);
}

bool try_order(PackOrder order) {
    memset(said, 0, sizeof said);
    order.faults = fmemopen(said, sizeof said - 1, "w");
    order.summary = tmpfile();
    bool packed = pack(&order);
    fclose(order.faults);
    fclose(order.summary);
    return packed;
}

bool try_pack(void) {
    return try_order((PackOrder){.assets = in_scratch("assets"),
                                 .output = in_scratch("out"),
                                 .sources = (const char *[]){in_scratch("src")},
                                 .source_count = 1});
}

/* A save's tree as JSON, and back. Neither way knows what the parts mean. docs/slots.md gives the format. */
#ifndef WU_CONTENT_SAVE_FILE_H
#define WU_CONTENT_SAVE_FILE_H

#include "user_file.h"
#include <windup/slot.h>

#define WU_SAVE_FORMAT "windup-save"
/* The first line fits in this, with every byte of its texts escaped. */
#define WU_LABEL_BYTES 2048

/* What the first line says, so that slots can be listed without reading the rest. Zero is "not known". */
typedef struct WuSaveLabel {
    uint32_t version; /* Of the format. The writer ignores it. */
    uint32_t release; /* The schema's version. */
    uint32_t copy;    /* Tells apart the running copies of a game that share a folder. */
    int64_t time;
    char slot[WU_SLOT_NAME_SIZE];
    char line[WU_SLOT_LINE_SIZE];
} WuSaveLabel;

/* The text is from malloc. NULL, with the problem, past a limit or if memory runs out. Any thread may call it.
 */
char *wu_save_to_text(const WuSave *save, const WuSaveLabel *label, WuProblem *problem);
/* Fills in an empty save, which is NULL if memory ran out, and `label`. `name` stands for the file in the
 * problem. */
WuReading wu_save_from_text(WuSave *save, WuSaveLabel *label, const char *name, const char *text,
                            WuProblem *problem);
/* Looks only at the first line. False unless that is as the writer leaves it. */
bool wu_save_read_label(const char *text, WuSaveLabel *label);
/* After the core has found fault with a save that came from `text`: puts the file, line and column before the
 * problem, and says what should become of the file. */
WuReading wu_save_blame(const WuSave *save, const char *name, const char *text, WuProblem *problem);
/* Says that memory ran out, in the problem and in errno, which is no fault of the file's. */
WuReading wu_save_starved(const char *name, WuProblem *problem);

/* Of a part's names and values, as 16 hexadecimal digits. It is the same before writing and after reading. */
typedef struct WuSaveCheck {
    char text[17];
} WuSaveCheck;
WuSaveCheck wu_save_part_check(const WuSavePart *part);
/* "inf", "-inf" or "nan"; NULL for a finite number. */
const char *wu_save_real_name(double real);

/* Tools such as jq and Node read every number as a double and write it as they like, so they would round an
 * integer past this and drop the sign of -0. Those two are written as texts: "0x" and 16 digits, and "-0". */
#define WU_EXACT_IN_JSON ((int64_t)1 << 53)
/* Whether a real is a whole number up to that, and not -0. */
bool wu_save_is_integer(double real);
/* Whether a text is one of those after any underscores. A true text of that form is given one underscore more.
 */
bool wu_save_is_spelt_number(const char *text);

#endif

/* Edit distance, for "did you mean". */
#include <string.h>
#include <windup/log.h>

#include "base/text.h"

enum { LONGEST = 127 };

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t length_of(const char *name) {
    uint32_t length = 0;
    while (name && length < LONGEST && name[length]) length++;
    return length;
}

/* An insertion, a deletion, a wrong letter and two letters swapped each count one. */
uint32_t wu_name_distance(const char *a, const char *b) {
    uint32_t a_length = length_of(a), b_length = length_of(b);
    uint32_t rows[3][LONGEST + 1] = {{0}};
    for (uint32_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            uint32_t replace = above[j - 1] + (wu_ascii_lower(a[i - 1]) != wu_ascii_lower(b[j - 1]));
            row[j] = least(replace, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && wu_ascii_lower(a[i - 1]) == wu_ascii_lower(b[j - 2]) &&
                wu_ascii_lower(a[i - 2]) == wu_ascii_lower(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

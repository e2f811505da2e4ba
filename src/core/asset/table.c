#include "asset/table.h"

bool wu_tables_create(WuWorld *world) {
    (void)world;
    return true;
}

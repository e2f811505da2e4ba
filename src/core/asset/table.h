/* Tables, for the world. */
#ifndef WU_ASSET_TABLE_H
#define WU_ASSET_TABLE_H

#include "base/modules.h"

bool wu_tables_create(WuWorld *world);

#endif

/* Whether a type's fields cover all of it. */
#ifndef WU_BASE_COVERAGE_H
#define WU_BASE_COVERAGE_H

#include <windup/fields.h>
#include <windup/log.h>

/* False, with a problem that names the type and if it can the member, if any bytes but padding are left out. */
bool wu_type_is_covered(const WuType *type, WuProblem *problem);

#endif

/* Input: named actions and the pointer, as one tick sees them. */
#ifndef WINDUP_INPUT_H
#define WINDUP_INPUT_H

#include <windup/math.h>

WU_EXTERN_C_BEGIN

typedef struct WuInput {
    WuVec2 pointer;
} WuInput;

WU_EXTERN_C_END

#endif

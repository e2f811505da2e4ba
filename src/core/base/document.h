/* Making a save in memory. */
#ifndef WU_BASE_DOCUMENT_H
#define WU_BASE_DOCUMENT_H

#include <windup/document.h>

/* NULL if memory runs out. */
WuSave *wu_document_create(WuAllocator allocator);
/* A copy that lasts as long as the save, or NULL. */
const char *wu_document_text(WuSave *save, const char *text);
/* Goes back to the first value of each list in a part. */
void wu_document_rewind(WuSavePart *part);

#endif

/* From the model to bytes, in either layout. A writer reports all that its layout cannot hold, and
 * leaves the level as it is. The bytes are in the job's arena.
 */
#ifndef LEVEL_WRITE_H
#define LEVEL_WRITE_H

#include "base/target.h"
#include "level/model.h"
#include "level/schema/schema.h"

/* formats/kiln_format_level.h */
bool level_write_kiln(job_t *job, const level_t *level, target_t target, bytes_t *file);

/* formats/kiln_format_classic.h. `schema` has been applied to the level. */
bool level_write_classic(job_t *job, const level_t *level, const schema_t *schema, target_t target,
                         bytes_t *file);

#endif

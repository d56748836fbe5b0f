/* A 2D draw list as commands of the N64's rasteriser. This needs no SDK: the libdragon port hands
 * the commands to rdpq, and a bare-metal game can hand them to the RDP itself.
 *
 * They draw at the top left of the colour image, within the scissor, and set neither. They change
 * the other modes, the combiner, the primitive and blend colours, TMEM, and descriptors 0 and 7.
 * They sync before they change anything, and leave nothing that needs a sync.
 */
#ifndef KILN_RDP_H
#define KILN_RDP_H

#include "kiln_flat.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In commands of 8 bytes. A rectangle takes two. */
#define KILN_RDP_LEAST_ROOM 64

typedef struct kiln_rdp_buffer {
    uint64_t *next, *end;

    /* Called when the buffer is full. It must take the commands before `next`, and set `next` and
     * `end` to room for KILN_RDP_LEAST_ROOM or more. */
    void (*drain)(struct kiln_rdp_buffer *buffer);
} kiln_rdp_buffer;

/* Copy mode draws four pixels a cycle. Set `may_copy` only if the colour image has 16 bits and the
 * scissor starts at its left edge: otherwise that mode stops the RDP.
 *
 * The last commands are left in the buffer. Pages that are not the N64's are left out, and give
 * KILN_UNSUPPORTED, as does a list that is over 1023 pixels wide or high. */
kiln_status kiln_rdp_encode_flat(kiln_rdp_buffer *buffer, const kiln_flat_list *list,
                                 bool may_copy);

#ifdef __cplusplus
}
#endif

#endif

#include "kiln_t3d.h"

void kiln_t3d_upload_skin(void *skin, const T3DMaterial *material, rdpq_texparms_t *parms,
                          rdpq_tile_t descriptor) {
    kiln_t3d_skin *wanted = skin;
    (void)material;
    rdpq_sync_tile(); /* Tiny3D sends the other two syncs */
    wanted->status = kiln_rdpq_upload(descriptor, wanted->texture, wanted->tile, parms);
}

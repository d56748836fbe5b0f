/* The registers of the N64's rasteriser, and what these tests need beyond the port's commands. */
#ifndef RDP_H
#define RDP_H

#include "kiln_rdp_commands.h"

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define REGISTER(address) (*(volatile uint32_t *)(address))
#define DP_START REGISTER(0xA4100000)
#define DP_END REGISTER(0xA4100004)
#define DP_STATUS REGISTER(0xA410000C)
#define MI_MODE REGISTER(0xA4300000)
#define MI_INTERRUPT REGISTER(0xA4300008)

#define UNCACHED(pointer) (0xA0000000U + kiln_rdp_address(pointer))

enum {
    DP_CLEAR_XBUS = 0x01,
    DP_CLEAR_FREEZE = 0x04,
    DP_CLEAR_FLUSH = 0x10,
    MI_INTERRUPT_DP = 0x20,
    MI_CLEAR_DP = 0x800
};

/* SET_OTHER_MODES's low word, for drawing with no regard to what is there. */
#define BLEND_REPLACE 0x0F0A4000

/* The combiner's colour is (A - B) * C + D. */
enum {
    A_PRIMITIVE = 3,
    A_ZERO = 15,
    B_K4 = 7,
    B_ZERO = 15,
    C_TEXEL_ALPHA = 8,
    C_ZERO = 31,
    D_TEXEL = 1,
    D_ZERO = 7,
    K4_MINUS_ONE = 0x1FF << 9, /* for SET_CONVERT */

    /* The same fields for alpha, set to 0 * 0 + 1 in both cycles. */
    OPAQUE_HIGH = 0x7E00,
    OPAQUE_LOW = 0xFC7C3E
};

/* Returns when they are drawn. There must be room for one more command at `end`. */
void rdp_run(uint64_t *start, uint64_t *end);

#endif

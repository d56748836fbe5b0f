#include "pad.h"

#include <libdragon.h>

#if __has_include(<joypad.h>)

void pad_start(void) {
    joypad_init();
}

controls pad_read(void) {
    joypad_poll();
    const joypad_inputs_t pad = joypad_get_inputs(JOYPAD_PORT_1);
    return (controls){
        .forward = controls_axis(pad.btn.d_down, pad.btn.d_up, pad.stick_y),
        .right = controls_axis(pad.btn.c_left || pad.btn.l, pad.btn.c_right || pad.btn.r, 0),
        .turn = controls_axis(pad.btn.d_left, pad.btn.d_right, pad.stick_x),
        .change_mode = joypad_get_buttons_pressed(JOYPAD_PORT_1).a,
    };
}

#else /* libdragon's trunk of 2024 */

void pad_start(void) {
    controller_init();
}

controls pad_read(void) {
    controller_scan();
    const struct SI_condat pad = get_keys_pressed().c[0];
    return (controls){
        .forward = controls_axis(pad.down, pad.up, pad.y),
        .right = controls_axis(pad.C_left || pad.L, pad.C_right || pad.R, 0),
        .turn = controls_axis(pad.left, pad.right, pad.x),
        .change_mode = get_keys_down().c[0].A,
    };
}

#endif

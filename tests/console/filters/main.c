#include "../common/console.h"
#include "../common/report.h"
#include "replay.h"

int main(void) {
    console_start();
    for (const scene_t *scene = scenes; scene < scenes + scene_count; scene++) {
        replay(scene);
        report("drawn");
        report_bytes();
        for (uint32_t i = 0; i < scene->width * scene->height; i++) {
            const uint32_t colour = replayed_pixel(i % scene->width, i / scene->width);
            report_byte(colour >> 16);
            report_byte(colour >> 8);
            report_byte(colour);
        }
    }
    report("finished;");
    return 0;
}

/* Stands in for the console's boot ROM: runs the first 4 KiB of the cartridge from the RSP's memory. */
#define CARTRIDGE 0xB0000000
#define RSP_MEMORY 0xA4000000
#define HEADER_BYTES 0x40
#define STATUS $12
#define COPROCESSORS_0_AND_1 0x30000000
#define RI_SELECT 0xA470000C
#define RAM_IS_READY 0x14 /* or libdragon's boot code would calibrate chips that MAME lacks */
#define NTSC 1

    li      $t0, RI_SELECT
    li      $t1, RAM_IS_READY
    sw      $t1, 0($t0)
    li      $s4, NTSC
    li      $t0, COPROCESSORS_0_AND_1
    mtc0    $t0, STATUS
    li      $t0, CARTRIDGE
    li      $t1, RSP_MEMORY
    addiu   $t2, $t1, 4096
1:  lw      $t3, 0($t0)
    sw      $t3, 0($t1)
    addiu   $t0, 4
    addiu   $t1, 4
    bne     $t1, $t2, 1b
    li      $t0, RSP_MEMORY + HEADER_BYTES
    jr      $t0

    .org    2048

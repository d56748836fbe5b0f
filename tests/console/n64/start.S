/* The cartridge's header and boot code, which copies the program to RAM and runs it. */
#define PROGRAM_IN_CARTRIDGE 0xB0001000
#define UNCACHED 0x20000000

    .section .boot, "ax"
    .word   0x80371240 /* the cartridge's bus timing, by which its byte order is known */
    .org    0x40

    .globl  start
start:
    li      $t0, PROGRAM_IN_CARTRIDGE
    la      $t1, program_start + UNCACHED
    la      $t2, program_end + UNCACHED
1:  lw      $t3, 0($t0)
    sw      $t3, 0($t1)
    addiu   $t0, 4
    addiu   $t1, 4
    bne     $t1, $t2, 1b

    la      $t2, zeros_end + UNCACHED
2:  sw      $zero, 0($t1)
    addiu   $t1, 4
    bne     $t1, $t2, 2b

    la      $sp, stack_top - 16
    la      $t0, main
    jalr    $t0
3:  b       3b

/* Dolphin has loaded the program, cleared its zeros and mapped memory, as the console's loader does. */
#define MSR_FLOATING_POINT 0x2000
#define HID2 920
#define HID2_GATHER_PIPE 0x40000000
#define HID4 1011
#define WPAR 921 /* the address whose writes are gathered */
#define GX_PIPE 0x0C008000

    .text
    .globl  start
start:
    mfmsr   %r3
    ori     %r3, %r3, MSR_FLOATING_POINT
    mtmsr   %r3
    isync

    lis     %r3, GX_PIPE@h
    ori     %r3, %r3, GX_PIPE@l
    mtspr   WPAR, %r3
    mfspr   %r3, HID2
    oris    %r3, %r3, HID2_GATHER_PIPE@h
    mtspr   HID2, %r3

    lis     %r1, (stack_top - 16)@ha
    addi    %r1, %r1, (stack_top - 16)@l
    bl      main
1:  b       1b

#ifdef HW_RVL
    mtspr   HID4, %r3 /* never reached: Dolphin takes a program that has this for a Wii's */
#endif

ENTRY(start)
SECTIONS {
    .program 0x80003100 : { *(.text* .rodata* .data* .sdata*) }
    .bss : { *(.bss* .sbss* COMMON) }
    stack_top = 0x81000000;
    /DISCARD/ : { *(.eh_frame .note* .comment) }
}

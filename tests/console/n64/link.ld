ENTRY(start)
SECTIONS {
    .boot 0xA4000000 : AT(0) { KEEP(*(.boot)) }
    .program 0x80000400 : AT(0x1000) {
        program_start = .;
        *(.text* .rodata* .data*)
        . = ALIGN(4);
        program_end = .;
    }
    .bss : {
        *(.bss* COMMON)
        . = ALIGN(4);
        zeros_end = .;
    }
    stack_top = 0x80600000;
    mailbox = 0xA0600000; /* report.lua reads it */
    ASSERT(zeros_end < stack_top - 0x4000, "the program leaves no room for its stack")
    /DISCARD/ : { *(*) }
}

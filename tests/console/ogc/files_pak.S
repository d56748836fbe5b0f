    .section .rodata
    .globl  files_pak, files_pak_end
    .balign 32
files_pak:
    .incbin "files.pak"
files_pak_end:

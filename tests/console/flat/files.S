/* The two files that the host writes. */
    .section .rodata
    .globl  game_pak, game_pak_end, shots_bin, shots_bin_end
    .balign 32
game_pak:
    .incbin "game.pak"
game_pak_end:
    .balign 4
shots_bin:
    .incbin "shots.bin"
shots_bin_end:

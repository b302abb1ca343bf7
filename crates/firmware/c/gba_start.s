@ Starts a C program on the Game Boy Advance, with the layout of link/gba.ld.
    .syntax unified
    .arm
    .section .text.gba_rom_header, "ax"
    .global __start
__start:
    b 1f
    .space 0xE0                 @ The header, which `cargo xtask` fills in.
1:  ldr r0, =0x04000204         @ Wait states as retail games set them.
    ldr r1, =0x4317
    strh r1, [r0]

    ldr r0, =__iwram_position_in_rom
    ldr r1, =__iwram_start
    ldr r2, =__iwram_word_copy_count
2:  subs r2, #1
    ldrpl r3, [r0], #4
    strpl r3, [r1], #4
    bpl 2b

    mov r3, #0
    ldr r1, =__bss_start
    ldr r2, =__bss_word_clear_count
3:  subs r2, #1
    strpl r3, [r1], #4
    bpl 3b

    ldr r0, =main
    bx r0

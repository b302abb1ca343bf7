@ The cartridge's header, and what runs before main.
    .syntax unified
    .arm
    .section .header, "ax"

    @ Bytes that count towards the header's checksum.
    .set sum, 0x19
    .macro counted values:vararg
    .irp value, \values
    .byte \value
    .set sum, sum + \value
    .endr
    .endm

    .global _start
_start:
    b 1f
    @ The bitmap that a console compares before it starts a cartridge.
    .word 0x51aeff24, 0x21a29a69, 0x0a82843d, 0xad09e484, 0x988b2411, 0x217f81c0, 0x19be52a3
    .word 0x20ce0993, 0x4a4a4610, 0xec3127f8, 0x33e8c758, 0xbfcee382, 0x94dff485, 0xc1094bce
    .word 0xc08a5694, 0xfca77213, 0x734d849f, 0x619acaa3, 0x27a39758, 0x769803fc, 0x61c71d23
    .word 0x56ae0403, 0x008438bf, 0xfd0ea740, 0x03fe52ff, 0xf130956f, 0x85c0fb97, 0x2580d660
    .word 0x03be63a9, 0xe2384e01, 0xff34a2f9, 0x44033ebb, 0xcb900078, 0x943a1188, 0x637cc065
    .word 0xaf3cf087, 0x8be425d6, 0x72ac0a38, 0x07f8d421
    counted 'S', 'T', 'A', 'R', 'T', 'E', 'R', 0, 0, 0, 0, 0    @ The title has 12 bytes,
    counted 'Z', 'T', 'S', 'E', '0', '0'                        @ and the game's and maker's codes 6.
    counted 0x96
    .space 10
    .byte -sum & 0xFF
    .space 0x26                 @ Some cartridges have their ports here.

1:  ldr sp, =__stack_top
    ldr r0, =0x04000204         @ The cartridge's wait states, as retail games set them.
    ldr r1, =0x4317
    strh r1, [r0]

    ldr r0, =__data_start
    ldr r1, =__data_end
    ldr r2, =__data_in_rom
2:  cmp r0, r1
    ldrlo r3, [r2], #4
    strlo r3, [r0], #4
    blo 2b

    ldr r0, =__bss_start
    ldr r1, =__bss_end
    mov r3, #0
3:  cmp r0, r1
    strlo r3, [r0], #4
    blo 3b

    ldr r0, =main
    bx r0

# A PlayStation executable's header and start, with the layout of link/playstation.ld.
    .section .text.start, "ax"
    .set noreorder
    .ascii "PS-X EXE"
    .org 0x10
    .word _start, 0, _start, __loaded_bytes

    .org 0x800
    .global _start
_start:
    li $8, 0xFFFE0130           # The instruction cache, which a BIOS would have turned on.
    li $9, 0x0001E988
    sw $9, 0($8)
    la $8, __bss_start
    la $9, __bss_end
1:  addiu $8, $8, 4
    bne $8, $9, 1b
    sw $0, -4($8)
    la $28, _gp
    la $29, _stack_start
    j main
    nop
    .set reorder

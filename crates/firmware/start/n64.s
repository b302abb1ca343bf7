# A Nintendo 64 cartridge's header and boot block, with the layout of link/n64.ld. A real console
# runs only a boot block with the right checksum, which also has to set up the RAM.
    .section .text.start, "ax"
    .set noreorder
    .word 0x80371240, 0x0000000F, main
    .org 0x20
    .ascii "TERRELLA            "
    .org 0x3E
    .ascii "E"

    .org 0x40                   # This runs in the signal processor's memory, not where it is linked.
    .global _start
_start:
    li $8, 0xB0001000
    la $9, __loaded_start
    la $10, __bss_start
1:  lw $11, 0($8)
    addiu $8, $8, 4
    addiu $9, $9, 4
    bne $9, $10, 1b
    sw $11, -4($9)
    la $10, __bss_end
2:  addiu $9, $9, 4
    bne $9, $10, 2b
    sw $0, -4($9)
    la $29, _stack_start
    la $8, main
    jr $8
    nop
    .org 0x1000
    .set reorder

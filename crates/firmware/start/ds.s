@ A DS cartridge's header and the start of its two CPUs, with the layout of link/ds.ld.
    .section .text.start, "ax"
    .arm
    .ascii "TERRELLA\0\0\0\0####00"
    .org 0x20                   @ For each CPU: its code's offset, entry, address and size.
    .word 0x200, _start, _start, __loaded_bytes
    .word 0x1F0, 0x037F8000, 0x037F8000, 0x10

    .org 0x1F0                  @ The ARM7 only sleeps.
    mov r0, #0x04000000
    mov r1, #0x80
1:  strb r1, [r0, #0x301]
    b 1b

    .global _start
_start:
    ldr sp, =_stack_start
    ldr r0, =__bss_start
    ldr r1, =__bss_end
    mov r2, #0
2:  str r2, [r0], #4
    cmp r0, r1
    blo 2b
    ldr r0, =main
    bx r0
    .ltorg

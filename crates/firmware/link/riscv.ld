/* QEMU's `virt` machine, which starts at the first byte of its RAM. */
ENTRY(_start)

SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.text.start)) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  .data : { *(.data .data.* .sdata .sdata.*) }
  .bss : { *(.bss .bss.* .sbss .sbss.*) }
  _stack_start = ALIGN(16) + 64K;
}

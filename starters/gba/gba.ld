/* Most code stays in the ROM. The hottest code, variables with a first value and the stack lie in the
   fast internal RAM, and variables that start as zeros in the large external one. */
ENTRY(_start)

MEMORY {
  ewram : ORIGIN = 0x02000000, LENGTH = 256K
  iwram : ORIGIN = 0x03000000, LENGTH = 32K
  rom   : ORIGIN = 0x08000000, LENGTH = 32M
}

SECTIONS {
  .header : { KEEP(*(.header)) . = ALIGN(4); } > rom
  /* Before .text, since a section goes to the first pattern that matches it. */
  .data : ALIGN(4) {
    *(.data .data.* .iwram .iwram.* .text.terrella_gba_link_interrupt)
    INCLUDE hot_code.ld
    . = ALIGN(4);
  } > iwram AT > rom
  .text : ALIGN(4) { *(.text .text.*) . = ALIGN(4); } > rom
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } > rom
  .bss (NOLOAD) : ALIGN(4) { *(.bss .bss.* COMMON) . = ALIGN(4); } > ewram
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

__data_in_rom = LOADADDR(.data);
__data_start = ADDR(.data);
__data_end = ADDR(.data) + SIZEOF(.data);
__bss_start = ADDR(.bss);
__bss_end = ADDR(.bss) + SIZEOF(.bss);
/* Interrupts have the stack above this. */
__stack_top = 0x03007E00;
ASSERT(__stack_top - __data_end >= 8K, "too little of the internal RAM is left for the stack")

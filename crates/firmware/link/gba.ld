/* A Game Boy Advance cartridge. Most code is in ROM; the hottest code and the stack are in the fast
   internal RAM; statics that start as zeros are in the external RAM. The start-up code reads the
   `__` symbols. */
ENTRY(__start)

MEMORY {
  ewram : ORIGIN = 0x02000000, LENGTH = 256K
  iwram : ORIGIN = 0x03000000, LENGTH = 32K
  rom   : ORIGIN = 0x08000000, LENGTH = 32M
}

SECTIONS {
  .header : { KEEP(*(.text.gba_rom_header)) . = ALIGN(4); } > rom
  /* Before .text, since a section goes to the first pattern that matches it. */
  .data : ALIGN(4) {
    *(.data .data.* .iwram .iwram.*)
    INCLUDE gba_hot_code.ld
    . = ALIGN(4);
  } > iwram AT > rom
  .text : ALIGN(4) { *(.text .text.*) . = ALIGN(4); } > rom
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } > rom
  /* The game's slot for a world, which a patcher appends to. */
  .last : ALIGN(4) { KEEP(*(.last)) } > rom
  .bss (NOLOAD) : ALIGN(4) { *(.bss .bss.* COMMON) . = ALIGN(4); } > ewram
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

__iwram_start = ADDR(.data);
__iwram_position_in_rom = LOADADDR(.data);
__iwram_word_copy_count = SIZEOF(.data) / 4;
__ewram_start = 0;
__ewram_position_in_rom = 0;
__ewram_word_copy_count = 0;
__bss_start = ADDR(.bss);
__bss_word_clear_count = SIZEOF(.bss) / 4;

/* The BIOS starts the stack here, and it grows down towards the hot code. */
_stack_start = 0x03007F00;
_stack_end = ADDR(.data) + SIZEOF(.data);
ASSERT(_stack_start - _stack_end >= 10K, "gba_hot_code.ld leaves too little room for the stack")

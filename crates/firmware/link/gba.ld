/* A Game Boy Advance cartridge: code in ROM, the stack and small statics in the fast internal RAM,
   and large buffers in the external RAM. The `__` symbols are read by the start-up code. */
ENTRY(__start)

MEMORY {
  ewram : ORIGIN = 0x02000000, LENGTH = 256K
  iwram : ORIGIN = 0x03000000, LENGTH = 32K
  rom   : ORIGIN = 0x08000000, LENGTH = 32M
}

SECTIONS {
  .text : { KEEP(*(.text.gba_rom_header)) *(.text .text.*) . = ALIGN(4); } > rom
  .rodata : { KEEP(*(.rodata.save_type)) *(.rodata .rodata.*) . = ALIGN(4); } > rom
  .data : ALIGN(4) { *(.data .data.* .iwram .iwram.*) . = ALIGN(4); } > iwram AT > rom
  /* Not cleared at start-up. */
  .ewram (NOLOAD) : { *(.bss.ewram) } > ewram
  .bss (NOLOAD) : ALIGN(4) { *(.bss .bss.* COMMON) . = ALIGN(4); } > iwram
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

__iwram_start = ADDR(.data);
__iwram_position_in_rom = LOADADDR(.data);
__iwram_word_copy_count = SIZEOF(.data) / 4;
__ewram_start = ADDR(.ewram);
__ewram_position_in_rom = 0;
__ewram_word_copy_count = 0;
__bss_start = ADDR(.bss);
__bss_word_clear_count = SIZEOF(.bss) / 4;

/* The BIOS starts the stack here, and it grows down towards the statics. */
_stack_start = 0x03007F00;
_stack_end = ADDR(.bss) + SIZEOF(.bss);

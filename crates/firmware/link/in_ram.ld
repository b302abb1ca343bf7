/* A program that is copied into the region `ram` whole, and lies there as it does in its file. The
   script that includes this says how many bytes of header come before what is copied. */
ENTRY(_start)

SECTIONS {
  .text : { KEEP(*(.text.start)) *(.text .text.*) } > ram
  .rodata : { *(.rodata .rodata.*) } > ram
  /* The emulator finds the log by its first line; see emulator/log.h. */
  .data : {
    *(.data .data.* .got)
    _gp = ALIGN(16) + 0x7FF0;
    *(.sdata .sdata.*)
    . = ALIGN(8);
    LONG(0x3D3D3D3D) LONG(0x4C4C4C4C) LONG(0x4F4F4F4F) LONG(0x47474747)
    board_log = .;
    . += 8K;
    . = ALIGN(2K);
  } > ram
  .bss (NOLOAD) : { *(.sbss .sbss.*) *(.bss .bss.* COMMON) . = ALIGN(8) + 8; } > ram
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .MIPS.abiflags .reginfo .eh_frame* .note*) }
}

__loaded_start = ORIGIN(ram) + __header_bytes;
__bss_start = ADDR(.bss);
__bss_end = ADDR(.bss) + SIZEOF(.bss);
__loaded_bytes = __bss_start - __loaded_start;

/* A MIPS function may write into the 16 bytes above its frame. */
_stack_start = ORIGIN(ram) + LENGTH(ram) - 16;
ASSERT(_stack_start - __bss_end >= 64K, "there is too little room for the stack")

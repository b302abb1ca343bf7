/* A C program on the micro:bit. It has no statics but zeros, and QEMU's RAM starts clear. */
INCLUDE memory.x
ENTRY(reset)

SECTIONS {
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM))
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
  } > FLASH
  .data : { *(.data .data.*) } > RAM
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(4); _stack_end = .; } > RAM
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

_stack_start = ORIGIN(RAM) + LENGTH(RAM);
ASSERT(SIZEOF(.data) == 0, "nothing would copy these statics into RAM")

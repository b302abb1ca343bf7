/* A C program on the nRF51822 that has 32 KiB of RAM, so that a stack over its limit is measured and
   does not crash. It has no statics but zeros, and QEMU's RAM starts clear. The flash
   is larger than QEMU's, for the programs that link the whole library and are only weighed. */
ENTRY(reset)

MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 1024K
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}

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

/* The BBC micro:bit's nRF51822. The top 32 KiB of its flash are kept for the save. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 224K
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}

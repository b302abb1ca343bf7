/* An nRF51822 with twice the micro:bit's RAM and flash, so that a program over its limits is measured
   and does not crash. The top 32 KiB of the flash are kept for the save. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 480K
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}

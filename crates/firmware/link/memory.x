/* The nRF51822 that has 32 KiB of RAM, so that a program over the micro:bit's 16 is measured and does
   not crash. The top 32 KiB of its flash are kept for the save. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 224K
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}

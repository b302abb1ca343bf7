# Builds starter-$(SAVE).gba with arm-none-eabi-gcc, which may be devkitARM's.

# The unpacked release.
TERRELLA ?= ../..
# The cartridge's save chip: sram, flash64 or flash128.
SAVE ?= sram
TOOLS ?= $(if $(DEVKITARM),$(DEVKITARM)/bin/)arm-none-eabi-

NAME = starter-$(SAVE)
SOURCES = source/start.s $(wildcard source/*.c)
LIBRARY = $(TERRELLA)/lib/gba/libterrella.a
GBA_FLAGS = -mthumb -mcpu=arm7tdmi -std=c99 -O2 -Wall -Wextra -ffreestanding \
	-I"$(TERRELLA)/include" -DOPEN_SAVE_CHIP=terrella_gba_$(SAVE)
LINK_FLAGS = -nostdlib -Tgba.ld -Wl,--gc-sections,--no-enum-size-warning,-z,noexecstack

$(NAME).gba: $(NAME).elf
	$(TOOLS)objcopy -O binary $< $@

$(NAME).elf: $(SOURCES) $(wildcard source/*.h *.ld *.bin) $(wildcard $(LIBRARY)) Makefile
	$(TOOLS)gcc $(GBA_FLAGS) $(LINK_FLAGS) $(SOURCES) "$(LIBRARY)" -lgcc -o $@

clean:
	rm -f starter-*.elf starter-*.gba

.PHONY: clean

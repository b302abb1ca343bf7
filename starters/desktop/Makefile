# In a copy of this folder, run `make TERRELLA=THE_RELEASE`. For Windows, add PLATFORM=windows and
# MinGW's compiler as CC.
TERRELLA ?= ../..
PLATFORM ?= linux
CFLAGS ?= -O2 -Wall -Wextra
PKG_CONFIG = PKG_CONFIG_PATH="$(TERRELLA)/lib/$(PLATFORM)/pkgconfig" pkg-config

game: game.c terminal.c save_file.c terminal.h save_file.h
	$(CC) $(CFLAGS) $(filter %.c,$^) $(shell $(PKG_CONFIG) --cflags --libs terrella) -o $@

//! The recipes of `docs/consoles.md`. Debian's compilers stand in for the SDKs', with their flags.

use super::{Machine, Needs, Recipe, Runner};
use crate::capi::platform::{self, Platform};
use crate::targets::firmware;

/// Whole addresses, which a loader patches, and distances, which a move leaves as they are.
const WORDS: &str = "NONE ABS32 REL32 PREL31 V4BX CALL JUMP24 THM_CALL THM_JUMP24 THM_JUMP19";
/// What `vita-elf-create` accepts.
const VITA: &str = "NONE ABS32 REL32 PREL31 V4BX CALL JUMP24 THM_CALL THM_JUMP24 MOVW_ABS_NC \
    MOVT_ABS THM_MOVW_ABS_NC THM_MOVT_ABS";

/// The consoles for which a release has the library, besides the GBA and the Playdate.
pub const RELEASED: [Recipe; 2] = [
    Recipe {
        platform: &platform::DS,
        flags: "-mthumb -Wl,--use-blx -Tds.ld start/ds.s c/in_ram.c",
        runs_on: Runner::Console(Machine::Ds),
        needs: Needs::Nothing,
    },
    Recipe {
        platform: &platform::PLAYSTATION,
        flags: "-G8 -mgpopt -mno-extern-sdata -Tplaystation.ld start/playstation.s c/in_ram.c",
        runs_on: Runner::Console(Machine::Playstation),
        needs: Needs::Mips1,
    },
];

/// No emulator of the Playdate runs Rust's check, so this is all that holds it.
pub const PLAYDATE: [Recipe; 1] = [Recipe {
    platform: &platform::PLAYDATE,
    flags: "-Wl,--section-start=.vectors=0 c/qemu.c",
    runs_on: Runner::Cpu(
        "qemu-system-arm -M mps2-an500 -nic none -display none -semihosting -kernel",
    ),
    needs: Needs::Relocations(WORDS),
}];

/// Those for which a user builds it.
pub const FROM_SOURCE: [Recipe; 4] = [
    Recipe {
        platform: &Platform {
            name: "3ds",
            target: "armv6k-nintendo-3ds",
            c_flags: "-march=armv6k+fp -mtune=mpcore -mfloat-abi=hard -mword-relocations",
            ..platform::PLAYDATE
        },
        flags: "-Wl,--use-blx c/qemu.c",
        runs_on: Runner::Cpu("qemu-arm -cpu arm11mpcore"),
        needs: Needs::Relocations(WORDS),
    },
    Recipe {
        platform: &Platform {
            name: "vita",
            target: "armv7-sony-vita-newlibeabihf",
            c_flags: "-mthumb -mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard",
            ..platform::PLAYDATE
        },
        flags: "c/qemu.c",
        runs_on: Runner::Console(Machine::Armv7),
        needs: Needs::Relocations(VITA),
    },
    Recipe {
        platform: &Platform {
            name: "switch",
            target: "aarch64-nintendo-switch-freestanding",
            gcc: "aarch64-linux-gnu-gcc",
            packages: "gcc-aarch64-linux-gnu",
            c_flags: "-march=armv8-a+crc+crypto -mtune=cortex-a57 -fPIE",
            ..platform::DS
        },
        flags: "c/qemu.c",
        runs_on: Runner::Console(Machine::Arm64),
        needs: Needs::PositionIndependence,
    },
    Recipe {
        platform: &Platform {
            name: "n64",
            target: firmware::N64,
            gcc: "mips-linux-gnu-gcc",
            packages: "gcc-mips-linux-gnu",
            c_flags: "-march=vr4300 -mabi=32 -msoft-float -mno-abicalls -fno-pic -G0",
            ..platform::PLAYSTATION
        },
        flags: "-Tn64.ld start/n64.s c/in_ram.c",
        runs_on: Runner::Console(Machine::N64),
        needs: Needs::Nothing,
    },
];

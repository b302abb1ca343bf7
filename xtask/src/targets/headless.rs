//! The DS, the PlayStation and the Nintendo 64, through the hosts in `crates/firmware/emulator`.

use super::{
    firmware::Firmware,
    output::{Output, PATIENCE_SECONDS},
    tools::{self, Tool},
};
use anyhow::{Context, Result};
use std::path::Path;
use xshell::cmd;

/// An emulator that is a library, and how it takes a program.
pub struct Headless {
    /// The C program that drives the library.
    host: &'static str,
    library: &'static str,
    /// The extension by which the emulator knows a program.
    extension: &'static str,
    objcopy: &'static str,
    /// The files of a BIOS that the emulator asks for.
    bios: &'static [&'static str],
    pub tools: [Tool; 3],
}

const LIBRETRO: Tool = Tool::File { path: "libretro-common/libretro.h", package: "retroarch-dev" };
const DESMUME: &str = "libretro/desmume_libretro.so";
const BEETLE: &str = "libretro/mednafen_psx_libretro.so";
const MUPEN: &str = "libmupen64plus.so.2";

pub const DS: Headless = Headless {
    host: "libretro",
    library: DESMUME,
    extension: "nds",
    objcopy: "arm-none-eabi-objcopy",
    bios: &[],
    tools: [
        LIBRETRO,
        Tool::File { path: DESMUME, package: "libretro-desmume" },
        Tool::ARM_BINUTILS,
    ],
};

pub const PLAYSTATION: Headless = Headless {
    host: "libretro",
    library: BEETLE,
    extension: "exe",
    objcopy: "mipsel-linux-gnu-objcopy",
    bios: &["scph5500.bin", "scph5501.bin", "scph5502.bin"],
    tools: [LIBRETRO, Tool::File { path: BEETLE, package: "libretro-beetle-psx" }, Tool::MIPS_GCC],
};

pub const N64: Headless = Headless {
    host: "n64",
    library: MUPEN,
    extension: "z64",
    objcopy: "mipsel-linux-gnu-objcopy",
    bios: &[],
    tools: [
        Tool::File { path: "mupen64plus/m64p_frontend.h", package: "libmupen64plus-dev" },
        Tool::File { path: MUPEN, package: "libmupen64plus2" },
        Tool::MIPS_GCC,
    ],
};

impl Headless {
    /// Runs a linked program, and returns what it printed.
    pub fn run(&self, firmware: &Firmware, program: &Path) -> Result<Output> {
        let Self { host, objcopy, .. } = self;
        let shell = &firmware.shell;
        let folder = shell.create_temp_dir()?;
        let emulator = folder.path().join(host);
        let library = tools::library(shell, self.library)?;
        cmd!(shell, "cc -O2 -Wall -Werror emulator/{host}.c {library} -o {emulator}")
            .quiet()
            .run()
            .context("the emulator's host does not build")?;

        let _inside = shell.push_dir(folder.path());
        let image = folder.path().join("program").with_extension(self.extension);
        cmd!(shell, "{objcopy} -O binary {program} {image}").quiet().run()?;
        // Zeros do nothing, so the CPU slides to the call of the program that the emulator patches in.
        self.bios.iter().try_for_each(|name| shell.write_file(name, vec![0; 512 << 10]))?;
        let run = cmd!(shell, "timeout {PATIENCE_SECONDS} {emulator} {image}");
        // A program that crashed has printed how far it came.
        Output::of_finished(&String::from_utf8(run.quiet().ignore_status().output()?.stdout)?)
    }
}

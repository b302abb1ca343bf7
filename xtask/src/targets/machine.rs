//! The machines that the core is run on, beside the desktop.

use super::{
    firmware::{self, Firmware},
    headless,
    output::{Output, PATIENCE_SECONDS},
    tools::Tool,
    wine,
};
use anyhow::{Context, Result};
use std::path::Path;
use xshell::cmd;

/// A program for the Switch begins at address 0, so all its addresses are shifted for this computer.
pub const QEMU_ARM64: &str = "qemu-aarch64 -cpu cortex-a57 -B 0x10000000";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    Microbit,
    Riscv,
    Powerpc,
    Wasm,
    Gba,
    Ds,
    Playstation,
    N64,
    Arm64,
    Armv7,
    Windows,
}

impl Machine {
    pub fn target(self) -> &'static str {
        match self {
            Self::Microbit => firmware::MICROBIT,
            Self::Riscv => "riscv32imc-unknown-none-elf",
            Self::Powerpc => "powerpc-unknown-linux-gnu",
            Self::Wasm => "wasm32-unknown-unknown",
            Self::Gba => firmware::GBA,
            Self::Ds => "armv5te-none-eabi",
            Self::Playstation => "mipsel-sony-psx",
            Self::N64 => firmware::N64,
            Self::Arm64 => "aarch64-nintendo-switch-freestanding",
            Self::Armv7 => "armv7-sony-vita-newlibeabihf",
            Self::Windows => wine::TARGET,
        }
    }

    pub fn tools(self) -> Vec<Tool> {
        let program = |name, package| Tool::Program { name, package };
        match self {
            Self::Microbit => {
                vec![program("qemu-system-arm", "qemu-system-arm"), Tool::ARM_BINUTILS]
            }
            Self::Riscv => vec![program("qemu-system-riscv32", "qemu-system-misc")],
            Self::Powerpc => vec![program("qemu-ppc", "qemu-user")],
            Self::Wasm => vec![program("node", "nodejs")],
            Self::Gba => vec![Tool::MGBA, Tool::ARM_BINUTILS],
            Self::Ds => headless::DS.tools.into(),
            Self::Playstation => headless::PLAYSTATION.tools.into(),
            Self::N64 => headless::N64.tools.into(),
            Self::Arm64 => vec![program("qemu-aarch64", "qemu-user")],
            Self::Armv7 => vec![program("qemu-arm", "qemu-user")],
            Self::Windows => wine::TOOLS.into(),
        }
    }

    /// Runs one of the firmware's programs, on any machine but the GBA, which has [`super::emulator`].
    pub fn run(self, firmware: &Firmware, program: &str) -> Result<Output> {
        let extension = match self {
            Self::Wasm => "wasm",
            Self::Playstation | Self::Windows => "exe",
            Self::Armv7 => "elf",
            _ => "",
        };
        self.run_file(firmware, &firmware.built(program, self.target()).with_extension(extension))
    }

    /// The same for any linked program.
    pub fn run_file(self, firmware: &Firmware, file: &Path) -> Result<Output> {
        const QEMU: &str = "-display none -monitor none -serial none -semihosting -kernel";
        let under = |emulator: &str| run_under(firmware, emulator, file);
        let output = match self {
            Self::Microbit => {
                let sizes = "-global nrf51-soc.sram-size=32768 -global nrf51-soc.flash-size=524288";
                under(&format!("qemu-system-arm -M microbit {sizes} {QEMU}"))
            }
            Self::Riscv => under(&format!("qemu-system-riscv32 -M virt -bios none {QEMU}")),
            Self::Powerpc => under("qemu-ppc"),
            Self::Wasm => under("node emulator/wasm.mjs"),
            Self::Gba => unreachable!("the GBA is driven through `emulator`"),
            Self::Ds => headless::DS.run(firmware, file),
            Self::Playstation => headless::PLAYSTATION.run(firmware, file),
            Self::N64 => headless::N64.run(firmware, file),
            Self::Arm64 => under(QEMU_ARM64),
            Self::Armv7 => under("qemu-arm -cpu cortex-a9"),
            Self::Windows => {
                wine::prepare(&firmware.shell, &firmware.root)?;
                under(&wine::COMMAND.join(" "))
            }
        };
        let what = || format!("{} on {}", file.display(), self.target());
        output.with_context(what)
    }
}

/// Runs a program under an emulator that takes its path last, and passes on what it prints.
pub fn run_under(firmware: &Firmware, emulator: &str, file: &Path) -> Result<Output> {
    let emulator = emulator.split(' ');
    let run = cmd!(firmware.shell, "timeout {PATIENCE_SECONDS} {emulator...} {file}");
    Output::of_finished(&run.read()?)
}

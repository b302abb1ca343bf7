//! The five machines that the core is run on.

use super::{
    firmware::{self, Firmware},
    output::Output,
    tools::Tool,
};
use anyhow::{Context, Result};
use xshell::cmd;

/// A program that runs for longer is stuck.
const PATIENCE_SECONDS: &str = "100";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    Microbit,
    Riscv,
    Powerpc,
    Wasm,
    Gba,
}

impl Machine {
    pub fn target(self) -> &'static str {
        match self {
            Self::Microbit => firmware::MICROBIT,
            Self::Riscv => "riscv32imc-unknown-none-elf",
            Self::Powerpc => "powerpc-unknown-linux-gnu",
            Self::Wasm => "wasm32-unknown-unknown",
            Self::Gba => firmware::GBA,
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
            Self::Gba => vec![Tool::Mgba, Tool::ARM_BINUTILS],
        }
    }

    /// Runs a program that was built for any machine but the GBA, which has [`super::emulator`].
    pub fn run(self, firmware: &Firmware, program: &str) -> Result<Output> {
        const QEMU: &str = "-display none -monitor none -serial none -semihosting -kernel";
        let mut file = firmware.built(program, self.target());
        let emulator = match self {
            Self::Microbit => {
                let sizes = "-global nrf51-soc.sram-size=32768 -global nrf51-soc.flash-size=524288";
                format!("qemu-system-arm -M microbit {sizes} {QEMU}")
            }
            Self::Riscv => format!("qemu-system-riscv32 -M virt -bios none {QEMU}"),
            Self::Powerpc => "qemu-ppc".into(),
            Self::Wasm => {
                file.set_extension("wasm");
                "node emulator/wasm.mjs".into()
            }
            Self::Gba => unreachable!("the GBA is driven through `emulator`"),
        };
        let emulator = emulator.split(' ');
        let text = cmd!(firmware.shell, "timeout {PATIENCE_SECONDS} {emulator...} {file}").read();
        Output::of_finished(&text?).with_context(|| format!("`{program}` on {}", self.target()))
    }
}

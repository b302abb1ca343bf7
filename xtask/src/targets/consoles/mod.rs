//! Links the C library as each console's SDK would, and runs the C API's hashes on it.

mod mips1;
mod recipes;

use super::{
    c_api,
    firmware::Firmware,
    machine::{self, Machine},
    report::Report,
    tools::Tool,
};
use crate::capi::{library, platform::Platform};
use anyhow::{Context, Result};
pub use recipes::{FROM_SOURCE, PLAYDATE, RELEASED};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};
use xshell::cmd;

/// Every function of the library stays in the program, so that the checks see them all.
const FLAGS: &str = "-std=c99 -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib -Llink \
    -I../capi/include -I../capi/tests c/console.c c/board.c ../capi/tests/hashes.c \
    -Wl,--gc-keep-exported,--fatal-warnings,--no-warn-rwx-segments,--build-id=none,-z,noexecstack";
/// Their instructions are run on other machines: ARM's on the DS, and MIPS II on the Nintendo 64.
const ONLY_CHECKED: [&str; 2] = ["armv6k-nintendo-3ds", "mipsel-sony-psp"];

/// How a game for one console is built, and what must be true of it.
pub struct Recipe {
    platform: &'static Platform,
    /// More of the SDK's flags, and what stands in for its start-up code.
    flags: &'static str,
    runs_on: Runner,
    needs: Needs,
}

enum Runner {
    Console(Machine),
    /// Only the CPU is emulated, by this command.
    Cpu(&'static str),
}

/// What the console or its SDK needs, that a run does not show.
enum Needs {
    Nothing,
    /// The SDK's packer knows only these kinds of relocation, which all begin with `R_ARM_`.
    Relocations(&'static str),
    /// A program is moved without a change to its code.
    PositionIndependence,
    /// No instruction uses what the one before it loads, and `$gp` is left to the game.
    Mips1,
}

impl Recipe {
    pub fn tools(&self) -> Vec<Tool> {
        let mut tools = match self.runs_on {
            Runner::Console(machine) => machine.tools(),
            Runner::Cpu(_) => [Machine::Microbit.tools(), Machine::Armv7.tools()].concat(),
        };
        tools.push(Tool::Program { name: self.platform.gcc, package: self.platform.packages });
        tools
    }

    fn check(&self, firmware: &Firmware, report: &mut Report) -> Result<()> {
        let Platform { name, .. } = self.platform;
        let library = library::build(&firmware.root, self.platform)?;
        let program = self.link(firmware, &library, "-static")?;
        let output = match self.runs_on {
            Runner::Console(machine) => machine.run_file(firmware, &program)?,
            Runner::Cpu(emulator) => machine::run_under(firmware, emulator, &program)?,
        };
        let in_rust = c_api::hashes_in_rust(firmware)?;
        report.same_hashes(&format!("C for {name}, beside Rust"), "hash", &output, &in_rust);

        let shell = &firmware.shell;
        let (claim, faults) = match self.needs {
            Needs::Nothing => return Ok(()),
            Needs::Relocations(known) => {
                let readelf = self.platform.tool("readelf");
                let listing = cmd!(shell, "{readelf} --relocs --wide {program}").read()?;
                let kinds = listing.split_whitespace().filter_map(|it| it.strip_prefix("R_ARM_"));
                let mut kinds = BTreeSet::from_iter(kinds);
                anyhow::ensure!(kinds.contains("ABS32"), "the program kept no relocations");
                kinds.retain(|&kind| !known.split_whitespace().any(|known| known == kind));
                ("its loader knows every relocation", kinds.into_iter().map(String::from).collect())
            }
            Needs::PositionIndependence => {
                self.link(firmware, &library, "-Wl,-pie,-z,text")?;
                ("it links position-independent", Vec::new())
            }
            Needs::Mips1 => {
                let objdump = self.platform.tool("objdump");
                let listing = cmd!(shell, "{objdump} --disassemble -z {library}").read()?;
                ("no load is used too early, and $gp not at all", mips1::faults(&listing)?)
            }
        };
        let examples = faults[..faults.len().min(5)].join(", ");
        report.holds(format!("C for {name}: {claim} {examples}").trim_end(), faults.is_empty());
        Ok(())
    }

    fn link(&self, firmware: &Firmware, library: &Path, kind: &str) -> Result<PathBuf> {
        let Platform { name, gcc, c_flags, link_flags, .. } = self.platform;
        let program = library.with_file_name("hashes");
        let flags = [FLAGS, c_flags, link_flags, self.flags, kind];
        let flags = flags.into_iter().flat_map(str::split_whitespace);
        let gcc = cmd!(firmware.shell, "{gcc} {flags...} {library} -o {program}");
        gcc.quiet().run().with_context(|| format!("a game for {name} does not link"))?;
        Ok(program)
    }
}

pub fn check(firmware: &Firmware, recipes: &[Recipe], report: &mut Report) {
    recipes.iter().for_each(|recipe| report.attempt(|report| recipe.check(firmware, report)));
}

/// Type-checks the core for the consoles that nothing else builds it for.
pub fn check_the_rest(firmware: &Firmware, report: &mut Report) -> Result<()> {
    eprintln!("checking the core for {}", ONLY_CHECKED.join(", "));
    firmware.cargo("check", &ONLY_CHECKED).arg("--package=terrella").run()?;
    for target in ONLY_CHECKED {
        report.holds(&format!("{target}: the core passes `cargo check`"), true);
    }
    Ok(())
}

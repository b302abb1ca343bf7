//! Writes a release into `target/dist`.

mod c_kit;
mod check;
mod notices;
mod programs;
mod release;

use crate::capi::platform::{self, Platform};
use crate::targets::tools::{self, Tool};
use anyhow::Result;
use clap::ValueEnum;
use release::Release;
use xshell::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// Writes only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Then unpacks the archives and uses them, with no Rust on the PATH
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// The static and the shared library for Linux on x86-64
    Linux,
    /// The same for Windows
    Windows,
    /// The library for the Game Boy Advance
    Gba,
    /// The library for the DS
    Ds,
    /// The library for the Playdate
    Playdate,
    /// The library for Cortex-M0
    CortexM0,
    /// The library for the PlayStation
    Playstation,
    /// The command for Linux
    LinuxCommand,
    /// The command for Windows
    WindowsCommand,
    /// The GBA game
    Game,
    /// The studio's site
    Studio,
    /// The npm package
    Npm,
}

impl Part {
    fn library(self) -> Option<&'static Platform> {
        match self {
            Self::Linux => Some(&platform::LINUX),
            Self::Windows => Some(&platform::WINDOWS),
            Self::Gba => Some(&platform::GBA),
            Self::Ds => Some(&platform::DS),
            Self::Playdate => Some(&platform::PLAYDATE),
            Self::CortexM0 => Some(&platform::CORTEX_M0),
            Self::Playstation => Some(&platform::PLAYSTATION),
            _ => None,
        }
    }

    fn command(self) -> Option<&'static Platform> {
        match self {
            Self::LinuxCommand => Some(&platform::LINUX),
            Self::WindowsCommand => Some(&platform::WINDOWS),
            _ => None,
        }
    }

    fn tools(self) -> Vec<Tool> {
        let compiler = self.library().or(self.command());
        let compiler = compiler.map(|it| Tool::Program { name: it.gcc, package: it.packages });
        let is_zipped = self == Self::WindowsCommand;
        let zip = is_zipped.then_some(Tool::Program { name: "zip", package: "zip" });
        let source = ![Self::Linux, Self::LinuxCommand].contains(&self);
        [compiler, zip, source.then_some(Tool::RustSource)].into_iter().flatten().collect()
    }
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let parts = Part::value_variants().iter().copied();
    let parts = Vec::from_iter(parts.filter(|it| args.only.is_empty() || args.only.contains(it)));
    let to_check = parts.iter().filter(|_| args.check).flat_map(|&part| check::tools(part));
    tools::require(shell, parts.iter().flat_map(|part| part.tools()).chain(to_check))?;

    let release = &Release::begin(shell)?;
    let libraries = Vec::from_iter(parts.iter().filter_map(|part| part.library()));
    if !libraries.is_empty() {
        c_kit::write(release, &libraries)?;
    }
    for platform in parts.iter().filter_map(|part| part.command()) {
        programs::command(release, platform)?;
    }
    for part in &parts {
        match part {
            Part::Game => programs::game(release)?,
            Part::Studio => programs::studio(release)?,
            Part::Npm => programs::npm(release)?,
            _ => {}
        }
    }
    release.finish()?;
    if args.check { check::run(release, &parts) } else { Ok(()) }
}

//! Compiles the workspace in `crates/firmware`.

use anyhow::{Context, Result};
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

pub const GBA: &str = "thumbv4t-none-eabi";
pub const PLAYDATE: &str = "thumbv7em-none-eabihf";
pub const MICROBIT: &str = "thumbv6m-none-eabi";

/// The firmware workspace, and the folder for all that is made from it.
pub struct Firmware {
    /// Stands in the workspace's folder.
    pub shell: Shell,
    /// The top of the repository.
    pub root: PathBuf,
    pub output: PathBuf,
}

impl Firmware {
    pub fn new(root: &Shell) -> Result<Self> {
        let root = root.current_dir().canonicalize()?;
        let shell = Shell::new()?;
        shell.change_dir(root.join("crates/firmware"));
        let output = shell.create_dir(root.join("target/firmware"))?;
        shell.set_var("CARGO_TARGET_DIR", &output);
        // Lets a stable compiler build `core` from source. It is set for the desktop's build too,
        // so that the two share their procedural macros.
        shell.set_var("RUSTC_BOOTSTRAP", "1");
        // Keeps the line tables, here and in the C library, so that the two share `core`.
        shell.set_var("CARGO_PROFILE_RELEASE_STRIP", "false");
        Ok(Self { shell, root, output })
    }

    /// A cargo command for these targets, or for the desktop if there are none.
    pub fn cargo(&self, command: &str, targets: &[&str]) -> Cmd<'_> {
        // Flags from the environment would replace those in `.cargo/config.toml`.
        let cargo = cmd!(self.shell, "cargo {command} --quiet --release")
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .quiet();
        if targets.is_empty() {
            return cargo;
        }
        cargo
            .args(["-Zbuild-std=core", "-Zbuild-std-features=compiler-builtins-mem"])
            .args(targets.iter().flat_map(|target| ["--target", target]))
    }

    /// Builds each program for each target, or for the desktop if there are none.
    pub fn build(&self, programs: &[&str], targets: &[&str]) -> Result<()> {
        let place = if targets.is_empty() { "the desktop".into() } else { targets.join(", ") };
        eprintln!("building {} for {place}", programs.join(", "));
        let programs = programs.iter().flat_map(|program| ["--bin", program]);
        self.cargo("build", targets).args(programs).run().context("the firmware does not build")
    }

    /// Where a file that was built for `target` lies.
    pub fn built(&self, file: &str, target: &str) -> PathBuf {
        self.output.join(target).join("release").join(file)
    }
}

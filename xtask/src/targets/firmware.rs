//! Compiles the workspace in `crates/firmware`.

use super::paths;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const GBA: &str = "thumbv4t-none-eabi";
pub const MICROBIT: &str = "thumbv6m-none-eabi";
/// Rust has no target for the Nintendo 64, so `crates/capi` has a file of this name.
pub const N64: &str = "mips-nintendo64-none";
/// The targets whose sizes and cycles count. Of the others only the results do.
const MEASURED: [&str; 2] = [GBA, MICROBIT];

/// The firmware workspace, and the folder for all that is made from it.
pub struct Firmware {
    /// Stands in the workspace's folder.
    pub shell: Shell,
    /// The top of the repository.
    pub root: PathBuf,
    pub output: PathBuf,
    /// Cargo's flag that keeps this machine's paths out of a ROM, but not out of the line tables.
    remapping: String,
}

impl Firmware {
    pub fn new(root: &Path) -> Result<Self> {
        let root = root.canonicalize()?;
        let shell = Shell::new()?;
        shell.change_dir(root.join("crates/firmware"));
        let output = shell.create_dir(root.join("target/firmware"))?;
        // Lets a stable compiler build `core` from source. It is set for the desktop's build too,
        // so that the two share their procedural macros.
        shell.set_var("RUSTC_BOOTSTRAP", "1");
        // Keeps the line tables, here and in the C library, so that the two share `core`.
        shell.set_var("CARGO_PROFILE_RELEASE_STRIP", "false");
        let mut flags = paths::remapping(&shell, &root)?;
        flags.push("--remap-path-scope=macro".into());
        let remapping = format!("--config=target.{GBA}.rustflags={flags:?}");
        Ok(Self { shell, root, output, remapping })
    }

    /// A cargo command for these targets, or for the desktop if there are none.
    pub fn cargo(&self, command: &str, targets: &[&str]) -> Cmd<'_> {
        let first = targets.first().unwrap_or(&"");
        // Flags from the environment would replace those in `.cargo/config.toml`.
        let mut cargo = cmd!(self.shell, "cargo {command} --quiet --release")
            .env("CARGO_TARGET_DIR", self.target_dir(first))
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .quiet();
        if !MEASURED.contains(first) {
            // The desktop runs so quickly that optimising would cost more than it saves.
            let level = u8::from(!targets.is_empty());
            cargo = cargo.arg(format!("--config=profile.release.opt-level={level}"));
            cargo = cargo.arg("--config=profile.release.lto='off'");
        }
        if targets.is_empty() {
            return cargo;
        }
        cargo
            .args(["-Zbuild-std=core", "-Zbuild-std-features=compiler-builtins-mem"])
            .arg("-Zjson-target-spec")
            .arg(&self.remapping)
            .args(targets.iter().map(|&target| match target {
                N64 => format!("--target=../capi/{N64}.json"),
                _ => format!("--target={target}"),
            }))
    }

    pub fn build(&self, programs: &[&str], target: &str) -> Result<()> {
        self.build_with(programs, target, &[])
    }

    /// The same, with more flags for cargo.
    pub fn build_with(&self, programs: &[&str], target: &str, flags: &[&str]) -> Result<()> {
        eprintln!("building {} for {target}", programs.join(", "));
        let programs = programs.iter().flat_map(|program| ["--bin", program]);
        self.cargo("build", &[target])
            .args(programs)
            .args(flags)
            .run()
            .context("the firmware does not build")
    }

    /// Where a file that was built for `target` lies.
    pub fn built(&self, file: &str, target: &str) -> PathBuf {
        self.target_dir(target).join(target).join("release").join(file)
    }

    /// Cargo does one build at a time in a folder, and much of a build uses one core. So the
    /// targets that are measured have one folder, and all others a second.
    fn target_dir(&self, target: &str) -> PathBuf {
        if MEASURED.contains(&target) { self.output.clone() } else { self.output.join("others") }
    }
}

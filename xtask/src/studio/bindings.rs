//! Compiles `crates/wasm` into the npm package.

use crate::targets::paths;
use crate::targets::tools::{self, Tool};
use anyhow::Result;
use std::fs::{self, File};
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";

/// One of the package's two modules.
#[derive(Clone, Copy)]
pub enum Entry {
    /// `terrella`
    Game,
    /// `terrella/design`
    Design,
}

/// What a module is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A change builds in seconds, and a panic says where it is.
    Development,
    /// It is a quarter smaller.
    Shipping,
}

impl Purpose {
    fn profile(self) -> &'static str {
        if self == Self::Shipping { "small" } else { "release" }
    }
}

/// The workspace of the bindings.
pub struct Bindings {
    /// Stands in the workspace's folder.
    shell: Shell,
    root: PathBuf,
    output: PathBuf,
}

impl Bindings {
    pub fn new(top: &Shell) -> Result<Self> {
        tools::require(top, [Tool::RustSource])?;
        let (shell, root) = (Shell::new()?, top.current_dir().canonicalize()?);
        shell.change_dir(root.join("crates/wasm"));
        let output = shell.create_dir(root.join("target/wasm"))?;
        shell.set_var("CARGO_TARGET_DIR", &output);
        // Lets a stable compiler build `std`, which is smaller than the one that rustup has.
        shell.set_var("RUSTC_BOOTSTRAP", "1");
        Ok(Self { shell, root, output })
    }

    /// The folder of the npm package.
    pub fn package(&self) -> PathBuf {
        self.root.join("crates/wasm/package")
    }

    /// Brings one module up to date in the package, with its glue and its types.
    pub fn build(&self, entry: Entry, purpose: Purpose) -> Result<()> {
        let (name, features) = match entry {
            Entry::Game => ("game", None),
            Entry::Design => ("design", Some("--features=design")),
        };
        // Cargo gives both modules one name, so two of these jobs must not overlap.
        let lock = File::create(self.output.join(purpose.profile()).with_extension("lock"))?;
        lock.lock()?;
        eprintln!("building the module `{name}`");
        self.cargo("build", purpose)?.args(features).run()?;

        let compiled = self.output.join(TARGET).join(purpose.profile()).join("terrella_wasm.wasm");
        let (bound, dist) = (self.output.join(name), self.package().join("dist"));
        let last = bound.join("compiled.wasm");
        let files = [".js", ".d.ts", "_bg.wasm"].map(|end| format!("{name}{end}"));
        let is_same = fs::read(&last).ok() == Some(fs::read(&compiled)?);
        if is_same && files.iter().all(|file| dist.join(file).exists()) {
            return Ok(());
        }
        cmd!(self.shell, "cargo run --quiet -p terrella-bindgen -- {compiled} {bound} {name}")
            .quiet()
            .run()?;
        self.shell.create_dir(&dist)?;
        for file in files {
            self.shell.copy_file(bound.join(&file), dist.join(file))?;
        }
        Ok(self.shell.copy_file(compiled, last)?)
    }

    /// Builds the program that the benchmark sets the module beside.
    pub fn build_native(&self) -> Result<PathBuf> {
        cmd!(self.shell, "cargo build --quiet --release -p terrella-native").run()?;
        Ok(self.output.join("release/terrella-native"))
    }

    /// Checks the format, and runs clippy.
    pub fn lint(&self) -> Result<()> {
        self.cargo("clippy", Purpose::Shipping)?
            .args(["--features=design", "--", "-Dwarnings"])
            .run()?;
        let tools = ["--package=terrella-bindgen", "--package=terrella-native"];
        cmd!(self.shell, "cargo clippy --quiet {tools...} -- -Dwarnings").run()?;
        Ok(cmd!(self.shell, "cargo fmt --package=terrella-wasm {tools...} --check").run()?)
    }

    fn cargo(&self, command: &str, purpose: Purpose) -> Result<Cmd<'_>> {
        let (profile, mut flags) = (purpose.profile(), vec!["-Ctarget-feature=+simd128".into()]);
        flags.extend(paths::remapping(&self.shell, &self.root)?);
        if purpose == Purpose::Shipping {
            flags.extend(["-Zunstable-options", "-Cpanic=immediate-abort"].map(String::from));
        }
        let cargo =
            cmd!(self.shell, "cargo {command} --quiet --profile {profile} --target {TARGET}");
        let cargo = cargo.arg("-Zbuild-std=std,panic_abort").quiet();
        Ok(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
    }
}

//! Compiles `crates/wasm` into the npm package.

use crate::targets::tools::{self, Tool};
use anyhow::Result;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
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

/// The workspace of the bindings.
pub struct Bindings {
    /// Stands in the workspace's folder.
    shell: Shell,
    root: PathBuf,
    output: PathBuf,
    sysroot: PathBuf,
}

impl Bindings {
    pub fn new(top: &Shell) -> Result<Self> {
        let (shell, root) = (Shell::new()?, top.current_dir().canonicalize()?);
        shell.change_dir(root.join("crates/wasm"));
        let output = shell.create_dir(root.join("target/wasm"))?;
        shell.set_var("CARGO_TARGET_DIR", &output);
        let sysroot = cmd!(shell, "rustc --print sysroot").read()?.into();
        let bindings = Self { shell, root, output, sysroot };
        if bindings.builds_std() {
            tools::require(top, [Tool::RustSource])?;
            // Lets a stable compiler build `std`. The desktop's builds share its procedural macros.
            bindings.shell.set_var("RUSTC_BOOTSTRAP", "1");
        }
        Ok(bindings)
    }

    /// The folder of the npm package.
    pub fn package(&self) -> PathBuf {
        self.root.join("crates/wasm/package")
    }

    /// Brings one module up to date in the package, with its glue and its types.
    pub fn build(&self, entry: Entry) -> Result<()> {
        let (name, features) = match entry {
            Entry::Game => ("game", None),
            Entry::Design => ("design", Some("--features=design")),
        };
        // Cargo gives both modules one name, so two of these jobs must not overlap.
        let lock = File::create(self.output.join("lock"))?;
        lock.lock()?;
        eprintln!("building the module `{name}`");
        self.cargo("build")?.args(features).run()?;

        let compiled = self.output.join(TARGET).join("release/terrella_wasm.wasm");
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

    /// Checks the format, and runs clippy.
    pub fn lint(&self) -> Result<()> {
        self.cargo("clippy")?.args(["--features=design", "--", "-Dwarnings"]).run()?;
        cmd!(self.shell, "cargo clippy --quiet -p terrella-bindgen -- -Dwarnings").run()?;
        Ok(cmd!(self.shell, "cargo fmt -p terrella-wasm -p terrella-bindgen --check").run()?)
    }

    /// Whether the target is not installed, so that its standard library is compiled from source.
    fn builds_std(&self) -> bool {
        !self.sysroot.join("lib/rustlib").join(TARGET).exists()
    }

    fn cargo(&self, command: &str) -> Result<Cmd<'_>> {
        let build_std = self.builds_std().then_some("-Zbuild-std=std,panic_abort");
        let cargo = cmd!(self.shell, "cargo {command} --quiet --release --target {TARGET}");
        Ok(cargo.args(build_std).env("CARGO_ENCODED_RUSTFLAGS", self.flags()?.join("\x1f")).quiet())
    }

    /// Allows SIMD, and keeps this machine's paths out of the messages of panics.
    fn flags(&self) -> Result<Vec<String>> {
        let cargo_home = self.shell.var_os("CARGO_HOME").map(PathBuf::from);
        let cargo_home = cargo_home.or_else(|| Some(std::env::home_dir()?.join(".cargo")));
        let source = self.sysroot.join("lib/rustlib/src/rust");
        let remap = |from: &Path, to| format!("--remap-path-prefix={}={to}", from.display());
        let mut flags = vec!["-Ctarget-feature=+simd128".into(), remap(&self.root, "terrella")];
        flags.extend(cargo_home.map(|home| remap(&home.join("registry/src"), "crates")));
        flags.extend(source.canonicalize().map(|real| remap(&real, "rust")));
        flags.push(remap(&source, "rust"));
        Ok(flags)
    }
}

//! Builds the C library for a platform. The checks and a release all get theirs here, so that what
//! is shipped is what was checked, and cargo builds it once.

use super::exports;
use super::platform::{CORTEX_M0, GBA, LINUX, Platform};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The path of a `libterrella.a` that exports only `terrella_*`.
pub fn build(root: &Path, platform: &Platform) -> Result<PathBuf> {
    eprintln!("building the C library for {}", platform.name);
    let (shell, root) = (&Shell::new()?, &root.canonicalize()?);
    shell.change_dir(root.join("crates/capi"));
    let folder = shell.create_dir(root.join("target/libraries").join(platform.name))?;
    // Two checks may ask for the same library at once, so each makes it apart and renames it.
    let scratch = tempfile::tempdir_in(&folder)?;
    let (object, library) = (scratch.path().join("terrella.o"), scratch.path().join("library"));

    let [ld, objcopy, ar, nm] = ["ld", "objcopy", "ar", "nm"].map(|name| platform.tool(name));
    if platform.is_desktop() {
        let whole = desktop_object(shell, root, platform)?;
        cmd!(shell, "{objcopy} --strip-debug {whole} {object}").quiet().run()?;
    } else {
        // A console may lack what Rust calls, so those routines are linked in and then hidden.
        let archive = console_archive(shell, root, platform)?;
        cmd!(shell, "{ld} -r -u terrella_world_tick {archive} -o {object}").quiet().run()?;
        let hide = ["--wildcard", "--keep-global-symbol=terrella_*", "-R", ".llvm*"];
        // An older linker script of devkitARM's copies only a section of this very name to RAM.
        let hide = [&hide[..], &["--rename-section", ".iwram.terrella_gba_save=.iwram"]].concat();
        // No other object of a console has this note, and the linker would warn of each that lacks it.
        cmd!(shell, "{objcopy} --strip-debug {hide...} -R .note.GNU-stack {object}")
            .quiet()
            .run()?;
    }
    cmd!(shell, "{ar} rcsD {library} {object}").quiet().run()?;
    exports::check(shell, &nm, &library)?;
    let path = folder.join("libterrella.a");
    std::fs::rename(library, &path)?;
    Ok(path)
}

fn cargo<'a>(shell: &'a Shell, command: &str) -> Cmd<'a> {
    // Flags from the environment would replace those in `.cargo/config.toml`.
    cmd!(shell, "cargo {command} --quiet --release")
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .quiet()
}

/// The library's own code, without Rust's copies of the C runtime's routines.
fn desktop_object(shell: &Shell, root: &Path, platform: &Platform) -> Result<PathBuf> {
    // On Linux this is the very command that `CMakeLists.txt` runs.
    let folder = root.join("crates/capi/target");
    let mut cargo = cargo(shell, "rustc").arg("--target-dir").arg(&folder);
    let mut object = folder.join("release/terrella.o");
    if *platform != LINUX || !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        cargo = cargo.env("RUSTC_BOOTSTRAP", "1");
        cargo = cargo.args(["-Zbuild-std=core", "--target", platform.target]);
        object = folder.join(platform.target).join("release/terrella.o");
    }
    cargo.arg("--").arg(format!("--emit=obj={}", object.display())).run()?;
    Ok(object)
}

fn console_archive(shell: &Shell, root: &Path, platform: &Platform) -> Result<PathBuf> {
    // These two are built as the firmware is, and share its `core` and its build of Terrella's.
    let (workspace, folder) = if [GBA, CORTEX_M0].contains(platform) {
        ("crates/firmware", root.join("target/firmware"))
    } else {
        ("crates/capi", root.join("target/firmware/others"))
    };
    // A target that Rust lacks is described in a file of its name.
    let file = format!("{}.json", platform.target);
    let target = if shell.path_exists(&file) {
        vec!["--target", &file, "-Zjson-target-spec"]
    } else {
        vec!["--target", platform.target]
    };
    let _inside = shell.push_dir(root.join(workspace));
    cargo(shell, "build")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_PROFILE_RELEASE_STRIP", "false")
        .env("CARGO_TARGET_DIR", &folder)
        .arg("--manifest-path=../capi/Cargo.toml")
        .args((*platform == GBA).then_some("--features=gba"))
        .args(target)
        .args(["-Zbuild-std=core", "-Zbuild-std-features=compiler-builtins-mem"])
        .run()?;
    Ok(folder.join(platform.target).join("release/libterrella.a"))
}

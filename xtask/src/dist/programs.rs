//! The packages that are run as they are: the command, the GBA game, the studio and the npm package.

use super::c_kit::write_manual;
use super::notices::Notices;
use super::release::Release;
use crate::capi::platform::{GBA, Platform, WINDOWS};
use crate::{studio, targets};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

pub const NPM: &str = "npm";

/// The command's file in the package of a platform's name.
pub fn command_file(platform: &Platform) -> &'static str {
    if *platform == WINDOWS { "terrella.exe" } else { "terrella" }
}

pub fn command(release: &Release<'_>, platform: &Platform) -> Result<()> {
    let (shell, target) = (release.shell, platform.target);
    eprintln!("building the command for {}", platform.name);
    let folder = release.root.join("target/command");
    // With `--target` and the same environment, the two platforms share their procedural macros.
    cmd!(shell, "cargo build --quiet --release --locked -pterrella-cli --target {target}")
        .args(["-Ztrim-paths", "--config=profile.release.trim-paths='all'"])
        .arg("--config=profile.release.strip=true")
        .args((*platform == WINDOWS).then_some("-Zbuild-std"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", &folder)
        .env_remove("RUSTFLAGS")
        .quiet()
        .run()?;

    let mut notices = Notices::default();
    notices.add_crates(shell, ".", &["-pterrella-cli"], target)?;
    let package = release.package(platform.name, &notices)?;
    shell.copy_file(folder.join(target).join("release").join(command_file(platform)), &package)?;
    let text =
        "Put the command on the `PATH`. [Its manual](docs/command-line.md) goes on from there.";
    write_readme(shell, &package, text)
}

pub fn game(release: &Release<'_>) -> Result<()> {
    let (shell, mut notices) = (release.shell, Notices::default());
    let rom = targets::game::stock_rom(shell)?;
    add_game(shell, &mut notices)?;
    let package = release.package("gba-game", &notices)?;
    shell.write_file(package.join("terrella.gba"), rom)?;
    let text = "Open `terrella.gba` in an emulator. [Its manual](docs/gba-game.md) has the keys.";
    write_readme(shell, &package, text)
}

fn write_readme(shell: &Shell, package: &Path, text: &str) -> Result<()> {
    write_manual(shell, package)?;
    Ok(shell.write_file(package.join("README.md"), format!("# Terrella\n\n{text}\n"))?)
}

pub fn studio(release: &Release<'_>) -> Result<()> {
    let (shell, mut notices) = (release.shell, Notices::default());
    let site = studio::site(shell)?;
    add_bindings(shell, &mut notices)?;
    // The site has the game, to put a designer's world into.
    add_game(shell, &mut notices)?;
    notices.add_npm_packages(shell, "crates/studio")?;
    release.copy_folder(site, &release.package("studio", &notices)?)
}

pub fn npm(release: &Release<'_>) -> Result<()> {
    let (shell, mut notices) = (release.shell, Notices::default());
    let tarball = studio::package(shell)?;
    add_bindings(shell, &mut notices)?;
    let package = release.package(NPM, &notices)?;
    Ok(cmd!(shell, "tar -xf {tarball} --strip-components=1 -C {package}").quiet().run()?)
}

fn add_game(shell: &Shell, notices: &mut Notices) -> Result<()> {
    notices.add_crates(shell, "crates/firmware", &["-pgame"], GBA.target)
}

fn add_bindings(shell: &Shell, notices: &mut Notices) -> Result<()> {
    let selection = ["-pterrella-wasm", "--all-features"];
    notices.add_crates(shell, "crates/wasm", &selection, "wasm32-unknown-unknown")
}

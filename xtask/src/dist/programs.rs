//! The packages that are run as they are: the command, the GBA game, the studio and the npm package.

use super::notices::Notices;
use super::release::Release;
use crate::capi::platform::{Platform, WINDOWS};
use anyhow::Result;
use xshell::cmd;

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
    Ok(shell.copy_file("docs/command-line.md", package.join("README.md"))?)
}

//! Someone who has unpacked a release, and has no Rust.

use crate::capi::platform::{Platform, WINDOWS};
use crate::dist::Part;
use crate::dist::release::{CHECKSUMS, Release, name_of};
use crate::targets::wine;
use anyhow::{Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, TempDir, cmd};

pub struct User {
    /// Stands in the folder that the archives were unpacked into.
    pub shell: Shell,
    /// The top of the repository.
    pub root: PathBuf,
    folder: TempDir,
}

impl User {
    pub fn unpack(release: &Release<'_>, parts: &[Part]) -> Result<Self> {
        let shell = Shell::new()?;
        shell.change_dir(&release.root);
        if parts.iter().any(|part| [Part::Windows, Part::WindowsCommand].contains(part)) {
            wine::prepare(&shell, &release.root)?;
        }
        let path = shell.var("PATH")?;
        let has_rust =
            |folder: &PathBuf| ["cargo", "rustc"].iter().any(|it| folder.join(it).exists());
        shell.set_var("PATH", env::join_paths(env::split_paths(&path).filter(|it| !has_rust(it)))?);
        ensure!(cmd!(shell, "sh -c 'command -v cargo'").read().is_err(), "cargo is still there");

        shell.change_dir(&release.output);
        let archives = cmd!(shell, "sha256sum --check {CHECKSUMS}").env("LC_ALL", "C").read()?;
        let folder = shell.create_temp_dir()?;
        shell.change_dir(folder.path());
        for archive in archives.lines().map(|line| line.trim_end_matches(": OK")) {
            let unpack = if archive.ends_with(".zip") { ["unzip", "-q"] } else { ["tar", "-xf"] };
            shell.cmd(unpack[0]).arg(unpack[1]).arg(release.output.join(archive)).quiet().run()?;
        }
        Ok(Self { shell, root: release.root.clone(), folder })
    }

    pub fn package(&self, package: &str) -> PathBuf {
        self.folder.path().join(name_of(package))
    }

    /// Runs a program of a desktop platform.
    pub fn program(&self, platform: &Platform, path: &Path) -> Cmd<'_> {
        if *platform == WINDOWS {
            wine::command(&self.shell).arg(path.with_extension("exe"))
        } else {
            self.shell.cmd(path)
        }
    }

    /// Configures and builds a CMake project for a platform.
    pub fn cmake(
        &self,
        platform: &Platform,
        source: &Path,
        build: &Path,
        flags: &[String],
    ) -> Result<()> {
        let mut configure = cmd!(self.shell, "cmake -S {source} -B {build} {flags...}");
        configure = configure.arg(format!("-DCMAKE_C_COMPILER={}", platform.gcc));
        if *platform == WINDOWS {
            configure = configure.arg("-DCMAKE_SYSTEM_NAME=Windows");
        } else if !platform.is_desktop() {
            configure = configure
                .args([
                    "-DCMAKE_SYSTEM_NAME=Generic",
                    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                ])
                .arg(format!("-DTERRELLA_PLATFORM={}", platform.name));
        }
        configure.read()?;
        cmd!(self.shell, "cmake --build {build}").read()?;
        Ok(())
    }
}

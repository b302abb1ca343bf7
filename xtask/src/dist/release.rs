//! The folder of a release, its archives and their checksums.

use super::notices::Notices;
use anyhow::{Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const CHECKSUMS: &str = "SHA256SUMS";

/// A release that is being written.
pub struct Release<'a> {
    /// Stands at the top of the repository.
    pub shell: &'a Shell,
    pub root: PathBuf,
    pub output: PathBuf,
}

/// The name of a package's folder, and of its archive without the ending.
pub fn name_of(package: &str) -> String {
    format!("terrella-{VERSION}-{package}")
}

impl<'a> Release<'a> {
    /// Clears the last release away, so that no stale file gets into this one.
    pub fn begin(shell: &'a Shell) -> Result<Self> {
        let root = shell.current_dir().canonicalize()?;
        shell.remove_path("target/dist")?;
        Ok(Self { shell, output: shell.create_dir(root.join("target/dist"))?, root })
    }

    /// Makes a package's folder, with the licences.
    pub fn package(&self, package: &str, notices: &Notices) -> Result<PathBuf> {
        let folder = self.shell.create_dir(self.output.join(name_of(package)))?;
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            self.shell.copy_file(licence, &folder)?;
        }
        notices.write(self.shell, &folder)?;
        Ok(folder)
    }

    /// Copies what a folder holds, with the files that its links lead to.
    pub fn copy_folder(&self, from: impl AsRef<Path>, to: &Path) -> Result<()> {
        let from = from.as_ref();
        Ok(cmd!(self.shell, "cp -RLT {from} {to}").quiet().run()?)
    }

    /// Makes an archive of each package, and the list of their checksums.
    pub fn finish(&self) -> Result<()> {
        self.refuse_machine_paths()?;
        let (shell, _inside) = (self.shell, self.shell.push_dir(&self.output));
        let mut archives = Vec::new();
        for folder in shell.read_dir(".")? {
            let name = &folder.file_name().expect("an entry has a name").to_string_lossy();
            let is_zipped = *name == name_of("windows");
            let archive = format!("{name}.{}", if is_zipped { "zip" } else { "tar.gz" });
            let pack = if is_zipped {
                cmd!(shell, "zip -qrX {archive}")
            } else {
                cmd!(shell, "tar --sort=name --owner=0 --group=0 --numeric-owner -czf {archive}")
            };
            pack.arg(name.as_ref()).quiet().run()?;
            archives.push(archive);
        }
        let sums = cmd!(shell, "sha256sum {archives...}").read()?;
        shell.write_file(CHECKSUMS, format!("{sums}\n"))?;
        println!("wrote to target/dist:\n{sums}");
        Ok(())
    }

    fn refuse_machine_paths(&self) -> Result<()> {
        let (shell, output) = (self.shell, &self.output);
        let sysroot = PathBuf::from(cmd!(shell, "rustc --print sysroot").read()?);
        let cargo_home = env::var_os("CARGO_HOME").map(|home| Path::new(&home).join("registry"));
        let folders = [self.root.join("crates"), self.root.join("target"), sysroot.join("lib")];
        let mut grep = cmd!(shell, "grep --recursive --files-with-matches --fixed-strings");
        for folder in folders.into_iter().chain(cargo_home) {
            grep = grep.arg("-e").arg(folder);
        }
        let found = grep.arg(output).ignore_status().output()?;
        let files = String::from_utf8_lossy(&found.stdout);
        ensure!(found.status.code() == Some(1), "these hold paths of this machine:\n{files}");
        Ok(())
    }
}

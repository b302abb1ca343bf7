//! The page in `crates/studio`, with the tools that npm installs for it.

use super::NPM;
use crate::targets::tools::{self, Tool};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// What all files of the site may take together, each gzipped.
const MAX_GZIPPED_BYTES: usize = 2 << 20;

pub struct Page {
    /// Stands in the page's folder.
    pub shell: Shell,
    /// The top of the repository.
    pub root: PathBuf,
}

impl Page {
    /// Installs the page's packages, unless that was done since the lock file last changed.
    pub fn new(top: &Shell) -> Result<Self> {
        require_node(top)?;
        let (shell, root) = (Shell::new()?, top.current_dir().canonicalize()?);
        shell.change_dir(root.join("crates/studio"));
        let changed =
            |file| fs::metadata(shell.current_dir().join(file)).and_then(|it| it.modified());
        if changed("node_modules/.package-lock.json").ok() < Some(changed("package-lock.json")?) {
            cmd!(shell, "{NPM} ci --no-audit --no-fund --ignore-scripts").run()?;
        }
        Ok(Self { shell, root })
    }

    /// One of the installed programs, to be run in the shell's folder.
    pub fn tool(&self, name: &str) -> Cmd<'_> {
        let path = self.root.join("crates/studio/node_modules/.bin").join(name);
        self.shell.cmd(path.with_extension(if cfg!(windows) { "cmd" } else { "" }))
    }

    /// Builds the site with this ROM of the GBA game, and holds it to its size.
    pub fn build(&self, rom: &[u8]) -> Result<PathBuf> {
        let packers = [("gzip", "gzip"), ("xz", "xz-utils")];
        tools::require(
            &self.shell,
            packers.map(|(name, package)| Tool::Program { name, package }),
        )?;
        self.shell.write_file("src/generated/game.gba", rom)?;
        self.tool("vite").args(["build", "--logLevel=warn"]).run()?;
        let site = self.root.join("target/studio");
        let bytes = gzipped_bytes(&self.shell, &site)?;
        eprintln!("the site takes {bytes} of {MAX_GZIPPED_BYTES} bytes, gzipped");
        ensure!(bytes <= MAX_GZIPPED_BYTES, "the site is too large");
        Ok(site)
    }
}

pub fn require_node(shell: &Shell) -> Result<()> {
    tools::require(shell, [Tool::Program { name: NPM, package: "npm" }])
}

fn gzipped_bytes(shell: &Shell, path: &Path) -> Result<usize> {
    if path.is_dir() {
        return shell.read_dir(path)?.iter().map(|path| gzipped_bytes(shell, path)).sum();
    }
    Ok(cmd!(shell, "gzip --stdout --no-name {path}").output()?.stdout.len())
}

//! Keeps this machine's paths out of what is shipped, where the messages of panics would carry them.

use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// The flags for rustc. `root` is the top of the repository.
pub fn remapping(shell: &Shell, root: &Path) -> Result<Vec<String>> {
    let cargo_home = shell.var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let sysroot = cmd!(shell, "rustc --print sysroot").read()?;
    let source = Path::new(&sysroot).join("lib/rustlib/src/rust");
    let remap = |from: &Path, to| format!("--remap-path-prefix={}={to}", from.display());
    let mut flags = vec![remap(root, "terrella")];
    flags.extend(cargo_home.map(|home| remap(&home.join("registry/src"), "crates")));
    flags.extend(source.canonicalize().map(|real| remap(&real, "rust")));
    flags.push(remap(&source, "rust"));
    Ok(flags)
}

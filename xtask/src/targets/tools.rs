//! The programs that the bare-metal jobs need, and how to get those that are missing.

use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Something that has to be installed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    /// The source of `core`, which is compiled for each target.
    RustSource,
    /// A header or a library that the C compiler finds, and the Debian package that has it.
    File { path: &'static str, package: &'static str },
    /// A program, and the Debian package that has it.
    Program { name: &'static str, package: &'static str },
}

impl Tool {
    pub const MGBA: Self = Self::File { path: "mgba/flags.h", package: "libmgba-dev gcc" };
    pub const ARM_BINUTILS: Self =
        Self::Program { name: "arm-none-eabi-nm", package: "binutils-arm-none-eabi" };
    pub const ARM_GCC: Self = Self::Program {
        name: "arm-none-eabi-gcc",
        package: "gcc-arm-none-eabi libnewlib-arm-none-eabi",
    };
    pub const MIPS_GCC: Self =
        Self::Program { name: "mipsel-linux-gnu-gcc", package: "gcc-mipsel-linux-gnu" };
    pub const CMAKE: Self = Self::Program { name: "cmake", package: "cmake" };

    fn is_installed(self, shell: &Shell) -> bool {
        match self {
            Self::RustSource => cmd!(shell, "rustc --print sysroot").read().is_ok_and(|sysroot| {
                Path::new(&sysroot).join("lib/rustlib/src/rust/library/core").is_dir()
            }),
            Self::File { path, .. } if path.ends_with(".h") => {
                let probe = cmd!(shell, "cc -E -x c -").stdin(format!("#include <{path}>"));
                probe.ignore_stderr().read().is_ok()
            }
            Self::File { path, .. } => library(shell, path).is_ok(),
            Self::Program { name, .. } => cmd!(shell, "{name} --version").read().is_ok(),
        }
    }

    fn advice(self) -> String {
        match self {
            Self::RustSource => "the source of `core`: rustup component add rust-src".into(),
            Self::File { path: name, package } | Self::Program { name, package } => {
                format!("{name}: apt install {package}")
            }
        }
    }
}

/// Where the C compiler finds this library.
pub fn library(shell: &Shell, path: &str) -> Result<PathBuf> {
    let found = PathBuf::from(cmd!(shell, "cc -print-file-name={path}").read()?);
    ensure!(found.is_absolute(), "there is no {path}");
    Ok(found)
}

/// Fails with one line of advice for each tool that is missing.
pub fn require(shell: &Shell, tools: impl IntoIterator<Item = Tool>) -> Result<()> {
    let tools: std::collections::BTreeSet<_> = tools.into_iter().collect();
    let missing: Vec<_> =
        tools.into_iter().filter(|tool| !tool.is_installed(shell)).map(Tool::advice).collect();
    if !missing.is_empty() {
        bail!("these are missing (the package names are Debian's):\n  {}", missing.join("\n  "));
    }
    Ok(())
}

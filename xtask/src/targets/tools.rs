//! The programs that the bare-metal jobs need, and how to get those that are missing.

use anyhow::{Result, bail};
use std::path::Path;
use xshell::{Shell, cmd};

/// Something that has to be installed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    /// The source of `core`, which is compiled for each target.
    RustSource,
    /// libmgba with its headers.
    Mgba,
    /// A program, and the Debian package that has it.
    Program { name: &'static str, package: &'static str },
}

impl Tool {
    pub const ARM_BINUTILS: Self =
        Self::Program { name: "arm-none-eabi-nm", package: "binutils-arm-none-eabi" };
    pub const ARM_GCC: Self = Self::Program {
        name: "arm-none-eabi-gcc",
        package: "gcc-arm-none-eabi libnewlib-arm-none-eabi",
    };
    pub const CMAKE: Self = Self::Program { name: "cmake", package: "cmake" };

    fn is_installed(self, shell: &Shell) -> bool {
        match self {
            Self::RustSource => cmd!(shell, "rustc --print sysroot").read().is_ok_and(|sysroot| {
                Path::new(&sysroot).join("lib/rustlib/src/rust/library/core").is_dir()
            }),
            Self::Mgba => {
                let probe = cmd!(shell, "cc -E -x c -").stdin("#include <mgba/flags.h>");
                probe.ignore_stderr().read().is_ok()
            }
            Self::Program { name, .. } => cmd!(shell, "{name} --version").read().is_ok(),
        }
    }

    fn advice(self) -> String {
        match self {
            Self::RustSource => "the source of `core`: rustup component add rust-src".into(),
            Self::Mgba => "libmgba 0.10 and a C compiler: apt install libmgba-dev gcc".into(),
            Self::Program { name, package } => format!("{name}: apt install {package}"),
        }
    }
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

//! The platforms for which a release has the C library.

/// What a library is built for, and what a game needs to link it. Rust's own flags for a console are in
/// `crates/capi/.cargo/config.toml`.
#[derive(PartialEq, Eq)]
pub struct Platform {
    /// Its folder in a release.
    pub name: &'static str,
    /// Rust's target.
    pub target: &'static str,
    /// Its C compiler. The names of its binutils begin alike.
    pub gcc: &'static str,
    /// The Debian packages that have those.
    pub packages: &'static str,
    /// What a game is compiled and linked with.
    pub c_flags: &'static str,
    /// What it is only linked with.
    pub link_flags: &'static str,
}

const ARM_GCC: &str = "arm-none-eabi-gcc";
const ARM_PACKAGES: &str = "gcc-arm-none-eabi libnewlib-arm-none-eabi";
/// A library is one object, so without this a game would get all of it.
const GC_SECTIONS: &str = "-Wl,--gc-sections";

pub const LINUX: Platform = Platform {
    name: "linux",
    target: "x86_64-unknown-linux-gnu",
    gcc: "x86_64-linux-gnu-gcc",
    packages: "gcc",
    c_flags: "",
    link_flags: GC_SECTIONS,
};

pub const WINDOWS: Platform = Platform {
    name: "windows",
    target: "x86_64-pc-windows-gnu",
    gcc: "x86_64-w64-mingw32-gcc",
    packages: "gcc-mingw-w64-x86-64-win32",
    c_flags: "",
    link_flags: GC_SECTIONS,
};

pub const GBA: Platform = Platform {
    name: "gba",
    target: "thumbv4t-none-eabi",
    gcc: ARM_GCC,
    packages: ARM_PACKAGES,
    c_flags: "-mthumb -mcpu=arm7tdmi",
    link_flags: GC_SECTIONS,
};

pub const DS: Platform = Platform {
    name: "ds",
    target: "armv5te-none-eabi",
    gcc: ARM_GCC,
    packages: ARM_PACKAGES,
    c_flags: "-mcpu=arm946e-s",
    link_flags: GC_SECTIONS,
};

pub const PLAYDATE: Platform = Platform {
    name: "playdate",
    target: "thumbv7em-none-eabihf",
    gcc: ARM_GCC,
    packages: ARM_PACKAGES,
    c_flags: "-mthumb -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16 -mword-relocations",
    link_flags: "-Wl,--gc-sections,--emit-relocs",
};

pub const CORTEX_M0: Platform = Platform {
    name: "cortex-m0",
    target: "thumbv6m-none-eabi",
    gcc: ARM_GCC,
    packages: ARM_PACKAGES,
    c_flags: "-mthumb -mcpu=cortex-m0",
    link_flags: GC_SECTIONS,
};

pub const PLAYSTATION: Platform = Platform {
    name: "playstation",
    target: "mipsel-sony-psx",
    gcc: "mipsel-linux-gnu-gcc",
    packages: "gcc-mipsel-linux-gnu",
    c_flags: "-march=r3000 -mabi=32 -msoft-float -mno-abicalls -fno-pic",
    link_flags: GC_SECTIONS,
};

impl Platform {
    /// The name of one of its binutils, such as `ld`.
    pub fn tool(&self, name: &str) -> String {
        format!("{}{name}", self.gcc.trim_end_matches("gcc"))
    }

    /// Whether it has an operating system, and so a shared library.
    pub fn is_desktop(&self) -> bool {
        [LINUX, WINDOWS].contains(self)
    }
}

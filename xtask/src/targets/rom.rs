//! Turns a linked program into a Game Boy Advance cartridge image.

use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

/// The bitmap that a console's BIOS compares before it starts a cartridge.
const LOGO: [u32; 39] = [
    0x51aeff24, 0x21a29a69, 0x0a82843d, 0xad09e484, 0x988b2411, 0x217f81c0, 0x19be52a3, 0x20ce0993,
    0x4a4a4610, 0xec3127f8, 0x33e8c758, 0xbfcee382, 0x94dff485, 0xc1094bce, 0xc08a5694, 0xfca77213,
    0x734d849f, 0x619acaa3, 0x27a39758, 0x769803fc, 0x61c71d23, 0x56ae0403, 0x008438bf, 0xfd0ea740,
    0x03fe52ff, 0xf130956f, 0x85c0fb97, 0x2580d660, 0x03be63a9, 0xe2384e01, 0xff34a2f9, 0x44033ebb,
    0xcb900078, 0x943a1188, 0x637cc065, 0xaf3cf087, 0x8be425d6, 0x72ac0a38, 0x07f8d421,
];
const LOGO_AT: usize = 0x04;
const TITLE_AT: usize = 0xA0;
/// The title, the game's and the maker's code, and a fixed byte.
const TITLE: &[u8; 19] = b"TERRELLA\0\0\0\0ZTRE00\x96";
const CHECKSUM_AT: usize = 0xBD;
/// Spare bytes between the header and the code, which `board::argument` reads.
const ARGUMENT: std::ops::Range<usize> = 0xC0..0xE4;

fn checksum(rom: &[u8]) -> u8 {
    let header = &rom[TITLE_AT..CHECKSUM_AT];
    header.iter().fold(0x19u8.wrapping_neg(), |sum, &byte| sum.wrapping_sub(byte))
}

/// The bytes of a cartridge.
#[derive(Clone)]
pub struct Rom(pub Vec<u8>);

impl Rom {
    /// The program's loaded sections under a header that a console accepts.
    pub fn from_program(shell: &Shell, program: &Path) -> Result<Self> {
        let flat = program.with_extension("bin");
        cmd!(shell, "arm-none-eabi-objcopy -O binary {program} {flat}").quiet().run()?;
        let mut bytes = shell.read_binary_file(flat)?;
        let gap = bytes.get(LOGO_AT..ARGUMENT.end);
        ensure!(
            gap.is_some_and(|gap| gap.iter().all(|&byte| byte == 0)),
            "{} leaves no room for a cartridge header",
            program.display()
        );
        bytes[LOGO_AT..TITLE_AT].copy_from_slice(LOGO.map(u32::to_le_bytes).as_flattened());
        bytes[TITLE_AT..][..TITLE.len()].copy_from_slice(TITLE);
        bytes[CHECKSUM_AT] = checksum(&bytes);
        Ok(Self(bytes))
    }

    /// Whether a console would start it.
    pub fn has_valid_header(&self) -> bool {
        self.0[LOGO_AT..TITLE_AT] == *LOGO.map(u32::to_le_bytes).as_flattened()
            && self.0[TITLE_AT + TITLE.len() - 1] == TITLE[TITLE.len() - 1]
            && self.0[CHECKSUM_AT] == checksum(&self.0)
    }

    /// A copy in which the program finds `text` as its argument.
    pub fn with_argument(&self, text: &str) -> Result<Self> {
        ensure!(text.len() < ARGUMENT.len(), "`{text}` is too long for a ROM's argument");
        let mut copy = self.clone();
        copy.0[ARGUMENT][..text.len()].copy_from_slice(text.as_bytes());
        Ok(copy)
    }
}

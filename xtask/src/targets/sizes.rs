//! Code and RAM on thumbv6m.

use super::{
    firmware::{Firmware, MICROBIT},
    report::Report,
    symbols::Linked,
};
use anyhow::Result;

const KIB: u32 = 1024;
pub const STACK_BYTES: u32 = 4 * KIB;
const NOISE_CODE_BYTES: u32 = 8 * KIB;

pub fn check(firmware: &Firmware, lists_symbols: bool, report: &mut Report) -> Result<()> {
    firmware.build(&["noise_only"], &[MICROBIT])?;
    let noise = Linked::read(&firmware.shell, &firmware.built("noise_only", MICROBIT))?;
    report.at_most("thumbv6m: bytes of code for noise alone", noise.flash_bytes, NOISE_CODE_BYTES);
    let floats = noise.soft_float();
    report.holds(&format!("thumbv6m: soft-float routines: {floats:?}"), floats.is_empty());
    if lists_symbols {
        noise.print_breakdown();
    }
    Ok(())
}

//! The link cable's driver, on two emulated consoles.

use super::{
    emulator::{Console, Emulator},
    firmware::{Firmware, GBA},
    report::Report,
    rom::Rom,
    symbols,
};
use anyhow::Result;

const MIN_BYTES_A_SECOND: u16 = 2_048;
const PULLS: u16 = 6;

/// As in `cable.rs` of the firmware.
#[derive(Clone, Copy)]
struct Tally {
    bytes: u16,
    packets: u16,
    lost: u16,
    wrong: u16,
    is_connected: bool,
}

fn tallies(pair: &mut Console, address: u32) -> Result<[Tally; 2]> {
    let mut tally = |side| -> Result<Tally> {
        pair.turn_to(side)?;
        let read = pair.read_halfwords(address, 5)?;
        let [bytes, packets, lost, wrong, connected] = std::array::from_fn(|at| read[at]);
        Ok(Tally { bytes, packets, lost, wrong, is_connected: connected == 1 })
    };
    Ok([tally(0)?, tally(1)?])
}

pub fn check(firmware: &Firmware, report: &mut Report) -> Result<()> {
    firmware.build(&["cable"], GBA)?;
    let program = firmware.built("cable", GBA);
    let address = symbols::address_of(&firmware.shell, &program, "TALLY")?;
    let rom = Rom::from_program(&firmware.shell, &program)?;
    let pair = &mut Emulator::build(firmware)?.start_all(&rom, &[&[], &[]])?;

    pair.hold(0, 10)?;
    pair.plug()?;
    pair.hold(0, 2 * 60)?;
    let mut last = tallies(pair, address)?;
    let speed = last[0].bytes.min(last[1].bytes) / 2;
    report.holds(
        &format!("link: the cable carries {speed} bytes a second each way, and loses none"),
        speed >= MIN_BYTES_A_SECOND && last.iter().all(|tally| tally.lost + tally.wrong == 0),
    );

    let mut recovers = true;
    for pull in 0..PULLS {
        let is_long = pull % 2 == 0;
        pair.pull()?;
        pair.hold(0, if is_long { 20 } else { 1 })?;
        recovers &= !is_long || tallies(pair, address)?.iter().all(|tally| !tally.is_connected);
        pair.turn_to(usize::from(pull % 3 == 0))?;
        pair.plug()?;
        pair.hold(0, 30)?;
        let now = tallies(pair, address)?;
        recovers &= now.iter().zip(last).all(|(now, last)| {
            now.is_connected && now.packets > last.packets && now.lost <= last.lost + 2
        });
        last = now;
    }
    report.holds(
        &format!("link: it outlasts {PULLS} pulls and swapped plugs, and no packet arrives wrong"),
        recovers && last.iter().all(|tally| tally.wrong == 0),
    );
    Ok(())
}

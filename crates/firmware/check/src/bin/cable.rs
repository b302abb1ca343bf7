//! Sends numbered packets over the GBA's link cable as fast as it can, and tallies those that arrive.
#![no_std]
#![no_main]

use gba::prelude::*;
use terrella_gba_link::{Link, Timer};

/// The bytes and packets that have arrived, the packets that were skipped, those that were not as sent,
/// and whether the other console is there.
#[unsafe(no_mangle)]
static TALLY: [GbaCell<u16>; 5] = [const { GbaCell::new(0) }; 5];

board::program!(main);

extern "C" fn on_interrupt(flags: IrqBits) {
    // SAFETY: this is the handler, and interrupts do not nest.
    unsafe { terrella_gba_link::on_interrupt(flags.to_u16()) }
}

/// Packets of 1 to 128 bytes, which begin with their number.
fn packet(number: u8, buffer: &mut [u8; 128]) -> &[u8] {
    let mut byte = number;
    buffer.fill_with(|| {
        let next = byte.wrapping_mul(5).wrapping_add(1);
        core::mem::replace(&mut byte, next)
    });
    &buffer[..=usize::from(number.wrapping_mul(37) % 128)]
}

fn main() {
    RUST_IRQ_HANDLER.write(Some(on_interrupt));
    DISPSTAT.write(DisplayStatus::new().with_irq_vblank(true));
    IE.write(IrqBits::VBLANK);
    IME.write(true);
    // SAFETY: this is a GBA, and nothing else uses the port or the timer.
    let mut link = unsafe { Link::open(Timer::Three) };
    let add = |index: usize, more: u16| TALLY[index].write(TALLY[index].read().wrapping_add(more));
    let (mut sent, mut expected, buffer) = (0u8, 0u8, &mut [0; 128]);
    loop {
        VBlankIntrWait();
        while let Some(arrived) = link.receive() {
            let number = arrived.first().copied().unwrap_or(0);
            add(0, arrived.len() as u16);
            add(1, 1);
            add(2, number.wrapping_sub(expected).into());
            add(3, (arrived != packet(number, buffer)).into());
            expected = number.wrapping_add(1);
        }
        while link.waiting_bytes() < 128 && link.send(packet(sent, buffer)).is_ok() {
            sent = sent.wrapping_add(1);
        }
        TALLY[4].write(link.is_connected().into());
    }
}

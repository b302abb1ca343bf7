//! The link cable, as the game uses it.

use gba::prelude::{IrqBits, RUST_IRQ_HANDLER};
use terrella_gba_link::{Link, Timer};

/// The protocol paces itself by the clock, and the cable has room for more.
pub const TERMS: terrella_net::Link =
    terrella_net::Link { bytes_per_second: 3_000, ..terrella_net::Link::CABLE };
/// A packet is written only when less than a frame's worth waits, so that it is fresh.
const FRAME_BYTES: usize = 64;

pub struct Cable {
    link: Link,
    /// The time that the protocol has yet to be told of.
    pub untold_ms: u32,
}

extern "C" fn on_interrupt(flags: IrqBits) {
    // SAFETY: this is the handler, and interrupts do not nest.
    unsafe { terrella_gba_link::on_interrupt(flags.to_u16()) }
}

impl Cable {
    /// # Safety
    /// No other is open.
    pub unsafe fn open() -> Self {
        RUST_IRQ_HANDLER.write(Some(on_interrupt));
        // SAFETY: this is a GBA, and the game has no other use for the port or a timer.
        Self { link: unsafe { Link::open(Timer::Three) }, untold_ms: 0 }
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    /// Hands over a packet that has arrived.
    pub fn receive(&mut self, take: impl FnOnce(&[u8])) {
        self.link.receive().map(take);
    }

    /// Sends what `write` puts into a packet, if the cable is free.
    pub fn send(&mut self, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.link.is_connected() && self.link.waiting_bytes() < FRAME_BYTES {
            let packet = &mut [0; TERMS.packet_bytes as usize];
            if let len @ 1.. = write(packet) {
                self.link.send(&packet[..len]).expect("the queue is nearly empty");
            }
        }
    }
}

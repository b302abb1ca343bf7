//! Packets between two Game Boy Advances, over the link cable.
//!
//! A packet arrives whole and in order, or not at all. Packets wait while the cable is out, and only
//! the one that was under way is lost. Nothing is sent again: that is for the protocol above.
//!
//! ```no_run
//! use terrella_gba_link::{Link, Timer};
//!
//! // The game's interrupt handler, which is given the flags that it has acknowledged.
//! extern "C" fn on_interrupt(flags: u16) {
//!     // SAFETY: this is the handler, and it does not interrupt itself.
//!     unsafe { terrella_gba_link::on_interrupt(flags) }
//! }
//!
//! // SAFETY: this runs on a GBA, and nothing else uses the port or this timer.
//! let mut link = unsafe { Link::open(Timer::Three) };
//! // In each frame:
//! while let Some(packet) = link.receive() {
//!     // ...
//! }
//! if link.is_connected() && link.waiting_bytes() == 0 {
//!     link.send(b"hello")?;
//! }
//! # Ok::<(), terrella_gba_link::SendError>(())
//! ```
//!
//! The port runs in multi-play mode at 115,200 baud. A word is lost if the game masks interrupts
//! for more than about 1,500 cycles, as a long DMA does.
#![cfg_attr(not(test), no_std)]

mod frame;
mod port;
mod pump;
mod queue;
#[cfg(test)]
mod tests;

pub use frame::MAX_PACKET_BYTES;
pub use port::Timer;

use frame::Decoder;
use port::{Hardware, SERIAL_INTERRUPT};
use pump::Pump;
use queue::Shared;

// These begin as zeros, so that they take none of the internal RAM.
static PUMP: Pump = Pump::new();
/// The timer of the open link.
static TIMER: Shared<Timer> = Shared::new(Timer::Zero);
static IS_OPEN: Shared<bool> = Shared::new(false);

/// Why a packet was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// It has more than [`MAX_PACKET_BYTES`].
    #[error("a packet holds at most {MAX_PACKET_BYTES} bytes")]
    TooLong,
    /// Earlier packets fill the queue, which holds about 1 KiB.
    #[error("the queue of packets is full")]
    Full,
}

/// One end of the cable. Dropping it switches the port, the timer and their interrupts off.
#[derive(Debug)]
pub struct Link {
    decoder: Decoder,
}

impl Link {
    /// Switches on the port, the timer and their two interrupts. The cable may come later.
    ///
    /// # Safety
    /// The program runs on a Game Boy Advance. No other `Link` exists, and nothing else uses the port
    /// or the timer.
    pub unsafe fn open(timer: Timer) -> Self {
        TIMER.set(timer);
        // SAFETY: the caller vouches for the console.
        let port = &mut unsafe { Hardware::new(timer) };
        PUMP.start(port);
        IS_OPEN.set(true);
        port.enable_interrupts(true);
        Self { decoder: Decoder::new() }
    }

    /// Whether the other console has been heard within the last quarter of a second.
    pub fn is_connected(&self) -> bool {
        PUMP.is_connected()
    }

    /// Whether this console has the cable's small plug. While connected, exactly one of the two has.
    pub fn is_parent(&self) -> bool {
        PUMP.is_parent()
    }

    /// Queues a packet.
    pub fn send(&mut self, packet: &[u8]) -> Result<(), SendError> {
        PUMP.send(packet)
    }

    /// The bytes that have yet to go out, with six for each packet. About 70 go in a frame.
    pub fn waiting_bytes(&self) -> usize {
        2 * PUMP.outgoing.len()
    }

    /// The next packet that has arrived. Those of half a second are kept, and later ones are lost.
    pub fn receive(&mut self) -> Option<&[u8]> {
        self.decoder.next_packet(|| PUMP.incoming.pop())
    }

    /// How many packets have arrived damaged, and were dropped.
    pub fn damaged_packets(&self) -> u32 {
        self.decoder.damaged
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // SAFETY: the caller of `open` vouched for the console.
        let port = &mut unsafe { Hardware::new(TIMER.get()) };
        port.enable_interrupts(false);
        IS_OPEN.set(false);
        port.switch_off();
    }
}

/// Moves a word each way. `flags` are the bits of the `IF` register; it ignores those of others, and
/// all while no [`Link`] is open.
///
/// # Safety
/// Only the console's interrupt handler calls it, and no call interrupts another.
#[inline]
pub unsafe fn on_interrupt(flags: u16) {
    if !IS_OPEN.get() {
        return;
    }
    let timer = TIMER.get();
    // SAFETY: the caller vouches for the console.
    let port = &mut unsafe { Hardware::new(timer) };
    if flags & SERIAL_INTERRUPT != 0 {
        PUMP.on_transfer(port);
    }
    if flags & timer.interrupt() != 0 {
        PUMP.on_timer(port);
    }
}

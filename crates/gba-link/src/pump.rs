//! What the interrupts do: move words between the queues and the port.
//!
//! Each console takes one interrupt for a transfer. The parent's is its timer's, in which it reads the
//! last transfer and starts the next. The child's comes at a transfer's end.

use crate::SendError;
use crate::frame::{self, ABSENT, IDLE, MAX_PACKET_BYTES};
use crate::port::{Lines, Port};
use crate::queue::{Queue, Shared};

// Times are in counts of 64 cycles.
/// A transfer takes 90, and the child has the rest to load its next word.
const BUSY_PACE: u16 = 120;
/// While neither console has anything to say, fewer transfers spare both their interrupts.
const IDLE_PACE: u16 = 768;
/// How often a child looks whether it has become the parent, or is alone.
const WATCH_PACE: u16 = 4_096;
const PATIENCE: u32 = 65_536;

pub(crate) struct Pump {
    is_parent: Shared<bool>,
    is_connected: Shared<bool>,
    /// What the timer is set to.
    pace: Shared<u16>,
    /// The time since a word came, or the port was restarted.
    silence: Shared<u32>,
    pub(crate) outgoing: Queue<512>,
    pub(crate) incoming: Queue<1024>,
}

impl Pump {
    pub(crate) const fn new() -> Self {
        Self {
            is_parent: Shared::new(false),
            is_connected: Shared::new(false),
            pace: Shared::new(0),
            silence: Shared::new(0),
            outgoing: Queue::new(),
            incoming: Queue::new(),
        }
    }

    pub(crate) fn start(&self, port: &mut impl Port) {
        self.outgoing.clear();
        self.incoming.clear();
        self.restart(port);
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.is_connected.get()
    }

    pub(crate) fn is_parent(&self) -> bool {
        self.is_parent.get()
    }

    pub(crate) fn send(&self, packet: &[u8]) -> Result<(), SendError> {
        if packet.len() > MAX_PACKET_BYTES {
            return Err(SendError::TooLong);
        }
        let fits = self.outgoing.push_all(|batch| frame::encode(packet, |word| batch.put(word)));
        if fits { Ok(()) } else { Err(SendError::Full) }
    }

    #[inline]
    pub(crate) fn on_transfer(&self, port: &mut impl Port) {
        let heard = port.received(false);
        port.load(self.next_word(heard));
        self.take(heard);
    }

    #[inline]
    pub(crate) fn on_timer(&self, port: &mut impl Port) {
        let was_parent = self.is_parent.get();
        match port.lines() {
            Lines::Parent => {
                let heard = if was_parent { port.received(true) } else { ABSENT };
                let said = self.next_word(heard);
                port.load(said);
                port.start_transfer();
                // The timer begins anew, so that a late interrupt takes no time from the child.
                self.set_pace(
                    port,
                    if said == IDLE && heard >= IDLE { IDLE_PACE } else { BUSY_PACE },
                );
                self.is_parent.set(true);
                if self.take(heard) {
                    return;
                }
            }
            Lines::Child if was_parent => return self.restart(port),
            Lines::Child | Lines::Busy => {}
        }
        self.silence.set(self.silence.get() + u32::from(self.pace.get()));
        if self.silence.get() >= PATIENCE {
            self.restart(port);
        }
    }

    /// Packets wait while nobody listens.
    #[inline(always)]
    fn next_word(&self, heard: u16) -> u16 {
        if heard == ABSENT { IDLE } else { self.outgoing.pop().unwrap_or(IDLE) }
    }

    /// Returns whether a console sent this word.
    #[inline(always)]
    fn take(&self, heard: u16) -> bool {
        if heard < IDLE {
            // A word that finds no room fails its packet's check.
            self.incoming.push_all(|batch| batch.put(heard));
        }
        if heard != ABSENT {
            self.silence.set(0);
            self.is_connected.set(true);
        }
        heard != ABSENT
    }

    #[inline(always)]
    fn set_pace(&self, port: &mut impl Port, pace: u16) {
        port.set_timer(pace);
        self.pace.set(pace);
    }

    #[cold]
    fn restart(&self, port: &mut impl Port) {
        port.restart();
        port.load(IDLE);
        self.set_pace(port, WATCH_PACE);
        self.is_parent.set(false);
        self.is_connected.set(false);
        self.silence.set(0);
    }
}

//! The serial port in multi-play mode, and the timer that paces it.

use core::ptr::with_exposed_provenance_mut as address;

const TIMERS: usize = 0x0400_0100;
/// The parent's word of the last transfer, and then the first child's.
const RECEIVED: usize = 0x0400_0120;
const CONTROL: usize = 0x0400_0128;
const SEND: usize = 0x0400_012A;
const MODE: usize = 0x0400_0134;
const ENABLED_INTERRUPTS: usize = 0x0400_0200;
const RAISED_INTERRUPTS: usize = 0x0400_0202;

pub(crate) const SERIAL_INTERRUPT: u16 = 1 << 7;
/// Values of [`MODE`].
const SERIAL: u16 = 0;
const GENERAL_PURPOSE: u16 = 1 << 15;
/// Bits of [`CONTROL`].
const MULTI_PLAY_AT_115_200: u16 = 1 << 13 | 3;
const IS_CHILD: u16 = 1 << 2;
const ALL_ARE_READY: u16 = 1 << 3;
const IS_BUSY: u16 = 1 << 7;
const INTERRUPTS: u16 = 1 << 14;
/// A timer that runs, interrupts, and counts every 64th cycle.
const TIMER_RUNS: u16 = 1 << 7 | 1 << 6 | 1;

/// One of the console's four timers. Sound takes the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Timer {
    Zero,
    One,
    Two,
    Three,
}

impl Timer {
    pub(crate) fn interrupt(self) -> u16 {
        8 << self as u16
    }
}

/// What the port's lines say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    /// A transfer is under way, during which a child's lines look like a parent's.
    Busy,
    /// This console has the small plug, and may start a transfer.
    Parent,
    /// It has the large plug, or none, or the other console is in another mode.
    Child,
}

/// Tests put a model of the cable behind it.
pub(crate) trait Port {
    /// Leaves multi-play mode and enters it again as a child, which ends a transfer that hangs.
    fn restart(&mut self);

    fn lines(&mut self) -> Lines;

    /// The other console's word of the last transfer.
    fn received(&mut self, is_parent: bool) -> u16;

    /// Sets this console's word for all transfers from now on.
    fn load(&mut self, word: u16);

    /// Starts a transfer, whose end will raise no interrupt here.
    fn start_transfer(&mut self);

    /// Has the timer interrupt after every so many counts of 64 cycles, from now.
    fn set_timer(&mut self, counts: u16);
}

pub(crate) struct Hardware(Timer);

impl Hardware {
    /// # Safety
    /// The program runs on a Game Boy Advance, and the port and the timer are ours.
    #[inline(always)]
    pub(crate) unsafe fn new(timer: Timer) -> Self {
        Self(timer)
    }

    #[inline(always)]
    fn read(&mut self, register: usize) -> u16 {
        // SAFETY: the callers name the console's registers.
        unsafe { address::<u16>(register).read_volatile() }
    }

    #[inline(always)]
    fn write(&mut self, register: usize, value: u16) {
        // SAFETY: likewise.
        unsafe { address::<u16>(register).write_volatile(value) }
    }

    /// The timer's count. Its control register follows.
    fn timer(&self) -> usize {
        TIMERS + 4 * self.0 as usize
    }

    pub(crate) fn enable_interrupts(&mut self, are_on: bool) {
        let ours = SERIAL_INTERRUPT | self.0.interrupt();
        let others = self.read(ENABLED_INTERRUPTS) & !ours;
        self.write(RAISED_INTERRUPTS, ours);
        self.write(ENABLED_INTERRUPTS, if are_on { others | ours } else { others });
    }

    pub(crate) fn switch_off(&mut self) {
        self.write(self.timer() + 2, 0);
        self.write(MODE, GENERAL_PURPOSE);
    }
}

impl Port for Hardware {
    fn restart(&mut self) {
        self.write(MODE, GENERAL_PURPOSE);
        self.write(MODE, SERIAL);
        self.write(CONTROL, MULTI_PLAY_AT_115_200);
        self.write(CONTROL, MULTI_PLAY_AT_115_200 | INTERRUPTS);
    }

    #[inline(always)]
    fn lines(&mut self) -> Lines {
        match self.read(CONTROL) & (IS_BUSY | IS_CHILD | ALL_ARE_READY) {
            IS_BUSY.. => Lines::Busy,
            ALL_ARE_READY => Lines::Parent,
            _ => Lines::Child,
        }
    }

    #[inline(always)]
    fn received(&mut self, is_parent: bool) -> u16 {
        self.read(RECEIVED + 2 * usize::from(is_parent))
    }

    #[inline(always)]
    fn load(&mut self, word: u16) {
        self.write(SEND, word);
    }

    #[inline(always)]
    fn start_transfer(&mut self) {
        self.write(CONTROL, MULTI_PLAY_AT_115_200 | IS_BUSY);
    }

    #[inline(always)]
    fn set_timer(&mut self, counts: u16) {
        let timer = self.timer();
        self.write(timer + 2, 0);
        self.write(timer, counts.wrapping_neg());
        self.write(timer + 2, TIMER_RUNS);
    }
}

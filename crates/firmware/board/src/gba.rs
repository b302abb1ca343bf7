//! The Game Boy Advance. The `gba` crate's start-up code sets the cartridge's wait states as retail
//! games do (WAITCNT = 0x4317: 3 and 1 for ROM with prefetch, 8 for the save chip).

use gba::prelude::*;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}

/// Writes to mGBA's debug log, which a real console ignores.
pub(crate) fn write(line: &[u8]) {
    for (place, &byte) in MGBA_LOG_BUFFER.iter().zip(line.trim_ascii_end()) {
        place.write(byte);
    }
    MGBA_LOG_SEND.write(MgbaMessageLevel::Info);
}

pub(crate) fn exit() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Runs `work` and counts its cycles on timers 0 and 1. The profiler samples while they run.
#[inline(always)]
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, u32) {
    start_timers();
    let result = core::hint::black_box(core::hint::black_box(work)());
    (result, stop_timers())
}

#[inline(never)]
fn start_timers() {
    TIMER1_CONTROL.write(TimerControl::new().with_cascade(true).with_enabled(true));
    TIMER0_CONTROL.write(TimerControl::new().with_enabled(true));
}

#[inline(never)]
fn stop_timers() -> u32 {
    TIMER0_CONTROL.write(TimerControl::new());
    let cycles = u32::from(TIMER1_COUNT.read()) << 16 | u32::from(TIMER0_COUNT.read());
    TIMER1_CONTROL.write(TimerControl::new());
    cycles
}

/// The text that `cargo xtask` put between the cartridge's header and its code.
pub fn argument() -> &'static str {
    // SAFETY: this is ROM, and the last of these bytes is always zero.
    let text =
        unsafe { core::ffi::CStr::from_ptr(core::ptr::with_exposed_provenance(0x0800_00C0)) };
    text.to_str().expect("the argument is text")
}

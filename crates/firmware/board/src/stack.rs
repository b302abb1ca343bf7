//! Measures the stack by painting it, and later looking how far the paint was rubbed off.

const PAINT: u32 = 0x5AC3_A53C;

unsafe extern "C" {
    /// The top of the stack, from the linker script.
    static mut _stack_start: u32;
    /// The lowest word that the stack may use.
    static mut _stack_end: u32;
}

/// Paints all of the stack that is not in use.
#[inline(never)]
pub fn paint() {
    let stack_pointer: *mut u32;
    // SAFETY: the words between the statics and the stack pointer belong to nobody. Interrupts on
    // the GBA have a stack of their own, and the micro:bit takes none.
    unsafe {
        core::arch::asm!("mov {}, sp", out(reg) stack_pointer, options(nomem, nostack));
        let mut word = &raw mut _stack_end;
        while word < stack_pointer {
            word.write_volatile(PAINT);
            word = word.wrapping_add(1);
        }
    }
}

/// The most stack that was in use since [`paint`], the caller's own included.
///
/// # Panics
/// If the stack reached the statics.
#[inline(never)]
pub fn peak_bytes() -> u32 {
    let mut word = &raw const _stack_end;
    // SAFETY: the search stays within the stack, since this call has itself rubbed paint off.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    assert!(word != &raw const _stack_end, "the stack overflowed");
    ((&raw const _stack_start).addr() - word.addr()) as u32
}

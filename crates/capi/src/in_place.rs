//! Builds a large value where it will lie.

use core::mem::MaybeUninit;

/// The compiler builds the value on the stack and copies it over. As this is a call of its own, that
/// stack is in use only meanwhile.
#[cfg(not(all(target_arch = "arm", target_abi = "eabi")))]
#[inline(never)]
pub(crate) fn build_in<T>(place: &mut MaybeUninit<T>, build: impl FnOnce() -> T) {
    place.write(build());
}

/// A microcontroller's stack has no room for that copy, which is nearly 2 KiB for a world. ARM's
/// calling convention has a function write a large result to the address in r0. Rust cannot name that
/// address, so the call is made by hand. Hard-float chips have the stack, and lack registers that the
/// call would have to name.
#[cfg(all(target_arch = "arm", target_abi = "eabi"))]
pub(crate) fn build_in<T, F: FnOnce() -> T>(place: &mut MaybeUninit<T>, build: F) {
    use core::mem::ManuallyDrop;

    unsafe extern "C" fn run<T, F: FnOnce() -> T>(build: &mut ManuallyDrop<F>) -> T {
        let build = unsafe { ManuallyDrop::take(build) };
        build()
    }

    // A small result may come back in registers.
    if size_of::<T>() <= 32 {
        place.write(build());
        return;
    }
    let mut build = ManuallyDrop::new(build);
    unsafe {
        core::arch::asm!(
            "bl {run}",
            run = sym run::<T, F>,
            in("r0") place.as_mut_ptr(),
            in("r1") &raw mut build,
            clobber_abi("C"),
        );
    }
}

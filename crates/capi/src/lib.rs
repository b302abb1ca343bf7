//! Terrella for C and C++. `include/terrella.h` is generated from this crate, and its opening
//! comment is the contract that every `unsafe` function here relies on.
#![no_std]
#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]
// A new case of one of the core's enums has to get a code here, and not fall into a `_` arm.
#![warn(clippy::wildcard_enum_match_arm)]

pub mod blueprint;
#[cfg(feature = "gba")]
pub mod gba;
pub mod generator;
pub mod handle;
pub mod horizon;
mod in_place;
pub mod item;
#[cfg(feature = "life")]
pub mod life;
pub mod light;
pub mod medium;
pub mod memory;
pub mod mesh;
pub mod names;
#[cfg(feature = "net")]
pub mod net;
pub mod noise;
pub mod own_columns;
mod physics;
pub mod places;
pub mod presets;
pub mod seed;
pub mod shapes;
mod sized;
pub mod slots;
pub mod status;
pub mod tile;
pub mod tile_light;
pub mod version;
pub mod world;

/// No input makes the core panic, so this only has to stop.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(any(unix, windows))]
    {
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
    #[cfg(not(any(unix, windows)))]
    loop {
        core::hint::spin_loop();
    }
}

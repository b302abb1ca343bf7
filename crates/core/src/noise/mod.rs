//! Fixed-point noise that gives the same bits on every CPU, as fine at any `i32` coordinate as at
//! the origin. It needs no world.
//!
//! Each noise has a call for one point and a much faster one that fills a rectangle with exactly
//! the same samples. A rectangle is `width` samples wide and as long as its slice, row after row.
//!
//! ```
//! use terrella::{Seed, hash::Key, noise::{Basis, Fbm, Frequency}};
//!
//! let hills = Fbm::new(Key::new(Seed(7), 0), Basis::Value, Frequency::ratio(1, 50), 4);
//! let mut tile = [0; 16 * 16];
//! hills.fill(-32, 48, 16, &mut tile);
//! assert_eq!(tile[2 * 16 + 5], hills.sample(-32 + 5, 48 + 2));
//! ```

mod fbm;
mod lattice;
mod octave;
mod simplex;
mod simplex3;
#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod strips;
#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests;
mod value;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;
mod warp;
mod worley;

pub use fbm::{Basis, Fbm};
pub use lattice::Frequency;
pub use octave::Ratio;
pub use simplex3::Simplex3;
pub use warp::Warp;
pub use worley::{Cell, Worley};

use terrella_lanes as lanes;

/// The sample that stands for 1. Samples stay just short of it, so they fit an `i16`.
pub const ONE: i32 = 1 << 15;

/// Fills a rectangle a point at a time.
fn fill_by_points(x: i32, z: i32, width: usize, out: &mut [i16], sample: &dyn Fn(i32, i32) -> i16) {
    let (mut dx, mut z) = (0, z);
    for slot in out.iter_mut().take_while(|_| width > 0) {
        *slot = sample(x.wrapping_add(dx as i32), z);
        dx += 1;
        if dx == width {
            (dx, z) = (0, z.wrapping_add(1));
        }
    }
}

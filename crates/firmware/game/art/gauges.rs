//! Hearts, food, a tool's wear, and the small digits of a stack's count.

use crate::canvas::{Canvas, Rgb};
use crate::pictures::Gauge;
use crate::scenery::{BANNER, GOLD, INK, LEAVES, WHITE, WOOD};

const EMPTY: Rgb = 0x585868;
const BLOOD: Rgb = 0xf03048;
/// `#` is the gauge's colour, and `o` white.
const HEART: [&str; 6] = [".#..#.", "#o####", "######", "######", ".####.", "..##.."];
const DRUMSTICK: [&str; 6] = ["..###.", ".#####", ".#####", ".####.", "oo#...", "oo...."];
/// Five rows of three bits each.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

/// Two signs side by side, of which from none to four halves are full.
pub fn pictures(gauge: Gauge) -> Vec<Canvas> {
    let (rows, colour) = match gauge {
        Gauge::Health => (HEART, BLOOD),
        Gauge::Food => (DRUMSTICK, WOOD[2]),
    };
    let picture = |halves: i32| {
        Canvas::new(16, 8).paint(|x, y| {
            let row = rows.get(usize::try_from(y - 1).ok()?)?;
            match row.as_bytes().get(usize::try_from(x % 8 - 1).ok()?)? {
                b'.' => None,
                _ if x / 4 >= halves => Some(EMPTY),
                b'#' => Some(colour),
                _ => Some(WHITE),
            }
        })
    };
    (0..=4).map(|halves| picture(halves).outlined(INK)).collect()
}

/// A bar of 16 × 8 pixels, from nearly worn out to new.
pub fn wear() -> Vec<Canvas> {
    let colours = [BANNER, GOLD, GOLD, LEAVES[2], LEAVES[2], LEAVES[2]];
    let bar = |(left, colour)| {
        Canvas::new(16, 8).rect(1..15, 4..8, INK).rect(2..2 + 2 * left, 5..7, colour)
    };
    (1..).zip(colours).map(bar).collect()
}

pub fn digits() -> Vec<Canvas> {
    let digit = |bits: u16| {
        let is_set =
            |x, y| (1..4).contains(&x) && (1..6).contains(&y) && bits >> (18 - 3 * y - x) & 1 != 0;
        Canvas::new(8, 8).rect(0..5, 0..7, INK).paint(|x, y| is_set(x, y).then_some(WHITE))
    };
    Vec::from(DIGITS.map(digit))
}

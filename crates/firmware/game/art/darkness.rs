//! The veil that lies over the world at night. Lamps thin it, since the console blends a layer evenly.

use crate::canvas::{Canvas, Rgb};

const NIGHT: Rgb = 0x081038;
/// The order in which the pixels of a square of 4 × 4 clear, which spreads them evenly.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Squares of 8 × 8 pixels, from wholly dark to wholly clear.
pub fn veils() -> Vec<Canvas> {
    let veil = |clear| {
        Canvas::new(8, 8)
            .paint(|x, y| (DITHER[y as usize % 4][x as usize % 4] >= clear).then_some(NIGHT))
    };
    (0..=16).map(veil).collect()
}

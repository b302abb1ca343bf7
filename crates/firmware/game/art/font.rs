//! Letters. In `font.txt`, a line of characters stands above the eight lines that draw them.

use crate::canvas::{Canvas, Rgb};

const PAPER: Rgb = 0x182840;
/// Plain, bright and dim.
pub const INKS: [Rgb; 3] = [0xf0f0e8, 0xf8d048, 0x8098b8];

const FONT: &str = include_str!("font.txt");
const PITCH: usize = 6;

/// The 96 characters from the space on. Those that the font lacks are blank.
pub fn glyphs(ink: Rgb) -> Vec<Canvas> {
    let lines = Vec::from_iter(FONT.lines());
    let glyph = |character: char| {
        let paper = Canvas::new(8, 8).rect(0..8, 0..8, PAPER);
        let found = lines.chunks(9).find_map(|band| {
            Some((band, band[0].chars().step_by(PITCH).position(|drawn| drawn == character)?))
        });
        let Some((band, place)) = found else { return paper };
        let is_set = |x: i32, y: i32| {
            (0..5).contains(&x)
                && band[1 + y as usize].as_bytes()[place * PITCH + x as usize] == b'#'
        };
        // Each stroke is widened by a pixel, unless that would close a gap.
        paper.paint(|x, y| (is_set(x - 1, y) || is_set(x - 2, y) && !is_set(x, y)).then_some(ink))
    };
    (' '..='\x7f').map(glyph).collect()
}

//! Plants, lamps and items, drawn as text.

use super::picture::{CLEAR, Picture, Pixel, SIDE, rgb, tone};

const SHEET: &str = include_str!("sprites.txt");

/// The sprite of this name, centred at the bottom of its picture. Digits are tones of `colour`.
pub fn by_name(name: &str, colour: Pixel) -> Option<Picture> {
    let rows: Vec<&[u8]> = sprites().find(|(it, _)| *it == name)?.1;
    let (left, top) = ((SIDE - rows[0].len() as i32) / 2, SIDE - rows.len() as i32);
    Some(Picture::new(SIDE, |x, y| {
        let letter = rows.get((y - top) as usize).and_then(|row| row.get((x - left) as usize));
        letter.and_then(|&letter| ink(letter, colour)).unwrap_or(CLEAR)
    }))
}

/// Each sprite is a line `= name`, and then its rows.
fn sprites() -> impl Iterator<Item = (&'static str, Vec<&'static [u8]>)> {
    SHEET.split("= ").skip(1).filter_map(|sprite| {
        let mut lines = sprite.split_whitespace();
        Some((lines.next()?, lines.map(str::as_bytes).collect()))
    })
}

fn ink(letter: u8, colour: Pixel) -> Option<Pixel> {
    Some(match letter {
        b'.' => CLEAR,
        b'1'..=b'5' => tone(colour, 0.17 * (f32::from(letter) - f32::from(b'3'))),
        b'g' => rgb(0x3e7d36),
        b'G' => rgb(0x62a548),
        b'w' => rgb(0x60421f),
        b'W' => rgb(0x97703a),
        b'i' => rgb(0x33323a),
        b'I' => rgb(0x55545e),
        b's' => rgb(0x98a0ac),
        b'S' => rgb(0xe2e7ee),
        b'o' => rgb(0xf08a24),
        b'y' => rgb(0xffd04a),
        b'Y' => rgb(0xfff6c8),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_is_a_rectangle_of_known_inks_that_fits() {
        for (name, rows) in sprites() {
            assert!(rows.len().max(rows[0].len()) <= SIDE as usize, "{name}");
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{name}");
            assert!(rows.concat().iter().all(|&letter| ink(letter, CLEAR).is_some()), "{name}");
        }
    }
}

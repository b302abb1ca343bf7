//! Animals, townspeople and what comes out of the dark. All look west.

use crate::canvas::{Canvas, Rgb, Shades};
use crate::figures::{self, SKIN};
use crate::pictures::Creature;
use crate::scenery::{BANNER, GOLD, INK, ROCK, WHITE, WOOD};

const WOOL: Shades = [ROCK[2], WHITE, WHITE];
const BONE: Rgb = 0xf0e0c0;
const SMOCK: Shades = [0x604080, 0x8860b0, 0xb088d0];
const RAGS: Shades = [0x285860, 0x388088, 0x388088];
const ROT: Rgb = 0x88c070;

/// At rest, and in mid-stride.
pub fn pictures(creature: Creature) -> Vec<Canvas> {
    Vec::from([false, true].map(|strides| draw(creature, strides).outlined(INK)))
}

fn draw(creature: Creature, strides: bool) -> Canvas {
    match creature {
        Creature::Sheep => animal(strides, WOOL, ROCK[0], 3.8),
        Creature::Deer => animal(strides, WOOD, WOOD[2], 2.6)
            .dots(&[(1, 1), (2, 2), (2, 3), (5, 1), (4, 2), (4, 3)], BONE)
            .dots(&[(14, 7), (9, 8), (11, 9)], WHITE),
        Creature::Wolf => animal(strides, ROCK, ROCK[2], 2.4)
            .dots(&[(2, 3), (4, 3), (14, 7), (14, 6)], ROCK[0])
            .dots(&[(3, 6)], BANNER),
        Creature::Villager => figures::body(strides, SMOCK, SKIN)
            .ball((8.5, 3.6), (4.0, 2.0), WOOD)
            .rect(10..12, 4..8, WOOD[1])
            .rect(5..8, 10..14, WHITE)
            .dots(&[(5, 6), (5, 7), (8, 6), (8, 7)], INK),
        Creature::Zombie => legs(strides, [6, 9], 12, WOOD[0])
            .ball((8.5, 10.5), (3.4, 3.0), RAGS)
            .rect(1..8, 9..11, ROT)
            .ball((7.5, 4.8), (3.8, 3.6), [ROT; 3])
            .rect(7..11, 1..3, RAGS[0])
            .rect(5..8, 7..8, INK)
            .dots(&[(5, 4), (5, 5), (8, 4), (8, 5)], BANNER),
        Creature::Skeleton => legs(strides, [6, 9], 12, BONE)
            .paint(|x, y| ((5..12).contains(&x) && [9, 11].contains(&y)).then_some(BONE))
            .rect(8..9, 8..13, BONE)
            .rect(2..3, 3..10, ROCK[2])
            .rect(1..5, 10..11, GOLD)
            .ball((8.0, 4.4), (3.6, 3.4), [WHITE; 3])
            .rect(5..7, 4..6, INK)
            .rect(8..10, 4..6, INK),
    }
}

/// Two legs from the row `hip` down, which part in mid-stride.
fn legs(strides: bool, [front, back]: [i32; 2], hip: i32, colour: Rgb) -> Canvas {
    Canvas::new(16, 16).paint(|x, y| {
        let swing = if strides { (y - hip + 1) / 2 } else { 0 };
        let is_leg = [front - swing, back + swing].iter().any(|left| (0..2).contains(&(x - left)));
        (is_leg && (hip..15).contains(&y)).then_some(colour)
    })
}

fn animal(strides: bool, coat: Shades, head: Rgb, girth: f32) -> Canvas {
    legs(strides, [5, 11], 11, coat[0])
        .ball((9.0, 9.0), (5.2, girth), coat)
        .ball((3.5, 6.5), (2.6, 2.4), [head; 3])
        .dots(&[(3, 6)], INK)
}

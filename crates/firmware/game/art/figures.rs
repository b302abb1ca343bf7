//! The player, and the marks that follow the player about.

use crate::canvas::{Canvas, Rgb, Shades};
use crate::pictures::Figure;
use crate::scenery::{GOLD, INK, WHITE, WOOD};

const COAT: Shades = [0xa82830, 0xe04040, 0xf87060];
const STRAW: Shades = [0xc89830, GOLD, 0xf8e890];
const SKIN: Rgb = 0xf8c8a0;
const TROUSERS: Rgb = 0x385090;

pub fn figure(figure: Figure) -> Canvas {
    let canvas = Canvas::new(16, 16);
    match figure {
        Figure::Front | Figure::FrontStride => hatted(
            body(figure == Figure::FrontStride, SKIN).dots(&[(6, 6), (9, 6), (6, 7), (9, 7)], INK),
        ),
        Figure::Back | Figure::BackStride => {
            hatted(body(figure == Figure::BackStride, WOOD[1]).rect(6..10, 9..12, WOOD[2]))
        }
        Figure::Side | Figure::SideStride => hatted(
            body(figure == Figure::SideStride, SKIN)
                .rect(4..7, 5..8, WOOD[1])
                .rect(3..6, 9..12, WOOD[2])
                .dots(&[(10, 6), (10, 7)], INK),
        ),
        Figure::Boat => {
            let hull = canvas.clone().ball((8.0, 9.0), (7.2, 6.0), WOOD);
            canvas
                .paint(|x, y| hull.get(x, y).filter(|_| y > 9))
                .rect(1..15, 9..10, WOOD[2])
                .outlined(INK)
        }
        Figure::Cursor => canvas.paint(|x, y| {
            let (across, down) = (x.min(15 - x), y.min(15 - y));
            (across.min(down) == 1 && across.max(down) < 4).then_some(WHITE)
        }),
        Figure::Pin => canvas.ball((8.0, 8.0), (2.4, 2.4), COAT).outlined(WHITE).outlined(INK),
    }
}

fn body(strides: bool, head: Rgb) -> Canvas {
    let lift = i32::from(strides);
    Canvas::new(16, 16)
        .rect(5..7, 12..15, TROUSERS)
        .rect(9..11, 12..15 - lift, TROUSERS)
        .ball((8.0, 11.0), (4.2, 2.6), COAT)
        .dots(&[(3, 11 - lift), (12, 11)], SKIN)
        .ball((8.0, 6.0), (4.0, 3.2), [head; 3])
}

fn hatted(body: Canvas) -> Canvas {
    body.ball((8.0, 4.2), (6.4, 1.3), STRAW).ball((8.0, 2.6), (3.4, 1.8), STRAW).outlined(INK)
}

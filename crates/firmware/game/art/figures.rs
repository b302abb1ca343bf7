//! The players, and the marks that follow them about.

use crate::canvas::{Canvas, Rgb, Shades};
use crate::pictures::{Figure, Pose};
use crate::scenery::{GOLD, INK, WHITE, WOOD};

/// Of the host, and of the guest.
pub const COATS: [Shades; 2] = [[0xa82830, 0xe04040, 0xf87060], [0x385090, 0x4078e0, 0x78b0f8]];
const STRAW: Shades = [0xc89830, GOLD, 0xf8e890];
pub const SKIN: Rgb = 0xf8c8a0;
const TROUSERS: Rgb = 0x385090;
const SLOT: Rgb = 0x506888;

pub fn player(pose: Pose, coat: Shades) -> Canvas {
    let body = |head| body(pose as u8 % 2 == 1, coat, head);
    hatted(match pose {
        Pose::Front | Pose::FrontStride => body(SKIN).dots(&[(6, 6), (9, 6), (6, 7), (9, 7)], INK),
        Pose::Back | Pose::BackStride => body(WOOD[1]).rect(6..10, 9..12, WOOD[2]),
        Pose::Side | Pose::SideStride => body(SKIN)
            .rect(4..7, 5..8, WOOD[1])
            .rect(3..6, 9..12, WOOD[2])
            .dots(&[(10, 6), (10, 7)], INK),
    })
}

pub fn figure(figure: Figure) -> Canvas {
    let canvas = Canvas::new(16, 16);
    match figure {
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
        Figure::Pin => canvas.ball((8.0, 8.0), (2.4, 2.4), COATS[0]).outlined(WHITE).outlined(INK),
        Figure::Slot => canvas.rect(0..16, 0..16, WHITE).rect(1..15, 1..15, SLOT),
        Figure::Blow => canvas
            .stroke((3.0, 3.0), (13.0, 13.0), 0.8, GOLD)
            .stroke((13.0, 3.0), (3.0, 13.0), 0.8, GOLD)
            .ball((8.0, 8.0), (2.8, 2.8), [WHITE; 3])
            .outlined(COATS[0][1]),
        Figure::Scratched => cracks(2.5),
        Figure::Cracked => cracks(4.5),
        Figure::Crumbling => cracks(7.0),
    }
}

/// Crooked lines from the middle of a tile.
fn cracks(reach: f32) -> Canvas {
    [0.3f32, 1.7, 2.8, 4.0, 5.2].into_iter().fold(Canvas::new(16, 16), |canvas, angle| {
        let at = |far: f32, angle: f32| (8.0 + far * angle.cos(), 8.0 + far * angle.sin());
        let bend = at(reach / 2.0, angle + 0.4);
        canvas.stroke((8.0, 8.0), bend, 0.6, INK).stroke(bend, at(reach, angle), 0.6, INK)
    })
}

pub fn body(strides: bool, coat: Shades, head: Rgb) -> Canvas {
    let lift = i32::from(strides);
    Canvas::new(16, 16)
        .rect(5..7, 12..15, TROUSERS)
        .rect(9..11, 12..15 - lift, TROUSERS)
        .ball((8.0, 11.0), (4.2, 2.6), coat)
        .dots(&[(3, 11 - lift), (12, 11)], SKIN)
        .ball((8.0, 6.0), (4.0, 3.2), [head; 3])
}

fn hatted(body: Canvas) -> Canvas {
    body.ball((8.0, 4.2), (6.4, 1.3), STRAW).ball((8.0, 2.6), (3.4, 1.8), STRAW).outlined(INK)
}

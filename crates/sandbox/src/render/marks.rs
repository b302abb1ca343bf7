//! What is drawn onto the world: the words on signs, outlines, and the names of players.

use super::gpu;
use crate::game::{Game, Look, Target, way_to};
use crate::settings::Settings;
use crate::text::panel;
use macroquad::prelude::*;
use terrella::camera::Camera;
use terrella::physics::Obstacles;
use terrella::{BlockPos, CHUNK_SIDE, Cuboid};

const READABLE_BLOCKS: f32 = 16.0;
const FONT_PIXELS: u16 = 32;
const LINE_LETTERS: usize = 14;
const INK: Color = Color::new(0.12, 0.07, 0.03, 1.0);
/// The middle of a sign's board above its foot, and the board's face before that middle.
const BOARD: Vec2 = vec2(0.72, 0.068);
const NAME_HEIGHT: f32 = 1.95;
const OUTLINE: Color = Color::new(0.0, 0.0, 0.0, 0.6);

/// Breaks a text into lines between its words, and within those that are too long.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split_whitespace().map(|word| word.chars().collect::<Vec<_>>()) {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_LETTERS) {
            Some(line) => line.extend(std::iter::once(' ').chain(word)),
            None => lines.extend(word.chunks(LINE_LETTERS).map(<[char]>::to_vec)),
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}

/// Writes on the side of each near sign that is turned to the eye.
pub fn draw_sign_texts(game: &Game, camera: &Camera, signs: impl Iterator<Item = BlockPos>) {
    for pos in signs {
        let middle = Vec3::from(camera.offset_to(pos)) + vec3(0.5, BOARD.x, 0.5);
        let read = || game.world.read(|world| world.sign(pos).zip(world.block(pos)));
        let Some((text, block)) = (middle.length() < READABLE_BLOCKS).then(read).flatten() else {
            continue;
        };
        let front =
            IVec3::from(block.facing().normal()).as_vec3().with_y(0.0).normalize_or(Vec3::Z);
        let (front, lines) = (front * -front.dot(middle).signum(), wrapped(&text));
        let size = f32::from(FONT_PIXELS);
        let widths: Vec<f32> =
            lines.iter().map(|it| measure_text(it, None, FONT_PIXELS, 1.0).width).collect();
        let widest = widths.iter().copied().fold(4.0 * size, f32::max);
        let scale = (0.9 / widest).min(0.6 / (size * lines.len() as f32));
        let [right, down] = [Vec3::Y.cross(front), Vec3::NEG_Y].map(|axis| axis * scale);
        let board = Affine3A::from_cols(
            right.into(),
            down.into(),
            front.into(),
            (middle + front * BOARD.y).into(),
        );
        gpu::transformed(board.into(), || {
            for (row, (line, width)) in lines.iter().zip(widths).enumerate() {
                let baseline = 0.8 * size * (row as f32 + 0.75 - lines.len() as f32 / 2.0);
                draw_text(line, -width / 2.0, baseline, size, INK);
            }
        });
    }
}

/// Writes each player's name over their head, as large at any distance and through any wall.
pub fn draw_names(game: &Game, camera: &Camera, view_projection: Mat4) {
    for figure in game.player_figures() {
        let Look::Player(player) = figure.look else { continue };
        let place =
            view_projection * (way_to(camera.eye, figure.feet) + Vec3::Y * NAME_HEIGHT).extend(1.0);
        if place.w > 0.0 {
            let at = (vec2(place.x, -place.y) / place.w + 1.0) / 2.0
                * vec2(screen_width(), screen_height());
            panel(&[player.name.as_str()], |size| (at - size * vec2(0.5, 1.0)).round());
        }
    }
}

pub fn draw_outlines(game: &Game, camera: &Camera, settings: &Settings) {
    if let Some(Target::Block(hit)) =
        game.target().filter(|_| settings.hud && game.survivor.is_alive())
    {
        for Cuboid { min, max } in game.world.read(|world| world.form(hit.block)).boxes() {
            let [min, max] =
                [min, max].map(|at| Vec3::from(at.map(f32::from)) / f32::from(Cuboid::SIDE));
            let middle = Vec3::from(camera.offset_to(hit.block)) + (min + max) / 2.0;
            draw_cube_wires(middle, max - min + 0.008, OUTLINE);
        }
    }
    let Some(own) = camera.eye.column().ok().filter(|_| settings.chunk_borders) else { return };
    let size =
        vec3(CHUNK_SIDE as f32, game.world.palette().height().blocks() as f32, CHUNK_SIDE as f32);
    for pos in (0..25).filter_map(|n| own.chunk().offset(n % 5 - 2, n / 5 - 2).ok()) {
        let corner = Vec3::from(camera.offset_to(pos.corner().at(0)));
        draw_cube_wires(corner + size / 2.0, size, YELLOW);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signs_text_breaks_between_words() {
        assert_eq!(wrapped("East  to Ormsby, 300"), ["East to", "Ormsby, 300"]);
        assert_eq!(wrapped("à Llanfairpwllgwyngyll"), ["à", "Llanfairpwllgw", "yngyll"]);
    }
}

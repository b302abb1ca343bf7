//! How the player is: their hand, their hearts, food and breath, what they gain, and their death.

use crate::art::{Gauge, Icons};
use crate::game::{Game, HOTBAR, Mode};
use crate::screen::PITCH;
use crate::text::{heading, text, width};
use macroquad::prelude::*;
use std::f32::consts::PI;
use terrella::blueprint::Setting;

/// The signs in a full gauge, and the pixels from one to the next.
const SIGNS: u8 = 10;
const SIGN_PITCH: f32 = 19.0;
/// A sprite's picture is drawn so large, with the sprite at the middle of its lower edge.
const SPRITE: f32 = 32.0;
const SPENT: Color = Color::new(0.1, 0.1, 0.1, 0.65);
/// Breath is counted in quarter seconds.
const BREATHS_A_SECOND: f32 = 4.0;

fn draw_sprite(texture: &Texture2D, corner: Vec2, texels: f32, tint: Color) {
    let source = Some(Rect::new(0.0, 0.0, texels, texture.height()));
    let dest_size = Some(vec2(SPRITE * texels / texture.width(), SPRITE));
    let params = DrawTextureParams { source, dest_size, ..Default::default() };
    draw_texture_ex(texture, corner.x.round(), corner.y.round(), tint, params);
}

/// A row of signs, of which a share from 0 to 1 is lit, to half a sign.
fn draw_gauge(texture: &Texture2D, corner: Vec2, share: f32) {
    let halves = (share * f32::from(2 * SIGNS) - 0.01).ceil();
    for sign in (0..SIGNS).map(f32::from) {
        let (corner, lit) =
            (corner + Vec2::X * sign * SIGN_PITCH, (halves - 2.0 * sign).clamp(0.0, 2.0));
        draw_sprite(texture, corner, texture.width(), SPENT);
        draw_sprite(texture, corner, texture.width() * lit / 2.0, WHITE);
    }
}

fn draw_gauges(game: &Game, icons: &Icons) {
    let (vitals, half) = (game.survivor.vitals, HOTBAR.end as f32 * PITCH / 2.0);
    let (middle, top) = (screen_width() / 2.0, screen_height() - PITCH - 8.0 - SPRITE);
    let right = middle + half - 7.0 - f32::from(SIGNS) * SIGN_PITCH;
    let share = |points: u8| f32::from(points) / f32::from(vitals.full);
    draw_gauge(icons.gauge(Gauge::Health), vec2(middle - half - 4.0, top), share(vitals.health));
    draw_gauge(icons.gauge(Gauge::Food), vec2(right, top), share(vitals.food));
    let lungs = game.world.blueprint().setting(Setting::BreathSeconds) as f32 * BREATHS_A_SECOND;
    if f32::from(vitals.breath) < lungs {
        draw_gauge(
            icons.gauge(Gauge::Breath),
            vec2(right, top - 20.0),
            f32::from(vitals.breath) / lungs,
        );
    }
}

/// The held item in the lower right corner, where it swings.
fn draw_hand(game: &Game, icons: &Icons) {
    let Some(item) = game.held().item() else { return };
    let (side, swing) = (screen_height() / 3.2, (game.hands.swing * PI).sin());
    let is_tool = game.gear(item).uses > 0;
    let side = if is_tool { side } else { 0.6 * side };
    let corner = vec2(
        screen_width() - side * (1.1 + 0.35 * swing),
        screen_height() - side * (0.95 - 0.1 * swing),
    );
    let params = DrawTextureParams {
        dest_size: Some(Vec2::splat(side)),
        rotation: if is_tool { 0.3 - swing } else { -0.4 * swing },
        flip_x: is_tool,
        pivot: Some(corner + side),
        ..Default::default()
    };
    draw_texture_ex(icons.get(item), corner.x, corner.y, WHITE, params);
}

fn draw_gains(game: &Game, icons: &Icons) {
    for (row, &((item, count), _)) in game.messages.gains.iter().enumerate() {
        let line = format!("+{count} {}", game.item_name(item));
        let corner = vec2(
            screen_width() - SPRITE - 10.0,
            0.55 * screen_height() - row as f32 * (SPRITE + 2.0),
        );
        draw_sprite(icons.get(item), corner, icons.get(item).width(), WHITE);
        text(&line, corner.x - 6.0 - width(&line), corner.y + 20.0);
    }
}

/// Tints the world for a wound, for fire and for death.
pub fn draw_harm(game: &Game) {
    let veil = |colour| draw_rectangle(0.0, 0.0, screen_width(), screen_height(), colour);
    if !game.survivor.is_alive() {
        veil(Color::new(0.3, 0.0, 0.0, 0.6));
        let advice = "Your things lie where you fell. Press Enter to start again from home.";
        return heading("You have died", advice, (screen_height() / 2.0).round(), 1.0);
    }
    if game.survivor.vitals.burning > 0 {
        veil(Color::new(1.0, 0.45, 0.05, 0.25 + 0.07 * (get_time() * 17.0).sin() as f32));
    }
    veil(Color::new(0.8, 0.0, 0.0, 0.3 * game.wince));
}

pub fn draw(game: &Game, icons: &Icons) {
    draw_hand(game, icons);
    draw_gains(game, icons);
    if game.mode() == Mode::Survival {
        draw_gauges(game, icons);
    }
}

//! Text over the world: the crosshair, messages, the keys and the debug panel.

use crate::art::Icons;
use crate::controls::{Controls, HELP};
use crate::game::Game;
use crate::render::Drawn;
use crate::screen;
use crate::settings::Settings;
use crate::whereabouts::Title;
use macroquad::prelude::*;
use terrella::physics::ONE;

pub const PANEL: Color = Color::new(0.05, 0.06, 0.08, 0.7);
const FONT_PIXELS: u16 = 16;

pub fn text(line: &str, x: f32, baseline: f32) {
    draw_text(line, x.round() + 1.0, baseline.round() + 1.0, FONT_PIXELS.into(), BLACK);
    draw_text(line, x.round(), baseline.round(), FONT_PIXELS.into(), WHITE);
}

pub fn width(line: &str) -> f32 {
    measure_text(line, None, FONT_PIXELS, 1.0).width
}

pub fn centred_text(line: &str, x: f32, baseline: f32) {
    text(line, x - width(line) / 2.0, baseline);
}

/// `left` gets the panel's width.
fn panel(lines: &[impl AsRef<str>], left: impl Fn(f32) -> f32) {
    let widest = lines.iter().map(|line| width(line.as_ref())).fold(0.0, f32::max) + 16.0;
    draw_rectangle(left(widest), 6.0, widest, lines.len() as f32 * 15.0 + 10.0, PANEL);
    for (row, line) in lines.iter().enumerate() {
        text(line.as_ref(), left(widest) + 8.0, 21.0 + row as f32 * 15.0);
    }
}

fn debug_lines(game: &Game, settings: &Settings, drawn: Drawn, open_jobs: usize) -> Vec<String> {
    let feet = game.player.body.feet();
    let [x, y, z] = feet.units().map(|units| units as f64 / f64::from(ONE));
    let biome = game.world.read(|world| {
        let tile = world.tile(feet.column().ok()?)?;
        Some(world.terrain_blueprint().biome(tile.biome)?.name.to_owned())
    });
    let (seed, counters) = game.world.read(|world| (world.seed(), world.counters()));
    let minutes = (game.hour() * 60.0) as u32;
    let mut lines = vec![
        format!("seed {seed}"),
        format!("{x:.1} {y:.1} {z:.1} {:?}, {} fps", game.player.heading(), get_fps()),
        format!("{:02}:{:02} {}", minutes / 60, minutes % 60, biome.unwrap_or_default()),
        format!("chunks {} resident, {} queued", counters.resident, counters.queued),
        format!("       {} generated, {} not loaded", counters.generated, counters.not_loaded),
        format!("drawn  {} chunks, {} quads", drawn.chunks, drawn.quads),
        format!("       {} quads of the horizon", drawn.far_quads),
        format!("work   {} units, {open_jobs} open jobs", counters.work_units),
        format!("meshed {} quads", counters.quads),
        format!("edits  {}, room for {}", counters.edits, counters.edit_room),
        format!("saved  {} times, {} bytes", counters.commits, counters.written_bytes),
        format!("       {} KiB of room", counters.room_bytes.unwrap_or(0) / 1024),
    ];
    for (key, (name, &mut is_on)) in (5..).zip(settings.clone().switches()) {
        lines.push(format!("F{key} [{}] {name}", if is_on { 'x' } else { ' ' }));
    }
    lines
}

fn target_label(game: &Game) -> Option<String> {
    let pos = game.target()?.block;
    game.world.read(|world| {
        let name = world.block_def(world.block(pos)?.id()).name;
        Some(world.sign(pos).map_or_else(|| name.replace('_', " "), |words| format!("\"{words}\"")))
    })
}

/// Writes the name of a place at the top of the screen, with its kind under it.
pub fn draw_title(title: &Title, strength: f32) {
    for (line, pixels, baseline) in
        [(&title.name, 2 * FONT_PIXELS, 44.0), (&title.kind, FONT_PIXELS, 62.0)]
    {
        let x = ((screen_width() - measure_text(line, None, pixels, 1.0).width) / 2.0).round();
        for (shift, colour) in [(f32::from(pixels / FONT_PIXELS), BLACK), (0.0, WHITE)] {
            draw_text(
                line,
                x + shift,
                baseline + shift,
                pixels.into(),
                colour.with_alpha(strength),
            );
        }
    }
}

pub fn draw(
    game: &Game,
    icons: &Icons,
    controls: &Controls,
    settings: &Settings,
    drawn: Drawn,
    open_jobs: usize,
) {
    set_default_camera();
    let (x, y) = ((screen_width() / 2.0).round(), (screen_height() / 2.0).round());
    if settings.hud && game.screen.is_none() {
        draw_rectangle(x - 7.0, y - 1.0, 14.0, 2.0, WHITE);
        draw_rectangle(x - 1.0, y - 7.0, 2.0, 14.0, WHITE);
        centred_text(&target_label(game).unwrap_or_default(), x, y + 26.0);
    }
    if settings.debug_panel {
        panel(&debug_lines(game, settings, drawn, open_jobs), |_| 6.0);
    }
    if controls.shows_help {
        panel(HELP, |width| screen_width() - width - 6.0);
    }
    if settings.hud || game.screen.is_some() {
        screen::draw(game, icons);
    }
    if game.message.1 > 0.0 {
        let baseline = if game.screen.is_some() { 18.0 } else { screen_height() - 84.0 };
        centred_text(&game.message.0, x, baseline);
    }
}

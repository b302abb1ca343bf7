//! What lies over the world: the crosshair, goals, messages, the keys and the debug panel.

use crate::art::Icons;
use crate::controls::{Controls, HELP};
use crate::game::{Game, Screen, Target};
use crate::render::Drawn;
use crate::settings::Settings;
use crate::text::{bar, centred_text, heading, panel, width};
use crate::whereabouts::Title;
use crate::{screen, status};
use macroquad::prelude::*;
use terrella::blueprint::MaterialDef;
use terrella::physics::ONE;

const MARGIN: f32 = 6.0;
/// In a narrower window the goals go under the name of the place.
const WIDE: f32 = 1200.0;

fn debug_lines(game: &Game, settings: &Settings, drawn: Drawn, open_jobs: usize) -> Vec<String> {
    let feet = game.survivor.feet();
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

/// Names what is in view under the crosshair.
fn draw_target(game: &Game, x: f32, y: f32) -> Option<()> {
    let label = match game.target()? {
        Target::Creature { kind, health, .. } => {
            let share = f32::from(health) / f32::from(game.creature_def(kind)?.health.max(health));
            bar(Rect::new(x - 24.0, y + 32.0, 48.0, 4.0), share, RED);
            game.item_name(kind)
        }
        Target::Block(hit) => game.world.read(|world| {
            let block = world.block(hit.block)?.id();
            let material = world.blueprint().rules().row::<MaterialDef>(block.index());
            let gear = game.held().item().map(|item| game.gear(item));
            let tool = material.filter(|it| it.tier > 0 && !game.survivor.is_creative());
            let advice = tool.map_or("", |it| match gear.filter(|gear| gear.tool == it.tool) {
                None => " (needs a tool)",
                Some(gear) if gear.tier < it.tier => " (needs a better tool)",
                Some(_) => "",
            });
            let name = world.block_def(block).name.replace('_', " ") + advice;
            Some(world.sign(hit.block).map_or(name, |words| format!("\"{words}\"")))
        })?,
    };
    centred_text(&label, x, y + 26.0);
    Some(())
}

/// The lines that are fresh; or while the player types, all of them and their own.
fn draw_chat(game: &Game) {
    let typed =
        if let Some(Screen::Chat(text)) = &game.screen { Some(format!("> {text}_")) } else { None };
    let shown = game.messages.chat.iter().filter(|(_, left)| *left > 0.0 || typed.is_some());
    let columns = ((screen_width() - 4.0 * MARGIN) / width("m")).max(8.0) as usize;
    // Indented, the rest of a long line cannot pass for another player's.
    let wrap = |line: &String| {
        let letters: Vec<char> = line.chars().collect();
        let rows = letters.chunks(columns - 2).map(String::from_iter).enumerate();
        rows.map(|(row, text)| if row > 0 { format!("  {text}") } else { text }).collect::<Vec<_>>()
    };
    let lines: Vec<_> = shown.map(|(line, _)| line).chain(&typed).flat_map(wrap).collect();
    panel(&lines, |size| vec2(MARGIN, screen_height() - 124.0 - size.y));
}

/// Writes the name of a place at the top of the screen, with its kind under it.
pub fn draw_title(title: &Title, strength: f32) {
    heading(&title.name, &title.kind, 44.0, strength);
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
    status::draw_harm(game);
    let is_playing = settings.hud && game.screen.is_none() && game.survivor.is_alive();
    if is_playing {
        draw_rectangle(x - 7.0, y - 1.0, 14.0, 2.0, WHITE);
        draw_rectangle(x - 1.0, y - 7.0, 2.0, 14.0, WHITE);
        draw_target(game, x, y);
        status::draw(game, icons);
        let held = game.held().item().map(|item| game.item_name(item));
        centred_text(&held.unwrap_or_default(), x, screen_height() - 84.0);
    }
    if settings.debug_panel {
        panel(&debug_lines(game, settings, drawn, open_jobs), |_| Vec2::splat(MARGIN));
    } else if is_playing && settings.goals {
        panel(&game.goal_lines(), |_| {
            vec2(MARGIN, if screen_width() < WIDE { 72.0 } else { MARGIN })
        });
    }
    if is_playing || matches!(game.screen, Some(Screen::Chat(_))) {
        draw_chat(game);
    }
    if let Some(trouble) = game.trouble() {
        heading("Disconnected", trouble, y - 60.0, 1.0);
    }
    if controls.shows_help {
        panel(HELP, |size| vec2(screen_width() - size.x - MARGIN, MARGIN));
    }
    if is_playing || game.screen.is_some() {
        screen::draw(game, icons);
    }
    if game.messages.notice.1 > 0.0 {
        let baseline = if game.screen.is_some() { 18.0 } else { screen_height() - 108.0 };
        centred_text(&game.messages.notice.0, x, baseline);
    }
}

//! The hotbar, and the screens for crafting, chests, furnaces and signs.

use crate::art::Icons;
use crate::game::{BAG, Game, HOTBAR, Mode, Screen, Slot};
use crate::text::{PANEL, bar, centred_text, text, width};
use macroquad::prelude::*;
use terrella::blueprint::{Behaviour, MaterialDef, SmeltDef};
use terrella::item::{GRID_SLOTS, ItemStack};
use terrella::life::Life;
use terrella::{BlockPos, CHEST_SLOTS};

/// The side of a slot with its gap, in pixels.
pub const PITCH: f32 = 50.0;
const COLUMNS: usize = HOTBAR.end;
/// The book lies to the right of the bag.
const BOOK_LEFT: f32 = 9.4;
const BOOK_COLUMNS: usize = 6;
const PAGE_ROWS: usize = 7 * BOOK_COLUMNS;
/// Pixels on the screen for the side of an icon.
const ICON: f32 = 32.0;
const SLOT: Color = Color::new(0.16, 0.17, 0.2, 0.72);
const READY: Color = Color::new(0.2, 0.4, 0.22, 0.8);
const RIM: Color = Color::new(0.45, 0.46, 0.5, 0.8);
const FADED: Color = Color::new(0.75, 0.75, 0.75, 0.5);

/// The width of the open screen, in slots. It is eight high.
fn columns(game: &Game) -> f32 {
    if game.screen == Some(Screen::Crafting) {
        BOOK_LEFT + BOOK_COLUMNS as f32
    } else {
        COLUMNS as f32
    }
}

fn cell(game: &Game, column: f32, row: f32) -> Rect {
    let corner = vec2(screen_width() - columns(game) * PITCH, screen_height() - 8.0 * PITCH) / 2.0;
    let at = (corner + vec2(column, row) * PITCH).round();
    Rect::new(at.x + 2.0, at.y + 2.0, PITCH - 4.0, PITCH - 4.0)
}

fn layout(game: &Game) -> Vec<(Slot, Rect)> {
    let within = |index: usize, columns: usize, left: f32, top: f32| {
        cell(game, left + (index % columns) as f32, top + (index / columns) as f32)
    };
    let own = |slot| {
        (Slot::Own(slot), within(slot, COLUMNS, 0.0, if slot < HOTBAR.end { 7.0 } else { 2.8 }))
    };
    let mut slots: Vec<_> = BAG.map(own).collect();
    if let Some(Screen::Chest(_)) = game.screen {
        slots.extend(
            (0..CHEST_SLOTS).map(|slot| (Slot::Chest(slot), within(slot, COLUMNS, 0.0, 0.5))),
        );
    } else {
        slots.extend((0..GRID_SLOTS).map(|slot| (Slot::Grid(slot), within(slot, 3, 0.0, 0.5))));
        slots.push((Slot::Result, cell(game, 4.0, 1.5)));
        let page = (game.table.page * PAGE_ROWS..game.book_rows()).take(PAGE_ROWS);
        slots.extend(
            page.map(|row| {
                (Slot::Book(row), within(row % PAGE_ROWS, BOOK_COLUMNS, BOOK_LEFT, 0.5))
            }),
        );
    }
    slots
}

pub fn book_pages(game: &Game) -> usize {
    game.book_rows().div_ceil(PAGE_ROWS).max(1)
}

pub fn slot_under_pointer(game: &Game) -> Option<Slot> {
    let under = layout(game).into_iter().find(|(_, rect)| rect.contains(mouse_position().into()));
    under.map(|(slot, _)| slot)
}

fn draw_stack(game: &Game, icons: &Icons, stack: ItemStack, rect: Rect, tint: Color) {
    let Some(item) = stack.item() else { return };
    let corner = (rect.center() - ICON / 2.0).round();
    let params = DrawTextureParams { dest_size: Some(Vec2::splat(ICON)), ..Default::default() };
    draw_texture_ex(icons.get(item), corner.x, corner.y - 2.0, tint, params);
    if stack.count() > 1 && tint == WHITE {
        let count = stack.count().to_string();
        text(&count, rect.right() - 5.0 - width(&count), rect.bottom() - 5.0);
    }
    if stack.wear() > 0 {
        let left =
            1.0 - f32::from(stack.wear()) / f32::from(game.gear(item).uses.max(stack.wear()));
        let colour = Color::new((2.0 - 2.0 * left).min(0.9), (2.0 * left).min(0.85), 0.15, 1.0);
        bar(Rect::new(rect.x + 6.0, rect.bottom() - 8.0, rect.w - 12.0, 3.0), left, colour);
    }
}

fn draw_slot(game: &Game, icons: &Icons, slot: Slot, rect: Rect, is_chosen: bool) {
    let can_craft = game.recipe_in(slot).map(|recipe| game.has_ingredients(&recipe));
    draw_rectangle(
        rect.x,
        rect.y,
        rect.w,
        rect.h,
        if can_craft == Some(true) { READY } else { SLOT },
    );
    let (thickness, colour) = if is_chosen { (4.0, WHITE) } else { (2.0, RIM) };
    draw_rectangle_lines(rect.x, rect.y, rect.w, rect.h, thickness, colour);
    draw_stack(
        game,
        icons,
        game.shown_in(slot),
        rect,
        if can_craft == Some(false) { FADED } else { WHITE },
    );
}

fn describe(game: &Game, slot: Slot) -> Option<String> {
    let item = game.shown_in(slot).item()?;
    let (mut line, gear) = (game.item_name(item), game.gear(item));
    if let Some(recipe) = game.recipe_in(slot) {
        let mut needs: Vec<_> = recipe.grid.into_iter().flatten().collect();
        needs.sort();
        let needs = needs
            .chunk_by(|a, b| a == b)
            .map(|same| format!("{} {}", same.len(), game.item_name(same[0])));
        line += &format!(", from {}", needs.collect::<Vec<_>>().join(" and "));
    }
    let smelted = game.world.blueprint().rules().row::<SmeltDef>(item.index());
    let uses = [
        (gear.food > 0).then(|| format!("; feeds {}", gear.food)),
        (gear.uses > 0).then(|| format!("; hits for {}", gear.damage)),
        (gear.fuel > 0).then(|| format!("; fuel for {}", gear.fuel)),
        smelted.map(|smelt| format!("; smelts to {}", game.item_name(smelt.result))),
    ];
    line.extend(uses.into_iter().flatten());
    Some(line)
}

/// Each title comes with its column.
fn draw_slots(game: &Game, icons: &Icons, titles: &[(f32, &str)]) {
    let corner = cell(game, 0.0, 0.0);
    draw_rectangle(
        corner.x - 10.0,
        corner.y - 6.0,
        columns(game) * PITCH + 16.0,
        8.0 * PITCH + 34.0,
        PANEL,
    );
    for &(column, title) in titles {
        text(title, cell(game, column, 0.0).x, corner.y + 14.0);
    }
    let hovered = slot_under_pointer(game);
    for (slot, rect) in layout(game) {
        draw_slot(game, icons, slot, rect, Some(slot) == hovered);
    }
    let hint = hovered.and_then(|slot| describe(game, slot));
    let hint = hint.as_deref().unwrap_or("left: a stack   right: half or one   Shift: send");
    text(hint, corner.x, cell(game, 0.0, 8.0).y + 14.0);
    let (x, y) = mouse_position();
    draw_stack(game, icons, game.picked(), Rect { x: x - 25.0, y: y - 20.0, ..corner }, WHITE);
}

fn draw_chest(game: &Game, icons: &Icons, pos: BlockPos) {
    let (material, progress) = game.world.read(|world| {
        let row = |block: terrella::Block| {
            world.blueprint().rules().row::<MaterialDef>(block.id().index())
        };
        (world.block(pos).and_then(row), Life::smelting(world, pos))
    });
    let title = match progress {
        _ if material.is_none_or(|it| it.behaviour != Behaviour::Furnace) => "Chest",
        Some(_) => "Furnace",
        None => "Furnace: put in fuel, and ore or meat",
    };
    draw_slots(game, icons, &[(0.0, title)]);
    if let Some(progress) = progress {
        let corner = cell(game, 2.0, 0.0);
        bar(
            Rect::new(corner.x, corner.y + 5.0, 7.0 * PITCH - 4.0, 8.0),
            f32::from(progress) / 255.0,
            ORANGE,
        );
    }
}

pub fn draw(game: &Game, icons: &Icons) {
    match &game.screen {
        Some(Screen::Crafting) => {
            let book = if game.mode() == Mode::Creative { "Items" } else { "Recipes" };
            let book = match book_pages(game) {
                1 => book.to_owned(),
                pages => format!("{book} {}/{pages} (wheel)", game.table.page + 1),
            };
            draw_slots(game, icons, &[(0.0, "Crafting"), (BOOK_LEFT, &book)]);
        }
        Some(Screen::Chest(pos)) => draw_chest(game, icons, *pos),
        Some(Screen::Sign(_, words)) => {
            let (x, y) = (screen_width() / 2.0, screen_height() / 2.0);
            draw_rectangle(x - 250.0, y - 40.0, 500.0, 70.0, PANEL);
            centred_text("Write on the sign, then press Enter", x, y - 16.0);
            centred_text(&format!("{words}_"), x, y + 12.0);
        }
        None | Some(Screen::Chat(_)) => {
            for slot in HOTBAR {
                let rect =
                    Rect { y: screen_height() - PITCH - 4.0, ..cell(game, slot as f32, 0.0) };
                draw_slot(game, icons, Slot::Own(slot), rect, slot == game.selected);
            }
        }
    }
}

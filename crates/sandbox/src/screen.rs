//! The hotbar, and the screens for crafting, chests and signs.

use crate::art::Icons;
use crate::game::{BAG, GRID, Game, HAND, HOTBAR, Screen, Slot};
use crate::hud::{PANEL, centred_text, text, width};
use macroquad::prelude::*;
use terrella::CHEST_SLOTS;
use terrella::item::{ItemId, ItemStack};

/// The side of a slot with its gap, in pixels.
const PITCH: f32 = 50.0;
const COLUMNS: usize = HOTBAR.end;
const PAGE_RECIPES: usize = 9;
/// Pixels on the screen for the side of an icon.
const ICON: f32 = 32.0;
const SLOT: Color = Color::new(0.16, 0.17, 0.2, 0.72);
const RIM: Color = Color::new(0.45, 0.46, 0.5, 0.8);

/// A slot's place on a screen that is nine slots wide and eight high.
fn cell(column: usize, row: f32) -> Rect {
    let corner = vec2(screen_width() - 9.0 * PITCH, screen_height() - 8.0 * PITCH) / 2.0;
    let at = (corner + vec2(column as f32, row) * PITCH).round();
    Rect::new(at.x + 2.0, at.y + 2.0, PITCH - 4.0, PITCH - 4.0)
}

fn layout(game: &Game) -> Vec<(Slot, Rect)> {
    let rows = |index: usize, top: f32| cell(index % COLUMNS, top + (index / COLUMNS) as f32);
    let mut slots: Vec<_> = HOTBAR.map(|slot| (Slot::Own(slot), rows(slot, 7.0))).collect();
    slots.extend((HOTBAR.end..BAG.end).map(|slot| (Slot::Own(slot), rows(slot, 2.8))));
    if let Some(Screen::Chest(_)) = game.screen {
        slots.extend((0..CHEST_SLOTS).map(|slot| (Slot::Chest(slot), rows(slot, 0.5))));
    } else {
        let square = |left, index: usize| cell(left + index % 3, 0.5 + (index / 3) as f32);
        slots.extend(GRID.map(|slot| (Slot::Own(slot), square(0, slot - GRID.start))));
        slots.push((Slot::Result, cell(4, 1.5)));
        let rows = game.recipe_page * PAGE_RECIPES..game.world.blueprint().recipes().len();
        let page = rows.take(PAGE_RECIPES);
        slots.extend(page.map(|row| (Slot::Recipe(row), square(6, row % PAGE_RECIPES))));
    }
    slots
}

pub fn recipe_pages(game: &Game) -> usize {
    game.world.blueprint().recipes().len().div_ceil(PAGE_RECIPES).max(1)
}

pub fn slot_under_pointer(game: &Game) -> Option<Slot> {
    let under = layout(game).into_iter().find(|(_, rect)| rect.contains(mouse_position().into()));
    under.map(|(slot, _)| slot)
}

fn contents(game: &Game, slot: Slot) -> Option<ItemStack> {
    let recipe = match (slot, &game.screen) {
        (Slot::Own(slot), _) => return Some(game.slots[slot]),
        (Slot::Chest(slot), Some(Screen::Chest(pos))) => {
            return Some(game.world.read(|world| world.chest(*pos))?[slot]);
        }
        (Slot::Recipe(row), _) => game.world.blueprint().recipes().get(row)?,
        _ => game.matched_recipe()?,
    };
    Some(ItemStack::new(recipe.result, recipe.count))
}

fn name(game: &Game, item: ItemId) -> String {
    game.world.palette().item_name(item).unwrap_or("?").replace('_', " ")
}

fn draw_stack(icons: &Icons, stack: ItemStack, rect: Rect) {
    let Some(item) = stack.item() else { return };
    let corner = (rect.center() - ICON / 2.0).round();
    let params = DrawTextureParams { dest_size: Some(Vec2::splat(ICON)), ..Default::default() };
    draw_texture_ex(icons.get(item), corner.x, corner.y - 2.0, WHITE, params);
    if stack.count() > 1 {
        let count = stack.count().to_string();
        text(&count, rect.right() - 5.0 - width(&count), rect.bottom() - 5.0);
    }
}

fn draw_slot(icons: &Icons, stack: ItemStack, rect: Rect, is_chosen: bool) {
    draw_rectangle(rect.x, rect.y, rect.w, rect.h, SLOT);
    let (thickness, colour) = if is_chosen { (4.0, WHITE) } else { (2.0, RIM) };
    draw_rectangle_lines(rect.x, rect.y, rect.w, rect.h, thickness, colour);
    draw_stack(icons, stack, rect);
}

fn describe(game: &Game, slot: Slot) -> Option<String> {
    let made = name(game, contents(game, slot)?.item()?);
    let Slot::Recipe(row) = slot else { return Some(made) };
    let mut needs: Vec<_> =
        game.world.blueprint().recipes().get(row)?.grid.into_iter().flatten().collect();
    needs.sort();
    let needs =
        needs.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), name(game, same[0])));
    Some(format!("{made}, from {}", needs.collect::<Vec<_>>().join(" and ")))
}

fn draw_slots(game: &Game, icons: &Icons, titles: &[(usize, &str)]) {
    let corner = cell(0, 0.0);
    draw_rectangle(corner.x - 10.0, corner.y - 6.0, 9.0 * PITCH + 16.0, 8.0 * PITCH + 34.0, PANEL);
    for &(column, title) in titles {
        text(title, cell(column, 0.0).x, corner.y + 14.0);
    }
    let hovered = slot_under_pointer(game);
    for (slot, rect) in layout(game) {
        draw_slot(icons, contents(game, slot).unwrap_or_default(), rect, Some(slot) == hovered);
    }
    let hint = hovered.and_then(|slot| describe(game, slot));
    let hint = hint.as_deref().unwrap_or("left: a stack   right: half or one   Shift: send");
    text(hint, corner.x, cell(0, 8.0).y + 14.0);
    let (x, y) = mouse_position();
    draw_stack(icons, game.slots[HAND], Rect { x: x - 25.0, y: y - 20.0, ..corner });
}

pub fn draw(game: &Game, icons: &Icons) {
    match &game.screen {
        Some(Screen::Crafting) => {
            let book = format!("Recipes {}/{} (wheel)", game.recipe_page + 1, recipe_pages(game));
            draw_slots(game, icons, &[(0, "Crafting"), (6, &book)]);
        }
        Some(Screen::Chest(_)) => draw_slots(game, icons, &[(0, "Chest")]),
        Some(Screen::Sign(_, words)) => {
            let (x, y) = (screen_width() / 2.0, screen_height() / 2.0);
            draw_rectangle(x - 250.0, y - 40.0, 500.0, 70.0, PANEL);
            centred_text("Write on the sign, then press Enter", x, y - 16.0);
            centred_text(&format!("{words}_"), x, y + 12.0);
        }
        None => {
            if let Some(item) = game.slots[game.selected].item() {
                centred_text(
                    &name(game, item),
                    screen_width() / 2.0,
                    screen_height() - PITCH - 10.0,
                );
            }
            for slot in HOTBAR {
                let rect = Rect { y: screen_height() - PITCH - 4.0, ..cell(slot, 0.0) };
                draw_slot(icons, game.slots[slot], rect, slot == game.selected);
            }
        }
    }
}

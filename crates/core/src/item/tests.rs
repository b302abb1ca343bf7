use super::*;
use crate::blueprint::{Blueprint, RecipeDef, Source, presets};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;

type Grid = [Option<ItemId>; GRID_SLOTS];

fn kit() -> Blueprint<'static> {
    presets::CLASSIC.blueprint()
}

fn stack(name: &str, count: u8) -> ItemStack {
    ItemStack::new(kit().item_id(name).unwrap(), count)
}

/// `L` is a log, `P` planks and `S` a stick.
fn drawn(rows: [&str; 3]) -> [ItemStack; GRID_SLOTS] {
    let letters = rows.concat().into_bytes();
    core::array::from_fn(|slot| match letters[slot] {
        b'L' => stack("log", 2),
        b'P' => stack("planks", 2),
        b'S' => stack("stick", 2),
        _ => ItemStack::EMPTY,
    })
}

fn limit(item: ItemId) -> u8 {
    kit().item(item).map_or(u8::MAX, |def| def.stack)
}

fn totals<'a>(stacks: impl IntoIterator<Item = &'a ItemStack>) -> BTreeMap<u16, u32> {
    let mut totals = BTreeMap::new();
    for (item, count) in stacks.into_iter().filter_map(|s| Some((s.item()?, s.count()))) {
        *totals.entry(item.0).or_default() += u32::from(count);
    }
    totals
}

/// Adds items one by one, as the oracle for adding whole stacks.
fn add_singly(mut slots: Vec<ItemStack>, stacks: &[ItemStack]) -> Option<Vec<ItemStack>> {
    for item in stacks.iter().flat_map(|stack| vec![stack.item(); stack.count().into()]).flatten() {
        let begun = slots.iter().position(|s| s.item() == Some(item) && s.count() < limit(item));
        let slot = begun.or(slots.iter().position(|slot| slot.is_empty()))?;
        slots[slot] = ItemStack::new(item, slots[slot].count() + 1);
    }
    Some(slots)
}

/// The kit's first items, and one that it lacks.
fn any_item() -> impl Strategy<Value = ItemId> {
    prop::sample::select(vec![0, 1, 1, 2, 3, 999]).prop_map(ItemId)
}

fn any_count() -> impl Strategy<Value = u8> {
    prop_oneof![0..4_u8, 60..70_u8, any::<u8>()]
}

fn any_stack() -> impl Strategy<Value = ItemStack> {
    (any_item(), any_count()).prop_map(|(item, count)| ItemStack::new(item, count))
}

fn any_grid() -> impl Strategy<Value = Grid> {
    prop::array::uniform9(prop::option::weighted(0.3, (0..2_u16).prop_map(ItemId)))
}

/// Whether `grid` is the recipe's shape under some shift, straight or mirrored.
fn is_shifted_shape(recipe: &Grid, grid: &Grid) -> bool {
    let at = |grid: &Grid, x: i32, y: i32| {
        ((0..3).contains(&x) && (0..3).contains(&y)).then(|| grid[(y * 3 + x) as usize]).flatten()
    };
    let square =
        |reach: i32| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
    [1, -1].into_iter().any(|way| {
        square(4).any(|(dx, dy)| {
            square(6).all(|(x, y)| at(recipe, x, y) == at(grid, way * x + dx, y + dy))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn stacks_are_added_as_single_items_would_be_or_not_at_all(
        before in prop::collection::vec(prop_oneof![Just(ItemStack::EMPTY), any_stack()], 0..12),
        stacks in prop::collection::vec(any_stack(), 0..4),
    ) {
        let mut slots = before.clone();
        let added = Inventory::new(&mut slots, &kit()).add_all(&stacks);
        let expected = add_singly(before.clone(), &stacks);
        prop_assert_eq!(added.is_ok(), expected.is_some());
        prop_assert_eq!(slots, expected.unwrap_or(before));
    }

    #[test]
    fn no_action_makes_or_loses_an_item(
        actions in prop::collection::vec((0..8, 0..5_usize, 0..5_usize, any_stack()), 200),
    ) {
        let blueprint = kit();
        let (mut bag_slots, mut chest_slots) = ([ItemStack::EMPTY; 4], [ItemStack::EMPTY; 3]);
        let (mut gained, mut spent) = (Vec::new(), Vec::new());
        for (action, from, to, stack) in actions {
            let before = (bag_slots, chest_slots);
            let mut bag = Inventory::new(&mut bag_slots, &blueprint);
            let mut chest = Inventory::new(&mut chest_slots, &blueprint);
            let (item, count) = (stack.item().unwrap_or(ItemId(0)), stack.count());
            let recipe = blueprint.recipes().get(from).unwrap();
            let result = match action {
                0 => bag.add(stack).map(|()| gained.push(stack)),
                1 => bag.remove(item, count.into()).map(|()| spent.push(stack)),
                2 => bag.take(from, count).map(|taken| spent.push(taken)),
                3 => {
                    gained.push(stack);
                    spent.push(bag.put(to, stack));
                    Ok(())
                }
                4 => bag.move_within(from, to, count).map(drop),
                5 => bag.move_to(from, count, &mut chest).map(drop),
                6 => chest.move_to(from, count, &mut bag.part(to..to + 2)).map(drop),
                _ => bag.craft_recipe(&recipe).map(|made| {
                    gained.push(made);
                    spent.extend(recipe.grid.iter().flatten().map(|&used| ItemStack::new(used, 1)));
                }),
            };
            prop_assert!(result.is_ok() || before == (bag_slots, chest_slots));
            let held = || bag_slots.iter().chain(&chest_slots);
            prop_assert_eq!(totals(held().chain(&spent)), totals(&gained));
            prop_assert!(held().all(|slot| slot.count() <= slot.item().map_or(0, limit)));
        }
    }

    #[test]
    fn a_grid_matches_what_trying_every_placing_matches(
        (wanted, shaped) in (any_grid(), any::<bool>()),
        (stray, shift, mirror) in (any_grid(), 0..9_usize, any::<bool>()),
    ) {
        prop_assume!(wanted != [None; 9]);
        let recipe = RecipeDef { result: ItemId(2), count: 1, shaped, grid: wanted };
        let mut bytes = vec![0; 8192];
        let recipes = [recipe];
        let blueprint = Source { recipes: &recipes, ..presets::SOURCES[0] }.encode(&mut bytes).unwrap();

        // Rotating also wraps shapes around the edges, which must not match.
        let mut moved = wanted;
        moved.rotate_left(shift);
        if mirror {
            moved.chunks_mut(3).for_each(<[_]>::reverse);
        }
        for grid in [moved, stray] {
            let same_items = { let (mut a, mut b) = (wanted, grid); a.sort(); b.sort(); a == b };
            let expected = if shaped { is_shifted_shape(&wanted, &grid) } else { same_items };
            prop_assert_eq!(find_recipe(&blueprint, &grid), expected.then_some(recipe));
        }
    }
}

#[test]
fn the_presets_lead_from_a_log_to_a_pickaxe_and_a_chest() {
    for (rows, made) in [
        (["...", "...", "..L"], Ok(stack("planks", 4))),
        (["...", "..P", "..P"], Ok(stack("stick", 4))),
        (["PPP", ".S.", ".S."], Ok(stack("pickaxe", 1))),
        (["PPP", "P.P", "PPP"], Ok(stack("chest", 1))),
        ([".S.", ".S.", "PPP"], Err(ItemError::NoRecipe)),
        (["LL.", "...", "..."], Err(ItemError::NoRecipe)),
        (["...", "...", "..."], Err(ItemError::NoRecipe)),
    ] {
        let (mut slots, mut grid) = ([ItemStack::EMPTY], drawn(rows));
        assert_eq!(Inventory::new(&mut slots, &kit()).craft(&mut grid), made);
        assert_eq!(slots, [made.unwrap_or_default()]);
        let left = drawn(rows).map(|slot| slot.count().saturating_sub(made.is_ok().into()));
        assert_eq!(grid.map(ItemStack::count), left);
    }
}

#[test]
fn crafting_needs_room_and_may_use_the_slot_that_it_frees() {
    let (mut slots, mut grid) = ([stack("log", 2)], drawn(["L..", "...", "..."]));
    let mut bag = Inventory::new(&mut slots, &kit());
    assert_eq!(bag.craft(&mut grid), Err(ItemError::NoRoom));
    assert_eq!(grid[0], stack("log", 2));

    let planks = find_recipe(&kit(), &grid.map(ItemStack::item)).unwrap();
    assert_eq!(bag.craft_recipe(&planks), Err(ItemError::NoRoom));
    assert_eq!(bag.take(0, 1), Ok(stack("log", 1)));
    assert_eq!(bag.craft_recipe(&planks), Ok(stack("planks", 4)));
    assert_eq!(bag.craft_recipe(&planks), Err(ItemError::NotEnough));
}

#[test]
fn a_move_tops_up_splits_or_swaps() {
    let mut slots = [stack("log", 60), stack("log", 10), stack("stick", 5), ItemStack::EMPTY];
    let mut bag = Inventory::new(&mut slots, &kit());
    let moved = [(1, 0, 255), (2, 3, 2), (2, 1, 1), (2, 1, 3), (0, 0, 9)]
        .map(|(from, to, count)| bag.move_within(from, to, count).unwrap());
    assert_eq!(moved, [4, 2, 0, 3, 0]);
    assert_eq!(bag.move_within(0, 4, 1), Err(ItemError::NoSuchSlot));
    assert_eq!(slots, [stack("log", 64), stack("stick", 3), stack("log", 6), stack("stick", 2)]);
}

#[test]
fn several_items_have_no_wear_whatever_their_bytes_hold() {
    let mut stray: ItemStack = bytemuck::cast([0_u8, 0, 5, 0xAA]);
    assert_eq!((stray.wear(), stray.bits(), stray.split_off(1).wear()), (0, 5, 0));
}

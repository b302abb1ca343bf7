use super::*;
use terrella::item::ItemStack;
use terrella::{EditError, Face};

const BAG: u8 = 1;

pub fn stack(world: &World, name: &str, count: u8) -> ItemStack {
    ItemStack::new(world.palette().item_id(name).unwrap(), count)
}

#[test]
fn a_chest_and_a_sign_are_saved_with_the_inventory_that_filled_them() {
    let (mut console, chest, sign) = (Console::new(1), at(-1, 62, 0), at(-1, 63, 0));
    console.save(|world| {
        let mut bag = [stack(world, "chest", 1), stack(world, "sign", 2), stack(world, "gold", 9)];
        world.place(chest, Face::East, BAG, &mut bag, 0).unwrap();
        world.place(sign, Face::West, BAG, &mut bag, 1).unwrap();
        world
            .use_chest(chest, BAG, &mut bag, &mut |chest, bag| _ = bag.move_to(2, 4, chest))
            .unwrap();
        world.set_sign(sign, "a longer text that is replaced").unwrap();
        world.set_sign(sign, "宝箱 →").unwrap();
    });
    console.play(|world| {
        let mut bag = [stack(world, "log", 1); 4];
        assert_eq!(world.inventory(BAG, &mut bag), Some(3));
        let empty = ItemStack::EMPTY;
        assert_eq!(bag, [empty, stack(world, "sign", 1), stack(world, "gold", 5), empty]);
        assert_eq!(world.chest(chest).unwrap()[..2], [stack(world, "gold", 4), empty]);
        assert_eq!(world.block(chest).unwrap().facing(), Face::East);
        assert_eq!(world.sign(sign).unwrap(), "宝箱 →");
        assert_eq!((world.sign(chest), world.chest(sign)), (None, None));
    });
}

#[test]
fn a_chest_gives_up_its_items_only_to_an_inventory_that_has_room() {
    unsaved(Config::new(0), CLASSIC, |world| {
        let pos = at(0, 63, 0);
        let loot = [stack(world, "gold", 64), ItemStack::EMPTY, stack(world, "pickaxe", 1)];
        assert_eq!(world.set_chest(pos, &loot), Err(EditError::WrongBlock));
        put(world, pos, "chest");
        world.set_chest(pos, &loot).unwrap();
        assert_eq!(world.reset_block(pos), Err(EditError::ChestNotEmpty));
        world.set_block(pos, block(world, "chest").with_facing(Face::South)).unwrap();

        let mut bag = [ItemStack::EMPTY; 3];
        assert_eq!(world.dig(pos, BAG, &mut bag[..2]), Err(EditError::NoRoomForItems));
        assert_eq!((bag, &world.chest(pos).unwrap()[..3]), ([ItemStack::EMPTY; 3], &loot[..]));
        world.dig(pos, BAG, &mut bag).unwrap();
        assert_eq!(bag, [stack(world, "chest", 1), loot[0], loot[2]]);
        assert_eq!((world.chest(pos), world.counters().edits), (None, 0));
        assert_eq!(world.dig(pos, BAG, &mut bag), Err(EditError::WrongBlock));
    });
}

#[test]
fn a_refused_edit_takes_no_item_and_gives_none() {
    unsaved(Config { edited_chunks: 1, ..Config::new(1) }, CLASSIC, |world| {
        let full = [stack(world, "stone", 5), stack(world, "stick", 1)];
        let mut bag = full;
        put(world, at(-1, 63, 0), "brick");
        assert_eq!(world.dig(at(0, 0, 0), BAG, &mut bag), Err(EditError::MemoryFull));
        for (pos, slot, error) in [
            (at(0, 63, 0), 0, EditError::MemoryFull),
            (at(-1, 63, 0), 0, EditError::Occupied),
            (at(-2, 63, 0), 1, EditError::NothingToPlace),
            (at(-2, 63, 0), 2, EditError::NothingToPlace),
        ] {
            assert_eq!(world.place(pos, Face::Up, BAG, &mut bag, slot), Err(error));
        }
        assert_eq!(bag, full);
        world.inventory(BAG, &mut bag);
        assert_eq!(bag, full);
        let mut sack = [ItemStack::EMPTY; 200];
        assert_eq!(world.dig(at(-1, 63, 0), BAG, &mut sack), Err(EditError::RecordsFull));
        assert_eq!(name_at(world, at(-1, 63, 0)), "brick");
    });
}

#[test]
fn putting_back_what_was_dug_leaves_no_edit_and_a_sign_takes_its_text_along() {
    unsaved(Config::new(0), CLASSIC, |world| {
        let mut bag = [ItemStack::EMPTY; 2];
        world.dig(at(0, 0, 0), BAG, &mut bag).unwrap();
        world.place(at(0, 0, 0), Face::East, BAG, &mut bag, 0).unwrap();
        let pos = at(0, 63, 0);
        put(world, pos, "sign");
        assert_eq!(world.set_sign(pos, &"x".repeat(65)), Err(EditError::BadText));
        world.set_sign(pos, &"x".repeat(64)).unwrap();
        assert_eq!(world.sign(pos).unwrap().len(), 64);
        world.reset_block(pos).unwrap();
        assert_eq!((world.counters().edits, bag), (0, [ItemStack::EMPTY; 2]));
    });
}

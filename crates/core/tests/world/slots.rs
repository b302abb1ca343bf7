//! Several worlds on one medium, and several dimensions in one world.

use super::*;
use terrella::item::ItemStack;
use terrella::{Dimension, DimensionId, Face, Opening, Slots, StoreError, ViewerError};

const UNDER: DimensionId = DimensionId(1);

impl Console {
    /// Plays in a slot with more dimensions, and saves at the end.
    fn save_in<T>(
        &mut self,
        slot: u8,
        others: &[Blueprint<'static>],
        session: impl FnOnce(&mut World) -> T,
    ) -> T {
        let (memory, sram) = (&mut dirty_memory(&self.config), &mut Sram::new(&mut self.chip));
        let mut others: Vec<_> =
            others.iter().map(|&blueprint| Dimension::new(blueprint)).collect();
        let opening = Opening::new(&self.config, self.blueprint).slot(slot).dimensions(&mut others);
        let mut world = opening.open_or_create(memory, Seed(slot.into()), sram).unwrap();
        world.load_around(ColumnPos::ORIGIN).unwrap();
        let result = session(&mut world);
        world.close().unwrap();
        result
    }

    fn slots<T>(&mut self, work: impl FnOnce(&mut Slots) -> T) -> T {
        work(&mut Slots::open(&mut [0; 64], &mut Sram::new(&mut self.chip)).unwrap())
    }
}

#[test]
fn three_slots_share_a_cartridge_and_are_listed_copied_and_erased() {
    let mut console = Console::new(1);
    for (slot, name) in [(0, "Ada"), (2, "Grace")] {
        console.save_in(slot, &[], |world| {
            world.set_record(9, &[1; 200]).unwrap();
            world.set_record(4, name.as_bytes()).unwrap();
            scattered(2).take(500).for_each(|pos| put(world, pos, "brick"));
            frame(world, ColumnPos::ORIGIN, 70);
        });
    }
    console.slots(|slots| {
        let (info, mut name) = (slots.info(2).unwrap().unwrap(), [0; 8]);
        assert_eq!(
            (info.seed, info.clock_ms, info.chunks, info.dimensions),
            (Some(Seed(2)), 70, 4, 1)
        );
        assert_eq!((slots.record(2, 4, &mut name), &name[..5]), (Ok(Some(5)), &b"Grace"[..]));
        assert_eq!((slots.info(1), slots.record(0, 5, &mut name)), (Ok(None), Ok(None)));
        assert_eq!(
            (slots.copy(2, 0), slots.copy(1, 3)),
            (Err(OpenError::SaveExists), Err(OpenError::NoSave))
        );
        assert_eq!(slots.info(8), Err(OpenError::NoSuchSlot));
        slots.copy(2, 1).unwrap();
    });
    console.save_in(1, &[], |world| {
        assert_eq!((world.seed(), world.record(4)), (Seed(2), Some(&b"Grace"[..])));
        assert!(scattered(2).take(500).all(|pos| name_at(world, pos) == "brick"));
        let full = (0..=255).try_for_each(|id| world.set_chunk_data(chunk(0, 0), id, &[id; 99]));
        assert_eq!(full, Err(EditError::MediumFull));
    });
    let room = |console: &mut Console| {
        console.save_in(0, &[], |world| world.counters().room_bytes.unwrap())
    };
    assert!(room(&mut console) < 200);
    console.save_in(0, &[], |world| world.set_record(5, &[2; 45]).unwrap());
    console.slots(|slots| {
        assert_eq!(slots.copy(2, 3), Err(OpenError::Store(StoreError::Full)));
        slots.erase(1).unwrap();
    });
    assert!(room(&mut console) > 10_000);
    assert_eq!(
        console.slots(|slots| [0, 1, 2].map(|slot| slots.info(slot).unwrap().is_some())),
        [true, false, true]
    );
}

#[test]
fn dimensions_have_their_own_terrain_and_share_blocks_items_and_commits() {
    // The underworld has its own kind of stone, which the first blueprint has never heard of.
    let (mut blocks, mut items) = (CLASSIC_SOURCE.blocks.to_vec(), CLASSIC_SOURCE.items.to_vec());
    let stone = CLASSIC.block_id("stone").unwrap();
    items.push(ItemDef { name: "slag", stack: 2, places: Some(stone) });
    let drop = Some(terrella::item::ItemId(items.len() as u16 - 1));
    blocks[stone.index()] = BlockDef { name: "slag", drop, ..blocks[stone.index()] };
    let under = built(&Source { blocks: &blocks, items: &items, ..CLASSIC_SOURCE });

    let mut console = Console::new(1);
    console.save_in(0, &[under], |world| {
        let (above, bag) = (blocks_of(world, chunk(0, 0)), &mut [ItemStack::EMPTY; 3]);
        assert_eq!(
            world.enter(DimensionId(2), ColumnPos::ORIGIN),
            Err(ViewerError::NoSuchDimension)
        );
        world.enter(UNDER, ColumnPos::ORIGIN).unwrap();
        settle(world, ColumnPos::ORIGIN);
        assert!(blocks_of(world, chunk(0, 0)) != above && world.view().seed() != world.seed());
        (0..3).for_each(|x| world.dig(at(x, 1, 0), 0, bag).unwrap());
        assert_eq!(bag[..2], [items::stack(world, "slag", 2), items::stack(world, "slag", 1)]);

        world.enter(DimensionId::FIRST, ColumnPos::ORIGIN).unwrap();
        settle(world, ColumnPos::ORIGIN);
        world.place(at(0, 63, 0), Face::North, 0, bag, 1).unwrap();
        world
            .batch(|batch| {
                batch.enter(UNDER).and_then(|()| batch.set_chunk_data(chunk(0, 0), 0, b"below"))
            })
            .unwrap();
    });
    // A session that leaves the underworld out changes nothing of it.
    console.save_in(0, &[], |world| {
        assert_eq!([at(0, 63, 0), at(0, 1, 0)].map(|pos| name_at(world, pos)), ["slag", "stone"]);
        assert_eq!(world.chunk_data(chunk(0, 0), 0, &mut []), Ok(0));
        put(world, at(1, 63, 0), "brick");
    });
    console.save_in(0, &[CONTINENT], |world| {
        world.enter(UNDER, ColumnPos::ORIGIN).unwrap();
        world.load_around(ColumnPos::ORIGIN).unwrap();
        assert_eq!(
            (world.terrain_blueprint(), world.chunk_data(chunk(0, 0), 0, &mut [])),
            (under, Ok(5))
        );
        assert_eq!([2, 3].map(|x| name_at(world, at(x, 1, 0))), ["air", "slag"]);
    });
}

#[test]
fn damage_in_one_slot_is_salvaged_through_any_and_spares_the_others() {
    for (through, outcome) in
        [(0, None), (1, Some(OpenError::BeyondSalvage)), (2, Some(OpenError::NoSave))]
    {
        let mut console = Console::new(0);
        for slot in [0, 1] {
            console.save_in(slot, &[], |world| put(world, at(0, 63, 0), "brick"));
        }
        damage::spoil(&mut console, &[1, 1, 0, 0, 0, 0, 0, 0, 0, CLASSIC.definition()[4]]);
        let (memory, sram) =
            (&mut dirty_memory(&console.config), &mut Sram::new(&mut console.chip));
        let opening = Opening::new(&console.config, CLASSIC).slot(through);
        assert_eq!(opening.salvage(memory, sram, &mut |_| {}).err(), outcome);
        console.slots(|slots| slots.erase(1).unwrap());
        console.save_in(0, &[], |world| assert_eq!(name_at(world, at(0, 63, 0)), "brick"));
    }
}

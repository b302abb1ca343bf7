//! The kept saves of formats 1 and 2 reach format 3 on the device, whenever the power goes.

use terrella::{Block, BlockPos, ColumnPos, Config, EditError, SAVE_FORMAT, World, store};
use terrella_harness::{
    Action::{self, *},
    Aim, FULL_SAVES, KEPT_SAVES, Release, Session, Setup,
    media::{After, Fault, FaultyMedium, Hardware},
};

const FULL_BLOCKS: [&str; 2] = [
    include_str!("../../../../golden/format-2/full-sram.csv"),
    include_str!("../../../../golden/format-2/full-nor.csv"),
];

fn with_world<T>(medium: &FaultyMedium, play: impl FnOnce(&mut World) -> T) -> T {
    let (config, blueprint) = (Config::new(1), Release::of("classic").blueprint());
    let (memory, medium) = (&mut vec![0; config.words()], &mut medium.fork(0));
    play(&mut World::open(memory, &config, blueprint, medium).unwrap())
}

/// Plays `actions` on a kept save with the power cut at each byte in turn.
fn migrate_at_every_byte(image: &'static [u8], actions: &[Action]) {
    let base = Session::new(Setup::small(Hardware::File).starting_from(image));
    let format = |session: &Session| with_world(session.medium(), |world| world.opened_format());
    let (mut whole, before) = (base.fork(0), base.medium().wear().written_bytes);
    whole.play(actions.iter().copied());
    assert!(format(&base) < SAVE_FORMAT && format(&whole) == SAVE_FORMAT);
    let bytes = whole.medium().wear().written_bytes - before;
    // Blanking a bank of SRAM is the same at every byte, so that is only sampled.
    let blanked = if let Hardware::Sram(size) = base.medium().hardware() { size / 2 } else { 0 };
    let blanked = u64::from(blanked);
    for byte in (0..blanked).step_by(61).chain(blanked..bytes + 40) {
        let mut session = base.fork(byte);
        session.medium().arm(Fault::PowerCut, After::Bytes(byte));
        session.play(actions.iter().copied());
        if byte % 128 == 0 || byte + 20 > bytes {
            session.calm_down();
            assert_eq!(format(&session), SAVE_FORMAT);
        }
    }
}

#[test]
fn a_migration_of_the_kept_saves_that_is_cut_anywhere_loses_nothing() {
    KEPT_SAVES
        .into_iter()
        .for_each(|image| migrate_at_every_byte(image, &[Note(5), Save(u16::MAX)]));
}

#[test]
fn a_migration_of_a_full_chip_that_is_cut_anywhere_loses_nothing() {
    // One chunk is written anew, and the others are carried over.
    let actions = [Settle, Undo(Aim::Changed(0)), Save(u16::MAX)];
    FULL_SAVES.into_iter().for_each(|image| migrate_at_every_byte(image, &actions));
}

fn assert_holds_all(world: &mut World, blocks: &str) {
    world.load_around(ColumnPos::ORIGIN).unwrap();
    for row in blocks.lines().skip(1) {
        let [x, y, z, name] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let [x, y, z] = [x, y, z].map(|number| number.parse().unwrap());
        let block = world.block(BlockPos::new(x, y, z).unwrap());
        assert_eq!(block, world.block_id(name).map(Block::new), "{row}");
    }
    let stack = world.chest(BlockPos::new(1, 60, 1).unwrap()).unwrap()[0];
    assert_eq!((stack.item(), stack.count()), (world.palette().item_id("log"), 7));
    assert_eq!(world.sign(BlockPos::new(1, 61, 1).unwrap()).unwrap(), "full to the brim");
    assert_eq!(world.record(200), Some(&b"thirty bytes that fill it all."[..]));
    let tree = ColumnPos::new(25, 1).unwrap();
    assert!(world.chunk(tree.chunk()).unwrap().is_cleared(tree.local()));
}

#[test]
fn a_full_chip_of_format_2_opens_whole_and_is_no_dead_end() {
    let (config, blueprint) = (Config::new(1), Release::of("classic").blueprint());
    for (image, blocks) in FULL_SAVES.into_iter().zip(FULL_BLOCKS) {
        let medium = FaultyMedium::holding(store::identify(image).unwrap().into(), image.into(), 1);
        let (memory, handle) = (&mut vec![0; config.words()], &mut medium.clone());
        let mut world = World::open(memory, &config, blueprint, handle).unwrap();
        assert_eq!(world.opened_format(), 2);
        assert_holds_all(&mut world, blocks);
        world.close().unwrap();
        with_world(&medium, |world| {
            assert_eq!(world.opened_format(), SAVE_FORMAT);
            assert_holds_all(world, blocks);
            let (here, data) = (ColumnPos::ORIGIN.chunk(), &[1; 100]);
            let refusal = (0..).find_map(|id| world.set_chunk_data(here, id, data).err());
            assert_eq!(refusal, Some(EditError::MediumFull));
            world.reset_chunk(here).unwrap();
            world.set_chunk_data(here, 0, data).unwrap();
            world.close().unwrap();
        });
    }
}

use super::*;
use crate::{file::SaveFile, pool::Pool};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use terrella::blueprint::{Source, presets};
use terrella::medium::Sram;
use terrella::{Block, Budget, ColumnPos};

const PLACE: ColumnPos = ColumnPos::ORIGIN;
const CLASSIC: Blueprint = presets::CLASSIC.blueprint();

#[test]
fn it_plays_with_a_pool_on_another_thread_and_then_lets_go_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, builder) = (folder.path().join("game.sav"), OwnedWorld::builder(Config::desktop(1)));
    let mut world = {
        let tables = Source { resources: &[], ..presets::SOURCES[1] };
        let mut built = vec![0; tables.encoded_len()];
        let builder = builder.clone().slot(2).dimension(tables.encode(&mut built).unwrap());
        builder
            .blueprint(CLASSIC)
            .create(Seed(7), SaveFile::open_or_create(&path).unwrap())
            .unwrap()
    };
    let mut pool = Pool::for_owned(&mut world, NonZeroUsize::new(2).unwrap()).unwrap();
    let play = move || {
        let mut meshes = Vec::new();
        world.write(|world| world.enter(DimensionId(1), PLACE)).unwrap();
        while !world.read(|world| pool.is_idle(world)) {
            world.write(|world| world.update(16, &mut Budget::default())).unwrap();
            meshes.extend(world.write(|world| pool.update(world)));
            thread::yield_now();
        }
        world.write(|world| world.set_block(PLACE.at(1), Block::AIR)).unwrap();
        world.write(|world| world.close()).unwrap();
        // The workers are left with jobs in hand when the world goes.
        world
            .write(|world| world.tick(PLACE.offset(999, 0).unwrap(), 0, &mut Budget::default()))
            .unwrap();
        world.write(|world| pool.update(world));
        drop(world);
        meshes
    };
    let meshes = thread::spawn(play).join().unwrap();
    assert!(meshes.len() == 9 && meshes.iter().all(|mesh| mesh.dimension == DimensionId(1)));

    let mut world = builder.slot(2).dimension(None).open(SaveFile::open(&path).unwrap()).unwrap();
    world.write(|world| world.enter(DimensionId(1), PLACE)).unwrap();
    world.write(|world| world.load_around(PLACE)).unwrap();
    let look = || world.read(|world| world.block(PLACE.at(1)));
    assert_eq!(thread::scope(|scope| scope.spawn(look).join().unwrap()), Some(Block::AIR));
    assert!(world.blueprint() == CLASSIC && world.palette().block_id("stone").is_some());
}

#[test]
fn dropping_saves_it_but_discarding_and_a_panic_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let file = SaveFile::open_or_create(folder.path().join("game.sav")).unwrap();
        let builder = OwnedWorld::builder(Config::new(0)).blueprint(CLASSIC);
        builder.open_or_create(Seed(7), file).unwrap()
    };
    let changed = |text: &str| {
        let mut world = open();
        world.write(|world| world.set_record(0, text.as_bytes())).unwrap();
        world
    };
    drop(changed("dropped"));
    changed("discarded").discard();
    let unwound = catch_unwind(|| {
        let _world = changed("unwound");
        panic!("a game's fault")
    });
    assert!(unwound.is_err());
    open().read(|world| assert_eq!(world.record(0), Some(&b"dropped"[..])));

    // Crops grow by the clock, so time alone is worth saving.
    open().write(|world| world.tick(PLACE, 900, &mut Budget::default())).unwrap();
    assert_eq!(open().read(|world| world.clock_ms()), 900);
}

#[test]
fn a_panic_leaves_it_usable_and_a_world_on_a_foreign_medium_is_never_lent() {
    let mut world =
        OwnedWorld::builder(Config::new(0)).blueprint(CLASSIC).unsaved(Seed(7)).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| world.write(|_| panic!("a game's fault")))).is_err());
    assert_eq!(world.read(|world| world.seed()), Seed(7));

    world.write(|world| {
        let config = Config::new(0);
        let chip = Box::leak(Box::new(Sram::new(vec![0; 4096].leak())));
        let memory = vec![0; config.words()].leak();
        *world = World::create(memory, &config, Seed(8), CLASSIC, chip).unwrap();
    });
    assert!(catch_unwind(AssertUnwindSafe(|| world.read(|_| ()))).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| world.write(|_| ()))).is_err());
}

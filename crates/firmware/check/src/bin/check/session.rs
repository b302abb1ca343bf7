//! A session of edits and commits, which is then opened again.

use check::Digest;
use core::mem::{MaybeUninit, take};
use terrella::{
    Block, Budget, ColumnPos, Config, LocalColumn, OpenError, Seed, WORLD_LIMIT, World,
    blueprint::Blueprint,
    medium::{ERASED, Geometry, Medium},
    terrain::Cache,
};

/// One chunk of any preset, and no more edits than the session makes.
pub const CONFIG: Config =
    Config { edits: 20, generator_bytes: Cache::Small.words() as u32 * 4, ..Config::tiny(0) };

/// Each is the corner of its chunk.
const PLACES: [(i32, i32); 3] = [(0, 0), (-48, -1_600), (WORLD_LIMIT - 16, -WORLD_LIMIT)];
const RECORD: u8 = 7;

/// Prints `KIND NAME save` for the medium's bytes, and `KIND NAME reopened` for the world in them.
#[inline(never)]
pub fn check(
    [kind, name]: [&str; 2],
    seed: Seed,
    blueprint: Blueprint,
    memory: &mut [u32],
    medium: &mut dyn Medium,
) {
    // Any more memory would go to edits, and machines differ in how much they have.
    let memory = &mut memory[..CONFIG.words()];
    let chip_bytes = make_blank(medium);
    let played = with_world(Some(seed), blueprint, memory, medium, &|world| {
        edit(world, chip_bytes);
        digest_of_world(world)
    });
    digest_of_bytes(medium, chip_bytes).print(kind, name, "save");
    let reopened = with_world(None, blueprint, memory, medium, &digest_of_world);
    assert!(played == reopened);
    reopened.print(kind, name, "reopened");
}

fn places() -> impl Iterator<Item = ColumnPos> {
    PLACES.into_iter().map(|(x, z)| ColumnPos::new(x, z).expect("it is in the world"))
}

type Opened<'a> = Result<World<'a>, OpenError>;

/// Opens the save, or creates it if there is a seed, and lends the world to `work`.
///
/// The world lies in a static, as it must where a chunk of `continent` is made on a 4 KiB stack.
#[inline(always)]
fn with_world<'a>(
    seed: Option<Seed>,
    blueprint: Blueprint<'a>,
    memory: &'a mut [u32],
    medium: &'a mut dyn Medium,
    work: &dyn Fn(&mut World) -> Digest,
) -> Digest {
    /// A function of its own, so that the world is built right in the slot.
    #[inline(never)]
    fn fill<'s, 'a>(
        slot: &'s mut MaybeUninit<Opened<'a>>,
        open: impl FnOnce() -> Opened<'a>,
    ) -> &'s mut Opened<'a> {
        slot.write(open())
    }

    static mut SLOT: MaybeUninit<Opened> = MaybeUninit::uninit();
    // SAFETY: there is one thread, no `work` comes back here, and what is left in the slot is never
    // read again.
    let slot = unsafe { (&raw mut SLOT).cast::<MaybeUninit<Opened<'a>>>().as_mut_unchecked() };
    let opened = match seed {
        Some(seed) => fill(slot, move || World::create(memory, &CONFIG, seed, blueprint, medium)),
        None => fill(slot, move || World::open(memory, &CONFIG, blueprint, medium)),
    };
    let Ok(world) = opened else { panic!("the world opens") };
    work(world)
}

/// Commits until more than the whole chip was written, so that the log has been compacted.
#[inline(never)]
fn edit(world: &mut World, chip_bytes: u32) {
    let log = Block::new(world.block_id("log").expect("every preset has logs"));
    let mut round = 0u32;
    for place in places() {
        assert!(world.load_around(place).is_ok());
        let column = |index: u32| place.offset(index as i32 & 15, 9).expect("it is in the chunk");
        assert!(world.clear_feature(column(3)).is_ok());
        let enough_bytes = world.counters().written_bytes + u64::from(chip_bytes / 2);
        while world.counters().written_bytes < enough_bytes {
            round += 1;
            let block = log.with_waterlogged(round & 16 == 0);
            assert!(world.set_block(column(round).at(20), block).is_ok());
            assert!(world.set_record(RECORD, &round.to_le_bytes()).is_ok());
            world.request_commit();
            // The clock is saved, so it must not count the ticks that a slower chip takes.
            let mut elapsed_ms = 16;
            while !world.is_saved() {
                assert!(world.tick(place, take(&mut elapsed_ms), &mut Budget::default()).is_ok());
            }
        }
    }
}

#[inline(never)]
fn digest_of_world(world: &mut World) -> Digest {
    let mut digest = Digest::NEW;
    world.record(RECORD).expect("it was set").iter().for_each(|&byte| digest.add(byte));
    for place in places() {
        assert!(world.load_around(place).is_ok());
        add_chunk(world, place, &mut digest);
    }
    digest
}

#[inline(never)]
fn add_chunk(world: &World, place: ColumnPos, digest: &mut Digest) {
    let chunk = world.chunk(place.chunk()).expect("it was loaded");
    assert!(chunk.is_edited());
    let mut blocks = [Block::AIR; 64];
    for at in LocalColumn::all() {
        chunk.fill_column(at, &mut blocks);
        blocks.iter().for_each(|block| digest.add(block.bits()));
        digest.add(chunk.tile(at).top.bits());
    }
}

/// Makes a chip as it left the factory, and returns its size.
#[inline(never)]
pub fn make_blank(medium: &mut dyn Medium) -> u32 {
    match medium.geometry() {
        Geometry::Nor { bytes, sector_bytes, .. } => {
            for sector in (0..bytes).step_by(sector_bytes as usize) {
                while !medium.erase(sector).expect("the chip works").is_done() {}
            }
            bytes
        }
        Geometry::Sram { bytes } => {
            for offset in (0..bytes).step_by(64) {
                medium.write(offset, &[ERASED; 64]).expect("the chip works");
            }
            bytes
        }
        Geometry::File => unreachable!("only chips are checked"),
    }
}

#[inline(never)]
pub fn digest_of_bytes(medium: &mut dyn Medium, chip_bytes: u32) -> Digest {
    let (mut digest, mut bytes) = (Digest::NEW, [0; 64]);
    for offset in (0..chip_bytes).step_by(bytes.len()) {
        medium.read(offset, &mut bytes).expect("the chip works");
        bytes.iter().for_each(|&byte| digest.add(byte));
    }
    digest
}

//! Two players, far apart, carry their notes and their gold through a portal. The power goes in the
//! middle of the save, once for each of its frames, and everything is found exactly once.

use terrella::item::ItemStack;
use terrella::{Budget, ColumnPos, Config, Dimension, DimensionId, Opening, Seed, ViewerId, World};
use terrella::{blueprint::presets, medium::Sram};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const CONFIG: Config = Config::new(0).with_viewers(2);
const HOME: DimensionId = DimensionId::FIRST;
const BEYOND: DimensionId = DimensionId(1);
/// The id of a note among a chunk's data.
const NOTE: u8 = 0;

struct Player {
    viewer: ViewerId,
    portal: ColumnPos,
    note: &'static [u8],
    /// The ids of the records with the player's bag, and with the dimension that the player is in.
    bag: u8,
    place: u8,
}

/// Switches the console on and plays. Then the power goes, whether or not the world is saved.
fn session<T>(chip: &mut [u8], play: impl FnOnce(&mut World, &[Player]) -> Result<T>) -> Result<T> {
    let (mut memory, mut sram) = (vec![0; CONFIG.words()], Sram::new(chip));
    let mut others = [Dimension::new(presets::PATCHWORK.blueprint())];
    let opening = Opening::new(&CONFIG, presets::CLASSIC.blueprint()).dimensions(&mut others);
    let mut world = opening.open_or_create(&mut memory, Seed(7), &mut sram)?;
    let (guest, far) = (world.add_viewer(0)?, ColumnPos::new(50_000, -80_000)?);
    let players = [
        Player {
            viewer: ViewerId::FIRST,
            portal: ColumnPos::ORIGIN,
            note: b"Ada",
            bag: 0,
            place: 1,
        },
        Player { viewer: guest, portal: far, note: b"Bo was here", bag: 2, place: 3 },
    ];
    play(&mut world, &players)
}

fn gold(world: &World, count: u8) -> Result<[ItemStack; 1]> {
    Ok([ItemStack::new(world.palette().item_id("gold").ok_or("every preset has gold")?, count)])
}

fn settle(world: &mut World, player: &Player) -> Result {
    world.set_chunk_data(player.portal.chunk(), NOTE, player.note)?;
    world.set_inventory(player.bag, &gold(world, 10)?)?;
    Ok(world.set_record(player.place, &[HOME.0])?)
}

/// Takes the note along, and leaves 4 of the 10 gold in a chest on the other side.
fn cross(world: &mut World, player: &Player) -> Result {
    world.select(player.viewer)?.enter(BEYOND, player.portal)?;
    world.load_around(player.portal)?;
    let chest = world.block_id("chest").ok_or("every preset has chests")?;
    let (spot, stored, kept) = (player.portal.at(60), gold(world, 4)?, gold(world, 6)?);
    world.batch(|batch| {
        batch.set_block(spot, chest.into())?;
        batch.set_chest(spot, &stored)?;
        batch.set_inventory(player.bag, &kept)?;
        batch.set_record(player.place, &[BEYOND.0])?;
        batch.set_chunk_data(spot.chunk(), NOTE, player.note)?;
        batch.enter(HOME)?;
        Ok(batch.set_chunk_data(spot.chunk(), NOTE, &[])?)
    })
}

/// Checks that the note is where the player is and that the gold adds up, and says where that is.
fn find(world: &mut World, player: &Player) -> Result<DimensionId> {
    let place = DimensionId(world.record(player.place).ok_or("the player is lost")?[0]);
    let (mut bag, mut note) = ([ItemStack::EMPTY], [0; 16]);
    world.inventory(player.bag, &mut bag).ok_or("the bag is lost")?;
    let mut count = bag[0].count();
    for dimension in [HOME, BEYOND] {
        world.select(player.viewer)?.enter(dimension, player.portal)?;
        world.load_around(player.portal)?;
        let len = world.chunk_data(player.portal.chunk(), NOTE, &mut note)?;
        assert_eq!(&note[..len], if dimension == place { player.note } else { &[] });
        count += world.chest(player.portal.at(60)).map_or(0, |slots| slots[0].count());
    }
    assert_eq!(count, 10, "no gold is lost or doubled");
    Ok(place)
}

fn main() -> Result {
    let mut settled = vec![0; 32 * 1024];
    session(&mut settled, |world, players| {
        players.iter().try_for_each(|player| settle(world, player))?;
        Ok(world.close()?)
    })?;

    let mut torn_saves = 0;
    for frames in 1..1000 {
        let mut chip = settled.clone();
        let is_saved = session(&mut chip, |world, players| {
            players.iter().try_for_each(|player| cross(world, player))?;
            world.request_commit();
            // So small a budget spreads the save over many frames.
            (0..frames).try_for_each(|_| world.update(16, &mut Budget::new(40)))?;
            Ok(world.is_saved())
        })?;
        let places = session(&mut chip, |world, players| {
            torn_saves += u32::from(world.dropped_commit());
            players.iter().map(|player| find(world, player)).collect::<Result<Vec<_>>>()
        })?;
        assert_eq!(places[0], places[1], "one commit holds both players");
        if is_saved {
            assert!(places[0] == BEYOND && torn_saves > 0);
            println!("{frames} power cuts tore {torn_saves} saves, and everything was found once.");
            return Ok(());
        }
    }
    Err("the save never ended".into())
}

#[test]
fn everything_is_found_once() -> Result {
    main()
}

//! Towns, dungeons and structures.

use crate::blueprint::TerrellaBlueprint;
use crate::generator::TerrellaGenerator;
use crate::handle::Handle;
use crate::memory::{Listing, answer, c_text, text};
use crate::names::TerrellaName;
use crate::status::{Status, TerrellaStatus};
use crate::world::{TerrellaWorld, world};
use core::ffi::c_char;
use terrella::names::NameKind;
use terrella::terrain::{Place, PlaceKind};
use terrella::{BlockPos, ChunkPos, ColumnPos};

/// What a `TerrellaBuiltPlace` is.
#[repr(u8)]
pub enum TerrellaBuiltKind {
    Town,
    Dungeon,
    Structure,
    /// A river, range or sea, which only a list has.
    Natural,
}

/// A town, a dungeon or a structure.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaBuiltPlace {
    /// It stands for this place in every run and release, so a game may save it.
    pub id: u64,
    /// A town's centre, the pin of what has one, or else the column of the door.
    pub x: i32,
    pub z: i32,
    /// A `TerrellaBuiltKind`.
    pub kind: u8,
    /// A row of the structures; for a town its size, from 0 for a hamlet to 3 for a capital; for a
    /// natural place a `TerrellaNameKind`.
    pub row: u8,
    pub name: TerrellaName,
}

impl TerrellaBuiltPlace {
    fn new(place: &Place, name: &str) -> Self {
        let (kind, row) = match place.kind {
            PlaceKind::Town(size) => (TerrellaBuiltKind::Town, size as u8),
            PlaceKind::Dungeon(row) => (TerrellaBuiltKind::Dungeon, row),
            PlaceKind::Structure(row) => (TerrellaBuiltKind::Structure, row),
            PlaceKind::Natural(kind) => (TerrellaBuiltKind::Natural, NameKind::from(kind) as u8),
            _ => (TerrellaBuiltKind::Structure, u8::MAX),
        };
        let name = TerrellaName { text: c_text(name) };
        Self { id: place.id().0, x: place.pos.x(), z: place.pos.z(), kind: kind as u8, row, name }
    }
}

/// Where a structure asks for a creature.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaCreature {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub name: TerrellaName,
}

/// The place that a block lies in, or `TERRELLA_STATUS_NOT_FOUND`. Its chunk has to be resident.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_place_at(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    place: *mut TerrellaBuiltPlace,
) -> TerrellaStatus {
    unsafe {
        answer(place, || {
            let (world, pos) = (self::world(world)?, BlockPos::new(x, y, z)?);
            let chunk = world.chunk(pos.chunk()).ok_or(Status::NotResident)?;
            let place = chunk.place_at(pos.local()).ok_or(Status::NotFound)?;
            Ok(TerrellaBuiltPlace::new(&place, &world.place_name(&place)))
        })
    }
}

/// Counts the creatures that the structures of a resident chunk ask for, and writes as many as fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_creatures(
    world: *const TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
    creatures: *mut TerrellaCreature,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let (world, pos) = (self::world(world)?, ChunkPos::new(chunk_x, chunk_z)?);
            let mut list = Listing::new(creatures, capacity)?;
            world.chunk(pos).ok_or(Status::NotResident)?.each_creature(&mut |at, name| {
                let (x, z) = (i32::from(at.column.x()), i32::from(at.column.z()));
                let (x, z, name) = (
                    pos.corner().x() + x,
                    pos.corner().z() + z,
                    TerrellaName { text: c_text(name) },
                );
                list.push(TerrellaCreature { x, y: at.y.into(), z, name });
            });
            Ok(list.count)
        })
    }
}

/// Counts the places in the rectangle from (first_x, first_z) to (last_x, last_z), and writes as many
/// of them as fit. It takes no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_places_in(
    generator: *mut TerrellaGenerator,
    first_x: i32,
    first_z: i32,
    last_x: i32,
    last_z: i32,
    places: *mut TerrellaBuiltPlace,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let TerrellaGenerator { generator, chunk } = TerrellaGenerator::get_mut(generator)?;
            let corners = [ColumnPos::new(first_x, first_z)?, ColumnPos::new(last_x, last_z)?];
            let (blocks, mut list) = (*generator.blocks(), Listing::new(places, capacity)?);
            generator.each_place(corners, chunk, &mut |place, _| {
                list.push(TerrellaBuiltPlace::new(&place, &blocks.place_name(&place)));
            });
            Ok(list.count)
        })
    }
}

/// The first row of the structures that has this name, for `TERRELLA_TARGET_FIRST_STRUCTURE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_structure_id(
    blueprint: *const TerrellaBlueprint,
    name: *const c_char,
    row: *mut u16,
) -> TerrellaStatus {
    unsafe {
        answer(row, || {
            let (places, name) = (TerrellaBlueprint::get(blueprint)?.places(), text(name)?);
            let row = places.structures().iter().position(|row| row.name == name);
            row.map(|row| row as u16).ok_or(Status::NotFound)
        })
    }
}

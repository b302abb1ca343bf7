//! Names, and the rivers, ranges and seas of a planet.

use crate::blueprint::TerrellaBlueprint;
use crate::generator::TerrellaGenerator;
use crate::handle::Handle;
use crate::memory::{Listing, answer, c_text, one_of};
use crate::status::{Status, TerrellaStatus};
use core::ffi::c_char;
use terrella::names::{NameKind, Namer};
use terrella::terrain::{NaturalKind, NaturalPlace};
use terrella::{ColumnPos, Seed};

/// What is named.
#[repr(u8)]
pub enum TerrellaNameKind {
    Town,
    River,
    Range,
    Sea,
    Dungeon,
    Other,
}

/// A name in UTF-8, with its NUL. It is never empty, and fits a sign.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaName {
    pub text: [c_char; 65],
}

/// A river, range or sea. It is the same from whichever of its columns it is asked for.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaNaturalPlace {
    /// No other place of the world has it.
    pub id: u64,
    /// Where its label goes.
    pub x: i32,
    pub z: i32,
    /// About how long a river is, or how wide a range or a sea.
    pub blocks: u16,
    /// A `TerrellaNameKind`.
    pub kind: u8,
    pub name: TerrellaName,
}

const _: () = assert!(size_of::<TerrellaName>() == terrella::SIGN_BYTES + 1);

impl TerrellaNaturalPlace {
    fn new(place: NaturalPlace, namer: &Namer) -> Self {
        Self {
            id: place.id,
            x: place.anchor.x(),
            z: place.anchor.z(),
            blocks: place.blocks,
            kind: NameKind::from(place.kind) as u8,
            name: TerrellaName { text: c_text(&place.name(namer)) },
        }
    }
}

/// The name of the place with this `TerrellaNameKind` and id, in the culture of the column (x, z).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_name(
    blueprint: *const TerrellaBlueprint,
    seed: i64,
    kind: u8,
    id: u64,
    x: i32,
    z: i32,
    name: *mut TerrellaName,
) -> TerrellaStatus {
    unsafe {
        answer(name, || {
            let namer = Namer::new(Seed(seed), TerrellaBlueprint::get(blueprint)?);
            let name = namer.name(one_of(&NameKind::ALL, kind)?, id, ColumnPos::new(x, z)?);
            Ok(TerrellaName { text: c_text(&name) })
        })
    }
}

/// The river, range or sea that a column of a planet belongs to, or `TERRELLA_NOT_FOUND`. `kind` is
/// one of those three of `TerrellaNameKind`. It takes no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_natural_place_at(
    generator: *mut TerrellaGenerator,
    kind: u8,
    x: i32,
    z: i32,
    place: *mut TerrellaNaturalPlace,
) -> TerrellaStatus {
    unsafe {
        answer(place, || {
            let generator = &mut TerrellaGenerator::get_mut(generator)?.generator;
            let kind = NaturalKind::ALL.into_iter().find(|&own| NameKind::from(own) as u8 == kind);
            let place =
                generator.natural_place_at(kind.ok_or(Status::BadArgument)?, ColumnPos::new(x, z)?);
            Ok(TerrellaNaturalPlace::new(place.ok_or(Status::NotFound)?, &generator.namer()))
        })
    }
}

/// Counts the rivers, ranges and seas whose labels go in the rectangle from (first_x, first_z) to
/// (last_x, last_z), and writes as many of them as fit. It takes no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_natural_places_in(
    generator: *mut TerrellaGenerator,
    first_x: i32,
    first_z: i32,
    last_x: i32,
    last_z: i32,
    places: *mut TerrellaNaturalPlace,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let generator = &mut TerrellaGenerator::get_mut(generator)?.generator;
            let (first, last) =
                (ColumnPos::new(first_x, first_z)?, ColumnPos::new(last_x, last_z)?);
            let (mut list, namer) = (Listing::new(places, capacity)?, generator.namer());
            generator.natural_places_in(first, last, |place| {
                list.push(TerrellaNaturalPlace::new(place, &namer))
            });
            Ok(list.count)
        })
    }
}

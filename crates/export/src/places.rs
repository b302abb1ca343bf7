//! The towns, dungeons, structures, rivers, ranges and seas of an area.

use crate::{area::Area, error::Result, parallel, world::World};
use terrella::{ColumnPos, chunk::Chunk};

/// Each core takes squares of so many blocks.
const SQUARE_BLOCKS: usize = 4_096;

/// A place, as a list or a map gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Listed {
    /// How far south it lies.
    pub z: i32,
    /// How far east it lies.
    pub x: i32,
    /// Where one stands there.
    pub y: u8,
    /// `town`, `dungeon`, `river`, `range`, `sea`, or the name of a structure.
    pub kind: String,
    /// Its own name.
    pub name: String,
}

/// The places of an area, from north to south.
pub fn list(world: &World, area: Area) -> Result<Vec<Listed>> {
    let starts = |first: i32, last: i32| (first..=last).step_by(SQUARE_BLOCKS);
    let squares = starts(area.first.z(), area.last.z())
        .flat_map(|z| starts(area.first.x(), area.last.x()).map(move |x| [x, z]));
    let squares = parallel::map(&Vec::from_iter(squares), |&[x, z]| {
        let end = |at: i32, last: i32| last.min(at + SQUARE_BLOCKS as i32 - 1);
        let corners =
            [ColumnPos::new(x, z)?, ColumnPos::new(end(x, area.last.x()), end(z, area.last.z()))?];
        Ok(world.with_generator(|generator| {
            let (blocks, mut found) = (*generator.blocks(), Vec::new());
            generator.each_place(corners, &mut { Chunk::EMPTY }, &mut |place, y| {
                let (kind, name) = (
                    place.kind_name(&world.blueprint).into(),
                    blocks.place_name(&place).as_str().into(),
                );
                found.push(Listed { x: place.pos.x(), y, z: place.pos.z(), kind, name });
            });
            found
        }))
    });
    let mut all = squares.into_iter().collect::<Result<Vec<_>>>()?.concat();
    all.sort();
    Ok(all)
}

//! A town, a dungeon or a structure, as a game knows it.

use super::{Dungeon, Piece, Rect, Town, door_of};
use crate::blueprint::{
    Blueprint, MAX_ROOM_SIDE, NameKind, PinDef, PinDetails, Placement, TownSize,
};
use crate::chunk::{Chunk, Placed};
use crate::{ColumnPos, LocalPos};

/// A number that stands for one place of a world, in every run and release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlaceId(pub u64);

/// What a place is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceKind {
    /// A town of this size.
    Town(TownSize),
    /// A dungeon, by the row of its entrance among the structures.
    Dungeon(u8),
    /// A row of the structures.
    Structure(u8),
    /// A river, range or sea. Only a [`Generator`](crate::terrain::Generator) knows these.
    Natural(NaturalKind),
}

/// A town, a dungeon, a structure, or a river, range or sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// What it is.
    pub kind: PlaceKind,
    /// A town's centre, a natural place's anchor, the pin of what has one, or else the column of the door.
    pub pos: ColumnPos,
    /// The row of the pin that asked for it, or for its town.
    pub pin: Option<u8>,
    /// The centre of the town that it is, or that it is a building of and has its name from.
    pub(in crate::terrain) town: Option<ColumnPos>,
}

impl Place {
    /// Its number, which a game may save.
    pub fn id(&self) -> PlaceId {
        let kind = match self.kind {
            PlaceKind::Town(_) => 0,
            PlaceKind::Dungeon(_) => 1,
            PlaceKind::Structure(_) => 2,
            PlaceKind::Natural(_) => 3,
        };
        // Thirty-one bits tell all columns apart but the two at the very ends of the world.
        let [x, z] = [self.pos.x(), self.pos.z()].map(|at| u64::from(at as u32 & 0x7fff_ffff));
        PlaceId(x << 33 | z << 2 | kind)
    }

    /// `town`, `dungeon`, `river`, `range`, `sea`, or the name of its structure.
    pub fn kind_name<'a>(&self, blueprint: &Blueprint<'a>) -> &'a str {
        match self.kind {
            PlaceKind::Town(_) => "town",
            PlaceKind::Dungeon(_) => "dungeon",
            PlaceKind::Natural(kind) => NameKind::from(kind).name(),
            PlaceKind::Structure(row) => {
                blueprint.places().structures().get(row.into()).map_or("", |row| row.name)
            }
        }
    }

    /// What its name is made from.
    pub(in crate::terrain) fn naming(&self) -> (NameKind, PlaceId, ColumnPos) {
        let town =
            self.town.map(|pos| Self { kind: PlaceKind::Town(TownSize::Town), pos, ..*self });
        let named = town.unwrap_or(*self);
        let kind = match named.kind {
            PlaceKind::Town(_) => NameKind::Town,
            PlaceKind::Dungeon(_) => NameKind::Dungeon,
            PlaceKind::Structure(_) => NameKind::Other,
            PlaceKind::Natural(kind) => kind.into(),
        };
        (kind, named.id(), named.pos)
    }

    pub(in crate::terrain) fn natural(kind: NaturalKind, anchor: ColumnPos) -> Self {
        Self { kind: PlaceKind::Natural(kind), pos: anchor, pin: None, town: None }
    }

    pub(in crate::terrain) fn of_town(town: &Town) -> Option<Self> {
        let pos = ColumnPos::new(town.centre[0], town.centre[1]).ok()?;
        Some(Self {
            kind: PlaceKind::Town(town.size()),
            pos,
            pin: town.pin.checked_sub(1),
            town: Some(pos),
        })
    }

    fn of_piece(
        blueprint: &Blueprint,
        chunk: &Chunk,
        placed: Placed,
        piece: &Piece,
    ) -> Option<Self> {
        let (placement, door) = (piece.structure.placement, door_of(&piece.model, piece.turns));
        let [x, z] = match placed.pin() {
            Some(_) => piece.rect().middle(),
            None => [0, 1].map(|axis| piece.corner[axis] + door[axis]),
        };
        // A dungeon's note has no room for its pin.
        let pin = placed.pin().or_else(|| {
            let ([x, z], corner) = (piece.rect().middle(), chunk.pos().corner());
            let mut pins = blueprint.pins().unnamed().iter().zip(blueprint.places().pins().iter());
            let is_own = |(pin, details): (PinDef, PinDetails)| {
                (pin.x, pin.z, details.structure)
                    == (corner.x() + x, corner.z() + z, Some(piece.row))
            };
            pins.position(is_own).map(|row| row as u8)
        });
        let kind = match placement {
            Placement::Entrance => PlaceKind::Dungeon(piece.row),
            _ => PlaceKind::Structure(piece.row),
        };
        let pos = chunk.pos().corner().offset(x, z).ok()?;
        let town = town_of(chunk).filter(|_| placement.is_of_town());
        let town = town.and_then(|town| Self::of_town(&town));
        Some(Self { kind, pos, ..town.unwrap_or(Self { kind, pos, pin, town: None }) })
    }
}

fn town_of(chunk: &Chunk) -> Option<Town> {
    let placed = chunk.placed().find(|placed| placed.kind == Placed::TOWN)?;
    let (corner, [x, z]) = (chunk.pos().corner(), placed.corner());
    let size = *TownSize::ALL.get(usize::from(placed.row))?;
    Some(Town::new([corner.x() + x, corner.z() + z], size, placed.detail))
}

/// Visits every structure that reaches into a chunk, with its placement and the y of its floor.
pub(in crate::terrain) fn each_place(
    blueprint: &Blueprint,
    chunk: &Chunk,
    visit: &mut dyn FnMut(Place, Placement, u8),
) {
    for placed in chunk.placed() {
        if let Some(piece) = Piece::new(&blueprint.places(), placed)
            && let Some(place) = Place::of_piece(blueprint, chunk, placed, &piece)
        {
            visit(place, piece.structure.placement, placed.y);
        }
    }
}

/// The place that a block lies in. A town's own buildings count as the town.
pub(in crate::terrain) fn place_at(
    blueprint: &Blueprint,
    chunk: &Chunk,
    at: LocalPos,
) -> Option<Place> {
    let (here, y) = ([at.column.x(), at.column.z()].map(i32::from), i32::from(at.y));
    let holds = |placed: Placed, piece: &Piece| {
        let (placement, top) = (piece.structure.placement, piece.bottom + piece.height());
        let within = |rect: Rect, ys: core::ops::Range<i32>| rect.gap(here) == 0 && ys.contains(&y);
        match placement {
            Placement::Entrance => {
                let floor = i32::from(placed.detail);
                let ceiling =
                    (floor + i32::from(MAX_ROOM_SIDE)).min(chunk.column(at.column).height().into());
                within(piece.rect(), floor..top + 2)
                    || within(Dungeon::extent(piece.rect()), floor..ceiling)
            }
            _ if placement.is_of_town() => false,
            _ => within(piece.rect().grown(1), piece.bottom..top + 2),
        }
    };
    let structure = chunk.placed().rev().find_map(|placed| {
        let piece = Piece::new(&blueprint.places(), placed).filter(|piece| holds(placed, piece))?;
        Place::of_piece(blueprint, chunk, placed, &piece)
    });
    structure.or_else(|| {
        let town = town_of(chunk)?;
        let corner = chunk.pos().corner();
        let is_built_on = chunk.column(at.column).feature() == Some(crate::Feature::Structure);
        let is_inside = town.outside([corner.x() + here[0], corner.z() + here[1]]) < 0;
        Place::of_town(&town).filter(|_| is_inside || is_built_on)
    })
}

/// A kind of [`NaturalPlace`](super::NaturalPlace).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum NaturalKind {
    /// From its mouth up its main stem, with its lakes and side streams. A tributary is another.
    River,
    /// The high ground around a summit that is the highest for some 1,500 blocks.
    Range,
    /// The water around a deep that is the deepest for some 1,500 blocks, or an inland sea.
    Sea,
}

impl NaturalKind {
    /// All three, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::River, Self::Range, Self::Sea];
}

impl From<NaturalKind> for NameKind {
    fn from(kind: NaturalKind) -> Self {
        [Self::River, Self::Range, Self::Sea][kind as usize]
    }
}

//! A dimension's seed and terrain blueprint in the save.

use super::{Disk, Part, Place, Schedule};
use crate::blueprint::presets::{self, Preset};
use crate::blueprint::{Blueprint, BlueprintError};
use crate::codec::records::{ORIGIN_BYTES, decode_origin, encode_origin};
use crate::dimension::Origin;
use crate::memory::Memory;
use crate::{DimensionId, EnginePart, OpenError, Seed, StoreError};

/// No release changes a preset, so a save need only name it.
pub(crate) const RELEASED_PRESETS: [Preset; presets::ALL.len()] = presets::ALL;

/// Their marks alone, each with the part that brings that preset. By these a game that leaves one out
/// can still say what it lacks.
const RELEASED_MARKS: [([u8; 4], EnginePart); 6] = [
    ([203, 170, 168, 59], EnginePart::Continent),
    ([230, 141, 161, 252], EnginePart::Hills),
    ([21, 209, 97, 220], EnginePart::Provinces),
    ([214, 113, 63, 217], EnginePart::Cells),
    ([149, 43, 58, 11], EnginePart::Regions),
    ([18, 35, 139, 70], EnginePart::Planet),
];

/// Why a game that has no blueprint of this mark cannot open a save that names it, if that is a preset's.
pub(super) fn lacking_preset(mark: [u8; 4]) -> Option<OpenError> {
    let (_, part) = RELEASED_MARKS.iter().find(|(released, _)| *released == mark)?;
    Some(if part.is_built() { OpenError::MissingPreset } else { OpenError::MissingPart(*part) })
}

/// One of [`Part::OF_TERRAIN`], as it is saved. Without any bytes it is left out.
pub(crate) fn origin_bytes<'b>(
    origin: &Origin<'b>,
    part: Part,
    keeps_images: bool,
    scratch: &'b mut [u8; ORIGIN_BYTES],
) -> &'b [u8] {
    match part {
        Part::Origin => {
            *scratch = encode_origin(origin.seed, origin.terrain.mark());
            scratch
        }
        Part::Definition if !origin.is_named => origin.terrain.definition(),
        Part::Images if keeps_images => origin.terrain.images(),
        _ => &[],
    }
}

/// What a save says that a dimension grows from.
#[derive(Clone, Copy)]
pub(crate) struct SavedOrigin {
    pub seed: Seed,
    /// The mark of its blueprint.
    pub mark: [u8; 4],
    has_definition: bool,
}

impl Disk<'_> {
    #[inline(never)]
    pub fn read_origin(
        &mut self,
        dimension: DimensionId,
    ) -> Result<Option<SavedOrigin>, StoreError> {
        let mut origin = [0; ORIGIN_BYTES];
        self.read(Place::Part(dimension, Part::Origin), &mut origin)?;
        let has_definition = self.len_of(Place::Part(dimension, Part::Definition))? > 0;
        Ok(decode_origin(&origin).ok().map(|(seed, mark)| SavedOrigin {
            seed,
            mark,
            has_definition,
        }))
    }
}

/// The blueprints that a game has in ROM, apart from those of its dimensions.
#[derive(Clone, Copy)]
pub(crate) struct Library<'l, 'a> {
    pub known: &'l [Blueprint<'a>],
    pub presets: &'l [Preset],
}

impl<'a> Library<'_, 'a> {
    /// The current blueprint, if there is one, then the known ones, and then the presets.
    #[inline(never)]
    fn get(&self, current: &Option<Blueprint<'a>>, index: usize) -> Option<Blueprint<'a>> {
        let Some(index) = index.checked_sub(current.is_some().into()) else { return *current };
        match index.checked_sub(self.known.len()) {
            None => Some(self.known[index]),
            Some(index) => Some(self.presets.get(index)?.blueprint()),
        }
    }

    fn all(&self, current: Option<Blueprint<'a>>) -> impl Iterator<Item = Blueprint<'a>> {
        (0..).map_while(move |index| self.get(&current, index))
    }

    pub(super) fn has_mark(&self, current: Option<Blueprint<'a>>, mark: [u8; 4]) -> bool {
        self.all(current).any(|known| known.mark() == mark)
    }

    /// The origin of a dimension with this terrain.
    pub fn origin(&self, seed: Seed, terrain: Blueprint<'a>) -> Origin<'a> {
        let is_named = RELEASED_MARKS.iter().any(|(mark, _)| *mark == terrain.mark())
            && self.presets.iter().any(|preset| preset.blueprint() == terrain);
        Origin { seed, terrain, is_named }
    }

    /// Finds a saved dimension's blueprint, and has the next commit write whatever of it
    /// the save lacks or need not keep. The blueprint is used where it lies if the game has it.
    #[inline(always)]
    pub fn read(
        &self,
        dimension: DimensionId,
        saved: &SavedOrigin,
        current: &Option<Blueprint<'a>>,
        disk: &mut Disk<'a>,
        memory: &mut Memory<'a>,
        schedule: &mut Schedule,
    ) -> Result<Origin<'a>, OpenError> {
        let definition = Place::Part(dimension, Part::Definition);
        let mut index = 0;
        // An index takes less of the stack than an iterator, while the save is read.
        while let Some(known) = &self.get(current, index) {
            if known.mark() == saved.mark
                && (!saved.has_definition || disk.holds(definition, known.definition())?)
            {
                return self.use_known(dimension, saved, known, disk, schedule);
            }
            index += 1;
        }
        match lacking_preset(saved.mark) {
            // Saves of formats 1 and 2 hold a copy of their preset.
            Some(error @ OpenError::MissingPart(_)) => return Err(error),
            error if !saved.has_definition => return Err(error.unwrap_or(OpenError::BeyondSalvage)),
            _ => OpenError::require(EnginePart::Updates, true)?,
        }
        self.read_copy(dimension, saved, current, disk, memory, schedule)
    }

    #[inline(never)]
    fn use_known(
        &self,
        dimension: DimensionId,
        saved: &SavedOrigin,
        known: &Blueprint<'a>,
        disk: &mut Disk<'a>,
        schedule: &mut Schedule,
    ) -> Result<Origin<'a>, OpenError> {
        let origin = self.origin(saved.seed, *known);
        if saved.has_definition == origin.is_named {
            schedule.touch(dimension, Part::Definition);
        }
        if disk.keeps_images()
            && !known.images().is_empty()
            && disk.len_of(Place::Part(dimension, Part::Images))? == 0
        {
            schedule.touch(dimension, Part::Images);
        }
        Ok(origin)
    }

    #[inline(never)]
    fn read_copy(
        &self,
        dimension: DimensionId,
        &SavedOrigin { seed, .. }: &SavedOrigin,
        current: &Option<Blueprint<'a>>,
        disk: &mut Disk<'a>,
        memory: &mut Memory<'a>,
        schedule: &mut Schedule,
    ) -> Result<Origin<'a>, OpenError> {
        let [definition, images] =
            [Part::Definition, Part::Images].map(|part| Place::Part(dimension, part));
        let definition = disk.read_whole(definition, memory)?;
        let mut known = self.all(*current).map(|known| known.images());
        loop {
            let lent = known.next();
            let pixels =
                if let Some(lent) = lent { lent } else { disk.read_whole(images, memory)? };
            match Blueprint::from_parts(definition, pixels) {
                Ok(terrain) => {
                    if disk.keeps_images() && disk.len_of(images)? != terrain.images().len() {
                        schedule.touch(dimension, Part::Images);
                    }
                    return Ok(Origin { seed, terrain, is_named: false });
                }
                Err(BlueprintError::WrongImages) if lent.is_some() => {}
                Err(error) => return Err(OpenError::of_blueprint(&error)),
            }
        }
    }
}

impl<'a> Disk<'a> {
    /// Reads a record into lent memory. One that is not there has no bytes.
    #[inline(always)]
    pub fn read_whole(
        &mut self,
        place: Place,
        memory: &mut Memory<'a>,
    ) -> Result<&'a [u8], OpenError> {
        let bytes = memory.take(self.len_of(place)?)?;
        self.read(place, bytes)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_marks_are_those_of_the_presets() {
        let marks = super::presets::ALL.map(|preset| preset.blueprint().mark());
        assert_eq!(super::RELEASED_MARKS.map(|(mark, _)| mark), marks);
    }
}

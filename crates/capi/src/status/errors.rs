//! The core's errors as status codes.

use super::Status;
use terrella::StoreError;
use terrella::blueprint::BlueprintError;
use terrella::item::ItemError;
use terrella::medium::MediumError;
use terrella::terrain::NotFound;
use terrella::{EditError, EmptySeed, EnginePart, OpenError, OutOfWorld, SaveError, ViewerError};

impl From<EmptySeed> for Status {
    fn from(_: EmptySeed) -> Self {
        Self::EmptySeed
    }
}

impl From<OutOfWorld> for Status {
    fn from(_: OutOfWorld) -> Self {
        Self::OutOfWorld
    }
}

impl From<NotFound> for Status {
    fn from(_: NotFound) -> Self {
        Self::NotFound
    }
}

impl From<BlueprintError> for Status {
    #[expect(clippy::wildcard_enum_match_arm, reason = "all else is a fault of the blueprint")]
    fn from(error: BlueprintError) -> Self {
        match error {
            BlueprintError::NotABlueprint => Self::NotABlueprint,
            BlueprintError::Newer => Self::Newer,
            BlueprintError::WrongImages => Self::WrongImages,
            BlueprintError::MissingPart(part) => part.into(),
            _ => Self::BadBlueprint,
        }
    }
}

impl From<EnginePart> for Status {
    fn from(missing: EnginePart) -> Self {
        match missing {
            EnginePart::Planet => Self::NeedsPlanet,
            EnginePart::Cells => Self::NeedsCells,
            EnginePart::Provinces => Self::NeedsProvinces,
            EnginePart::Regions => Self::NeedsRegions,
            EnginePart::Images => Self::NeedsImages,
            EnginePart::Structures => Self::NeedsStructures,
            EnginePart::Pins => Self::NeedsPins,
            EnginePart::Finite => Self::NeedsFinite,
            EnginePart::Slopes => Self::NeedsSlopes,
            EnginePart::Continent => Self::NeedsContinent,
            EnginePart::Life => Self::NeedsLife,
            EnginePart::Updates => Self::NeedsUpdates,
            EnginePart::Dimensions => Self::NeedsDimensions,
            EnginePart::Files => Self::NeedsFiles,
            EnginePart::Hills => Self::NeedsHills,
            EnginePart::Caves => Self::NeedsCaves,
            EnginePart::Contents => Self::NeedsContents,
            _ => Self::Other,
        }
    }
}

impl From<MediumError> for Status {
    fn from(error: MediumError) -> Self {
        match error {
            MediumError::Full => Self::MediumFull,
            MediumError::Read => Self::MediumRead,
            MediumError::Write => Self::MediumWrite,
            MediumError::Erase => Self::MediumErase,
            MediumError::Sync => Self::MediumSync,
        }
    }
}

impl From<StoreError> for Status {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Full => Self::MediumFull,
            StoreError::Medium(cause) => cause.into(),
            StoreError::Damaged | StoreError::NeedsSalvage => Self::Damaged,
            StoreError::Newer => Self::Newer,
            StoreError::NotASave => Self::NotASave,
            StoreError::WrongGeometry => Self::WrongGeometry,
            StoreError::GivenUp => Self::GivenUp,
            StoreError::Busy | StoreError::Misuse => Self::Busy,
            _ => Self::Other,
        }
    }
}

impl From<OpenError> for Status {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::NoSave => Self::NoSave,
            OpenError::SaveExists => Self::SaveExists,
            OpenError::Damaged => Self::Damaged,
            OpenError::BeyondSalvage => Self::BeyondSalvage,
            OpenError::Newer => Self::Newer,
            OpenError::Memory { .. } => Self::ConfigTooSmall,
            OpenError::MissingImages => Self::WrongImages,
            OpenError::MissingPreset => Self::MissingPreset,
            OpenError::MissingPart(part) => part.into(),
            OpenError::NoSuchSlot => Self::NoSuchSaveSlot,
            OpenError::TooManyDimensions => Self::TooManyDimensions,
            OpenError::Store(cause) => cause.into(),
            _ => Self::Other,
        }
    }
}

impl From<SaveError> for Status {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::Commit(cause) | SaveError::Load { cause, .. } => cause.into(),
            _ => Self::Other,
        }
    }
}

impl From<EditError> for Status {
    fn from(error: EditError) -> Self {
        match error {
            EditError::NotResident => Self::NotResident,
            EditError::UnknownBlock => Self::UnknownBlock,
            EditError::UnknownItem => Self::UnknownItem,
            EditError::MemoryFull => Self::MemoryFull,
            EditError::MediumFull => Self::MediumFull,
            EditError::RecordsFull => Self::RecordsFull,
            EditError::ChestNotEmpty => Self::ChestNotEmpty,
            EditError::WrongBlock => Self::WrongBlock,
            EditError::Occupied => Self::Occupied,
            EditError::NothingToPlace => Self::NothingToPlace,
            EditError::NoRoomForItems => Self::NoRoomForItems,
            EditError::BadText => Self::BadText,
            EditError::OutOfWorld(_) => Self::OutOfWorld,
            EditError::NewerRecords => Self::Newer,
            EditError::DataTooLong => Self::DataTooLong,
            EditError::NoSuchDimension => Self::NoSuchDimension,
            EditError::TooManyNames => Self::TooManyNames,
            EditError::PoolFull => Self::PoolFull,
            EditError::NoSuchEntity => Self::NoSuchEntity,
            EditError::WrongItem => Self::WrongItem,
            EditError::NoSuchTimer => Self::NoSuchTimer,
            EditError::Dead => Self::Dead,
            EditError::NoSoil => Self::NoSoil,
            EditError::NoSupport => Self::NoSupport,
            EditError::MissingPart(part) => part.into(),
            EditError::Save(cause) => cause.into(),
            _ => Self::Other,
        }
    }
}

impl From<ViewerError> for Status {
    fn from(error: ViewerError) -> Self {
        match error {
            ViewerError::TooManyViewers => Self::TooManyViewers,
            ViewerError::PoolTooSmall => Self::PoolTooSmall,
            ViewerError::NoSuchViewer => Self::NoSuchViewer,
            ViewerError::FirstViewer => Self::FirstViewer,
            ViewerError::NoSuchDimension => Self::NoSuchDimension,
            _ => Self::Other,
        }
    }
}

impl From<ItemError> for Status {
    fn from(error: ItemError) -> Self {
        match error {
            ItemError::NoRoom => Self::NoRoomForItems,
            ItemError::NotEnough => Self::NotEnoughItems,
            ItemError::NoSuchSlot => Self::NoSuchSlot,
            ItemError::NoRecipe => Self::NoRecipe,
            _ => Self::Other,
        }
    }
}

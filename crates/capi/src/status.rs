//! Status codes, their texts, and the core's errors as codes.

use core::ffi::{CStr, c_char};
use terrella::StoreError;
use terrella::blueprint::BlueprintError;
use terrella::item::ItemError;
use terrella::medium::MediumError;
use terrella::terrain::NotFound;
use terrella::{EditError, EmptySeed, OpenError, OutOfWorld, SaveError, ViewerError};

pub(crate) type Status = TerrellaStatus;
pub(crate) type Result<T = ()> = core::result::Result<T, Status>;

/// How a call ended. `terrella_status_text` explains each code.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
pub enum TerrellaStatus {
    Ok = 0,
    Null = 1,
    Misaligned = 2,
    ShortBuffer = 3,
    Overlap = 4,
    BadHandle = 5,
    BadArgument = 6,
    BadText = 7,
    EmptySeed = 8,
    OutOfWorld = 9,
    NotFound = 10,
    NotABlueprint = 11,
    BadBlueprint = 12,
    WrongImages = 13,
    Newer = 14,
    NoSave = 15,
    SaveExists = 16,
    Damaged = 17,
    BeyondSalvage = 18,
    NotASave = 19,
    WrongGeometry = 20,
    ConfigTooSmall = 21,
    MediumFull = 22,
    MediumRead = 23,
    MediumWrite = 24,
    MediumErase = 25,
    MediumSync = 26,
    GivenUp = 27,
    Busy = 28,
    NotResident = 29,
    UnknownBlock = 30,
    UnknownItem = 31,
    MemoryFull = 32,
    RecordsFull = 33,
    ChestNotEmpty = 34,
    WrongBlock = 35,
    Occupied = 36,
    NothingToPlace = 37,
    NoRoomForItems = 38,
    NotEnoughItems = 39,
    NoSuchSlot = 40,
    NoRecipe = 41,
    Cancelled = 42,
    Other = 43,
    InCallback = 44,
    TooManyViewers = 45,
    PoolTooSmall = 46,
    NoSuchViewer = 47,
    FirstViewer = 48,
    NoSuchDimension = 49,
    TooManyDimensions = 50,
    WrongDimension = 51,
    NoSuchSaveSlot = 52,
    DataTooLong = 53,
    TooManyNames = 54,
    NoEvents = 55,
    PoolFull = 56,
    NoSuchEntity = 57,
    WrongItem = 58,
    NoSuchTimer = 59,
    Dead = 60,
    NoDerivedBlocks = 61,
    TooManyChunks = 62,
    WrongWorld = 63,
    BadLink = 64,
    RadiusTooLarge = 65,
    HostFull = 66,
    NameTaken = 67,
    NoSuchPlayer = 68,
    WrongState = 69,
    AwaitingHost = 70,
    TooFar = 71,
    TooFast = 72,
    Gone = 73,
    NotAllowed = 74,
    Impossible = 75,
    NoRoomAtHost = 76,
    OtherProtocol = 77,
    DownloadTooLarge = 78,
    HostHasOtherWorld = 79,
    Malformed = 80,
    WrongSize = 81,
    WrongChip = 82,
    LinkClosed = 83,
    LinkFull = 84,
    NoSoil = 85,
    NoSupport = 86,
}

const TEXTS: &[(Status, &CStr)] = &[
    (Status::Ok, c"the call succeeded"),
    (Status::Null, c"a pointer or callback that is needed is null"),
    (
        Status::Misaligned,
        c"a pointer is not aligned for its type; lent memory needs TERRELLA_ALIGN",
    ),
    (Status::ShortBuffer, c"a buffer is too short"),
    (Status::Overlap, c"two buffers overlap"),
    (
        Status::BadHandle,
        c"the handle or blueprint was never set up, is closed, or is of another kind",
    ),
    (Status::BadArgument, c"a number is none of the values that the call takes"),
    (Status::BadText, c"a text is not UTF-8 or is too long, or a name or line is empty or has control characters"),
    (Status::EmptySeed, c"the seed is empty; type a number or any text"),
    (Status::OutOfWorld, c"the place is outside the world"),
    (Status::NotFound, c"there is nothing of that name, id or kind"),
    (Status::NotABlueprint, c"the bytes are not a built blueprint"),
    (
        Status::BadBlueprint,
        c"the blueprint is damaged or invalid; `terrella blueprint check` says why",
    ),
    (Status::WrongImages, c"the blueprint's control images are missing or are other ones"),
    (Status::Newer, c"a newer program wrote the save, its records or the blueprint"),
    (Status::NoSave, c"the medium, or this slot of it, holds no save"),
    (Status::SaveExists, c"the slot already holds a save; open or erase it"),
    (Status::Damaged, c"the save is damaged; salvage or erase it"),
    (Status::BeyondSalvage, c"the save is damaged beyond salvage; erase it"),
    (Status::NotASave, c"the file holds something other than a save"),
    (
        Status::WrongGeometry,
        c"the medium's sizes are not usable, or not those that the save was made for",
    ),
    (
        Status::ConfigTooSmall,
        c"the save's blueprint or records need more update_bytes, record_bytes or generator_bytes",
    ),
    (Status::MediumFull, c"the medium is full; undoing edits or resetting a chunk makes room"),
    (Status::MediumRead, c"the medium could not be read"),
    (Status::MediumWrite, c"the medium could not be written"),
    (Status::MediumErase, c"the medium could not be erased"),
    (Status::MediumSync, c"the medium could not be synced"),
    (
        Status::GivenUp,
        c"nobody knows what the medium holds after its failure; open the world again",
    ),
    (Status::Busy, c"the save is in the middle of another job"),
    (Status::NotResident, c"the chunk is not resident"),
    (Status::UnknownBlock, c"neither the game nor the save has a block with this id"),
    (Status::UnknownItem, c"neither the game nor the save has an item with this id"),
    (Status::MemoryFull, c"the memory for edits is full; undoing edits or walking away makes room"),
    (Status::RecordsFull, c"the records would pass the configuration's record_bytes"),
    (Status::ChestNotEmpty, c"the chest still holds items; dig it or empty it first"),
    (Status::WrongBlock, c"the block is not of the kind that the call is for"),
    (Status::Occupied, c"a block is in the way of the placed block or the restored feature"),
    (Status::NothingToPlace, c"the slot is empty, or its item places no block"),
    (Status::NoRoomForItems, c"the items do not fit"),
    (Status::NotEnoughItems, c"the inventory does not hold enough of the item"),
    (Status::NoSuchSlot, c"the inventory has no such slot"),
    (Status::NoRecipe, c"no recipe matches the crafting grid"),
    (Status::Cancelled, c"the game's callback reported a failure"),
    (Status::Other, c"the call failed for a reason that has no code of its own"),
    (
        Status::InCallback,
        c"the world is running a callback, which must not call it; in a batch, use the batch",
    ),
    (Status::TooManyViewers, c"the world has as many viewers as its configuration allows"),
    (Status::PoolTooSmall, c"the viewers' squares together would pass the configuration's chunks"),
    (Status::NoSuchViewer, c"the viewer was removed, or belongs to another world"),
    (Status::FirstViewer, c"the first viewer cannot be removed"),
    (Status::NoSuchDimension, c"the world was not opened with this dimension"),
    (Status::TooManyDimensions, c"a world has 16 dimensions at most"),
    (Status::WrongDimension, c"the mesher is for another dimension than the selected viewer's"),
    (Status::NoSuchSaveSlot, c"a medium has 8 slots, numbered from 0"),
    (Status::DataTooLong, c"a chunk takes up to 32 KiB of data under one id"),
    (Status::TooManyNames, c"the save has no id left for another kind of block or item"),
    (Status::NoEvents, c"the world keeps no events; set the configuration's events"),
    (Status::PoolFull, c"the pool of entities is full"),
    (
        Status::NoSuchEntity,
        c"there is no such entity; it was picked up or killed, or is out of view",
    ),
    (Status::WrongItem, c"that cannot be done with this item"),
    (Status::NoSuchTimer, c"a block has 16 timers, numbered from 0"),
    (Status::Dead, c"the survivor is dead, and has to respawn first"),
    (
        Status::NoDerivedBlocks,
        c"the world has no room for derived blocks; set the configuration's derived",
    ),
    (Status::TooManyChunks, c"the rules follow at most 65,535 chunks"),
    (Status::WrongWorld, c"the handle was set up for another world"),
    (Status::BadLink, c"a link has packets of 96 to 1,400 bytes, a window of 2 to 32, and 500 bytes a second or more"),
    (Status::RadiusTooLarge, c"a client's radius is 32 at most"),
    (Status::HostFull, c"the host has no room for another player"),
    (Status::NameTaken, c"a player of that name is connected"),
    (Status::NoSuchPlayer, c"the host has no such player, or not yet in the world"),
    (Status::WrongState, c"the client is not in the state that the call needs"),
    (Status::AwaitingHost, c"the host has yet to answer; try again later"),
    (Status::TooFar, c"that is out of reach"),
    (Status::TooFast, c"that was too fast"),
    (Status::Gone, c"that is no longer there"),
    (Status::NotAllowed, c"only a creative player may do that, or the host's game forbids it"),
    (Status::Impossible, c"the rules do not let that be done"),
    (Status::NoRoomAtHost, c"the host has no room for that"),
    (Status::OtherProtocol, c"the host speaks another version of the protocol"),
    (Status::DownloadTooLarge, c"the host's blueprints and names need more download_bytes"),
    (Status::HostHasOtherWorld, c"the host now has another world; a new client can join it"),
    (Status::Malformed, c"the host has sent a malformed message"),
    (Status::WrongSize, c"a struct's size is not set, or the library is older than the game's header"),
    (Status::WrongChip, c"the cartridge has no flash chip of that size that the driver knows"),
    (Status::LinkClosed, c"the link cable's driver is not open"),
    (Status::LinkFull, c"earlier packets fill the link cable's queue"),
    (Status::NoSoil, c"that grows only on soil"),
    (Status::NoSupport, c"the block needs a floor or a wall to hold it"),
];

const TEXT_BYTES: usize = {
    let (mut bytes, mut code) = (0, 0);
    while code < TEXTS.len() {
        bytes += TEXTS[code].1.count_bytes() + 1;
        code += 1;
    }
    bytes
};

/// The texts end to end, in the order of their codes. As literals they would share a section with all
/// other texts, and a game would get them whether or not it asks for one.
static JOINED_TEXTS: [u8; TEXT_BYTES] = {
    let (mut joined, mut end, mut code) = ([0; TEXT_BYTES], 0, 0);
    while code < TEXTS.len() {
        let (status, text) = (TEXTS[code].0, TEXTS[code].1.to_bytes_with_nul());
        assert!(status as usize == code);
        joined.split_at_mut(end).1.split_at_mut(text.len()).0.copy_from_slice(text);
        (end, code) = (end + text.len(), code + 1);
    }
    joined
};

/// What a status means, as a text that lasts as long as the program.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_status_text(status: i32) -> *const c_char {
    let known = JOINED_TEXTS.split_inclusive(|&byte| byte == 0).nth(status as u32 as usize);
    known
        .map_or(c"the number is not a status of this library".as_ptr(), |text| text.as_ptr().cast())
}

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
    fn from(error: BlueprintError) -> Self {
        match error {
            BlueprintError::NotABlueprint => Self::NotABlueprint,
            BlueprintError::Newer => Self::Newer,
            BlueprintError::WrongImages => Self::WrongImages,
            _ => Self::BadBlueprint,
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

//! What each status means, in words.

use super::Status;
use core::ffi::{CStr, c_char};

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
    (Status::WrongSize, c"a struct's size is not set or ends within a field, or the library is older than the game's header"),
    (Status::WrongChip, c"the cartridge has no flash chip of that size that the driver knows"),
    (Status::LinkClosed, c"the link cable's driver is not open"),
    (Status::LinkFull, c"earlier packets fill the link cable's queue"),
    (Status::NoSoil, c"that grows only on soil"),
    (Status::NoSupport, c"the block needs a floor or a wall to hold it"),
    (Status::MissingPreset, c"the save was made with a preset that the library leaves out"),
    (Status::NeedsPlanet, c"the library was built without its feature `planet`"),
    (Status::NeedsCells, c"the library was built without its feature `cells`"),
    (Status::NeedsProvinces, c"the library was built without its feature `provinces`"),
    (Status::NeedsRegions, c"the library was built without its feature `regions`"),
    (Status::NeedsImages, c"the library was built without its feature `images`"),
    (Status::NeedsStructures, c"the library was built without its feature `structures`"),
    (Status::NeedsPins, c"the library was built without its feature `pins`"),
    (Status::NeedsFinite, c"the library was built without its feature `finite`"),
    (Status::NeedsSlopes, c"the library was built without its feature `slopes`"),
    (Status::NeedsContinent, c"the library was built without its feature `continent`"),
    (Status::NeedsLife, c"the library was built without its feature `life`"),
    (Status::NeedsUpdates, c"the library was built without its feature `updates`"),
    (Status::NeedsDimensions, c"the library was built without its feature `dimensions`"),
    (Status::NeedsFiles, c"the library was built without its feature `files`"),
    (Status::NeedsHills, c"the library was built without its feature `hills`"),
    (Status::NeedsCaves, c"the library was built without its feature `caves`"),
    (Status::NeedsContents, c"the library was built without its feature `contents`"),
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

//! A medium made of the game's callbacks.

use crate::sized::{self, growing};
use crate::status::{Result, Status};
use core::ffi::c_void;
use core::mem::offset_of;
use terrella::Progress;
use terrella::medium::{Geometry, Medium, MediumError, REPLACEMENT_OFFSET, Speed};

/// Where the replacement of a `TERRELLA_MEDIUM_KIND_FILE` begins.
pub const TERRELLA_REPLACEMENT_OFFSET: u32 = 0x8000_0000;

const _: () = assert!(TERRELLA_REPLACEMENT_OFFSET == REPLACEMENT_OFFSET);

/// What a save lies on.
#[repr(u8)]
pub enum TerrellaMediumKind {
    /// A fixed number of bytes that can be rewritten: battery SRAM, or a file that never grows.
    Sram,
    /// Flash on which a word is written once between erases.
    Nor,
    /// A file that grows. It is compacted into a second one, which lies at
    /// `TERRELLA_REPLACEMENT_OFFSET` until it replaces the first.
    File,
}

/// What a medium's callback returns. Any other number counts as failed.
#[repr(i32)]
pub enum TerrellaIo {
    Failed = -1,
    Done = 0,
    /// From `erase` only: call again with the same offset.
    Pending = 1,
    /// There is no space for the write.
    Full = 2,
}

/// A medium. Start from all zeros, and fill in what its kind needs.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaMedium {
    /// `sizeof(TerrellaMedium)`. With 0, the struct ends with `truncate_file`.
    pub size: u32,
    /// A `TerrellaMediumKind`.
    pub kind: u8,
    /// SRAM and NOR: its size.
    pub bytes: u32,
    /// NOR: what one erase clears, a power of two from 64.
    pub sector_bytes: u32,
    /// NOR: the size of a word, a power of two up to 32. Writes are whole, aligned words.
    pub write_bytes: u32,
    /// Game Boy Advance cycles to read a byte, for budgets; 0 is as fast as SRAM.
    pub read_cycles_per_byte: u16,
    /// The same to write one.
    pub write_cycles_per_byte: u16,
    /// The first argument of every callback.
    pub context: *mut c_void,
    /// Reads exactly `length` bytes.
    pub read: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            offset: u32,
            into: *mut u8,
            length: usize,
        ) -> i32,
    >,
    /// Writes exactly `length` bytes. Reads see them at once; a power cut may undo them until a sync.
    pub write: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            offset: u32,
            bytes: *const u8,
            length: usize,
        ) -> i32,
    >,
    /// Makes all earlier writes durable. Only a chip without a cache may leave it null.
    pub sync: Option<unsafe extern "C" fn(context: *mut c_void) -> i32>,
    /// NOR: starts or polls the erase of a sector. File: starts an empty replacement.
    pub erase: Option<unsafe extern "C" fn(context: *mut c_void, offset: u32) -> i32>,
    /// File: its present length, which is 0 if it does not exist yet.
    pub file_bytes: Option<unsafe extern "C" fn(context: *mut c_void, length: *mut u32) -> i32>,
    /// File: syncs the replacement and puts it in the file's place, atomically and durably.
    pub replace_file: Option<unsafe extern "C" fn(context: *mut c_void) -> i32>,
    /// File, optional: cuts it to `length`. Without this, clearing an unfinished commit away takes a
    /// replacement, for which a nearly full disk has no room.
    pub truncate_file: Option<unsafe extern "C" fn(context: *mut c_void, length: u32) -> i32>,
}

growing!(TerrellaMedium: kind bytes sector_bytes write_bytes read_cycles_per_byte
    write_cycles_per_byte context read write sync erase file_bytes replace_file truncate_file,
    unstated = offset_of!(Self, truncate_file) + size_of::<usize>());

/// A copy of the game's medium that has every callback that its kind needs.
pub(crate) struct Callbacks(TerrellaMedium);

const NOR: u8 = TerrellaMediumKind::Nor as u8;
const FILE: u8 = TerrellaMediumKind::File as u8;

impl Callbacks {
    pub unsafe fn new(medium: *const TerrellaMedium) -> Result<Self> {
        let it = unsafe { sized::read(medium) }?;
        if it.kind > FILE {
            return Err(Status::BadArgument);
        }
        let lacks_file_call =
            it.sync.is_none() || it.file_bytes.is_none() || it.replace_file.is_none();
        let lacks_one = it.read.is_none()
            || it.write.is_none()
            || it.kind >= NOR && it.erase.is_none()
            || it.kind == FILE && lacks_file_call;
        if lacks_one { Err(Status::Null) } else { Ok(Self(it)) }
    }

    /// Whether both read the same bytes.
    pub fn is_same(&self, other: &Self) -> bool {
        let source = |it: &Self| (it.0.context, it.0.read.map(|read| read as usize));
        source(self) == source(other)
    }
}

type Outcome<T = ()> = core::result::Result<T, MediumError>;

fn outcome(code: Option<i32>, failure: MediumError) -> Outcome {
    if code == Some(TerrellaIo::Done as i32) { Ok(()) } else { Err(failure) }
}

impl Medium for Callbacks {
    fn geometry(&self) -> Geometry {
        let TerrellaMedium { kind, bytes, sector_bytes, write_bytes, .. } = self.0;
        match kind {
            NOR => Geometry::Nor { bytes, sector_bytes, write_bytes },
            FILE => Geometry::File,
            _ => Geometry::Sram { bytes },
        }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Outcome {
        let code = self
            .0
            .read
            .map(|read| unsafe { read(self.0.context, offset, into.as_mut_ptr(), into.len()) });
        outcome(code, MediumError::Read)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Outcome {
        let code = self
            .0
            .write
            .map(|write| unsafe { write(self.0.context, offset, bytes.as_ptr(), bytes.len()) });
        let is_full = code == Some(TerrellaIo::Full as i32);
        outcome(code, if is_full { MediumError::Full } else { MediumError::Write })
    }

    fn erase(&mut self, sector_offset: u32) -> Outcome<Progress> {
        match self.0.erase.map(|erase| unsafe { erase(self.0.context, sector_offset) }) {
            Some(code) if code == TerrellaIo::Pending as i32 => Ok(Progress::Pending),
            code => outcome(code, MediumError::Erase).map(Progress::Done),
        }
    }

    fn sync(&mut self) -> Outcome {
        let Some(sync) = self.0.sync else { return Ok(()) };
        outcome(Some(unsafe { sync(self.0.context) }), MediumError::Sync)
    }

    fn speed(&self) -> Speed {
        let or = |given, default| if given == 0 { default } else { given };
        Speed {
            read_cycles_per_byte: or(self.0.read_cycles_per_byte, Speed::SRAM.read_cycles_per_byte),
            write_cycles_per_byte: or(
                self.0.write_cycles_per_byte,
                Speed::SRAM.write_cycles_per_byte,
            ),
        }
    }

    fn file_bytes(&mut self) -> Outcome<u32> {
        let mut length = 0;
        let code = self.0.file_bytes.map(|measure| unsafe { measure(self.0.context, &mut length) });
        outcome(code, MediumError::Read).map(|()| length)
    }

    fn truncate_file(&mut self, bytes: u32) -> Outcome {
        let code = self.0.truncate_file.map(|truncate| unsafe { truncate(self.0.context, bytes) });
        outcome(code, MediumError::Write)
    }

    fn replace_file(&mut self) -> Outcome {
        let code = self.0.replace_file.map(|replace| unsafe { replace(self.0.context) });
        outcome(code, MediumError::Sync)
    }
}

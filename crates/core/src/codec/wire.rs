//! The fields that records are made of: bytes, and postcard's varints.

/// The most bytes that a chunk's head or one of its tokens takes.
pub(crate) const MAX_TOKEN_BYTES: usize = 20;

/// The bytes are not a record that Terrella writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the record is malformed")]
pub struct Malformed;

/// The low two bits of the varint that opens a token of runs. The others count the columns since the
/// last run.
pub(super) mod lead {
    /// A y and a block follow.
    pub const SINGLE: u32 = 0;
    /// The first y, the last and a block follow.
    pub const SPAN: u32 = 1;
    /// The last run again, in one column. Nothing follows.
    pub const AGAIN: u32 = 2;
    /// The last run again, in this column and in as many more right after it as the next byte says.
    pub const ROW: u32 = 3;
}

/// The part of a block entity at which its text begins. A chest's slots come before it.
pub(super) const FIRST_TEXT_PART: u8 = 128;

/// The roots between two cleared features take one byte, and a second that is added to it if the first
/// is 255. No chunk has this many, so it stands for an opened chest, whose column and y follow.
pub(super) const OPENED_GAP: usize = 2 * u8::MAX as usize;

/// Takes fields off the front of some bytes. One that is cut short reads as 0 and spoils the whole, so
/// a token is checked once, at its end.
pub(super) struct Fields<'a> {
    rest: &'a [u8],
    is_sound: bool,
}

impl<'a> Fields<'a> {
    pub const fn of(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, is_sound: true }
    }

    pub const fn require(&mut self, holds: bool) {
        self.is_sound &= holds;
    }

    /// The bytes that follow the fields, if those were sound.
    pub const fn rest(&self) -> Result<&'a [u8], Malformed> {
        if self.is_sound { Ok(self.rest) } else { Err(Malformed) }
    }

    #[inline(never)]
    pub fn byte(&mut self) -> u8 {
        self.require(!self.rest.is_empty());
        self.rest.split_off_first().map_or(0, |&byte| byte)
    }

    /// Up to four bytes, the lowest first.
    #[inline(never)]
    pub fn bytes(&mut self, len: u8) -> u32 {
        (0..len).fold(0, |word, at| word | u32::from(self.byte()) << (8 * at))
    }

    #[inline(never)]
    pub fn varint(&mut self) -> u32 {
        let Ok((value, rest)) = postcard::take_from_bytes(self.rest) else {
            self.is_sound = false;
            return 0;
        };
        self.rest = rest;
        value
    }

    /// A varint of at most 16 bits, and so of at most three bytes.
    #[inline(never)]
    pub fn short(&mut self) -> u16 {
        let (before, value) = (self.rest.len(), self.varint());
        self.require(value >> 16 == 0 && before - self.rest.len() <= 3);
        value as u16
    }
}

/// A token, as it is written field by field.
pub(super) struct Writer<'a> {
    out: &'a mut [u8; MAX_TOKEN_BYTES],
    pub len: usize,
}

impl<'a> Writer<'a> {
    pub const fn to(out: &'a mut [u8; MAX_TOKEN_BYTES]) -> Self {
        Self { out, len: 0 }
    }

    #[inline(never)]
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.out[self.len] = byte;
        self.len += 1;
        self
    }

    /// So many of a word's bytes, the lowest first.
    #[inline(never)]
    pub fn bytes(&mut self, word: u32, len: u8) {
        (0..len).for_each(|at| _ = self.byte((word >> (8 * at)) as u8));
    }

    #[inline(never)]
    pub fn varint(&mut self, value: u32) -> &mut Self {
        let written = postcard::to_slice(&value, &mut self.out[self.len..]);
        debug_assert!(written.is_ok(), "no token is longer than its buffer");
        self.len += written.map_or(0, |written| written.len());
        self
    }
}

//! The bytes of a packet, as docs/wire-format.md lays them out.

use super::PROTOCOL;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

const MAGIC: [u8; 2] = *b"TN";
const HELLO: u8 = 1;
const OTHER_VERSION: u8 = 2;
const ACCEPT: u8 = 3;
const RESET: u8 = 4;
/// Opens a packet of a session, plus the flags below.
const SESSION: u8 = 8;
const HAS_SEGMENT: u8 = 1;
const HAS_HELD: u8 = 2;
const HAS_COPIES: u8 = 4;

/// The most that a packet has beside its segment.
pub(super) const MAX_HEADER_BYTES: usize = 10;

/// What a side can carry, or what both have agreed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Terms {
    pub packet_bytes: u16,
    pub window: u16,
    pub bytes_per_second: u32,
}

impl Terms {
    pub const fn are_in_range(&self) -> bool {
        matches!(
            (self.packet_bytes, self.window, self.bytes_per_second),
            (96..=1400, 2..=32, 500..)
        )
    }

    /// What both can carry.
    pub fn shared_with(self, other: Self) -> Self {
        Self {
            packet_bytes: self.packet_bytes.min(other.packet_bytes),
            window: self.window.min(other.window),
            bytes_per_second: self.bytes_per_second.min(other.bytes_per_second),
        }
    }

    /// The time between two reports of where someone is.
    pub const fn pose_interval_ms(&self) -> u32 {
        if self.bytes_per_second < 8000 { 100 } else { 50 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packet<'p> {
    /// A client asks for a session.
    Hello {
        nonce: u32,
        terms: Terms,
    },
    /// The same in another version, of which nothing more can be read.
    StrangeHello,
    /// The host has this version, and the client another.
    OtherVersion(u8),
    Accept {
        nonce: u32,
        session: u32,
        terms: Terms,
    },
    /// The host does not know the session of a packet with this acknowledgement.
    Reset {
        ack: u16,
    },
    Session {
        /// The first segment that has not been read.
        ack: u16,
        /// A bit for each segment from there on that has arrived.
        held: u32,
        segment: Option<Segment<'p>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment<'p> {
    pub number: u16,
    pub messages: &'p [u8],
    /// Other segments that travel with it: for each its number less this one's, and its messages.
    pub copies: &'p [u8],
}

impl<'p> Segment<'p> {
    /// The numbers and messages of itself and of its copies, as far as those are well formed.
    pub(super) fn all(self) -> impl Iterator<Item = (u16, &'p [u8])> {
        let mut rest = self.copies;
        let copies = core::iter::from_fn(move || take::<(i8, &[u8])>(&mut rest));
        let copies = copies
            .map(move |(by, messages)| (self.number.wrapping_add_signed(by.into()), messages));
        core::iter::once((self.number, self.messages)).chain(copies)
    }
}

fn take<'p, T: Deserialize<'p>>(rest: &mut &'p [u8]) -> Option<T> {
    let (value, after) = postcard::take_from_bytes(rest).ok()?;
    *rest = after;
    Some(value)
}

fn put(value: &impl Serialize, out: &mut [u8]) -> Option<usize> {
    postcard::to_slice(value, out).ok().map(|written| written.len())
}

impl<'p> Packet<'p> {
    pub fn read(bytes: &'p [u8]) -> Option<Self> {
        let (&kind, mut rest) = bytes.split_first()?;
        let rest = &mut rest;
        let packet = match kind {
            HELLO => match take::<([u8; 2], u8)>(rest)? {
                (MAGIC, PROTOCOL) => {
                    let nonce = u32::from_le_bytes(take(rest)?);
                    Self::Hello { nonce, terms: take(rest).filter(Terms::are_in_range)? }
                }
                (magic, _) => return (magic == MAGIC).then_some(Self::StrangeHello),
            },
            OTHER_VERSION => match take::<([u8; 2], u8)>(rest)? {
                (MAGIC, version) if version != PROTOCOL => {
                    return Some(Self::OtherVersion(version));
                }
                _ => return None,
            },
            ACCEPT => {
                let [nonce, session] = take::<[[u8; 4]; 2]>(rest)?.map(u32::from_le_bytes);
                Self::Accept { nonce, session, terms: take(rest).filter(Terms::are_in_range)? }
            }
            RESET => Self::Reset { ack: u16::from_le_bytes(take(rest)?) },
            _ if kind & !(HAS_SEGMENT | HAS_HELD | HAS_COPIES) == SESSION => {
                let ack = u16::from_le_bytes(take(rest)?);
                let held = if kind & HAS_HELD != 0 { take(rest)? } else { 0 };
                let copies: &[u8] = if kind & HAS_COPIES != 0 { take(rest)? } else { &[] };
                let number = if kind & HAS_SEGMENT != 0 { Some(take(rest)?) } else { None };
                let segment = number.map(u16::from_le_bytes).map(|number| Segment {
                    number,
                    messages: core::mem::take(rest),
                    copies,
                });
                Self::Session { ack, held, segment }
            }
            _ => return None,
        };
        rest.is_empty().then_some(packet)
    }

    /// Writes it to the front of `out`, and gives its length, or 0 if it does not fit.
    pub fn write(&self, out: &mut [u8]) -> usize {
        let len = match *self {
            Self::Hello { nonce, terms } => {
                put(&(HELLO, MAGIC, PROTOCOL, nonce.to_le_bytes(), terms), out)
            }
            Self::StrangeHello => None,
            Self::OtherVersion(version) => put(&(OTHER_VERSION, MAGIC, version), out),
            Self::Accept { nonce, session, terms } => {
                put(&(ACCEPT, nonce.to_le_bytes(), session.to_le_bytes(), terms), out)
            }
            Self::Reset { ack } => put(&(RESET, ack.to_le_bytes()), out),
            Self::Session { ack, held, segment } => write_session(ack, held, segment, out),
        };
        len.unwrap_or(0)
    }
}

fn write_session(
    ack: u16,
    held: u32,
    segment: Option<Segment<'_>>,
    out: &mut [u8],
) -> Option<usize> {
    let mut len = put(&(SESSION, ack.to_le_bytes()), out)?;
    if held != 0 {
        out[0] |= HAS_HELD;
        len += put(&held, &mut out[len..])?;
    }
    if let Some(Segment { number, messages, copies }) = segment {
        if !copies.is_empty() {
            out[0] |= HAS_COPIES;
            len += put(&copies, &mut out[len..])?;
        }
        out[0] |= HAS_SEGMENT;
        len += put(&number.to_le_bytes(), &mut out[len..])?;
        out.get_mut(len..len + messages.len())?.copy_from_slice(messages);
        len += messages.len();
    }
    Some(len)
}

//! Events while they wait to be read.

use crate::refusal::Refusal;
use crate::report::{CUSTOM_BYTES, Event, PlayerId};
use crate::text::{Line, Name};
use bytemuck::{Pod, Zeroable};
use terrella::BlockPos;

/// An [`Event`] as a plain value, which waits in a ring.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Note {
    pos: [i32; 3],
    pub id: PlayerId,
    pub kind: u8,
    number: u8,
    pub name: Name,
    pub text: Line,
    bytes: [u8; CUSTOM_BYTES],
}

impl Note {
    pub const JOINED: u8 = 0;
    pub const LEFT: u8 = 1;
    pub const CHAT: u8 = 2;
    const CUSTOM: u8 = 3;
    const REFUSED: u8 = 4;

    pub fn new(kind: u8, id: PlayerId, name: Name) -> Self {
        Self { kind, id, name, ..Self::zeroed() }
    }

    pub fn chat(name: Name, text: Line) -> Self {
        Self { kind: Self::CHAT, name, text, ..Self::zeroed() }
    }

    pub fn custom(id: PlayerId, number: u8, pos: BlockPos, bytes: [u8; CUSTOM_BYTES]) -> Self {
        Self {
            kind: Self::CUSTOM,
            id,
            number,
            pos: [pos.x(), pos.y().into(), pos.z()],
            bytes,
            ..Self::zeroed()
        }
    }

    pub fn refused(number: u8, why: Refusal) -> Self {
        Self { kind: Self::REFUSED, number, pos: [why as i32, 0, 0], ..Self::zeroed() }
    }

    pub fn event(&self) -> Option<Event> {
        let Self { pos: [x, y, z], id, name, text, bytes, number, .. } = *self;
        Some(match self.kind {
            Self::JOINED => Event::Joined(id, name),
            Self::LEFT => Event::Left(id, name),
            Self::CHAT => Event::Chat { from: name, text },
            Self::CUSTOM => {
                Event::Custom { from: id, pos: BlockPos::new(x, y, z).ok()?, bytes, number }
            }
            _ => Event::Refused { number, why: Refusal::from_code(x as u8)? },
        })
    }
}

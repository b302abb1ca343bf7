//! Laying out the entries of a commit on the medium, in whole words.

use super::{
    Key, StoreError,
    checksum::{CHECKSUM_BYTES, Checksum},
    error::Step,
    frame::{Frame, MAX_RECORD_BYTES},
    layout::MAX_WORD_BYTES,
    log::{Io, Log, SPARE},
    pack, units,
};

/// How a record is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// With a frame of its own, in the tail.
    Tail,
    /// With a frame of its own, in the base.
    Base,
    /// In a pack.
    Packed,
}

/// A pack whose frame is not written yet, since it states the pack's length.
#[derive(Clone, Copy)]
struct OpenPack {
    key: Key,
    frame_at: u32,
    first_bytes: u8,
    /// What its records have yet to pay of its overhead.
    unpaid_bytes: u8,
    /// The length of all after its first record.
    packed_bytes: u16,
    /// Whether its checksum is written.
    is_sealed: bool,
}

pub(super) struct Writer {
    held_bytes: u8,
    /// The position of the first byte that is not on the medium yet.
    pub at: u32,
    checksum: Checksum,
    pack: Option<OpenPack>,
    /// Bytes that do not yet fill a write.
    held: [u8; MAX_WORD_BYTES],
}

impl Writer {
    pub fn new() -> Self {
        Self { held_bytes: 0, at: 0, checksum: Checksum::salted(&[]), pack: None, held: [0; _] }
    }

    /// Refuses an entry of so many bytes at `at` unless a commit mark fits after it.
    fn check_room(log: &Log, at: u32, bytes: u32) -> Step {
        let end = (at & !SPARE).saturating_add(bytes).saturating_add(log.layout.frame_bytes());
        if end <= log.layout.bank_bytes { Ok(()) } else { Err(StoreError::Full.into()) }
    }

    /// Writes a frame that has no body.
    pub fn write_frame(&mut self, log: &mut Log, io: &mut Io, frame: Frame) -> Step {
        debug_assert!(self.pack.is_none() && self.held_bytes == 0);
        Self::check_room(log, self.at, log.layout.frame_bytes())?;
        log.write_frame(io, self.at, frame)?;
        self.at += log.layout.frame_bytes();
        Ok(())
    }

    /// Writes all that comes before a record's bytes.
    pub fn begin(&mut self, log: &mut Log, io: &mut Io, key: Key, bytes: u32, form: Form) -> Step {
        let layout = log.layout;
        if form != Form::Packed || self.pack.is_some_and(|pack| pack.unpaid_bytes == 0) {
            self.close_pack(log, io)?;
        }
        io.check()?;
        if self.pack.is_none() {
            if bytes > MAX_RECORD_BYTES {
                return Err(StoreError::Full.into());
            }
            Self::check_room(log, self.at, layout.record_bytes(bytes))?;
            io.spend(units::CHECKSUM_END);
            self.checksum = Checksum::of_record(key, bytes);
        }
        match form {
            Form::Tail => self.write_frame(log, io, Frame::Record { key, bytes }),
            Form::Base => self.write_frame(log, io, Frame::Base { key, bytes, packed_bytes: 0 }),
            Form::Packed => self.join_pack(log, io, key, bytes),
        }
    }

    fn join_pack(&mut self, log: &mut Log, io: &mut Io, key: Key, bytes: u32) -> Step {
        let (layout, header) = (log.layout, &mut [0; _]);
        let header = pack::encode_header(key, bytes, header);
        io.spend(units::PACKED_HEADER);
        let entry_bytes = header.len() as u32 + bytes;
        let share = layout.pack_share(entry_bytes) as u8;
        let Some(pack) = &mut self.pack else {
            self.pack = Some(OpenPack {
                key,
                frame_at: self.at,
                first_bytes: bytes as u8,
                unpaid_bytes: layout.overhead_bytes() as u8 - share,
                packed_bytes: 0,
                is_sealed: false,
            });
            self.at += layout.frame_bytes();
            return Ok(());
        };
        pack.unpaid_bytes = pack.unpaid_bytes.saturating_sub(share);
        pack.packed_bytes += entry_bytes as u16;
        let body_bytes = u32::from(pack.first_bytes) + u32::from(pack.packed_bytes);
        Self::check_room(log, pack.frame_at, layout.record_bytes(body_bytes))?;
        self.append(log, io, header)
    }

    /// Writes the checksum and then the frame of the open pack, if there is one.
    pub fn close_pack(&mut self, log: &mut Log, io: &mut Io) -> Step {
        while let Some(pack) = &mut self.pack {
            io.check()?;
            pack.unpaid_bytes = 0;
            if !core::mem::replace(&mut pack.is_sealed, true) {
                self.seal(log, io)?;
                continue;
            }
            let OpenPack { key, frame_at, first_bytes, packed_bytes, .. } = *pack;
            self.pack = None;
            let frame = Frame::Base { key, bytes: first_bytes.into(), packed_bytes };
            log.write_frame(io, frame_at, frame)?;
        }
        Ok(())
    }

    /// Adds bytes to the record that was begun.
    pub fn append(&mut self, log: &mut Log, io: &mut Io, bytes: &[u8]) -> Step {
        self.checksum.add(bytes);
        io.spend_bytes(bytes.len(), units::CHECKSUM_CYCLES_PER_BYTE);
        self.append_raw(log, io, bytes)
    }

    /// Adds bytes to a record that brings its own padding and checksum.
    pub fn append_raw(&mut self, log: &mut Log, io: &mut Io, mut bytes: &[u8]) -> Step {
        let write_bytes = log.layout.frame_bytes() as usize;
        io.spend(units::HOLD);
        while !bytes.is_empty() {
            let (held_bytes, whole_bytes) =
                (usize::from(self.held_bytes), bytes.len() & !(write_bytes - 1));
            if held_bytes == 0 && whole_bytes != 0 {
                log.write(io, self.at, &bytes[..whole_bytes])?;
                self.at += whole_bytes as u32;
                bytes = &bytes[whole_bytes..];
                continue;
            }
            let (taken, rest) = bytes.split_at(bytes.len().min(write_bytes - held_bytes));
            self.held[held_bytes..][..taken.len()].copy_from_slice(taken);
            self.held_bytes += taken.len() as u8;
            if usize::from(self.held_bytes) == write_bytes {
                self.flush(log, io)?;
            }
            bytes = rest;
        }
        Ok(())
    }

    /// Ends a record that was given by [`append`](Self::append).
    pub fn finish(&mut self, log: &mut Log, io: &mut Io) -> Step {
        if self.pack.is_none() { self.seal(log, io) } else { Ok(()) }
    }

    /// Writes the padding and the checksum that end a body.
    fn seal(&mut self, log: &mut Log, io: &mut Io) -> Step {
        let held_bytes = u32::from(self.held_bytes);
        let padding_bytes = log.layout.body_bytes(held_bytes) - held_bytes - CHECKSUM_BYTES;
        self.append(log, io, &[0; MAX_WORD_BYTES][..padding_bytes as usize])?;
        io.spend(units::CHECKSUM_END);
        self.append_raw(log, io, &self.checksum.value().to_le_bytes())?;
        self.flush(log, io)
    }

    /// Writes the bytes that are held, which are whole words.
    pub fn flush(&mut self, log: &mut Log, io: &mut Io) -> Step {
        let held_bytes = u32::from(core::mem::take(&mut self.held_bytes));
        debug_assert!(held_bytes.is_multiple_of(log.layout.word_bytes));
        if held_bytes != 0 {
            log.write(io, self.at, &self.held[..held_bytes as usize])?;
            self.at += held_bytes;
        }
        Ok(())
    }
}

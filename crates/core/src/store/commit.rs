//! A commit under way: appended to the tail, or merged with all other records into the spare bank.

use super::{
    Key, StoreError, Volume,
    body::{Check, Place},
    error::Step,
    frame::{Frame, Stamp},
    index::Cursor,
    log::{Io, PIECE_BYTES, SPARE},
    pack::{self, FIRST_PACKED_VERSION},
    units,
    writer::{Form, Writer},
};

/// Upper bounds on what a commit stages.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub records: u32,
    pub body_bytes: u32,
}

/// How a commit reaches the medium.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Append,
    Compact,
    /// The commit is durable by appending, and its file is being compacted.
    Tidy,
}

enum Stage {
    /// Nothing has been read or written.
    Begun(Bounds),
    /// The end of the active bank is made fit to append to.
    OpenTail,
    /// The spare bank is erased up to this offset.
    OpenSpare(u32),
    Between,
    /// A record is checked before a compaction copies it.
    Check(Check),
    /// A record is copied, and so much of it is done once it has been begun.
    Copy(Place, Option<u32>),
    /// All that comes before the caller's key is written.
    Ready {
        key: Key,
        is_saved: bool,
    },
    /// The caller has so many bytes of its record left to give.
    Body(u32),
    Mark,
}

pub(super) struct Commit {
    pub route: Route,
    /// What its mark will say.
    stamp: Stamp,
    used_bytes: u32,
    writer: Writer,
    stage: Stage,
    /// The committed records that have not been copied, replaced or removed yet.
    cursor: Cursor,
}

impl Commit {
    pub fn new(bounds: Bounds) -> Self {
        Self {
            route: Route::Append,
            stamp: Stamp::default(),
            used_bytes: 0,
            writer: Writer::new(),
            stage: Stage::Begun(bounds),
            cursor: Cursor::new(Key::MIN),
        }
    }

    /// Writes all that comes before a record's bytes, or a removal if `bytes` is `None`.
    pub fn stage(
        &mut self,
        volume: &mut Volume,
        io: &mut Io,
        key: Key,
        bytes: Option<u32>,
    ) -> Step {
        if self.route == Route::Tidy {
            return Err(StoreError::Misuse.into());
        }
        if bytes.is_none() && matches!(self.stage, Stage::Begun(_)) {
            // Removing what does not exist is no reason to start writing.
            self.move_to(key)?;
            if volume.first_record(io, &mut self.cursor, &key)?.is_none() {
                self.cursor.pass(key);
                return Ok(());
            }
        }
        self.advance(volume, io, Some(key))?;
        let is_saved = match self.stage {
            Stage::Ready { key: ready, is_saved } if ready == key => is_saved,
            _ => return Err(StoreError::Misuse.into()),
        };
        if let Some(bytes) = bytes {
            self.begin_record(volume, io, key, bytes, true)?;
        } else if is_saved && self.route == Route::Append {
            io.check()?;
            self.writer.write_frame(&mut volume.log, io, Frame::Removal { key })?;
        }
        self.stage = bytes.map_or(Stage::Between, Stage::Body);
        Ok(())
    }

    pub fn append(&mut self, volume: &mut Volume, io: &mut Io, bytes: &[u8]) -> Step {
        match &mut self.stage {
            Stage::Body(rest) if bytes.len() <= *rest as usize => *rest -= bytes.len() as u32,
            _ => return Err(StoreError::Misuse.into()),
        }
        self.writer.append(&mut volume.log, io, bytes)
    }

    pub fn finish_record(&mut self, volume: &mut Volume, io: &mut Io) -> Step {
        let Stage::Body(0) = self.stage else { return Err(StoreError::Misuse.into()) };
        self.stage = Stage::Between;
        self.writer.finish(&mut volume.log, io)
    }

    /// Writes the rest and the mark, and then compacts a file if that is due.
    pub fn finish(&mut self, volume: &mut Volume, io: &mut Io) -> Step {
        if matches!(self.stage, Stage::Begun(_)) && !volume.is_commit_requested() {
            return Ok(());
        }
        loop {
            self.advance(volume, io, None)?;
            let Stage::Mark = self.stage else { return Err(StoreError::Misuse.into()) };
            self.writer.close_pack(&mut volume.log, io)?;
            volume.write_mark(io, self.writer.at, self.stamp, self.used_bytes)?;
            if self.route != Route::Append || !volume.is_tidying_due() {
                return Ok(());
            }
            self.start(volume, Route::Tidy);
        }
    }

    /// Skips the committed records before the caller's key, which stay where they are.
    fn move_to(&mut self, key: Key) -> Result<(), StoreError> {
        if self.cursor.has_passed(key) {
            return Err(StoreError::Misuse);
        }
        self.cursor.from = key;
        Ok(())
    }

    #[inline(never)]
    fn start(&mut self, volume: &Volume, route: Route) {
        (self.route, self.cursor) = (route, Cursor::new(Key::MIN));
        self.stamp = volume.next_stamp(route);
        (self.used_bytes, self.stage) = match route {
            Route::Append => (volume.used_bytes, Stage::OpenTail),
            Route::Compact | Route::Tidy => (0, Stage::OpenSpare(0)),
        };
    }

    /// Works until it is the turn of the caller's key, or of the mark if there is none.
    fn advance(&mut self, volume: &mut Volume, io: &mut Io, goal: Option<Key>) -> Step {
        loop {
            match &mut self.stage {
                Stage::Begun(bounds) => {
                    volume.update_index(io)?;
                    let route = volume.choose_route(*bounds);
                    self.start(volume, route);
                }
                Stage::OpenTail => match volume.open_tail(io)? {
                    Some(at) => (self.writer.at, self.stage) = (at, Stage::Between),
                    None => self.start(volume, Route::Compact),
                },
                Stage::OpenSpare(erased_bytes) => {
                    self.writer.at = volume.open_spare(io, erased_bytes, self.stamp)?;
                    self.stage = Stage::Between;
                }
                Stage::Between => self.take_next(volume, io, goal)?,
                Stage::Check(check) => {
                    let place = volume.log.check_body(io, check)?;
                    let is_lost = !place.is_checked && volume.is_salvaging;
                    self.stage = if is_lost { Stage::Between } else { Stage::Copy(*place, None) };
                }
                Stage::Copy(place, None) => {
                    let place = *place;
                    self.begin_record(volume, io, place.key, place.bytes, place.is_checked)?;
                    self.stage = Stage::Copy(place, Some(0));
                }
                Stage::Copy(place, Some(copied_bytes)) => {
                    copy_body(volume, io, &mut self.writer, place, copied_bytes)?;
                    self.stage = Stage::Between;
                }
                Stage::Ready { .. } | Stage::Body(_) | Stage::Mark => return Ok(()),
            }
        }
    }

    /// Decides what comes next: a committed record, the caller's, or the mark.
    #[inline(never)]
    fn take_next(&mut self, volume: &mut Volume, io: &mut Io, goal: Option<Key>) -> Step {
        io.check()?;
        let is_append = self.route == Route::Append;
        match goal {
            Some(key) if is_append => self.move_to(key)?,
            Some(key) if self.cursor.has_passed(key) => return Err(StoreError::Misuse.into()),
            None if is_append => {
                self.stage = Stage::Mark;
                return Ok(());
            }
            _ => {}
        }
        let found = volume.first_record(io, &mut self.cursor, &goal.unwrap_or(Key::MAX))?;
        io.spend(units::MERGE);
        let Some(key) = found.map(|place| place.key).or(goal) else {
            self.stage = Stage::Mark;
            return Ok(());
        };
        self.cursor.pass(key);
        self.stage = match found {
            Some(place) if Some(key) != goal => {
                // Other records are copied blindly, which leaves damage as detectable as it was.
                let needs_check = volume.is_salvaging || pack::is_packable(key, place.bytes);
                match needs_check && !place.is_checked {
                    true => Stage::Check(Check::new(place)),
                    false => Stage::Copy(place, None),
                }
            }
            _ => {
                if let Some(replaced) = found.filter(|_| is_append) {
                    let cost = volume.log.layout.cost(key, replaced.bytes);
                    self.used_bytes = self.used_bytes.saturating_sub(cost);
                }
                Stage::Ready { key, is_saved: found.is_some() }
            }
        };
        Ok(())
    }

    /// Only bytes that are known to be sound may go under a pack's checksum.
    #[inline(never)]
    fn begin_record(
        &mut self,
        volume: &mut Volume,
        io: &mut Io,
        key: Key,
        bytes: u32,
        is_sound: bool,
    ) -> Step {
        let form = if self.route == Route::Append || self.stamp.version < FIRST_PACKED_VERSION {
            Form::Tail
        } else if is_sound && pack::is_packable(key, bytes) {
            Form::Packed
        } else {
            Form::Base
        };
        self.writer.begin(&mut volume.log, io, key, bytes, form)?;
        io.spend(units::BEGIN_RECORD);
        self.used_bytes = self.used_bytes.saturating_add(volume.log.layout.cost(key, bytes));
        Ok(())
    }
}

/// Copies a checked record's bytes, or an unchecked one's with their padding and checksum.
#[inline(never)]
fn copy_body(
    Volume { log, .. }: &mut Volume,
    io: &mut Io,
    writer: &mut Writer,
    place: &Place,
    copied_bytes: &mut u32,
) -> Step {
    debug_assert!(writer.at >= SPARE && !place.is_unchecked_pack());
    let bytes = if place.is_checked { place.bytes } else { log.layout.body_bytes(place.bytes) };
    while *copied_bytes < bytes {
        io.check()?;
        io.spend(units::PIECE);
        let mut piece = [0; PIECE_BYTES];
        let piece = &mut piece[..(bytes - *copied_bytes).min(log.step_bytes) as usize];
        if place.is_checked {
            log.read_checked(io, place, place.at + *copied_bytes, piece)?;
            writer.append(log, io, piece)?;
        } else {
            log.read(io, place.at + *copied_bytes, piece)?;
            writer.append_raw(log, io, piece)?;
        }
        *copied_bytes += piece.len() as u32;
    }
    io.check()?;
    if place.is_checked { writer.finish(log, io) } else { writer.flush(log, io) }
}

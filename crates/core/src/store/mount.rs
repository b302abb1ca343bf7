//! Opening a medium: choosing the bank, building the index and checking every record.

use super::{
    Audit, Damage, Job, Key, Store, StoreError, Volume,
    bank::{Bank, Note},
    error::Step,
    frame::Stamp,
    index::Cursor,
    log::{Io, SPARE},
    pack::FIRST_PACKED_VERSION,
    units,
};
use crate::{Budget, medium::Medium};

/// What a medium holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// No save: a blank chip, garbage, or an interrupted first save. The first commit makes one.
    Empty,
    /// Exactly a state that was committed.
    Sound,
    /// A save with damage, which [`Store::next_damage`] lists. It can be read, salvaged or erased.
    Damaged,
}

/// What [`Store::mount`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mounted {
    /// Whether there is a save, and whether it is whole.
    pub state: State,
    /// The save's format version; on an empty medium, the one that it will get.
    pub version: u16,
    /// Whether a commit was begun after the last one and was left out as unfinished.
    pub dropped_commit: bool,
    /// A bound on the number of keys in a sound save.
    pub records: u32,
}

enum Stage {
    Survey {
        banks: [Bank; 2],
        heads_read: u8,
    },
    Verify(Audit),
    /// The marks of older formats do not say what the records cost now.
    AddUpCosts(Cursor),
}

pub(super) struct Mounting {
    stage: Stage,
    found: Mounted,
}

impl Store<'_> {
    /// Finds the last commit and checks every record up to it. It only reads. Mounting again drops
    /// a commit under way.
    pub fn mount(&mut self, medium: &mut dyn Medium, budget: &mut Budget) -> Step<Mounted> {
        let io = &mut Io { medium, budget };
        loop {
            if let Job::Mount(mounting) = &mut self.job {
                self.volume.run_mount(io, mounting)?;
                let found = mounting.found;
                (self.volume.state, self.job) = (Some(found.state), Job::Idle);
                return Ok(found);
            }
            self.job = Job::Idle;
            self.volume.forget(io)?;
            self.job = Job::Mount(Mounting {
                stage: Stage::Survey { banks: [Bank::default(); 2], heads_read: 0 },
                found: Mounted {
                    state: State::Sound,
                    version: 0,
                    dropped_commit: false,
                    records: 0,
                },
            });
        }
    }
}

impl Volume<'_> {
    fn run_mount(&mut self, io: &mut Io, Mounting { stage, found }: &mut Mounting) -> Step {
        loop {
            match stage {
                Stage::Survey { banks, heads_read } => {
                    self.survey(io, banks, heads_read, found)?;
                    (found.version, self.next_version) = (self.stamp.version, self.stamp.version);
                    *stage = Stage::Verify(Audit::new());
                }
                Stage::Verify(audit) => {
                    self.update_index(io)?;
                    if self.audit(io, audit)?.is_some() {
                        found.state = State::Damaged;
                    }
                    found.records = audit.records;
                    if found.version >= FIRST_PACKED_VERSION {
                        return Ok(());
                    }
                    (self.used_bytes, *stage) = (0, Stage::AddUpCosts(Cursor::new(Key::MIN)));
                }
                Stage::AddUpCosts(cursor) => {
                    let Some(record) = self.next_record(io, cursor)? else { return Ok(()) };
                    io.spend(units::MERGE);
                    let cost = self.log.layout.cost(record.key, record.bytes);
                    self.used_bytes = self.used_bytes.saturating_add(cost);
                }
            }
        }
    }

    #[inline(never)]
    fn survey(
        &mut self,
        io: &mut Io,
        banks: &mut [Bank; 2],
        heads_read: &mut u8,
        found: &mut Mounted,
    ) -> Step {
        while let Some(bank) = banks.get_mut(usize::from(*heads_read)) {
            *bank = self.log.read_head(io, u32::from(*heads_read) * SPARE, self.newest_version)?;
            *heads_read += 1;
        }
        self.log.find_last_mark(io, 0, &mut banks[0])?;
        self.log.find_last_mark(io, SPARE, &mut banks[1])?;
        Ok(self.choose_bank(banks, found)?)
    }

    /// Makes the bank with the latest commit the active one.
    fn choose_bank(&mut self, banks: &[Bank; 2], found: &mut Mounted) -> Result<(), StoreError> {
        let [first, second] = banks;
        let is_file = self.log.layout.is_file();
        let prefers_second = !is_file
            && match (first.mark, second.mark) {
                (Some(first), Some(second)) => second.stamp.is_later_than(first.stamp),
                (None, None) => second.head.is_some() && first.head.is_none(),
                (first, _) => first.is_none(),
            };
        let (active, other) = if prefers_second { (second, first) } else { (first, second) };
        let stamp = active.mark.map(|mark| mark.stamp).or(active.head);
        let is_first_save = |stamp: Stamp| {
            !is_file && stamp.generation == 0 && active.note == Note::Blank && other.head.is_none()
        };
        let Some(stamp) = stamp.filter(|&stamp| active.mark.is_some() || !is_first_save(stamp))
        else {
            if is_file && active.written_bytes != 0 {
                return Err(StoreError::NotASave);
            }
            found.state = State::Empty;
            found.dropped_commit = active.head.is_some() || other.head.is_some();
            self.start_empty();
            return Ok(());
        };
        self.log.check_stamp(stamp, self.newest_version)?;
        self.stamp = Stamp { shape: self.log.layout.shape, ..stamp };
        self.log.bank_flip = if prefers_second { SPARE } else { 0 };
        self.needs_resume = self.log.layout.is_flash();
        self.can_void = !is_file && active.is_head_sound && active.note == Note::Blank;
        self.used_bytes = active.mark.map_or(0, |mark| mark.used_bytes);

        self.has_torn_tail = self.find_end(active);
        let is_other_begun = other.head.is_some_and(|head| is_file || head.is_later_than(stamp));
        let is_other_unvoided = other.head.is_some() && other.note == Note::Blank;
        found.dropped_commit = self.has_torn_tail || is_other_begun;
        if is_file {
            self.is_untidy = is_other_begun;
        } else {
            self.must_compact |= is_other_begun || is_other_unvoided;
        }
        Ok(())
    }

    /// Sets the end of the log, notes damage to the bank as a whole, and says whether anything
    /// unfinished lies beyond the end.
    fn find_end(&mut self, bank: &Bank) -> bool {
        let layout = self.log.layout;
        let marked_bytes =
            bank.mark.map_or(bank.written_bytes, |mark| mark.offset + layout.frame_bytes());
        let noted_bytes = if let Note::Length(bytes) = bank.note { bytes } else { 0 };
        let committed_bytes = marked_bytes.max(noted_bytes);
        let size = if layout.is_file() { bank.written_bytes } else { layout.bank_bytes };
        self.log.end = committed_bytes.min(size);
        if let Some(mark) = bank.mark.filter(|mark| mark.was_mended && mark.offset >= noted_bytes) {
            // A power cut leaves such a mark too, so it is no damage; but nothing may follow it.
            (self.log.end, self.must_compact) = (mark.offset, true);
        }

        let is_note_sound = layout.is_file() || bank.note == Note::Blank;
        let framing = Damage::Framing { offset: self.log.offset(0) };
        let loss = if committed_bytes > size {
            Some(Damage::CutShort { missing_bytes: committed_bytes - size })
        } else if bank.note == Note::Void {
            Some(Damage::Unreadable { offset: self.log.offset(SPARE), bytes: layout.bank_bytes })
        } else if bank.mark.is_none() {
            let (end, bytes) = (self.log.end, size - self.log.end);
            Some(Damage::Unreadable { offset: self.log.offset(end), bytes })
        } else {
            None
        };
        self.bank_damage = [(!bank.is_head_sound || !is_note_sound).then_some(framing), loss];
        bank.written_bytes > committed_bytes
    }
}

//! A transactional log of keys and bytes, the same on every medium.
//!
//! Records are staged one after another and can be read back at once; a commit makes all of them
//! durable together. After a power cut at any byte, the medium mounts as exactly the last finished
//! commit or exactly the interrupted one. docs/save-format.md describes the bytes.
//!
//! Every call that takes a [`Budget`](crate::Budget) stops within it, with [`Halt::Pending`].
//!
//! ```
//! use terrella::{Budget, medium::Sram, store::{IndexEntry, Key, Store}};
//!
//! let (mut chip, mut index) = ([0; 1024], [IndexEntry::EMPTY; 8]);
//! let (medium, budget) = (&mut Sram::new(&mut chip), &mut { Budget::UNLIMITED });
//! let mut store = Store::new(&mut index, 1);
//! store.mount(medium, budget)?;
//! store.put(medium, Key::new(1, 7), b"seven")?;
//! store.commit(medium, budget)?;
//!
//! let mut bytes = [0; 16];
//! assert_eq!(store.get(medium, Key::new(1, 7), &mut bytes)?, Some(5));
//! # Ok::<(), terrella::StoreError>(())
//! ```

mod audit;
mod bank;
mod checksum;
mod commit;
mod error;
mod frame;
mod index;
mod key;
mod layout;
mod log;
mod mount;
mod read;
mod walk;
mod write;

pub use audit::{Audit, Damage};
pub use error::{Halt, Step, StoreError};
pub use index::{IndexEntry, index_entries};
pub use key::Key;
pub use layout::identify;
pub use mount::{Mounted, State};
pub use read::{Keys, Reader, Record};

use frame::Stamp;
use index::Index;
use log::{Io, Log, SPARE};

/// The one job that changes the store, and how far it has come.
enum Job {
    Idle,
    Mount(mount::Mounting),
    Prepare(write::Preparing),
    Write(write::Writing),
    Commit(commit::Committing),
    Erase { at: u32 },
}

/// The state of one mounted log. The medium is lent to each call, and must be the same each time.
// Thumb reaches only the first bytes of a struct in one instruction, so small fields go first.
#[repr(C)]
pub struct Store<'a> {
    /// `None` until a mount has finished.
    state: Option<State>,
    has_staged: bool,
    /// Nothing more may be appended to the active bank.
    must_compact: bool,
    /// Nothing has been written to this flash since it was mounted.
    needs_resume: bool,
    /// The active bank has a blank frame after its head, to void it by.
    can_void: bool,
    is_salvaging: bool,
    is_erasing: bool,
    /// A write failed in a compaction on flash, which has nowhere else to go.
    is_stuck: bool,
    /// Never cleared, since a medium may go on to show bytes that it has lost.
    has_sync_failed: bool,
    newest_version: u16,
    /// What the next mark in the active bank says.
    stamp: Stamp,
    log: Log,
    /// Changes whenever records move, so that readers know to look for theirs again.
    epoch: u32,
    /// The cost of every key's latest record.
    live_bytes: u32,
    /// What outdated entries take up in the compaction under way.
    dead_bytes: u32,
    /// How much of the spare bank has been erased for the next compaction.
    erased_bytes: u32,
    index: Index<'a>,
    job: Job,
    /// Damage to the active bank's head, and to its end.
    bank_damage: [Option<Damage>; 2],
}

impl<'a> Store<'a> {
    /// A store that is yet to be mounted. It refuses saves of a format above `newest_version`, and
    /// gives that version to a new one. [`index_entries`] sizes the index.
    pub const fn new(index: &'a mut [IndexEntry], newest_version: u16) -> Self {
        Self {
            log: Log::new(),
            index: Index::new(index),
            job: Job::Idle,
            state: None,
            newest_version,
            stamp: Stamp { version: newest_version, shape: 0, generation: 0 },
            epoch: 0,
            live_bytes: 0,
            dead_bytes: 0,
            erased_bytes: 0,
            bank_damage: [None; 2],
            has_staged: false,
            must_compact: false,
            needs_resume: false,
            can_void: false,
            is_salvaging: false,
            is_erasing: false,
            is_stuck: false,
            has_sync_failed: false,
        }
    }

    /// What a record of so many bytes takes of the room.
    pub fn cost(&self, bytes: u32) -> u32 {
        self.log.layout.record_bytes(bytes)
    }

    /// What the next commit can still take.
    ///
    /// Neither staging nor the commit fails with [`StoreError::Full`] while the sum, over the keys
    /// that are still to be written, of [`cost`](Self::cost) less [`Record::refund_bytes`] is at
    /// most this. Their order does not matter, so it can be below zero on the way. A removal costs
    /// at most `cost(0)`.
    pub fn room_bytes(&self) -> i32 {
        self.room_after_commit_bytes().saturating_sub_unsigned(self.dead_bytes)
    }

    /// What [`room_bytes`](Self::room_bytes) would be after a commit. It is more where keys were
    /// staged twice during a compaction.
    pub fn room_after_commit_bytes(&self) -> i32 {
        (self.log.layout.capacity_bytes() as i32).saturating_sub_unsigned(self.live_bytes)
    }

    /// The cost of all records, staged ones included.
    pub const fn used_bytes(&self) -> u32 {
        self.live_bytes
    }

    /// The bytes that this store has written to its medium.
    pub const fn written_bytes(&self) -> u64 {
        self.log.written_bytes
    }

    /// Whether every key fits the index, so that no lookup has to search the log.
    pub const fn is_fully_indexed(&self) -> bool {
        self.index.is_complete
    }

    /// Gives the save another format version, together with the next commit. Call it before
    /// staging the records of that commit.
    pub fn set_version(&mut self, version: u16) {
        if version != self.stamp.version {
            self.stamp.version = version;
            self.request_compaction();
        }
    }

    /// Makes the next commit a compaction, even if nothing else is staged.
    pub fn request_compaction(&mut self) {
        if !matches!(self.job, Job::Commit(_)) {
            (self.must_compact, self.has_staged) = (true, true);
        }
    }

    /// Allows writes to a damaged save, and makes the next commit a compaction that checks every
    /// record and leaves out what [`next_damage`](Self::next_damage) lists as lost.
    pub fn begin_salvage(&mut self) {
        self.is_salvaging |= !matches!(self.job, Job::Commit(_));
        self.request_compaction();
    }

    /// Drops all that is known of the medium.
    fn forget(&mut self, io: &Io) -> Step {
        (self.state, self.job) = (None, Job::Idle);
        self.epoch = self.epoch.wrapping_add(1);
        (self.log.bank_flip, self.log.end, self.log.spare_end) = (0, 0, 0);
        (self.live_bytes, self.dead_bytes, self.erased_bytes) = (0, 0, 0);
        self.bank_damage = [None; 2];
        (self.has_staged, self.must_compact, self.needs_resume) = (false, false, false);
        (self.can_void, self.is_salvaging) = (false, false);
        (self.is_erasing, self.is_stuck) = (false, false);
        self.log.attach(io)
    }

    /// A first save is a compaction of nothing into the first bank.
    fn start_empty(&mut self) {
        let shape = self.log.layout.shape;
        self.stamp = Stamp { version: self.newest_version, shape, generation: 0 };
        (self.log.bank_flip, self.must_compact) = (SPARE, true);
    }
}

//! NOR flash.

use fastrand::Rng;
use terrella::{Progress, medium::ERASED};

#[derive(Clone)]
pub(super) struct Nor {
    pub bytes: Vec<u8>,
    /// Bytes that need an erase before a write, whatever they read as.
    is_used: Vec<bool>,
    pub sector_bytes: usize,
    write_bytes: usize,
    /// The offset of the sector that is being erased.
    erasing: Option<usize>,
}

impl Nor {
    pub fn new(bytes: Vec<u8>, sector_bytes: usize, write_bytes: usize) -> Self {
        let is_used = bytes.iter().map(|&byte| byte != ERASED).collect();
        Self { bytes, is_used, sector_bytes, write_bytes, erasing: None }
    }

    pub fn assert_idle(&self) {
        assert_eq!(self.erasing, None, "the flash was used during an erase");
    }

    /// Programs the first `landed` bytes. A write that is torn leaves all of its words undefined.
    pub fn program(&mut self, at: usize, bytes: &[u8], landed: usize, tear: Option<&mut Rng>) {
        self.assert_idle();
        let span = at..at + bytes.len();
        assert!((at | bytes.len()).is_multiple_of(self.write_bytes), "{span:?} is not whole words");
        assert!(
            !self.is_used[span.clone()].contains(&true),
            "{span:?} was written without an erase"
        );
        self.is_used[span.clone()].fill(true);
        let cells = &mut self.bytes[span];
        cells.iter_mut().zip(&bytes[..landed]).for_each(|(cell, byte)| *cell &= byte);
        let Some(rng) = tear else { return };
        match rng.u8(..5) {
            0 => {}
            1 => cells.fill(ERASED),
            2 => cells.copy_from_slice(bytes),
            3 => cells.iter_mut().zip(bytes).for_each(|(cell, byte)| *cell = byte | rng.u8(..)),
            _ => rng.fill(cells),
        }
    }

    pub fn erase(&mut self, at: usize, is_cut: bool, rng: &mut Rng) -> Progress {
        assert!(at.is_multiple_of(self.sector_bytes), "{at} is not the start of a sector");
        assert_eq!(*self.erasing.get_or_insert(at), at, "a second erase began during the first");
        if is_cut {
            self.lose_power(rng);
        } else if rng.u8(..3) != 0 {
            self.erasing = None;
            self.bytes[at..][..self.sector_bytes].fill(ERASED);
            self.is_used[at..][..self.sector_bytes].fill(false);
            return Progress::Done(());
        }
        Progress::Pending
    }

    /// An erase that is cut leaves any bits at all, and may even look finished.
    pub fn lose_power(&mut self, rng: &mut Rng) {
        let Some(at) = self.erasing.take() else { return };
        self.is_used[at..][..self.sector_bytes].fill(true);
        let cells = &mut self.bytes[at..][..self.sector_bytes];
        match rng.u8(..5) {
            0 => {}
            1 => cells.fill(ERASED),
            2 => {
                cells.iter_mut().for_each(|cell| *cell |= u8::from(rng.u8(..) == 0) << rng.u8(..8))
            }
            3 => cells[..rng.usize(..self.sector_bytes)].fill(ERASED),
            _ => rng.fill(cells),
        }
    }
}

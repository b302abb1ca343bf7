//! NOR flash.

use fastrand::Rng;
use std::ops::Range;
use terrella::{Progress, medium::ERASED};

#[derive(Clone)]
pub(super) struct Nor {
    pub bytes: Vec<u8>,
    /// Bytes that need an erase before a write, whatever they read as.
    is_used: Vec<bool>,
    has_ecc: bool,
    /// The words that error correction refuses to read.
    is_spoilt: Vec<bool>,
    pub sector_bytes: usize,
    write_bytes: usize,
    /// The offset of the sector that is being erased.
    erasing: Option<usize>,
}

impl Nor {
    pub fn new(bytes: Vec<u8>, sector_bytes: usize, write_bytes: usize, has_ecc: bool) -> Self {
        let is_used = bytes.iter().map(|&byte| byte != ERASED).collect();
        let is_spoilt = vec![false; bytes.len() / write_bytes];
        Self { bytes, is_used, has_ecc, is_spoilt, sector_bytes, write_bytes, erasing: None }
    }

    fn words(&self, at: usize, bytes: usize) -> Range<usize> {
        at / self.write_bytes..if bytes == 0 {
            at / self.write_bytes
        } else {
            (at + bytes).div_ceil(self.write_bytes)
        }
    }

    pub fn can_read(&self, at: usize, bytes: usize) -> bool {
        self.assert_idle();
        !self.is_spoilt[self.words(at, bytes)].contains(&true)
    }

    pub fn spoil_word(&mut self, at: usize) {
        self.is_spoilt[at / self.write_bytes] = true;
    }

    /// After a cut, a word is readable only if it holds what it should. One that looks blank may be.
    fn spoil_torn_words(&mut self, at: usize, whole: &[u8], rng: &mut Rng) {
        let cells = self.bytes[at..].chunks(self.write_bytes);
        let words = self.is_spoilt[at / self.write_bytes..].iter_mut();
        for ((cells, whole), is_spoilt) in cells.zip(whole.chunks(self.write_bytes)).zip(words) {
            let is_blank = cells.iter().all(|&cell| cell == ERASED);
            *is_spoilt |= self.has_ecc && cells != whole && (!is_blank || rng.bool());
        }
    }

    fn assert_idle(&self) {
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
        self.spoil_torn_words(at, bytes, rng);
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
            let words = self.words(at, self.sector_bytes);
            self.is_spoilt[words].fill(false);
            return Progress::Done(());
        }
        Progress::Pending
    }

    /// An erase that is cut leaves any bits at all, and may even look finished.
    pub fn lose_power(&mut self, rng: &mut Rng) {
        let Some(at) = self.erasing.take() else { return };
        self.is_used[at..][..self.sector_bytes].fill(true);
        let cells = &mut self.bytes[at..][..self.sector_bytes];
        let before = cells.to_vec();
        match rng.u8(..5) {
            0 => {}
            1 => cells.fill(ERASED),
            2 => {
                cells.iter_mut().for_each(|cell| *cell |= u8::from(rng.u8(..) == 0) << rng.u8(..8))
            }
            3 => cells[..rng.usize(..self.sector_bytes)].fill(ERASED),
            _ => rng.fill(cells),
        }
        self.spoil_torn_words(at, &before, rng);
    }
}

//! A file behind an operating system's cache.

use fastrand::Rng;

#[derive(Clone)]
pub(super) struct CachedFile {
    /// What reads see.
    pub visible: Vec<u8>,
    durable: Vec<u8>,
    unsynced: Vec<(usize, Vec<u8>)>,
    /// The length that the file has been cut to since the last sync.
    truncated_to: Option<usize>,
}

fn overlay(file: &mut Vec<u8>, at: usize, bytes: &[u8]) {
    if !bytes.is_empty() {
        file.resize(file.len().max(at + bytes.len()), 0);
        file[at..at + bytes.len()].copy_from_slice(bytes);
    }
}

impl CachedFile {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { visible: bytes.clone(), durable: bytes, unsynced: Vec::new(), truncated_to: None }
    }

    pub fn write(&mut self, at: usize, bytes: &[u8]) {
        overlay(&mut self.visible, at, bytes);
        self.unsynced.push((at, bytes.to_vec()));
    }

    pub fn truncate(&mut self, bytes: usize) {
        assert!(bytes <= self.visible.len(), "a truncation made the file longer");
        self.visible.truncate(bytes);
        for (at, written) in &mut self.unsynced {
            written.truncate(bytes.saturating_sub(*at));
        }
        self.truncated_to = Some(self.truncated_to.map_or(bytes, |before| before.min(bytes)));
    }

    /// A sync that fails loses some writes but goes on showing them, and its retry succeeds.
    pub fn sync(&mut self, failure: Option<&mut Rng>) {
        if let Some(rng) = failure {
            self.lose_some_writes(rng);
            self.truncated_to.take_if(|_| rng.bool());
        }
        self.durable.truncate(self.truncated_to.take().unwrap_or(usize::MAX));
        for (at, bytes) in self.unsynced.drain(..) {
            overlay(&mut self.durable, at, &bytes);
        }
    }

    pub fn lose_power(&mut self, rng: &mut Rng) {
        self.sync(Some(rng));
        self.visible.clone_from(&self.durable);
    }

    /// A rename went through, though the handle that is open still shows the old file.
    pub fn be_replaced_on_disk(&mut self, replacement: &Self) {
        self.durable.clone_from(&replacement.durable);
        self.unsynced.clear();
        self.truncated_to = None;
    }

    pub fn flip(&mut self, offset: usize, bits: u8) {
        self.visible[offset] ^= bits;
        if let Some(byte) = self.durable.get_mut(offset) {
            *byte ^= bits;
        }
    }

    fn lose_some_writes(&mut self, rng: &mut Rng) {
        let lost_in_16 = [0, 1, 8, 16][rng.usize(..4)];
        rng.shuffle(&mut self.unsynced);
        for (at, bytes) in &mut self.unsynced {
            if rng.u8(..16) < lost_in_16 {
                let cut = rng.usize(..=bytes.len());
                match rng.u8(..4) {
                    0 => bytes.truncate(cut),
                    1 => *at += bytes.drain(..cut).len(),
                    _ => bytes.clear(),
                }
            }
        }
    }
}

//! The positions of evenly spaced frames of the base, among which a lookup bisects.

/// Every `stride`th frame of the base. When the slots run out, the stride doubles.
///
/// Frame `n` lies in slot `n` modulo the number of slots, which is odd. So the fences of any stride
/// that is a power of two have different slots, and none has to move when the stride doubles.
pub(super) struct Fences<'a> {
    slots: &'a mut [u32],
    frames: u32,
    stride_log2: u8,
}

impl<'a> Fences<'a> {
    pub const fn new(words: &'a mut [u32]) -> Self {
        let unused_words = (!words.is_empty() && words.len().is_multiple_of(2)) as usize;
        Self { slots: words.split_at_mut(unused_words).1, frames: 0, stride_log2: 0 }
    }

    pub fn clear(&mut self) {
        (self.frames, self.stride_log2) = (0, 0);
    }

    pub fn len(&self) -> u32 {
        self.frames.checked_sub(1).map_or(0, |last| (last >> self.stride_log2) + 1)
    }

    /// Notes the position of the base's next frame.
    pub fn push(&mut self, at: u32) {
        if self.slots.is_empty() {
            return;
        }
        let frame = self.frames;
        self.frames += 1;
        self.stride_log2 += u8::from(self.len() as usize > self.slots.len());
        if frame & ((1 << self.stride_log2) - 1) == 0 {
            self.slots[frame as usize % self.slots.len()] = at;
        }
    }

    /// The position of a fence, or 0 if there is none.
    pub fn get(&self, fence: u32) -> u32 {
        let slot = ((fence as usize) << self.stride_log2).checked_rem(self.slots.len());
        slot.filter(|_| fence < self.len()).map_or(0, |slot| self.slots[slot])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fences_are_evenly_spaced_and_fill_half_of_their_slots() {
        for slots in 1..12 {
            let mut words = vec![u32::MAX; slots];
            let mut fences = Fences::new(&mut words);
            for last in 0..200 {
                fences.push(last);
                let kept = (0..fences.len()).map(|fence| fences.get(fence));
                assert!(kept.eq((0..=last).step_by(1 << fences.stride_log2)));
                assert!(fences.len() >= (slots as u32 / 2).min(last + 1));
            }
        }
    }
}

//! One direction of a network that loses, doubles, delays, reorders and partitions.

use fastrand::Rng;

/// What happens to packets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weather {
    /// How many of a hundred are lost.
    pub loss: u32,
    /// How many of a hundred arrive twice.
    pub doubling: u32,
    /// The least time that one takes.
    pub delay_ms: u32,
    /// The most that is added to that at random, which reorders them.
    pub jitter_ms: u32,
    /// How many of a thousand turn up seconds later, perhaps in another session.
    pub straying: u32,
}

impl Weather {
    /// Every packet arrives at once.
    pub const CALM: Self = Self { loss: 0, doubling: 0, delay_ms: 0, jitter_ms: 0, straying: 0 };
    /// A fifth is lost, and the others take 300 ms each way.
    pub const BAD: Self = Self { loss: 20, doubling: 2, delay_ms: 280, jitter_ms: 40, straying: 0 };
    /// Nothing arrives.
    pub const PARTED: Self = Self { loss: 100, ..Self::CALM };
}

/// The packets under way from one machine to another.
pub struct Wire {
    /// What happens to those that are put in from now on.
    pub weather: Weather,
    /// Every packet that was put in, if the caller has set this to a list.
    pub log: Option<Vec<Vec<u8>>>,
    rng: Rng,
    now_ms: u64,
    flying: Vec<(u64, Vec<u8>)>,
}

impl Wire {
    /// A calm one. The seed decides all that is left to chance.
    pub fn new(seed: u64) -> Self {
        Self {
            weather: Weather::CALM,
            log: None,
            rng: Rng::with_seed(seed),
            now_ms: 0,
            flying: Vec::new(),
        }
    }

    /// Puts in all the packets that `send` writes.
    pub fn fill(&mut self, mut send: impl FnMut(&mut [u8]) -> usize) {
        let (Weather { loss, doubling, delay_ms, jitter_ms, straying }, mut packet) =
            (self.weather, [0; 1400]);
        while let len @ 1.. = send(&mut packet) {
            self.log.iter_mut().for_each(|log| log.push(packet[..len].to_vec()));
            let copies = if self.rng.u32(..100) < loss {
                0
            } else {
                1 + u32::from(self.rng.u32(..100) < doubling)
            };
            for _ in 0..copies {
                let most_ms = if self.rng.u32(..1000) < straying { 8000 } else { jitter_ms };
                let due_ms = self.now_ms + u64::from(delay_ms + self.rng.u32(..=most_ms));
                self.flying.insert(
                    self.flying.partition_point(|it| it.0 <= due_ms),
                    (due_ms, packet[..len].to_vec()),
                );
            }
        }
    }

    /// Lets time pass, and hands `receive` the packets that arrive.
    pub fn deliver(&mut self, elapsed_ms: u32, mut receive: impl FnMut(&[u8])) {
        self.now_ms += u64::from(elapsed_ms);
        let due = self.flying.partition_point(|it| it.0 <= self.now_ms);
        self.flying.drain(..due).for_each(|(_, packet)| receive(&packet));
    }
}

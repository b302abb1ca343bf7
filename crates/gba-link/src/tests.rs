//! Two pumps on a model of the cable.

use crate::frame::{self, ABSENT, Decoder, SCRAMBLE};
use crate::port::{Lines, Port};
use crate::pump::Pump;
use crate::{MAX_PACKET_BYTES, SendError};
use fastrand::Rng;

// Times are in counts of 64 cycles.
const SECOND: u32 = 1 << 18;
const FRAME: u32 = 4_389;
const TRANSFER: u32 = 90;

#[derive(Default)]
struct Socket {
    has_small_plug: bool,
    is_busy: bool,
    interrupts: bool,
    loaded: u16,
    received: [u16; 2],
    pace: u16,
    counted: u16,
}

impl Port for Socket {
    fn restart(&mut self) {
        (self.is_busy, self.interrupts) = (false, true);
    }

    fn lines(&mut self) -> Lines {
        match (self.is_busy, self.has_small_plug) {
            (true, _) => Lines::Busy,
            (false, true) => Lines::Parent,
            (false, false) => Lines::Child,
        }
    }

    fn received(&mut self, is_parent: bool) -> u16 {
        self.received[usize::from(is_parent)]
    }

    fn load(&mut self, word: u16) {
        self.loaded = word;
    }

    fn start_transfer(&mut self) {
        (self.is_busy, self.interrupts) = (true, false);
    }

    fn set_timer(&mut self, counts: u16) {
        (self.pace, self.counted) = (counts, 0);
    }
}

/// A game that sends numbered packets as fast as it can.
struct Console {
    pump: Pump,
    socket: Socket,
    decoder: Decoder,
    sent: u32,
    arrived: Vec<u32>,
    arrived_bytes: usize,
}

/// Some of its words need an escape, or come close to that.
fn packet(number: u32) -> Vec<u8> {
    let rng = &mut Rng::with_seed(number.into());
    let mut bytes = number.to_le_bytes().to_vec();
    while bytes.len() < MAX_PACKET_BYTES {
        let word = if rng.u8(..16) == 0 { rng.u16(0xFFF8..) ^ SCRAMBLE } else { rng.u16(..) };
        bytes.extend(word.to_le_bytes());
    }
    bytes.truncate(rng.usize(4..=MAX_PACKET_BYTES));
    bytes
}

impl Console {
    fn new() -> Self {
        let (pump, mut socket) = (Pump::new(), Socket::default());
        pump.start(&mut socket);
        Self {
            pump,
            socket,
            decoder: Decoder::new(),
            sent: 0,
            arrived: Vec::new(),
            arrived_bytes: 0,
        }
    }

    fn frame(&mut self) {
        while self.pump.send(&packet(self.sent)).is_ok() {
            self.sent += 1;
        }
        while let Some(bytes) = self.decoder.next_packet(|| self.pump.incoming.pop()) {
            let number = u32::from_le_bytes(*bytes.first_chunk().unwrap());
            assert_eq!(bytes, packet(number));
            assert!(self.arrived.last() < Some(&number));
            self.arrived.push(number);
            self.arrived_bytes += bytes.len();
        }
    }

    fn lost(&self) -> usize {
        self.arrived.last().map_or(0, |&last| last as usize + 1 - self.arrived.len())
    }
}

#[derive(Clone, Copy)]
enum Cable {
    Out,
    /// Only the small plug is in, in this console.
    Dangling(usize),
    /// The small plug is in this console. One transfer in so many goes wrong.
    In(usize, u32),
}

/// Returns how many transfers went wrong.
fn run(consoles: &mut [Console; 2], cable: Cable, counts: u32, rng: &mut Rng) -> usize {
    let (parent, odds) = match cable {
        Cable::Out => (None, None),
        Cable::Dangling(parent) => (Some(parent), None),
        Cable::In(parent, odds) => (Some(parent), Some(odds)),
    };
    let (mut under_way, mut faults) = (0, 0);
    for count in 0..counts {
        for (index, console) in consoles.iter_mut().enumerate() {
            let socket = &mut console.socket;
            (socket.has_small_plug, socket.counted) = (parent == Some(index), socket.counted + 1);
            if socket.counted == socket.pace {
                socket.counted = 0;
                console.pump.on_timer(socket);
            }
            if count % FRAME == 0 {
                console.frame();
            }
        }
        // A transfer hangs if its cable is pulled.
        let Some(index) = parent.filter(|&index| consoles[index].socket.is_busy) else { continue };
        let [parent, child] = consoles.get_disjoint_mut([index, 1 - index]).unwrap();
        child.socket.is_busy |= odds.is_some();
        under_way += 1;
        if under_way < TRANSFER {
            continue;
        }
        (under_way, parent.socket.is_busy) = (0, false);
        parent.socket.received = [parent.socket.loaded, ABSENT];
        let Some(odds) = odds else { continue };
        let mut words = [parent.socket.loaded, child.socket.loaded];
        let is_wrong = rng.u32(..odds) == 0;
        let is_late = is_wrong && rng.bool();
        if is_wrong && !is_late {
            words[rng.usize(..2)] = rng.u16(..);
        }
        faults += usize::from(is_wrong);
        (parent.socket.received, child.socket.received, child.socket.is_busy) =
            (words, words, false);
        if child.socket.interrupts && !is_late {
            child.pump.on_transfer(&mut child.socket);
        }
    }
    faults
}

#[test]
fn a_sound_cable_carries_every_packet_at_over_three_kilobytes_a_second() {
    let (consoles, rng) = (&mut [Console::new(), Console::new()], &mut Rng::with_seed(1));
    run(consoles, Cable::In(1, u32::MAX), 4 * SECOND, rng);
    for console in &*consoles {
        assert!(console.arrived_bytes > 4 * 3_000, "{} bytes", console.arrived_bytes);
        assert_eq!((console.lost(), console.decoder.damaged), (0, 0));
    }
    assert_eq!(consoles.each_ref().map(|console| console.pump.is_parent()), [false, true]);
}

#[test]
fn a_wrong_or_late_word_costs_at_most_two_packets() {
    let (consoles, rng) = (&mut [Console::new(), Console::new()], &mut Rng::with_seed(2));
    let faults = run(consoles, Cable::In(0, 400), 10 * SECOND, rng);
    for console in consoles {
        assert!((1..=2 * faults).contains(&console.lost()) && console.decoder.damaged > 0);
        assert!(console.arrived.len() > 4 * console.lost());
    }
}

#[test]
fn pulling_the_cable_costs_at_most_two_packets_whichever_way_it_goes_back() {
    let (consoles, rng) = (&mut [Console::new(), Console::new()], &mut Rng::with_seed(3));
    for round in 1..=24 {
        let (parent, before) = (rng.usize(..2), consoles.each_ref().map(|it| it.arrived.len()));
        run(consoles, Cable::In(parent, u32::MAX), SECOND * 3 / 4 + rng.u32(..FRAME), rng);
        for (console, before) in consoles.iter().zip(before) {
            assert!(console.pump.is_connected() && console.arrived.len() > before);
            assert!(console.lost() <= 2 * round);
        }
        let cable = if rng.bool() { Cable::Out } else { Cable::Dangling(parent) };
        let is_long = rng.bool();
        run(consoles, cable, if is_long { SECOND / 3 } else { rng.u32(..FRAME) }, rng);
        assert!(!is_long || consoles.iter().all(|console| !console.pump.is_connected()));
    }
}

#[test]
fn a_refused_packet_leaves_the_queue_as_it_was() {
    let pump = Pump::new();
    assert_eq!(pump.send(&[0; MAX_PACKET_BYTES + 1]), Err(SendError::TooLong));
    let all_escapes = [(0xFFFF ^ SCRAMBLE).to_le_bytes(); MAX_PACKET_BYTES / 2];
    assert_eq!(pump.send(all_escapes.as_flattened()), Ok(()));
    assert_eq!(pump.send(all_escapes.as_flattened()), Err(SendError::Full));
    assert_eq!(pump.send(&[]), Ok(()));
    let decoder = &mut Decoder::new();
    for expected in [Some(all_escapes.as_flattened()), Some(&[]), None] {
        assert_eq!(decoder.next_packet(|| pump.outgoing.pop()), expected);
    }
}

#[test]
fn noise_of_any_length_is_dropped_with_the_packet_that_it_runs_into() {
    let mut words = vec![0x1234; 1_000];
    [b"lost", b"kept"].iter().for_each(|packet| frame::encode(*packet, |word| words.push(word)));
    let (decoder, mut words) = (&mut Decoder::new(), words.into_iter());
    assert_eq!(decoder.next_packet(|| words.next()), Some(&b"kept"[..]));
    assert_eq!(decoder.damaged, 1);
}

#[test]
fn the_words_on_the_cable_stay_as_they_are() {
    let mut words = Vec::new();
    frame::encode(b"123456789", |word| words.push(word));
    // The published check value of CRC-32C is E3069283.
    let data = [0x3231, 0x3433, 0x3635, 0x3837, 0x0039, 0x9283, 0xE306].map(|word| word ^ 0x6A95);
    assert_eq!(words, [&data[..], &[0xFFFB]].concat());
}

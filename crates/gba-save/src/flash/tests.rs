//! The driver against a model chip, which is as strict and as slow as a real one.

use super::*;

const SANYO: u16 = 0x1362;
const SECOND_CYCLES: u64 = 1 << 24;
const FRAME_CYCLES: u64 = 280_896;
const ACCESS_CYCLES: u64 = 20;

#[derive(Debug, Default)]
struct Chip {
    id: u16,
    bytes: Vec<u8>,
    bank: usize,
    /// The writes of a command that is not yet whole.
    heard: Vec<(u16, u8)>,
    shows_id: bool,
    /// The cycle until which the chip is busy, and what a read gets meanwhile.
    busy: (u64, u8),
    now: u64,
    erase_cycles: u64,
    erases: u32,
    /// A byte that keeps a bit through so many erases.
    worn: (usize, u32),
    /// Like mGBA, it turns into Sanyo's chip when its second bank is selected.
    can_grow: bool,
}

fn chip(id: u16) -> Chip {
    Chip {
        id,
        bytes: vec![0x5A; if id == SANYO { 128 << 10 } else { 64 << 10 }],
        bank: usize::from(id == SANYO),
        erase_cycles: SECOND_CYCLES / 40,
        ..Chip::default()
    }
}

impl Bus for Chip {
    fn read(&mut self, offset: u16, into: &mut [u8]) {
        assert!(usize::from(offset) + into.len() <= 0x1_0000, "read past the window");
        self.now += ACCESS_CYCLES;
        if self.now < self.busy.0 {
            into.fill(self.busy.1);
        } else if self.shows_id {
            into.copy_from_slice(&self.id.to_le_bytes()[..into.len()]);
        } else {
            into.copy_from_slice(
                &self.bytes[self.bank << 16 | usize::from(offset)..][..into.len()],
            );
        }
    }

    fn write(&mut self, offset: u16, byte: u8) {
        self.heard.push((offset, byte));
        let at = self.bank << 16 | usize::from(offset);
        if self.heard == [(0x5555, 0xF0)] {
            (self.heard, self.busy.0, self.shows_id) = (Vec::new(), 0, false);
            return;
        }
        assert!(self.now >= self.busy.0, "a command reached a busy chip");
        let Some(command) = self.heard.strip_prefix(&[(0x5555, 0xAA), (0x2AAA, 0x55)]) else {
            return assert_eq!(self.heard, [(0x5555, 0xAA)]);
        };
        match *command {
            [(0x5555, 0x90)] => self.shows_id = true,
            [(0x5555, 0xF0)] => self.shows_id = self.id == SANYO,
            [(0x5555, 0xB0), (0, bank)] if self.id == SANYO => self.bank = bank.into(),
            [(0x5555, 0xB0), (0, 1)] if self.can_grow => {
                self.bytes.resize(128 << 10, 0xFF);
                (self.id, self.bank) = (SANYO, 1);
            }
            [(0x5555, 0xB0), (0, _)] if self.id == PANASONIC => {}
            [(0x5555, 0xA0), _] => {
                self.bytes[at] &= byte;
                self.busy = (self.now + 3 * ACCESS_CYCLES, !byte & 0x80);
            }
            [(0x5555, 0x80), (0x5555, 0xAA), (0x2AAA, 0x55), (_, 0x30)] => {
                self.bytes[at..][..4096].fill(0xFF);
                self.erases += 1;
                self.bytes[self.worn.0] &= if self.erases <= self.worn.1 { 0xF7 } else { 0xFF };
                self.busy = (self.now + self.erase_cycles, 0);
            }
            _ => return assert!(command.len() < 4, "no such command: {command:x?}"),
        }
        self.heard.clear();
    }

    fn display_line(&mut self) -> u8 {
        self.now += ACCESS_CYCLES;
        (self.now % FRAME_CYCLES / 1232) as u8
    }
}

/// Polls at the cycle that `next` gives for the present one.
fn erase_at_pace(
    driver: &mut Driver<Chip>,
    offset: u32,
    mut next: impl FnMut(u64) -> u64,
) -> Result<(), MediumError> {
    while !driver.erase(offset)?.is_done() {
        driver.bus.now = next(driver.bus.now);
    }
    Ok(())
}

fn erase(driver: &mut Driver<Chip>, offset: u32) -> Result<(), MediumError> {
    erase_at_pace(driver, offset, |now| now)
}

#[test]
fn reads_and_writes_cross_from_one_bank_into_the_other() {
    let mut driver = Driver::new(chip(SANYO), FlashSize::Kib128).unwrap();
    assert_eq!([0xF000, 0x1_0000].map(|offset| erase(&mut driver, offset)), [Ok(()); 2]);
    driver.write(0xFFFE, &[1, 2, 0xF0, 4]).unwrap();
    assert_eq!(driver.bus.bytes[0xFFFD..0x1_0003], [0xFF, 1, 2, 0xF0, 4, 0xFF]);
    let mut read = [0; 4];
    driver.read(0xFFFE, &mut read).unwrap();
    assert_eq!(read, [1, 2, 0xF0, 4]);
}

#[test]
fn a_chip_that_is_unknown_or_too_small_is_refused() {
    let refusal = |id, size| Driver::new(chip(id), size).err();
    assert_eq!(refusal(0x3D1F, FlashSize::Kib64), Some(FlashError::Unsupported { id: 0x3D1F }));
    assert_eq!(refusal(PANASONIC, FlashSize::Kib128), Some(FlashError::TooSmall));
    assert_eq!(refusal(SANYO, FlashSize::Kib64), None);
}

#[test]
fn faults_are_errors_and_leave_the_chip_readable() {
    let mut driver = Driver::new(chip(PANASONIC), FlashSize::Kib64).unwrap();
    assert_eq!(driver.write(0xFFFF, &[0, 0]), Err(MediumError::Full));
    assert_eq!(driver.read(0xFFFF, &mut [0, 0]), Err(MediumError::Read));
    assert_eq!([1, 0x1_0000].map(|offset| driver.erase(offset)), [Err(MediumError::Erase); 2]);
    assert_eq!(driver.write(0, &[0xA5]), Err(MediumError::Write), "it was not erased");
    driver.bus.erase_cycles = 1000 * SECOND_CYCLES;
    assert_eq!(erase(&mut driver, 0), Err(MediumError::Erase));
    let mut read = [0];
    driver.read(0x2000, &mut read).unwrap();
    assert_eq!(read, [0x5A]);
}

#[test]
fn an_abandoned_erase_is_waited_for() {
    let mut driver = Driver::new(chip(SANYO), FlashSize::Kib128).unwrap();
    assert_eq!(driver.erase(0), Ok(Progress::Pending));
    let mut read = [0];
    driver.read(0x1_0000, &mut read).unwrap();
    assert_eq!(read, [0x5A]);
}

#[test]
fn an_emulated_chip_that_grows_when_asked_is_large_enough() {
    let driver = Driver::new(Chip { can_grow: true, ..chip(PANASONIC) }, FlashSize::Kib128);
    assert_eq!(driver.map(|driver| (driver.bus.id, driver.bus.bank)), Ok((SANYO, 0)));
}

#[test]
fn an_erase_is_read_back_whole_and_tried_three_times() {
    for place in [0, 1, 511, 512, 4095] {
        for (failures, outcome) in [(0, Ok(())), (2, Ok(())), (3, Err(MediumError::Erase))] {
            let worn = Chip { worn: (0x1_F000 + place, failures), ..chip(SANYO) };
            let mut driver = Driver::new(worn, FlashSize::Kib128).unwrap();
            assert_eq!(erase(&mut driver, 0x1_F000), outcome);
            assert_eq!(driver.bus.erases, (failures + 1).min(3));
            assert_eq!(driver.bus.bytes[0x1_F000..] == [0xFF; 4096], outcome.is_ok());
        }
    }
}

#[test]
fn each_try_gets_two_seconds_however_often_it_is_polled() {
    fn next_frame(now: u64) -> u64 {
        (now + 1).next_multiple_of(FRAME_CYCLES)
    }
    type Pace = fn(u64) -> u64;
    let paces: [(Pace, f64); 4] = [
        (|now| now, 2.01),
        (|now| now + 70_000, 2.01),
        (next_frame, 2.05),
        (|now| next_frame(now) + next_frame(now).wrapping_mul(0x9E37_79B9_7F4A_7C15) % 99_991, 4.5),
    ];
    for (pace, most_seconds) in paces {
        let slow = Chip { erase_cycles: 2 * SECOND_CYCLES, ..chip(SANYO) };
        let mut driver = Driver::new(slow, FlashSize::Kib128).unwrap();
        assert_eq!((erase_at_pace(&mut driver, 0, pace), driver.bus.erases), (Ok(()), 1));

        let start = driver.bus.now;
        driver.bus.erase_cycles = 1000 * SECOND_CYCLES;
        assert_eq!(erase_at_pace(&mut driver, 0, pace), Err(MediumError::Erase));
        let seconds = (driver.bus.now - start) as f64 / SECOND_CYCLES as f64 / 3.0;
        assert!((2.0..most_seconds).contains(&seconds), "{seconds} s");
    }
}

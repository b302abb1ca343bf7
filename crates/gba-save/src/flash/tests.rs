//! The driver against a model chip, which is as strict and as slow as a real one.

use super::*;

const SANYO: u16 = 0x1362;
const PANASONIC: u16 = 0x1B32;

#[derive(Debug)]
struct Chip {
    id: u16,
    bytes: Vec<u8>,
    bank: usize,
    /// The writes of a command that is not yet whole.
    heard: Vec<(u16, u8)>,
    shows_id: bool,
    /// How many more reads find the chip busy, and what they get.
    busy: (u32, u8),
    erase_reads: u32,
}

fn chip(id: u16) -> Chip {
    let bytes = vec![0x5A; if id == SANYO { 128 << 10 } else { 64 << 10 }];
    let bank = usize::from(id == SANYO);
    Chip { id, bytes, bank, heard: Vec::new(), shows_id: false, busy: (0, 0), erase_reads: 3 }
}

impl Bus for Chip {
    fn read(&mut self, offset: u16, into: &mut [u8]) {
        assert!(usize::from(offset) + into.len() <= 0x1_0000, "read past the window");
        if self.busy.0 > 0 {
            self.busy.0 -= 1;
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
        assert_eq!(self.busy.0, 0, "a command reached a busy chip");
        let Some(command) = self.heard.strip_prefix(&[(0x5555, 0xAA), (0x2AAA, 0x55)]) else {
            return assert_eq!(self.heard, [(0x5555, 0xAA)]);
        };
        match *command {
            [(0x5555, 0x90)] => self.shows_id = true,
            [(0x5555, 0xF0)] => self.shows_id = self.id == SANYO,
            [(0x5555, 0xB0), (0, bank)] if self.id == SANYO => self.bank = bank.into(),
            [(0x5555, 0xA0), _] => {
                self.bytes[at] &= byte;
                self.busy = (2, !byte & 0x80);
            }
            [(0x5555, 0x80), (0x5555, 0xAA), (0x2AAA, 0x55), (_, 0x30)] => {
                self.bytes[at..][..4096].fill(0xFF);
                self.busy = (self.erase_reads, 0);
            }
            _ => return assert!(command.len() < 4, "no such command: {command:x?}"),
        }
        self.heard.clear();
    }
}

fn erase(driver: &mut Driver<Chip>, offset: u32) -> Result<u32, MediumError> {
    let mut polls = 1;
    while !driver.erase(offset)?.is_done() {
        polls += 1;
    }
    Ok(polls)
}

#[test]
fn reads_and_writes_cross_from_one_bank_into_the_other() {
    let mut driver = Driver::new(chip(SANYO), FlashSize::Kib128).unwrap();
    assert_eq!([0xF000, 0x1_0000].map(|offset| erase(&mut driver, offset)), [Ok(4), Ok(4)]);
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
    driver.bus.erase_reads = u32::MAX;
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

//! The bytes of the log, as docs/save-format.md gives them, and the media of the core.

use crate::script::{after, changes, index};
use embedded_storage::nor_flash::{
    ErrorType, MultiwriteNorFlash, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase,
    check_read, check_write,
};
use std::collections::BTreeMap;
use terrella::{
    Budget, ChunkPos, SAVE_FORMAT,
    medium::{Flash, Geometry, Medium, MediumError, Multiwrite, NorImage},
    store::{Key, State, Store},
};
use terrella_harness::{
    media::{FaultyMedium, Hardware},
    records::{Contents, Driver},
};

/// The lines of the named example in the format's page: an offset, then bytes in hex.
fn documented(name: &str, length: usize) -> Vec<u8> {
    let page = include_str!("../../../../docs/save-format.md");
    let example = page.split_once(&format!("```text {name}\n")).unwrap().1;
    let mut image = vec![0xFF; length];
    for line in example.lines().take_while(|line| *line != "```") {
        let mut words = line.split('#').next().unwrap().split_whitespace();
        let offset = usize::from_str_radix(words.next().unwrap(), 16).unwrap();
        for (index, byte) in words.enumerate() {
            image[offset + index] = u8::from_str_radix(byte, 16).unwrap();
        }
    }
    image
}

#[test]
fn the_log_has_the_documented_bytes() {
    let chunk = |x| Key::of_chunk(1, ChunkPos::new(x, 3).unwrap());
    let record = |key, bytes: &[u8]| (key, Some(bytes.to_vec()));
    let nor = Hardware::Nor { bytes: 512, sector_bytes: 128, write_bytes: 4 };
    for (name, hardware) in [("file", Hardware::File), ("flash", nor)] {
        let medium = FaultyMedium::new(hardware, 1);
        let mut index = index(2);
        let mut driver = Driver::new(&medium, &mut index, 300);
        driver.mount().unwrap();
        let seed = record(Key::new(0, 0), b"seed");
        driver.commit(&[seed, record(chunk(2), b"hello"), record(chunk(-1), b"hi")]).unwrap();
        driver.mount().unwrap();
        driver.commit(&[(chunk(2), None), record(chunk(-1), b"ho")]).unwrap();
        if hardware == nor {
            driver.store.request_compaction();
            driver.commit(&[]).unwrap();
        }
        let image = medium.image();
        assert_eq!(image, documented(name, image.len()), "{name}");
    }
}

/// A driver that is as strict about alignment as its trait allows.
struct Chip<const WRITE_BYTES: usize>(Vec<u8>);

impl<const WRITE_BYTES: usize> ErrorType for Chip<WRITE_BYTES> {
    type Error = NorFlashErrorKind;
}

impl<const WRITE_BYTES: usize> ReadNorFlash for Chip<WRITE_BYTES> {
    const READ_SIZE: usize = 8;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl<const WRITE_BYTES: usize> NorFlash for Chip<WRITE_BYTES> {
    const WRITE_SIZE: usize = WRITE_BYTES;
    const ERASE_SIZE: usize = 256;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        self.0[from as usize..to as usize].fill(0xFF);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(cell, byte)| *cell &= byte);
        Ok(())
    }
}

impl<const WRITE_BYTES: usize> MultiwriteNorFlash for Chip<WRITE_BYTES> {}

fn save_and_read_back(medium: &mut dyn Medium) {
    let (mut index, budget) = (index(16), &mut { Budget::UNLIMITED });
    let mut store = Store::new(&mut index, SAVE_FORMAT);
    for round in 0..20 {
        store.mount(medium, budget).unwrap();
        store.begin_commit(4, 200).unwrap();
        for (key, bytes) in BTreeMap::from_iter(changes(round)) {
            match bytes {
                Some(bytes) => store.put(medium, key, &bytes).unwrap(),
                None => store.remove(medium, key, budget).unwrap(),
            }
        }
        store.commit(medium, budget).unwrap();
    }
    let mounted = store.mount(medium, budget).unwrap();
    assert_eq!(mounted.state, State::Sound);
    for (key, bytes) in after(&Contents::new(), 0..20) {
        let mut read = [0; 64];
        let count = store.get(medium, key, &mut read).unwrap().unwrap();
        assert_eq!(read[..count], bytes);
    }
}

#[test]
fn a_flash_driver_is_used_only_within_its_range_and_gives_the_bytes_of_an_image() {
    let mut flash = Flash::with_range(Chip::<8>(vec![0; 4096]), 500..2600);
    assert_eq!(flash.geometry(), Geometry::Nor { bytes: 2048, sector_bytes: 256, write_bytes: 8 });
    save_and_read_back(&mut flash);
    assert_eq!(flash.write(2048, &[0; 8]), Err(MediumError::Full));

    let mut expected = vec![0; 4096];
    let mut image = NorImage::new(&mut expected[512..2560], 256, 8);
    save_and_read_back(&mut image);
    assert_eq!(image.write(0, &[0; 8]), Err(MediumError::Write));
    assert_eq!(flash.into_inner().0, expected);
}

#[test]
fn a_driver_that_writes_whole_pages_gives_the_bytes_of_one_that_writes_single_ones() {
    fn saved_with<const WRITE_BYTES: usize>() -> Vec<u8> {
        let driver = Multiwrite(Chip::<WRITE_BYTES>(vec![0; 4096]));
        let mut flash = Flash::with_range(driver, 512..2560);
        save_and_read_back(&mut flash);
        flash.into_inner().0.0
    }
    let mut expected = vec![0; 4096];
    save_and_read_back(&mut NorImage::new(&mut expected[512..2560], 256, 1));
    assert!(saved_with::<64>() == expected && saved_with::<256>() == expected);
}

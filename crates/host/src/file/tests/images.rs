//! Images of chips, as emulators and flash cartridges hand them over.

use super::*;

/// Keeps a chip's bytes as they are after each write.
struct Recorder {
    chip: SaveFile,
    images: Vec<Vec<u8>>,
}

impl Medium for Recorder {
    fn geometry(&self) -> Geometry {
        self.chip.geometry()
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        self.chip.read(offset, into)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.chip.write(offset, bytes)?;
        self.images.push(self.chip.bytes().into());
        Ok(())
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        let progress = self.chip.erase(sector_offset)?;
        self.images.push(self.chip.bytes().into());
        Ok(progress)
    }
}

#[test]
fn a_chip_that_was_cut_in_a_compaction_opens_padded_trimmed_or_with_a_clock() {
    let nor = Geometry::Nor { bytes: 1024, sector_bytes: 128, write_bytes: 1 };
    let (_folder, path) = new_path();
    for geometry in [Geometry::Sram { bytes: 1024 }, nor] {
        let mut recorder = Recorder { chip: SaveFile::blank(geometry), images: Vec::new() };
        save(&mut recorder.chip, &[0; 40]).unwrap();
        let mut store = mount(&mut recorder.chip).unwrap().0;
        // Into the second bank, and back into the first.
        for round in 1..=2 {
            store.request_compaction();
            commit(&mut store, &mut recorder, &[round; 40]).unwrap();
            assert!(recorder.images.len() > 5);
            for image in recorder.images.drain(..) {
                fs::write(&path, &image).unwrap();
                let record = load(&path);
                assert!(record == [round - 1; 40] || record == [round; 40]);
                let written_bytes = image.iter().rposition(|&byte| byte != ERASED).unwrap() + 1;
                for variant in [
                    image[..written_bytes].to_vec(),
                    [&image[..], &[ERASED; 3072]].concat(),
                    [&image[..], &[0; 1024]].concat(),
                    [&image[..], b"sixteen of clock"].concat(),
                ] {
                    fs::write(&path, variant).unwrap();
                    assert_eq!(load(&path), record);
                }
            }
        }
    }
}

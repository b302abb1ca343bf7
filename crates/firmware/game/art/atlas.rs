//! Cuts pictures into the console's tiles of 8 × 8 pixels, each with a bank of 15 colours.

use crate::canvas::{Canvas, Rgb};

const BANKS: usize = 16;
const BANK_COLOURS: usize = 16;

pub struct Atlas {
    /// The first is empty.
    pub tiles: Vec<[u32; 8]>,
    /// The first colour of each stands for transparency.
    banks: Vec<Vec<Rgb>>,
    /// Earlier banks take no more colours.
    first_open_bank: usize,
    backdrop: Rgb,
    /// Each bank that has a twin, and that twin.
    twins: Vec<[usize; 2]>,
}

impl Atlas {
    pub fn new(backdrop: Rgb) -> Self {
        Self {
            tiles: vec![[0; 8]],
            banks: Vec::new(),
            first_open_bank: 0,
            backdrop,
            twins: Vec::new(),
        }
    }

    /// Lets the next pictures share their tiles with earlier ones that differ only in colour.
    pub fn start_bank(&mut self) {
        self.first_open_bank = self.banks.len();
    }

    /// Lets the next pictures take the room that is left in any bank.
    pub fn open_banks(&mut self) {
        self.first_open_bank = 0;
    }

    /// Adds pictures that share a bank. Returns the map entries of each, row by row.
    pub fn add(&mut self, pictures: &[Canvas]) -> Vec<Vec<u16>> {
        let bank = self.bank_for(pictures);
        let mut entries = vec![Vec::new(); pictures.len()];
        for (picture, entries) in pictures.iter().zip(&mut entries) {
            for tile in self.cut(picture, bank) {
                if !self.tiles.contains(&tile) {
                    self.tiles.push(tile);
                }
                let index = self.tiles.iter().position(|known| *known == tile);
                entries.push((bank << 12 | index.expect("it was added")) as u16);
            }
        }
        entries
    }

    /// Adds a picture whose tiles lie in a row. Returns the bank and first tile, as OAM wants them.
    pub fn add_sprite(&mut self, picture: &Canvas) -> u16 {
        let (bank, first) = (self.bank_for(std::slice::from_ref(picture)), self.tiles.len());
        self.tiles.extend(self.cut(picture, bank));
        (bank << 12 | first) as u16
    }

    /// Gives squares of 8 × 8 pixels one bank. Returns that and their tiles, which the game copies in itself.
    pub fn lend_bank(&mut self, squares: &[Canvas]) -> (usize, Vec<[u32; 8]>) {
        let bank = self.bank_for(squares);
        (bank, squares.iter().flat_map(|square| self.cut(square, bank)).collect())
    }

    /// The same tile in a copy of its bank, whose colours the game may change. Add no picture after this.
    pub fn twin(&mut self, entry: u16) -> u16 {
        let bank = usize::from(entry >> 12);
        let known = self.twins.iter().find(|pair| pair[0] == bank).map(|pair| pair[1]);
        let twin = known.unwrap_or_else(|| {
            assert!(self.banks.len() < BANKS, "no bank is left for a twin");
            self.twins.push([bank, self.banks.len()]);
            self.banks.push(self.banks[bank].clone());
            self.banks.len() - 1
        });
        entry & 0xFFF | (twin as u16) << 12
    }

    /// Changes a colour in the bank of this entry, if it is there.
    pub fn recolour(&mut self, entry: u16, old: Rgb, new: Rgb) {
        let bank = &mut self.banks[usize::from(entry >> 12)];
        bank.iter_mut().filter(|colour| **colour == old).for_each(|colour| *colour = new);
    }

    /// Where a colour in the bank of this entry lies among all 256.
    pub fn index_in(&self, entry: u16, colour: Rgb) -> u8 {
        let bank = usize::from(entry >> 12);
        let index = self.banks[bank].iter().position(|&known| known == colour);
        (bank * BANK_COLOURS + index.expect("the bank has this colour")) as u8
    }

    /// Where a colour that was added lies among all 256.
    pub fn index_of(&self, colour: Rgb) -> u8 {
        self.colours().position(|known| known == colour).expect("a picture has this colour") as u8
    }

    /// All colours, with five bits each of red, green and blue.
    pub fn palette(&self) -> Vec<u16> {
        let reduce = |rgb: Rgb| (rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10;
        self.colours().map(|rgb| reduce(rgb) as u16).collect()
    }

    fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.banks.iter().flat_map(|bank| {
            (0..BANK_COLOURS).map(|index| bank.get(index).copied().unwrap_or(self.backdrop))
        })
    }

    /// The first open bank that has room for the pictures' colours, which are put into it.
    fn bank_for(&mut self, pictures: &[Canvas]) -> usize {
        for index in self.first_open_bank..BANKS {
            if index == self.banks.len() {
                self.banks.push(vec![self.backdrop]);
            }
            let mut bank = self.banks[index].clone();
            for colour in pictures.iter().flat_map(Canvas::colours) {
                assert_ne!(colour, self.backdrop, "a picture has the backdrop's colour");
                if !bank.contains(&colour) {
                    bank.push(colour);
                }
            }
            if bank.len() <= BANK_COLOURS {
                self.banks[index] = bank;
                return index;
            }
        }
        panic!("the pictures have too many colours")
    }

    fn cut(&self, picture: &Canvas, bank: usize) -> Vec<[u32; 8]> {
        let index_at = |x, y| {
            let colour = picture.get(x, y);
            self.banks[bank].iter().position(|&known| Some(known) == colour).unwrap_or(0) as u32
        };
        let row_at = |left: i32, y| (0..8).map(|x| index_at(left + x, y) << (4 * x)).sum();
        let mut tiles = Vec::new();
        for top in (0..picture.height).step_by(8) {
            for left in (0..picture.width).step_by(8) {
                tiles.push(std::array::from_fn(|y| row_at(left, top + y as i32)));
            }
        }
        tiles
    }
}

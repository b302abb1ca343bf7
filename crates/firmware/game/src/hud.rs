//! Health, food and what is held, and a word on what has come into the bag.

use crate::art;
use crate::goods::Goods;
use crate::message::{Message, Text};
use crate::party::BAG_SLOTS;
use crate::pictures::{Figure, Gauge};
use crate::sprites::{Size, Sprites};
use crate::status::{self, Field};
use crate::video::{HEIGHT, WIDTH};
use core::fmt::Write;
use terrella::item::ItemStack;
use terrella::life::{Survivor, Vitals};

const HELD_AT: [i32; 2] = [WIDTH - 20, HEIGHT - 28];
const FLINCH_FRAMES: u8 = 24;
/// The halves that a full gauge shows.
const FULL: u16 = 20;
/// With so many halves of food left, the player is told to eat.
const HUNGRY: u8 = 6;

/// It tells what has changed by the survivor as it was last seen.
pub struct Hud {
    bag: [ItemStack; BAG_SLOTS],
    vitals: Vitals,
    /// The 256ths of a half that a point of health or food is worth.
    scale: u16,
    flinch_frames: u8,
}

impl Hud {
    pub fn new(survivor: &Survivor) -> Self {
        let (bag, vitals) = ([ItemStack::EMPTY; _], survivor.vitals);
        let scale = 256 * FULL / u16::from(vitals.full.max(1));
        let mut hud = Self { bag, vitals, scale, flinch_frames: 0 };
        hud.take_in(survivor);
        hud
    }

    /// Notes what is in the bag, without a word.
    pub fn take_in(&mut self, survivor: &Survivor) {
        self.bag.iter_mut().zip(survivor.slots()).for_each(|(own, &stack)| *own = stack);
        status::set(Field::Items, self.bag.iter().map(|stack| u32::from(stack.count())).sum());
    }

    fn halves(&self, points: u8) -> u8 {
        (u32::from(points) * u32::from(self.scale)).div_ceil(256) as u8
    }

    /// Returns whether the player has just been hurt.
    pub fn follow_vitals(&mut self, vitals: Vitals, message: &mut Message) -> bool {
        let old = core::mem::replace(&mut self.vitals, vitals);
        let is_hurt = vitals.health < old.health;
        self.flinch_frames =
            if is_hurt { FLINCH_FRAMES } else { self.flinch_frames.saturating_sub(1) };
        if vitals.food < old.food && self.halves(vitals.food) <= HUNGRY {
            message.say("You are hungry.");
        }
        status::set(Field::Health, vitals.health.into());
        status::set(Field::Food, vitals.food.into());
        is_hurt
    }

    pub fn follow_bag(&mut self, survivor: &Survivor, goods: &Goods, message: &mut Message) {
        let words = |slots| bytemuck::cast_slice::<ItemStack, [u16; 2]>(slots);
        if words(&self.bag).iter().zip(words(survivor.slots())).any(|(old, new)| old != new) {
            self.announce(survivor, goods, message);
            self.take_in(survivor);
        }
    }

    #[inline(never)]
    fn announce(&self, survivor: &Survivor, goods: &Goods, message: &mut Message) {
        let mut text = Text::new();
        for (&old, &new) in self.bag.iter().zip(survivor.slots()) {
            let had = if old.item() == new.item() { old.count() } else { 0 };
            // A list that is too long is cut short. The underscore shows as a space at which no line breaks.
            if new.count() > had {
                let _ = write!(text, "+{}_{} ", new.count() - had, goods.of(new).name);
            } else if new.is_empty() && old.wear() > 0 && old.wear() + 1 == goods.of(old).gear.uses
            {
                let _ = write!(text, "The {} broke. ", goods.of(old).name);
            }
        }
        if !text.is_empty() {
            message.say(&text);
        }
    }

    /// Whether the player is left out of this frame, after a blow.
    pub fn blinks(&self) -> bool {
        self.flinch_frames & 4 != 0
    }

    pub fn add_sprites(&self, held: ItemStack, goods: &Goods, sprites: &mut Sprites) {
        let gauges =
            [(Gauge::Health, self.vitals.health, 2), (Gauge::Food, self.vitals.food, WIDTH - 82)];
        for &(gauge, points, left) in &gauges[..1 + usize::from(goods.has_food)] {
            for pair in 0..5 {
                let halves = self.halves(points).saturating_sub(4 * pair).min(4);
                let picture = art::GAUGES[gauge as usize][usize::from(halves)];
                sprites.add_sign(picture, Size::Bar, [left + 16 * i32::from(pair), 2]);
            }
        }
        let ([x, y], mut count) = (HELD_AT, usize::from(held.count()));
        if count > 1 {
            for place in [12, 8, 4] {
                if count > 0 {
                    sprites.add_sign(art::DIGITS[count % 10], Size::Digit, [x + place, y + 11]);
                }
                count /= 10;
            }
        }
        add_stack(held, HELD_AT, goods, sprites);
        sprites.add_sign(art::FIGURES[Figure::Slot as usize], Size::Square, HELD_AT);
    }
}

/// An item's picture, and under a tool that has been used what is left of it.
pub fn add_stack(stack: ItemStack, [x, y]: [i32; 2], goods: &Goods, sprites: &mut Sprites) {
    let good = goods.of(stack);
    if stack.wear() > 0 {
        let left = usize::from(good.gear.uses.saturating_sub(stack.wear()));
        let step = (left * art::WEAR.len()).checked_div(good.gear.uses.into()).unwrap_or(0);
        sprites.add_sign(art::WEAR[step], Size::Bar, [x, y + 10]);
    }
    if !stack.is_empty() {
        sprites.add_icon(good.icon, [x, y]);
    }
}

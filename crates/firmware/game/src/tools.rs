//! What A and B do in the world. B takes the best tool from the bag, so L and R choose only what A uses.

use crate::console::{Console, key};
use crate::crowd::Quarry;
use crate::goods::{Goods, Purpose};
use crate::message::Message;
use crate::pictures::{Figure, Prop};
use crate::player::Player;
use crate::spot::{Passage, Spot};
use crate::sprites::Sprites;
use crate::survival::Deed;
use crate::text::Ink;
use crate::view::View;
use crate::{art, material};
use terrella::blueprint::Tool;
use terrella::item::ItemStack;
use terrella::life::Life;
use terrella::{Block, BlockPos, BlockShape, ColumnPos, Face, World};

/// The frames from one blow to the next, and those for which it shows.
const BLOW_FRAMES: u8 = 24;
const SWING_FRAMES: u8 = 8;
/// The least time that a block takes, so that B can be let go before the next.
const LEAST_DIG_MS: u32 = 150;

/// What the keys ask for.
pub enum Wish {
    Do(Deed),
    /// A chest or a furnace.
    Open(BlockPos),
}

/// What the tools have to look at.
pub struct Scene<'a, 'w> {
    pub world: &'a World<'w>,
    pub view: &'a View,
    pub player: &'a Player,
    pub goods: &'a Goods,
    pub bag: &'a [ItemStack],
}

struct Digging {
    pos: BlockPos,
    slot: usize,
    done_ms: u32,
    needed_ms: u32,
}

#[derive(Default)]
pub struct Tools {
    /// The slot that A uses.
    pub held: usize,
    /// As of the last frame.
    pub quarry: Option<Quarry>,
    digging: Option<Digging>,
    /// The slot that last struck, the pixel at which it hit, and the frames until the next blow.
    blow: (usize, [i32; 2], u8),
    /// B has done all that it can until it is pressed again.
    is_spent: bool,
}

impl Scene<'_, '_> {
    /// The marked tile, once it is loaded.
    fn target(&self) -> Option<(ColumnPos, &Spot)> {
        let at = self.player.target()?;
        Some((at, self.view.spot(at.x(), at.z())?))
    }

    /// The slot that ranks highest above 0, or else one whose content digs like a hand.
    fn best_slot(&self, rank: impl Fn(&terrella::blueprint::GearDef) -> u8) -> usize {
        let ranks = self.bag.iter().map(|&stack| match self.goods.of(stack) {
            good if good.is_tool() => 2 * u32::from(rank(&good.gear)),
            _ => 1,
        });
        ranks.enumerate().rev().max_by_key(|&(_, rank)| rank).map_or(0, |(slot, _)| slot)
    }
}

impl Tools {
    /// Follows the keys for one frame.
    #[inline]
    pub fn update(
        &mut self,
        console: &Console,
        scene: &Scene,
        elapsed_ms: u32,
        message: &mut Message,
    ) -> Option<Wish> {
        self.blow.2 = self.blow.2.saturating_sub(1);
        self.is_spent &= !console.pressed(key::B);
        if console.pressed(key::L | key::R) {
            self.choose(console.pressed(key::R), scene, message);
        }
        if console.holds(key::B) && !self.is_spent {
            return self.work(scene, elapsed_ms, message).map(Wish::Do);
        }
        self.digging = None;
        if console.pressed(key::A) { self.apply(scene, message) } else { None }
    }

    #[inline(never)]
    fn choose(&mut self, is_next: bool, scene: &Scene, message: &mut Message) {
        let len = scene.bag.len();
        let mut slots =
            (1..=len).map(|step| (self.held + if is_next { step } else { len - step }) % len);
        match slots.find(|&slot| scene.goods.of(scene.bag[slot]).purpose != Purpose::None) {
            Some(slot) => {
                self.held = slot;
                message.say("A uses");
                message.put(8, Ink::Bright, scene.goods.of(scene.bag[slot]).name);
            }
            None => message.say("The bag has nothing to use."),
        }
    }

    /// Strikes the creature in front of the player, or else digs on.
    #[inline(never)]
    fn work(&mut self, scene: &Scene, elapsed_ms: u32, message: &mut Message) -> Option<Deed> {
        if self.blow.2 > 0 {
            return None;
        } else if let Some(Quarry { id, at }) = self.quarry.filter(|_| self.digging.is_none()) {
            let slot = scene.best_slot(|gear| gear.damage);
            self.blow = (slot, at, BLOW_FRAMES);
            return Some(Deed::Hit { slot, id });
        }
        let target = scene.player.target().filter(|_| scene.player.is_still());
        self.digging.take_if(|digging| Some(digging.pos.column()) != target);
        if self.digging.is_none() && target.is_some() {
            self.digging = begin_digging(scene, message);
            self.is_spent = self.digging.is_none();
            return None;
        }
        self.digging.as_mut()?.done_ms += elapsed_ms;
        let Digging { slot, pos, .. } = self.digging.take_if(|it| it.done_ms >= it.needed_ms)?;
        // The view takes a few frames to show what is there now.
        self.blow = (slot, [-64; 2], BLOW_FRAMES - SWING_FRAMES);
        Some(Deed::Dig { slot, pos })
    }

    /// Uses what is on the marked tile, or else what is held.
    #[inline(never)]
    fn apply(&self, scene: &Scene, message: &mut Message) -> Option<Wish> {
        let ((at, spot), slot) = (scene.target()?, self.held);
        let (look, good) = (spot.inside, scene.goods.of(*scene.bag.get(slot)?));
        // What is put onto deep water takes the place of its surface.
        let pos = at.at(look.level.saturating_sub((spot.passage == Passage::Row).into()));
        let sign = look.has(Prop::Sign).then(|| scene.world.sign(pos)).flatten();
        let deed = match good.purpose {
            _ if look.has(Prop::Chest) || look.has(Prop::Furnace) => return Some(Wish::Open(pos)),
            _ if look.has(Prop::Bed) => Ok(Deed::Settle),
            _ if let Some(text) = &sign => {
                Err(if text.is_empty() { "The sign is blank." } else { text })
            }
            Purpose::None => Err("L and R choose what A uses."),
            Purpose::Eat => Ok(Deed::Use { slot, pos: None }),
            _ if matches!(spot.passage, Passage::Wall | Passage::Stairs) => {
                Err("That is in the way.")
            }
            Purpose::Scoop => Ok(Deed::Use { slot, pos: Some(pos) }),
            // So the way out cannot be lost.
            purpose
                if scene.view.depth().is_some() && purpose != Purpose::Build(BlockShape::Torch) =>
            {
                Err("Only torches hold down here.")
            }
            Purpose::Pour => Ok(Deed::Use { slot, pos: Some(pos) }),
            Purpose::Build(shape) => Ok(Deed::Place {
                slot,
                pos,
                facing: shape.facing_for(Face::Up, heading(scene.player.facing)),
            }),
        };
        deed.map(Wish::Do).inspect_err(|text| message.say(text)).ok()
    }

    /// The slot that is in the player's hand.
    pub fn shown_slot(&self) -> usize {
        match &self.digging {
            Some(digging) => digging.slot,
            None if self.blow.2 > 0 => self.blow.0,
            None => self.held,
        }
    }

    /// Marks the tile in front of the player, and shows the work on it.
    pub fn add_sprites(&self, scene: &Scene, sprites: &mut Sprites) {
        let (origin, facing) = (scene.player.origin(), scene.player.facing);
        let ahead = |pixels: i32| [origin[0] + pixels * facing[0], origin[1] + pixels * facing[1]];
        let is_striking = self.blow.2 > BLOW_FRAMES - SWING_FRAMES;
        let swing = self.digging.as_ref().map(|it| (it.done_ms >> 5 & 7) as i32);
        if let Some(swing) = swing.or(is_striking.then(|| i32::from(BLOW_FRAMES - self.blow.2))) {
            let good = scene.goods.of(scene.bag[self.shown_slot()]);
            if good.is_tool() {
                let [x, y] = ahead(6 + swing / 2);
                sprites.add_square(
                    art::ICONS[good.icon as usize],
                    [x, y - 7 + swing],
                    facing[0] < 0,
                );
            }
        }
        if is_striking {
            sprites.add_figure(Figure::Blow, self.blow.1);
        }
        if let Some(Digging { done_ms, needed_ms, .. }) = self.digging {
            let thirds =
                usize::from(3 * done_ms > needed_ms) + usize::from(3 * done_ms > 2 * needed_ms);
            sprites.add_figure(
                [Figure::Scratched, Figure::Cracked, Figure::Crumbling][thirds],
                ahead(16),
            );
        }
        if scene.player.is_still() {
            sprites.add_figure(Figure::Cursor, ahead(16));
        }
    }
}

fn heading(facing: [i32; 2]) -> Face {
    match facing {
        [0, -1] => Face::North,
        [0, _] => Face::South,
        [-1, _] => Face::West,
        _ => Face::East,
    }
}

/// Chooses what stands on the marked tile, or else its top block, and the tool for that.
fn begin_digging(scene: &Scene, message: &mut Message) -> Option<Digging> {
    let ((at, spot), world) = (scene.target()?, scene.world);
    let (below, blocks) = (spot.inside.level.checked_sub(1)?, &mut [Block::AIR; 2]);
    world.chunk(at.chunk())?.fill_span(at.local().at(below), blocks);
    let is_object =
        spot.passage != Passage::Wall && blocks[1] != Block::AIR && !spot.inside.is_water();
    let (pos, block) = (at.at(below + u8::from(is_object)), blocks[usize::from(is_object)]);
    let is_loose = scene.view.looks.material(block).fitting() == Some(Prop::Torch);
    if spot.passage == Passage::Stairs || scene.view.depth().is_some() && !is_loose {
        return None;
    }
    let material = material::rules_of(&world.blueprint(), block.id());
    // A sword is spared for the night.
    let slot = scene.best_slot(|gear| {
        if gear.tool == material.tool && gear.tool != Tool::Sword { gear.tier } else { 0 }
    });
    let (held, gear) = (scene.bag[slot], scene.goods.of(scene.bag[slot]).gear);
    let needed_ms = Life::dig_ms(world, block, held)?.max(LEAST_DIG_MS);
    if material.tier > 0 && gear.tool != material.tool {
        message.say("It needs this tool:");
        message.put(21, Ink::Bright, material.tool.name());
    } else if material.tier > gear.tier {
        message.say("It needs a better");
        message.put(19, Ink::Bright, material.tool.name());
    }
    Some(Digging { pos, slot, done_ms: 0, needed_ms })
}

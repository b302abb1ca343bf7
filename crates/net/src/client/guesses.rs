//! Shows a player's intents at once.
//!
//! A guess at blocks is simply made, since the host answers it with what is really there. The bag that is
//! shown is the host's last word with the unanswered guesses played on top.

use crate::rules::move_items;
use crate::square::Site;
use crate::wire::{Intent, MAX_PENDING};
use bytemuck::{Pod, Zeroable};
use terrella::item::ItemStack;
use terrella::life::{Life, Survivor};
use terrella::{BlockPos, EditError, World};

/// The record that the world's calls keep a guess's inventory in, for a moment.
const RECORD: u8 = u8::MAX;

const KEEP: u8 = 0;
const REMOVE: u8 = 1;
const ADD: u8 = 2;
const MOVE: u8 = 3;
const CRAFT: u8 = 4;
const ANY_SLOT: u8 = u8::MAX;

/// What a guess does to the bag.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BagChange {
    /// What is removed or added.
    stack: ItemStack,
    kind: u8,
    count: u8,
    /// The slots that items come from and go to, or the row of a recipe.
    slots: [u8; 2],
}

impl BagChange {
    fn play(&self, world: &World<'_>, slots: &mut [ItemStack]) {
        let (mut bag, [from, to]) = (world.bag(slots), self.slots);
        let holds_it =
            bag.slots().get(usize::from(from)).is_some_and(|held| held.item() == self.stack.item());
        // What the host's bag no longer allows is left out, and the host will refuse it.
        match self.kind {
            REMOVE if holds_it => drop(bag.take(from.into(), self.count)),
            MOVE if holds_it => drop(bag.move_within(from.into(), to.into(), self.count)),
            ADD => {
                let to = (to != ANY_SLOT).then_some(to);
                move_items(&mut world.bag(&mut [self.stack]), [0, self.count], &mut bag, to);
            }
            CRAFT => {
                let recipe = world.blueprint().recipes().get(u16::from_le_bytes(self.slots).into());
                recipe.inspect(|recipe| _ = bag.craft_recipe(recipe));
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Guess {
    bag: BagChange,
    /// The chunk in which the host will confirm or correct it, if any, and the column and y there.
    site: Site,
    place: [u8; 2],
    padding: [u8; 2],
}

/// The intents that await the host's answer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Guesses {
    ring: [Guess; MAX_PENDING],
    /// How many intents have been sent, and how many answered. Both wrap around.
    sent: u8,
    answered: u8,
    padding: [u8; 2],
}

fn place_of(pos: BlockPos) -> [u8; 2] {
    [pos.local().column.index() as u8, pos.y()]
}

impl Guesses {
    pub fn len(&self) -> usize {
        self.sent.wrapping_sub(self.answered).into()
    }

    fn pending(&self) -> impl Iterator<Item = &Guess> {
        (0..self.len()).map(|index| &self.ring[(usize::from(self.answered) + index) % MAX_PENDING])
    }

    /// Whether a guess awaits its answer in this chunk or beside it.
    pub fn is_near(&self, site: Site) -> bool {
        self.pending().any(|guess| guess.site != Site::NOWHERE && guess.site.distance(site) <= 1)
    }

    /// Whether one does at this block, of which the host will then have more news.
    pub fn is_at(&self, site: Site, pos: BlockPos) -> bool {
        self.pending().any(|guess| (guess.site, guess.place) == (site, place_of(pos)))
    }

    /// Drops the guesses before the one with this number, unless that was never sent.
    pub fn answer(&mut self, done: u8) -> bool {
        let is_sound = usize::from(done.wrapping_sub(self.answered)) <= self.len();
        self.answered = if is_sound { done } else { self.answered };
        is_sound
    }

    /// Plays the guesses on the host's last word of the bag.
    pub fn play(&self, world: &World<'_>, slots: &mut [ItemStack]) {
        self.pending().for_each(|guess| guess.bag.play(world, slots));
    }

    /// Shows an intent that has been sent, and gives its number. Its blocks are only guessed at in `site`.
    #[inline(never)]
    pub fn add(
        &mut self,
        intent: Intent<'_>,
        site: Option<Site>,
        world: &mut World<'_>,
        survivor: &mut Survivor,
    ) -> u8 {
        debug_assert!(self.len() < MAX_PENDING);
        let mut bag = BagChange::zeroed();
        // The host will refuse what this side's world refuses, or else correct it.
        let _ = guess(intent, site.is_some(), world, survivor, &mut bag);
        bag.play(world, survivor.slots_mut());
        let place = intent.pos().map_or([0; 2], place_of);
        self.ring[usize::from(self.sent) % MAX_PENDING] =
            Guess { bag, site: site.unwrap_or(Site::NOWHERE), place, padding: [0; 2] };
        self.sent = self.sent.wrapping_add(1);
        self.sent.wrapping_sub(1)
    }
}

fn guess(
    intent: Intent<'_>,
    may_edit: bool,
    world: &mut World<'_>,
    survivor: &Survivor,
    bag: &mut BagChange,
) -> Result<(), EditError> {
    let from = intent.source().unwrap_or(0);
    let held = survivor.slot(from.into());
    let change = |kind, count, to| BagChange { stack: held, kind, count, slots: [from, to] };
    match intent {
        _ if !survivor.is_alive() => {}
        Intent::Move { to, count, .. } => *bag = change(MOVE, count, to),
        Intent::Craft { recipe } => {
            *bag = BagChange { slots: recipe.to_le_bytes(), ..change(CRAFT, 0, 0) }
        }
        Intent::Throw { count, .. } => *bag = change(REMOVE, count, 0),
        _ if !may_edit => {}
        Intent::Dig { pos, slot } => {
            let can_dig = |block| Life::dig_ms(world, block, survivor.slot(slot.into())).is_some();
            if pos.y() > 0 && world.block(pos).is_some_and(can_dig) {
                world.dig(pos, RECORD, &mut [ItemStack::EMPTY])?;
                world.remove_record(RECORD);
            }
        }
        Intent::Place { pos, facing, .. } => {
            world.place(pos, facing, RECORD, &mut [held], 0)?;
            world.remove_record(RECORD);
            *bag = change(if survivor.is_creative() { KEEP } else { REMOVE }, 1, 0);
        }
        Intent::Swing { pos } => world.swing_door(pos)?,
        Intent::Write { pos, text } => world.set_sign(pos, text)?,
        Intent::SetBlock { pos, block } if survivor.is_creative() => world.set_block(pos, block)?,
        Intent::Take { pos, .. } | Intent::Put { pos, .. } => {
            *bag = guess_at_chest(intent, pos, world, survivor)?
        }
        _ => {}
    }
    Ok(())
}

#[inline(never)]
fn guess_at_chest(
    intent: Intent<'_>,
    pos: BlockPos,
    world: &mut World<'_>,
    survivor: &Survivor,
) -> Result<BagChange, EditError> {
    let (mut chest, mut copy) = (world.chest(pos).ok_or(EditError::WrongBlock)?, *survivor);
    let (mut inside, mut bag) = (world.bag(&mut chest), world.bag(copy.slots_mut()));
    let change = match intent {
        Intent::Take { slot, count, to, .. } => {
            let stack = inside.slots().get(usize::from(slot)).copied().unwrap_or_default();
            let count = move_items(&mut inside, [slot, count], &mut bag, to);
            BagChange { stack, kind: ADD, count, slots: [0, to.unwrap_or(ANY_SLOT)] }
        }
        Intent::Put { slot, count, to, .. } => {
            let count = move_items(&mut bag, [slot, count], &mut inside, to);
            BagChange { stack: survivor.slot(slot.into()), kind: REMOVE, count, slots: [slot, 0] }
        }
        _ => BagChange::zeroed(),
    };
    if change.count > 0 {
        world.set_chest(pos, &chest)?;
    }
    Ok(change)
}

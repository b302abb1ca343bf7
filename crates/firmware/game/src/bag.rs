//! The page of the bag, alone or under a chest or a furnace.

use crate::console::key;
use crate::goods::Purpose;
use crate::party::BAG_SLOTS;
use crate::pictures::{Figure, Prop};
use crate::session::Session;
use crate::sprites::Size;
use crate::status::{self, Screen};
use crate::survival::Deed;
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::video::{self, Scene};
use crate::{art, hud};
use terrella::item::ItemStack;
use terrella::life::Life;
use terrella::{BlockPos, CHEST_SLOTS, Change, EventReader, World};

/// Slots are counted through the chest and on into the bag, nine in a row.
const SLOTS: usize = CHEST_SLOTS + BAG_SLOTS;
const ROW_SLOTS: usize = 9;
/// The row of characters between the two.
const HELP_ROW: usize = 10;
const FURNACE_COLUMN: usize = 18;

/// The character at a slot's upper left corner. Its count goes two rows below.
fn corner(slot: usize) -> [usize; 2] {
    [2 + 3 * (slot % ROW_SLOTS), 1 + 3 * (slot / ROW_SLOTS) + usize::from(slot >= CHEST_SLOTS)]
}

struct Page {
    chest: Option<BlockPos>,
    is_furnace: bool,
    slots: [ItemStack; SLOTS],
    marked: usize,
    /// R has been pressed, and the chest's slots from this one on are yet to be taken, one in a frame.
    next_taken: usize,
}

/// Beside a chest, time goes on, and a blow closes the page.
#[inline(never)]
pub fn show(session: &mut Session, chest: Option<BlockPos>) {
    session.console.next_frame(Screen::Loading);
    let spot = chest.and_then(|pos| session.view.spot(pos.x(), pos.z()));
    let is_furnace = spot.is_some_and(|spot| spot.inside.has(Prop::Furnace));
    let marked = if chest.is_some() && !is_furnace { 0 } else { CHEST_SLOTS + session.tools.held };
    let page = &mut Page {
        chest,
        is_furnace,
        slots: [ItemStack::EMPTY; _],
        marked,
        next_taken: CHEST_SLOTS,
    };
    page.open(session);
    let (mut changes, mut is_stale) = (session.world.events(), true);
    loop {
        // Rolling a generated chest's loot takes most of a frame, so it is read only after a change.
        is_stale |= chest
            .zip(changes.as_mut())
            .is_some_and(|(pos, changes)| has_changed(session.world, changes, pos));
        if core::mem::take(&mut is_stale) && page.read_chest(session).is_none() {
            return;
        }
        page.write(session);
        page.add_sprites(session);
        if chest.is_some() && session.survival.party.cable.is_none() {
            session.live();
        }
        session.idle();
        session.console.next_frame(Screen::Bag);
        let is_hurt =
            session.hud.follow_vitals(session.survival.survivor().vitals, &mut session.message);
        if is_hurt || session.console.pressed(key::B | key::START) {
            return;
        }
        page.follow_pad(session.console.pad_push());
        if chest.is_none() && session.console.pressed(key::A) && page.hold(session) {
            return;
        } else if let Some(deed) = page.deed(session) {
            page.add_sprites(session);
            let result = session.act(deed);
            session.console.next_frame(Screen::Bag);
            page.help(result.err());
        }
    }
}

fn has_changed(world: &World, changes: &mut EventReader, chest: BlockPos) -> bool {
    core::iter::from_fn(|| world.next_event(changes).transpose()).any(|event| {
        match event.map(|it| it.change) {
            Ok(Change::Chest(pos) | Change::Blocks { low: pos, .. }) => {
                pos.chunk() == chest.chunk()
            }
            Ok(_) => false,
            Err(_) => true,
        }
    })
}

impl Page {
    fn first(&self) -> usize {
        if self.chest.is_some() { 0 } else { CHEST_SLOTS }
    }

    fn open(&self, session: &Session) {
        text::paper(0..COLUMNS, 0..ROWS);
        video::show(Scene::Nothing);
        (self.first()..SLOTS).for_each(|slot| self.write_count(slot));
        if self.chest.is_none() {
            text::write(2, 3, Ink::Plain, advice(session));
        }
        self.help(None);
    }

    fn help(&self, excuse: Option<&str>) {
        let keys = if self.chest.is_some() {
            "A move  R take all  B back"
        } else {
            "A hold  R throw  B back"
        };
        text::paper(0..COLUMNS, HELP_ROW..HELP_ROW + 1);
        text::put(
            2,
            HELP_ROW,
            excuse.map_or(Ink::Dim, |_| Ink::Bright),
            excuse.unwrap_or(keys).as_bytes(),
        );
    }

    fn write_count(&self, slot: usize) {
        let ([column, row], count) = (corner(slot), self.slots[slot].count());
        let digit =
            |place: u8| if count >= place.max(2) { b'0' + count / place % 10 } else { b' ' };
        text::put(column - 1, row + 2, Ink::Plain, &[digit(100), digit(10), digit(1)]);
        text::put(column, row + 1, Ink::Dim, if count == 0 { b"_" } else { b" " });
    }

    fn take_in(&mut self, first: usize, stacks: &[ItemStack]) {
        for (slot, &stack) in (first..SLOTS).zip(stacks) {
            if core::mem::replace(&mut self.slots[slot], stack) != stack {
                self.write_count(slot);
            }
        }
    }

    /// It is `None` once the chest has gone.
    fn read_chest(&mut self, session: &Session) -> Option<()> {
        self.chest
            .map_or(Some(()), |pos| session.world.chest(pos).map(|stacks| self.take_in(0, &stacks)))
    }

    /// Writes the bag's counts, the name of what is marked, and how far a furnace has come.
    fn write(&mut self, session: &Session) {
        self.take_in(CHEST_SLOTS, session.survival.bag());
        let stack = self.slots[self.marked];
        let name = if stack.is_empty() { "" } else { session.goods.of(stack).name };
        text::paper(0..FURNACE_COLUMN, 0..1);
        text::put_name(2, 0, Ink::Bright, name);
        status::set_line(name);
        if let Some(pos) =
            self.chest.filter(|_| self.is_furnace && session.console.frames.is_multiple_of(16))
        {
            let done = Life::smelting(session.world, pos)
                .map(|done| &b">>>>>>>>"[..=usize::from(done / 32)]);
            text::paper(FURNACE_COLUMN..COLUMNS, 0..1);
            text::put(FURNACE_COLUMN, 0, Ink::Dim, done.unwrap_or(b"burns planks"));
        }
    }

    fn follow_pad(&mut self, [across, down]: [i32; 2]) {
        let step = across + down * ROW_SLOTS as i32;
        let moved = self.marked.wrapping_add_signed(step as isize);
        if (self.first()..SLOTS).contains(&moved) {
            self.marked = moved;
        }
    }

    /// Makes the marked item the one that A uses, if it has a use.
    fn hold(&self, session: &mut Session) -> bool {
        let has_use = session.goods.of(self.slots[self.marked]).purpose != Purpose::None;
        if has_use {
            session.tools.held = self.marked - CHEST_SLOTS;
        }
        has_use
    }

    fn deed(&mut self, session: &Session) -> Option<Deed> {
        let (console, own) = (&session.console, self.marked.checked_sub(CHEST_SLOTS));
        let is_filled = |slot: usize| !self.slots[slot].is_empty();
        let Some(chest) = self.chest else {
            let pos = session.survival.survivor().block();
            return own
                .filter(|_| console.pressed(key::R) && is_filled(self.marked))
                .map(|slot| Deed::Throw { slot, pos });
        };
        if console.pressed(key::A) && is_filled(self.marked) {
            return Some(own.map_or(Deed::Take { chest, slot: self.marked }, |slot| Deed::Put {
                chest,
                slot,
            }));
        }
        let from = if console.pressed(key::R) { 0 } else { self.next_taken };
        let slot = (from..CHEST_SLOTS).find(|&slot| is_filled(slot));
        self.next_taken = slot.map_or(CHEST_SLOTS, |slot| slot + 1);
        slot.map(|slot| Deed::Take { chest, slot })
    }

    fn add_sprites(&self, session: &mut Session) {
        let (sprites, pixel) =
            (&mut session.console.sprites, |slot| corner(slot).map(|at| 8 * at as i32));
        for (slot, &stack) in self.slots.iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
            hud::add_stack(stack, pixel(slot), session.goods, sprites);
        }
        sprites.add_sign(art::FIGURES[Figure::Slot as usize], Size::Square, pixel(self.marked));
    }
}

/// What to go for next, by what the bag lacks and the world has.
fn advice(session: &Session) -> &'static str {
    let names = session.survival.bag().iter().map(|&stack| session.goods.of(stack).name);
    let has = |part: &str| names.clone().any(|name| name.ends_with(part));
    [
        ("pickaxe", "planks", "Fell a tree. Craft planks,\nsticks and a pickaxe."),
        ("sword", "stone_sword", "Dig down for stone, and\ncraft a sword before night."),
        ("coal", "furnace", "A furnace turns logs to\ncoal, and meat to roast."),
        ("wheat", "seeds", "Flowers and grass have\nseeds. Wheat makes bread."),
        ("gem", "gem", "Dungeons hold treasure.\nThe map shows their gates."),
    ]
    .into_iter()
    .find(|&(goal, means, _)| !has(goal) && session.goods.has(goal) && session.goods.has(means))
    .map_or("The world is yours.", |(_, _, advice)| advice)
}

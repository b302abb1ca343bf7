//! The page of recipes. Those that the bag has enough for come first.

use crate::console::key;
use crate::contract::{MOST_ITEMS, MOST_RECIPES};
use crate::goods::Recipe;
use crate::session::Session;
use crate::status::{self, Screen};
use crate::survival::Deed;
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::video::{self, Scene};
use terrella::item::ItemStack;

const SHOWN: usize = 8;
const FIRST_ROW: usize = 2;
/// The column of the first ingredient's count. Its picture follows, and then the next.
const NEEDS_COLUMN: usize = 19;

struct Page<'g> {
    recipes: &'g [Recipe],
    /// Whether each is lacking something, and its index.
    order: heapless::Vec<(bool, u8), MOST_RECIPES>,
    marked: usize,
    top: usize,
}

#[inline(never)]
pub fn show(session: &mut Session) {
    let recipes = &session.goods.recipes;
    if recipes.is_empty() {
        return session.message.say("This world has no recipes.");
    }
    session.console.next_frame(Screen::Loading);
    let page = &mut Page {
        recipes,
        order: (0..recipes.len() as u8).map(|index| (true, index)).collect(),
        marked: 0,
        top: 0,
    };
    text::paper(0..COLUMNS, 0..ROWS);
    video::show(Scene::Nothing);
    page.sort(session.survival.bag());
    page.marked = 0;
    page.write(session, None);
    let mut bag_sum = sum(session.survival.bag());
    loop {
        page.add_sprites(session);
        session.idle();
        session.console.next_frame(Screen::Crafting);
        let is_hurt =
            session.hud.follow_vitals(session.survival.survivor().vitals, &mut session.message);
        let ((recipe, can_be_made), step) = (page.at(page.marked), session.console.pad_push()[1]);
        if is_hurt || session.console.pressed(key::B | key::START) {
            return;
        } else if session.console.pressed(key::A) && can_be_made {
            if let Err(excuse) = session.act(Deed::Craft(recipe.row)) {
                page.write(session, Some(excuse));
            }
        } else if step != 0 {
            page.marked =
                (page.marked as i32 + step).rem_euclid(page.recipes.len() as i32) as usize;
            page.write(session, None);
        } else if core::mem::replace(&mut bag_sum, sum(session.survival.bag())) != bag_sum {
            page.sort(session.survival.bag());
            page.write(session, None);
        }
    }
}

/// It changes with the bag, but for a chance that does no harm.
fn sum(bag: &[ItemStack]) -> u32 {
    let words = bytemuck::cast_slice::<_, u16>(bag).iter();
    words.fold(0, |sum: u32, &word| sum.wrapping_mul(31).wrapping_add(word.into()))
}

impl<'g> Page<'g> {
    /// The recipe in a place of the list, and whether it can be made.
    fn at(&self, place: usize) -> (&'g Recipe, bool) {
        let (lacks, index) = self.order[place];
        (&self.recipes[usize::from(index)], !lacks)
    }

    /// The mark stays on its recipe.
    fn sort(&mut self, bag: &[ItemStack]) {
        let (mut counts, marked) = ([0u16; MOST_ITEMS], self.order[self.marked].1);
        let index = |stack: &ItemStack| stack.item().map_or(usize::MAX, |item| item.index());
        for stack in bag {
            counts
                .get_mut(index(stack))
                .into_iter()
                .for_each(|sum| *sum += u16::from(stack.count()));
        }
        // Those that can be made fill the list from its front, and the others from its back.
        let (mut front, mut back) = (0, self.order.len());
        for (recipe, Recipe { needs, .. }) in (0..).zip(self.recipes) {
            if needs.iter().all(|need| counts[index(need)] >= need.count().into()) {
                self.order[front] = (false, recipe);
                front += 1;
            } else {
                back -= 1;
                self.order[back] = (true, recipe);
            }
        }
        self.order[back..].reverse();
        self.marked = self.order.iter().position(|&(_, recipe)| recipe == marked).unwrap_or(0);
    }

    fn shown(&self) -> impl Iterator<Item = (usize, (&'g Recipe, bool))> {
        let places = (self.top..self.order.len()).take(SHOWN);
        (FIRST_ROW..).step_by(2).zip(places.map(|place| self.at(place)))
    }

    fn write(&mut self, session: &Session, excuse: Option<&str>) {
        self.top = self.top.clamp(self.marked.saturating_sub(SHOWN - 1), self.marked);
        let digit = |stack: &ItemStack| [b'0' + stack.count().min(9)];
        for (row, (recipe, can_be_made)) in self.shown() {
            let ink = if can_be_made { Ink::Plain } else { Ink::Dim };
            text::paper(0..COLUMNS, row..row + 1);
            text::put_name(4, row, ink, session.goods.of(recipe.result).name);
            if session.goods.of(recipe.result).name.len() > NEEDS_COLUMN - 4 {
                text::paper(NEEDS_COLUMN..COLUMNS, row..row + 1);
            }
            for (column, need) in (NEEDS_COLUMN..COLUMNS).step_by(4).zip(&recipe.needs) {
                text::put(column, row, ink, &digit(need));
            }
        }
        text::put(0, FIRST_ROW + 2 * (self.marked - self.top), Ink::Bright, b">");
        let (recipe, bag) = (self.at(self.marked).0, session.survival.bag());
        let alike = bag.iter().filter(|stack| stack.item() == recipe.result.item());
        let owned: u32 = alike.map(|stack| u32::from(stack.count())).sum();
        text::paper(0..COLUMNS, 0..1);
        text::write(
            1,
            0,
            Ink::Dim,
            format_args!("A makes {}. You have {owned}.", recipe.result.count()),
        );
        text::paper(0..COLUMNS, ROWS - 2..ROWS);
        let names = recipe.needs.iter().map(|need| (need, session.goods.of(*need).name));
        let width: usize = names.clone().map(|(_, name)| name.len() + 4).sum();
        let (mut column, mut row) = (1, if width > COLUMNS + 1 { ROWS - 2 } else { ROWS - 1 });
        for (need, name) in names.filter(|_| excuse.is_none()) {
            if column > 1 && column + 2 + name.len() > COLUMNS && row < ROWS - 1 {
                (column, row) = (1, ROWS - 1);
            }
            text::put(column, row, Ink::Bright, &digit(need));
            text::put_name(column + 2, row, Ink::Bright, name);
            column += name.len() + 4;
        }
        text::put(1, ROWS - 1, Ink::Bright, excuse.unwrap_or("").as_bytes());
        status::set_line(session.goods.of(recipe.result).name);
    }

    fn add_sprites(&self, session: &mut Session) {
        for (row, (recipe, _)) in self.shown() {
            let needs = (NEEDS_COLUMN + 1..COLUMNS).step_by(4).zip(&recipe.needs);
            for (column, &stack) in needs.chain([(1, &recipe.result)]) {
                let at = [8 * column as i32 + 2, 8 * row as i32 - 4];
                session.console.sprites.add_icon(session.goods.of(stack).icon, at);
            }
        }
    }
}

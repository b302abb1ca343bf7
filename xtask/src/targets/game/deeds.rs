//! What the scripted player does with the bag and the tools.

use super::gamer::{Gamer, Heading, Screen, Status, key};
use anyhow::{Result, bail, ensure};

const BAG_SLOTS: usize = 27;
const MOST_RECIPES: usize = 48;
/// No block takes longer, even by hand.
const DIG_FRAMES: u32 = 1_000;
const GUARD_FRAMES: u32 = 12_000;

impl Gamer<'_> {
    fn give_up<T>(&mut self, what: &str) -> Result<T> {
        self.screenshot("stuck")?;
        bail!("the player cannot {what}; see the screenshot `stuck.png`")
    }

    /// Turns on the spot.
    pub fn face(&mut self, heading: Heading) -> Result<()> {
        // A push in the way that the player faces already would be a step.
        if self.status()?.facing == heading { Ok(()) } else { self.tap(heading.keys()) }
    }

    /// Holds B until the marked tile has lost a block.
    pub fn dig(&mut self) -> Result<()> {
        let edits = self.status()?.edits;
        for _ in 0..DIG_FRAMES / 4 {
            self.console.hold(key::B, 4)?;
            if self.status()?.edits > edits {
                return self.console.hold(0, 16);
            }
        }
        self.give_up("dig")
    }

    /// Has A use this item.
    pub fn choose(&mut self, item: &str) -> Result<()> {
        for _ in 0..BAG_SLOTS {
            self.tap(key::R)?;
            if self.said()?.strip_prefix("A uses ") == Some(&item.replace('_', " ")) {
                return Ok(());
            }
        }
        self.give_up(&format!("find {item} in the bag"))
    }

    /// Presses A, and waits for the screen to follow.
    pub fn press_a(&mut self) -> Result<()> {
        self.tap(key::A)?;
        self.console.hold(0, 10)
    }

    /// Places an item on the marked tile.
    pub fn build(&mut self, item: &str) -> Result<()> {
        let edits = self.status()?.edits;
        self.choose(item)?;
        self.press_a()?;
        if self.status()?.edits > edits { Ok(()) } else { self.give_up(&format!("place {item}")) }
    }

    /// Goes through the pause menu to the recipes or the bag.
    pub fn open_page(&mut self, page: Screen) -> Result<()> {
        self.tap(key::START)?;
        self.await_screen(Screen::Menu)?;
        if page == Screen::Bag {
            self.tap(key::DOWN)?;
        }
        self.tap(key::A)?;
        self.await_screen(page)?;
        self.console.hold(0, 2)
    }

    pub fn close_page(&mut self) -> Result<()> {
        self.tap(key::B)?;
        self.await_screen(Screen::World)?;
        self.console.hold(0, 2)
    }

    /// Pushes the pad until a page has marked this item.
    pub fn mark(&mut self, item: &str, way: u16) -> Result<()> {
        for _ in 0..MOST_RECIPES + BAG_SLOTS {
            if self.said()? == item {
                return Ok(());
            }
            self.tap(way)?;
        }
        self.give_up(&format!("mark {item}"))
    }

    /// Follows each recipe so many times.
    pub fn craft(&mut self, recipes: &[(&str, u32)]) -> Result<()> {
        self.open_page(Screen::Crafting)?;
        for &(item, times) in recipes {
            self.mark(item, key::DOWN)?;
            (0..times).try_for_each(|_| self.tap(key::A))?;
        }
        self.screenshot("crafting")?;
        self.close_page()
    }

    pub fn open_chest(&mut self) -> Result<()> {
        self.tap(key::A)?;
        self.await_screen(Screen::Bag)?;
        self.console.hold(0, 2)
    }

    /// Empties the chest on the marked tile, and returns how many items it held.
    pub fn loot(&mut self, screenshot: &str) -> Result<u32> {
        let items = self.status()?.items;
        // A blow closes the page.
        for _attempt in 0..4 {
            self.tap(key::A)?;
            self.console.hold(0, 6)?;
            self.screenshot(screenshot)?;
            self.tap(key::R)?;
            self.console.hold(0, 20)?;
            if self.status()?.shows(Screen::Bag) {
                break;
            }
        }
        self.close_page()?;
        Ok(self.status()?.items - items)
    }

    /// Stands until something is so, and strikes at whatever comes close.
    pub fn guard(&mut self, what: &str, is_so: impl Fn(Status) -> bool) -> Result<()> {
        let first_frame = self.console.frames;
        while self.console.frames - first_frame < GUARD_FRAMES {
            let status = self.status()?;
            ensure!(status.health > 0, "the player died while waiting for {what}");
            let way = [0, 1].map(|axis| status.nearest[axis] - status.pos[axis]);
            if is_so(status) {
                return Ok(());
            } else if status.shown_creatures > 0 && way[0].abs() + way[1].abs() <= 1 {
                self.face(Heading::along(way).unwrap_or(Heading::SOUTH))?;
                self.tap(key::B)?;
            } else {
                self.console.hold(0, 8)?;
            }
        }
        self.give_up(&format!("wait for {what}"))
    }
}

//! A world that may go to other threads, since its medium is known to allow that.

use terrella::medium::Medium;
use terrella::{OpenError, World};

pub(super) struct Movable<'a> {
    world: World<'a>,
    /// The address of the medium that it was opened on.
    medium: Option<usize>,
}

// SAFETY: Every part of a world is `Send` and `Sync` but its `&mut dyn Medium`, which the core asserts
// beside its `Parts`. `open` takes only a medium that is both. Whoever has the world mutably can put
// another in its place, on any medium, so the world is handed out only after a check that its medium is
// still that one. The check reads an address alone, and dropping a world does not touch its medium.
unsafe impl Send for Movable<'_> {}
// SAFETY: As above.
unsafe impl Sync for Movable<'_> {}

impl<'a> Movable<'a> {
    pub fn open(
        medium: Option<&'a mut (dyn Medium + Send + Sync + 'static)>,
        open: impl FnOnce(Option<&'a mut dyn Medium>) -> Result<World<'a>, OpenError>,
    ) -> Result<Self, OpenError> {
        let address = medium.as_deref().map(|medium| std::ptr::from_ref(medium).addr());
        Ok(Self { world: open(medium.map(|medium| medium as _))?, medium: address })
    }

    pub fn has_its_medium(&self) -> bool {
        self.world.medium_address().map(<*const ()>::addr) == self.medium
    }

    pub fn get(&self) -> &World<'a> {
        assert!(self.has_its_medium(), "an owned world was replaced by one on another medium");
        &self.world
    }

    pub fn get_mut(&mut self) -> &mut World<'a> {
        self.get();
        &mut self.world
    }
}

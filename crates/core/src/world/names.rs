//! Where the names of a world's blocks and items come from.

use crate::blueprint::{BlockDef, Blueprint};
use crate::catalog::list::{ALL_NAMES, Listed};
use crate::catalog::{Entry, Kind, Sources};
use crate::memory::{Memory, Shortage};
use crate::records::Records;
use crate::transaction::Parts;
use crate::{BlockId, Dimension};

/// What a world hands on to the one that it moves to. As a trait, it is linked only by a game that
/// moves saves.
pub(super) trait Heir {
    /// Visits every block that it has.
    fn each_block(&self, visit: &mut dyn FnMut(Entry<'_>));

    /// A list that gives every item the id that it has in the old save.
    fn list_items<'a>(&self, memory: &mut Memory<'a>) -> Result<&'a [u8], Shortage>;

    fn records_and_clock(&self) -> (&Records<'_>, u64);
}

impl Heir for Parts<'_> {
    fn each_block(&self, visit: &mut dyn FnMut(Entry<'_>)) {
        let catalog = &self.dimensions.first.palette.catalog;
        let ids = (0..catalog.count(Kind::Block)).filter_map(BlockId::new);
        for id in ids {
            visit(Entry::Block(BlockDef { drop: None, ..catalog.block(id) }, catalog.style(id)));
        }
    }

    fn list_items<'a>(&self, memory: &mut Memory<'a>) -> Result<&'a [u8], Shortage> {
        let (catalog, map) =
            (&self.dimensions.first.palette.catalog, &self.ids.maps[Kind::Item as usize]);
        let name = |saved| catalog.name(Kind::Item, map.to_game(saved)?.into());
        let lacking = memory.lacks(crate::blueprint::MAX_NAME_BYTES * usize::from(map.end()) + 1);
        *memory.peek().first_mut().ok_or(lacking)? = ALL_NAMES;
        let (mut len, mut saved) = (1, 0);
        while saved < map.end() {
            let nameless = (saved..map.end()).take_while(|&id| name(id).is_none()).count() as u16;
            let listed = name(saved).map_or(Listed::Gap(nameless), Listed::Name);
            len += listed.put(&mut memory.peek()[len..]).ok_or(lacking)?;
            saved += nameless.max(1);
        }
        memory.take(len).map(|list| &*list)
    }

    fn records_and_clock(&self) -> (&Records<'_>, u64) {
        (&self.records, self.clock_ms)
    }
}

/// Everything that names blocks and items.
pub(super) struct Names<'n, 'a> {
    pub game: Blueprint<'a>,
    /// The first dimension's terrain.
    pub terrain: Blueprint<'a>,
    pub others: &'n [Dimension<'a>],
    /// The save's lists of names.
    pub lists: [&'n [u8]; 2],
    pub heir_of: Option<&'n dyn Heir>,
}

impl Sources for Names<'_, '_> {
    fn each_entry(&self, visit: &mut dyn FnMut(Entry<'_>)) {
        self.each_current(&mut |blueprint| Entry::each_of_blueprint(blueprint, visit));
        let changed = self.others.iter().filter_map(|other| {
            other
                .origin
                .map(|origin| origin.terrain)
                .filter(|&terrain| other.current.is_some_and(|current| current != terrain))
        });
        for terrain in
            [self.terrain].into_iter().chain(changed).filter(|&terrain| terrain != self.game)
        {
            Entry::each_of_blueprint(&terrain, visit);
        }
        if let Some(old) = self.heir_of {
            old.each_block(visit);
        }
        for (kind, list) in Kind::BOTH.into_iter().zip(self.lists) {
            Entry::each_of_list(kind, list, visit);
        }
    }

    fn each_current(&self, visit: &mut dyn FnMut(&Blueprint<'_>)) {
        for other in self.others {
            let blueprint = other.current.or(other.origin.map(|origin| origin.terrain));
            blueprint.iter().filter(|&&blueprint| blueprint != self.game).for_each(&mut *visit);
        }
    }
}

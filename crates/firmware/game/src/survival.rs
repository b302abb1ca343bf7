//! The player under the world's rules, and all that they can do to it.

use crate::goods::Goods;
use crate::party::{Party, Role};
use terrella::item::ItemStack;
use terrella::life::{Entity, EntityId, Life, Survivor};
use terrella::physics::Point;
use terrella::{BlockPos, Budget, EditError, Face, World};
use terrella_net::Intent;

/// Each `slot` is one of the bag's, but for that of `Take`.
#[derive(Clone, Copy)]
pub enum Deed {
    Dig {
        slot: usize,
        pos: BlockPos,
    },
    Place {
        slot: usize,
        pos: BlockPos,
        facing: Face,
    },
    Use {
        slot: usize,
        pos: Option<BlockPos>,
    },
    Hit {
        slot: usize,
        id: EntityId,
    },
    Throw {
        slot: usize,
        pos: BlockPos,
    },
    /// A row of the blueprint's recipes.
    Craft(u16),
    Take {
        chest: BlockPos,
        slot: usize,
    },
    Put {
        chest: BlockPos,
        slot: usize,
    },
    /// Has the player respawn where they stand.
    Settle,
    Respawn,
}

impl Deed {
    /// As a guest with its feet in this block asks for it.
    fn intent(self, feet: BlockPos) -> Intent<'static> {
        let (count, to) = (u8::MAX, None);
        match self {
            Self::Dig { slot, pos } => Intent::Dig { pos, slot: slot as u8 },
            Self::Place { slot, pos, facing } => Intent::Place { pos, facing, slot: slot as u8 },
            Self::Use { slot, pos } => {
                Intent::UseItem { pos: pos.unwrap_or(feet), slot: slot as u8 }
            }
            Self::Hit { slot, id } => Intent::Hit { id, slot: slot as u8 },
            Self::Throw { slot, pos } => Intent::Throw { pos, slot: slot as u8, count },
            Self::Craft(recipe) => Intent::Craft { recipe },
            Self::Take { chest, slot } => Intent::Take { pos: chest, slot: slot as u8, count, to },
            Self::Put { chest, slot } => Intent::Put { pos: chest, slot: slot as u8, count, to },
            Self::Settle => Intent::Custom { pos: feet, bytes: [0; _] },
            Self::Respawn => Intent::Respawn,
        }
    }
}

pub struct Survival<'l> {
    life: Life<'l>,
    pub party: Party<'l>,
}

impl<'l> Survival<'l> {
    pub fn new(memory: &'l mut [u32], world: &mut World, party: Party<'l>) -> Self {
        Self {
            life: Life::new(memory, &crate::LIFE, world).expect("the memory is sized for it"),
            party,
        }
    }

    pub fn survivor(&self) -> &Survivor {
        self.party.survivor()
    }

    pub fn bag(&self) -> &[ItemStack] {
        self.survivor().slots()
    }

    pub fn stand_in(&mut self, feet: BlockPos) {
        self.party.survivors_mut()[0].set_feet(Point::floor_centre(feet));
    }

    /// Puts the survivor's vitals into the next commit. The rules do that only once a second.
    pub fn store(&self, world: &mut World) {
        // A refusal leaves them as they were last saved.
        let _ = match &self.party.role {
            Role::Alone([survivor], _) => survivor.store(world),
            Role::Host(host) => host.store(world),
            Role::Guest(_) => Ok(()),
        };
    }

    /// How dark it is under the sky, in 16ths.
    pub fn darkness(&self, world: &World, goods: &Goods) -> u8 {
        (15 - self.life.sky(world).daylight) >> u8::from(!goods.has_lamp)
    }

    pub fn feed(&mut self) {
        self.party.survivors_mut().iter_mut().for_each(|it| it.vitals.food = it.vitals.full);
    }

    #[inline]
    pub fn each_entity(&self, world: &World, visit: &mut impl FnMut(Entity)) {
        match &self.party.role {
            Role::Guest(client) => client.entities(world).for_each(visit),
            _ => self.life.entities(world).for_each(visit),
        }
    }

    pub fn talk(&mut self, world: &mut World, kit: &[ItemStack]) -> Option<&'static str> {
        self.party.talk(world, &mut self.life, kit)
    }

    /// Lets the rules work, and says whether they have done all that is due.
    #[inline(never)]
    pub fn update(&mut self, world: &mut World, mut budget: Budget) -> bool {
        if self.party.is_guest() {
            self.life.follow(world, &mut budget);
        } else {
            self.life.update(world, self.party.survivors_mut(), &mut budget);
        }
        !budget.is_spent()
    }

    #[inline(never)]
    pub fn act(&mut self, world: &mut World, deed: Deed) -> Result<(), EditError> {
        if let Role::Guest(client) = &mut self.party.role {
            let intent = deed.intent(client.survivor().block());
            return client.act(world, intent).map(drop).map_err(|_| EditError::NotResident);
        }
        let (life, survivor, mut fits) = (&mut self.life, &mut self.party.survivors_mut()[0], true);
        match deed {
            Deed::Dig { slot, pos } => life.dig(world, survivor, slot, pos),
            Deed::Place { slot, pos, facing } => life.place(world, survivor, slot, pos, facing),
            Deed::Use { slot, pos } => life.use_item(world, survivor, slot, pos),
            Deed::Hit { slot, id } => life.hit(world, survivor, slot, id).map(drop),
            Deed::Throw { slot, pos } => life.throw(world, survivor, slot, u8::MAX, pos),
            Deed::Craft(row) => {
                let recipe =
                    world.blueprint().recipes().get(row.into()).ok_or(EditError::WrongItem)?;
                life.rearrange(world, survivor, &mut |bag| fits = bag.craft_recipe(&recipe).is_ok())
            }
            Deed::Take { chest, slot } => {
                life.use_chest(world, survivor, chest, &mut |chest, bag| {
                    fits = chest.move_to(slot, u8::MAX, bag) != Ok(0);
                })
            }
            Deed::Put { chest, slot } => {
                life.use_chest(world, survivor, chest, &mut |chest, bag| {
                    fits = bag.move_to(slot, u8::MAX, chest) != Ok(0);
                })
            }
            Deed::Settle => {
                survivor.set_home(survivor.dimension(), survivor.block());
                survivor.store(world)
            }
            Deed::Respawn => life.respawn(world, survivor),
        }?;
        if fits { Ok(()) } else { Err(EditError::NoRoomForItems) }
    }
}

/// What the player is told of a refusal.
pub fn excuse(error: EditError) -> &'static str {
    match error {
        EditError::MediumFull => "The save is full.",
        EditError::MemoryFull => "Too much is built near here.",
        EditError::NoRoomForItems => "There is no room for it.",
        EditError::PoolFull => "Too much lies about.",
        _ => "That cannot be done here.",
    }
}

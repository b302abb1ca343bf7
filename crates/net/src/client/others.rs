//! The players and entities that the host has put in view.

use crate::ids::{Ids, Way};
use crate::memory::{Memory, total_words, words_of};
use crate::report::{Player, PlayerId, Pose};
use crate::square::Site;
use crate::text::Name;
use crate::wire::{Malformed, POSE_SHIFT, Sight, Step};
use bytemuck::{Pod, Zeroable};
use terrella::item::ItemStack;
use terrella::life::{Body, Entity, EntityId};
use terrella::physics::{ONE, Point};
use terrella::{BlockPos, DimensionId, Face};

/// A player who is reported further off than this has not walked there.
const LEAP: u64 = 8 * ONE as u64;

/// A slot is shown once it has both: what is in it, and where that is.
const HAS_LOOKS: u8 = 1;
const HAS_PLACE: u8 = 2;
const SHOWN: u8 = HAS_LOOKS | HAS_PLACE;

/// A player, who glides from where they were shown to where they were last reported.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Glide {
    from: [i64; 3],
    to: [i64; 3],
    name: Name,
    held: ItemStack,
    elapsed_ms: u16,
    duration_ms: u16,
    id: PlayerId,
    /// The yaw and the pitch at both ends.
    angles: [[u8; 2]; 2],
    dimension: u8,
    parts: u8,
}

impl Glide {
    fn pose(&self) -> Pose {
        let done =
            (256 * i32::from(self.elapsed_ms)).checked_div(self.duration_ms.into()).unwrap_or(256);
        let along = |axis: usize| {
            self.from[axis] + (((self.to[axis] - self.from[axis]) * i64::from(done)) >> 8)
        };
        let [[old_yaw, old_pitch], [yaw, pitch]] = self.angles;
        let turned = |old: u8, by: i32| old.wrapping_add(((by * done) >> 8) as u8);
        Pose {
            feet: Point::from_units([0, 1, 2].map(along)),
            yaw: turned(old_yaw, (yaw.wrapping_sub(old_yaw) as i8).into()),
            pitch: turned(old_pitch, i32::from(pitch as i8) - i32::from(old_pitch as i8)) as i8,
        }
    }
}

/// An entity, on the step that was last reported.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shown {
    id: EntityId,
    /// A creature's kind and health lie here as an item and a count.
    stack: ItemStack,
    x: i32,
    z: i32,
    /// The lowest bits of the world's clock when the report came.
    started_ms: u32,
    step: Step,
    traits: u8,
    dimension: u8,
    parts: u8,
    padding: u8,
}

pub(super) struct Others<'a> {
    players: &'a mut [Glide],
    entities: &'a mut [Shown],
}

impl<'a> Others<'a> {
    pub const fn words(players: u16, entities: u16) -> usize {
        total_words(&[words_of::<Glide>(players as usize), words_of::<Shown>(entities as usize)])
    }

    pub fn new(memory: &mut Memory<'a>, players: u16, entities: u16) -> Self {
        Self { players: memory.take(players.into()), entities: memory.take(entities.into()) }
    }

    /// The slots for players and for entities.
    pub fn room(&self) -> [u16; 2] {
        [self.players.len() as u16, self.entities.len() as u16]
    }

    pub fn clear(&mut self) {
        self.players.iter_mut().for_each(|player| player.parts = 0);
        self.entities.iter_mut().for_each(|entity| entity.parts = 0);
    }

    pub fn pass(&mut self, elapsed_ms: u32) {
        for player in self.players.iter_mut() {
            player.elapsed_ms = elapsed_ms
                .saturating_add(player.elapsed_ms.into())
                .min(player.duration_ms.into()) as u16;
        }
    }

    /// Takes in a report. Places in it count from the corner of `centre`.
    pub fn take(
        &mut self,
        (slot, sight): (u16, Sight<'_>),
        centre: Site,
        ids: &Ids<'_>,
        clock_ms: u64,
        interval_ms: u32,
    ) -> Result<(), Malformed> {
        let (player, entity) =
            (self.players.get_mut(usize::from(slot)), self.entities.get_mut(usize::from(slot)));
        match (sight, player, entity) {
            (Sight::Player { id, name, held }, Some(player), _) => {
                let place = if player.id.0 == id { player.parts } else { 0 };
                (player.id, player.parts) = (PlayerId(id), place | HAS_LOOKS);
                (player.name, player.held) =
                    (Name::new(name).map_err(|_| Malformed)?, ids.stack(Way::FromHost, held));
            }
            (Sight::Pose { feet, yaw, pitch }, Some(player), _) => {
                let corner =
                    [centre.x, 0, centre.z].map(|chunk| i64::from(chunk) * 16 * i64::from(ONE));
                let to = [0, 1, 2].map(|axis| corner[axis] + (i64::from(feet[axis]) << POSE_SHIFT));
                let (shown, dimension) = (player.pose(), centre.dimension as u8);
                let from = shown.feet.units();
                let is_near = (0..3).all(|axis| from[axis].abs_diff(to[axis]) < LEAP);
                let glides =
                    player.parts & HAS_PLACE != 0 && player.dimension == dimension && is_near;
                *player = Glide {
                    from,
                    to,
                    elapsed_ms: 0,
                    // A glide outlasts the time to the next report, so that a late one stops nobody.
                    duration_ms: if glides { 2 * interval_ms as u16 } else { 0 },
                    angles: [[shown.yaw, shown.pitch as u8], [yaw, pitch as u8]],
                    dimension,
                    parts: player.parts | HAS_PLACE,
                    ..*player
                };
            }
            (Sight::PlayerGone, Some(player), _) => player.parts = 0,
            (Sight::Entity { id, stack, traits }, _, Some(entity)) => {
                let place = if entity.id == id { entity.parts } else { 0 };
                *entity = Shown {
                    id,
                    stack: ids.stack(Way::FromHost, stack),
                    traits,
                    parts: place | HAS_LOOKS,
                    ..*entity
                };
            }
            (Sight::Step { x, z, step }, _, Some(entity)) => {
                let (x, z) = (centre.x * 16 + i32::from(x), centre.z * 16 + i32::from(z));
                let (dimension, parts) = (centre.dimension as u8, entity.parts | HAS_PLACE);
                *entity =
                    Shown { x, z, step, started_ms: clock_ms as u32, dimension, parts, ..*entity };
            }
            (Sight::EntityGone, _, Some(entity)) => entity.parts = 0,
            _ => return Err(Malformed),
        }
        Ok(())
    }

    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.players.iter().filter(|player| player.parts == SHOWN).map(|player| Player {
            id: player.id,
            name: player.name,
            dimension: DimensionId(player.dimension),
            pose: player.pose(),
            held: player.held,
        })
    }

    pub fn entities(&self, clock_ms: u64) -> impl Iterator<Item = Entity> {
        self.entities.iter().filter(|entity| entity.parts == SHOWN).filter_map(move |entity| {
            let Shown { step, stack, traits, .. } = *entity;
            let facing = Face::HORIZONTAL[usize::from(step.way & Step::FACING)];
            let [dx, _, dz] = if step.way & Step::CAME != 0 { facing.normal() } else { [0; 3] };
            let to = BlockPos::new(entity.x, step.y.into(), entity.z).ok()?;
            let (kind, health) = (stack.item()?, stack.count());
            // The clock may have been set back since.
            let elapsed_ms = ((clock_ms as u32).wrapping_sub(entity.started_ms) as i32).max(0);
            let body = if traits & Sight::CREATURE != 0 {
                Body::Creature { kind, health }
            } else {
                Body::Item(stack)
            };
            let mut seen = Entity::standing(entity.id, DimensionId(entity.dimension), body, to);
            (seen.from, seen.facing) = (to.column().offset(-dx, -dz).ok()?.at(step.from_y), facing);
            seen.started_ms = clock_ms.saturating_sub(elapsed_ms as u64);
            seen.duration_ms = u16::from(step.duration) << Step::DURATION_SHIFT;
            seen.is_wild = traits & Sight::WILD != 0;
            seen.is_alarmed = step.way & Step::ALARMED != 0;
            Some(seen)
        })
    }
}

//! The player in the save's records.

use super::goals::Goals;
use super::{BAG, clock};
use crate::player::Player;
use anyhow::{Context, Result, bail};
use bytemuck::{Pod, Zeroable};
use terrella::blueprint::{GearDef, MaterialDef};
use terrella::item::ItemStack;
use terrella::life::{Life, Locker, Survivor};
use terrella::physics::Point;
use terrella::{BlockPos, ColumnPos, World};

const PLAYER: u8 = 0;
const INVENTORY: u8 = 1;
/// Only a save of 0.1 has it: the time of day, less the play clock.
const OLD_CLOCK: u8 = 2;
const LOCKER: Locker = Locker::Records { bag: INVENTORY, state: 3 };

/// The bag, the crafting grid and the stack on the pointer.
const OLD_SLOTS: usize = 46;
const OLD_HOUR_MS: u64 = 50_000;

/// What a new player carries, as far as the world has such items.
const KIT: [(&str, u8); 3] = [("torch", 8), ("apple", 3), ("seeds", 3)];

/// What the survivor's own records lack, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    angles: [[u8; 4]; 2],
    flying: u8,
    creative: u8,
    goals: [u8; 2],
}

/// The player's record in 0.1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OldRecord {
    feet: [[u8; 8]; 3],
    angles: [[u8; 4]; 2],
    flying: u8,
}

/// Whether the blueprint has what it takes to survive.
pub fn has_rules(world: &World<'_>) -> bool {
    let rules = world.blueprint().rules();
    rules.table::<MaterialDef>().iter().len() + rules.table::<GearDef>().iter().len() > 0
}

pub fn on_the_ground(world: &mut World<'_>, place: ColumnPos) -> Result<BlockPos> {
    world.load_around(place)?;
    let tile = world.tile(place).with_context(|| format!("{place} did not load"))?;
    Ok(place.at(tile.height.max(tile.water.unwrap_or(0))))
}

fn read<T: Pod>(world: &World<'_>) -> Option<T> {
    bytemuck::try_pod_read_unaligned(world.record(PLAYER)?).ok()
}

/// Finds the saved player, or makes a new one.
pub fn load(world: &mut World<'_>, life: &mut Life<'_>) -> Result<(Survivor, Player, Goals)> {
    let (mut survivor, record) =
        match (Survivor::load(world, LOCKER, BAG.end)?, read(world), read(world)) {
            (Some(survivor), Some(record), _) => (survivor, record),
            (None, _, Some(old)) => take_over(world, life, old)?,
            _ if world.records().iter().next().is_none() => (newcomer(world)?, Record::zeroed()),
            _ => bail!("its records are another game's"),
        };
    survivor.set_creative(record.creative != 0);
    survivor.store(world)?;
    let [yaw, pitch] =
        record.angles.map(f32::from_le_bytes).map(|it| if it.is_finite() { it } else { 0.0 });
    let flying = record.flying != 0 && (survivor.is_creative() || !has_rules(world));
    let player = Player { yaw, pitch, flying, ..Player::default() };
    Ok((survivor, player, Goals::new(u16::from_le_bytes(record.goals))))
}

pub fn keep(
    world: &mut World<'_>,
    survivor: &Survivor,
    player: &Player,
    goals: &Goals,
) -> Result<()> {
    let record = Record {
        angles: [player.yaw, player.pitch].map(f32::to_le_bytes),
        flying: player.flying.into(),
        creative: survivor.is_creative().into(),
        goals: goals.reached.to_le_bytes(),
    };
    Ok(world.set_record(PLAYER, bytemuck::bytes_of(&record))?)
}

fn at_the_spawn(world: &mut World<'_>) -> Result<Survivor> {
    let spawn = world.spawn().context("the world has no dry land to start on")?;
    let home = on_the_ground(world, spawn)?;
    Ok(Survivor::new(world, LOCKER, BAG.end, home))
}

fn newcomer(world: &mut World<'_>) -> Result<Survivor> {
    let mut survivor = at_the_spawn(world)?;
    let item = |(name, count)| Some(ItemStack::new(world.blueprint().item_id(name)?, count));
    let kit = KIT.into_iter().filter_map(item);
    // What is gathered first should come to hand first.
    survivor.slots_mut()[super::HOTBAR].iter_mut().rev().zip(kit).for_each(|(slot, it)| *slot = it);
    Ok(survivor)
}

/// Makes a survivor of the player in a save of 0.1, at the same place and hour. What lay on the grid and
/// the pointer goes into the bag, or else on the ground.
fn take_over(
    world: &mut World<'_>,
    life: &mut Life<'_>,
    old: OldRecord,
) -> Result<(Survivor, Record)> {
    let (mut slots, feet) =
        ([ItemStack::EMPTY; OLD_SLOTS], Point::from_units(old.feet.map(i64::from_le_bytes)));
    let has_slots = world.inventory(INVENTORY, &mut slots) == Some(OLD_SLOTS);
    let place =
        feet.column().ok().filter(|_| has_slots).context("its records are another game's")?;
    let mut survivor = at_the_spawn(world)?;
    let ground = on_the_ground(world, place)?;

    // The clock runs first, since that may begin a commit, which must hold all of the rest or none.
    let skipped = world.record(OLD_CLOCK).and_then(|bytes| bytes.try_into().ok());
    let ms = world.clock_ms() + skipped.map_or(8 * OLD_HOUR_MS, |it| u32::from_le_bytes(it).into());
    clock::wait_until(world, (ms % (24 * OLD_HOUR_MS)) as f32 / OLD_HOUR_MS as f32).ok();
    world.remove_record(OLD_CLOCK);

    survivor.set_feet(feet);
    let (bag, loose) = slots.split_at_mut(BAG.end);
    for slot in 0..loose.len() {
        world.bag(loose).move_to(slot, u8::MAX, &mut world.bag(bag))?;
        if !loose[slot].is_empty() {
            life.drop_items(world, feet.block().unwrap_or(ground), loose[slot])?;
        }
    }
    survivor.slots_mut().copy_from_slice(bag);
    let creative = u8::from(old.flying != 0 && has_rules(world));
    Ok((survivor, Record { angles: old.angles, flying: old.flying, creative, goals: [0; 2] }))
}

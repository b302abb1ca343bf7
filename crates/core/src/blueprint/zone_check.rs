//! Finds overlaps and gaps between the zones.

use super::{
    Axis, Blueprint, BlueprintError, RowFault, Setting, Span, TableName, WHOLE, ZoneDef,
    check::{At, Checked},
    settings::PatchFrom,
};
use crate::Terrain;

/// A box of climates: the least value and the end along each axis.
type Bounds = [(i32, i32); 4];

pub(super) fn zones(blueprint: &Blueprint) -> Checked {
    let table = blueprint.zones();
    let mut all: Bounds = [(0, WHOLE); 4];
    if PatchFrom::of(blueprint.setting(Setting::PatchFrom)) == PatchFrom::Simplex {
        all[Axis::Patch as usize].0 = -WHOLE;
    }
    let mut has_rest = false;
    for (row, zone) in table.iter().enumerate() {
        let at = At(TableName::Zones, row);
        at.require(
            blueprint.biome(zone.biome).is_some(),
            "biome",
            RowFault::Unknown(TableName::Biomes),
        )?;
        for (axis, span) in Axis::ALL.iter().zip(zone.spans) {
            let sound = Span::ANY.from <= span.from
                && span.from < span.below
                && span.below <= Span::ANY.below;
            at.require(sound, axis.name(), RowFault::BadSpan)?;
        }
        for (earlier, other) in table.iter().take(row).enumerate() {
            let rivals = other.terrain == zone.terrain && other.is_the_rest() == zone.is_the_rest();
            if rivals && volume(&clip(&other, &clip(&zone, &all))) > 0 {
                let differing = (0..4).find(|&axis| zone.spans[axis] != other.spans[axis]);
                let field = Axis::ALL[differing.unwrap_or(0)].name();
                return Err(at.fault(field, RowFault::Overlap(earlier as u16)));
            }
        }
        has_rest |= zone.terrain == Terrain::Land && zone.is_the_rest();
    }
    if has_rest || covered_volume(blueprint, &all) == volume(&all) {
        return Ok(());
    }
    // The zone whose whole face is bare is most likely the one that was mistyped.
    let beside_gap = gap(blueprint, &all, true).or_else(|| gap(blueprint, &all, false));
    let no_land = RowFault::Gap { axis: Axis::Height, at: 0 };
    Err(beside_gap.unwrap_or(At(TableName::Zones, 0).fault("terrain", no_land)))
}

fn clip(zone: &ZoneDef, bounds: &Bounds) -> Bounds {
    let mut clipped = *bounds;
    for ((from, below), span) in clipped.iter_mut().zip(zone.spans) {
        (*from, *below) = ((*from).max(span.from.into()), (*below).min(span.below.into()));
    }
    clipped
}

fn volume(bounds: &Bounds) -> u64 {
    bounds.iter().map(|(from, below)| (below - from).max(0) as u64).product()
}

/// Zones that do not overlap cover a box exactly when their volumes in it add up to its own.
fn covered_volume(blueprint: &Blueprint, bounds: &Bounds) -> u64 {
    let land = blueprint.zones().iter().filter(|zone| zone.terrain == Terrain::Land);
    land.map(|zone| volume(&clip(&zone, bounds))).sum()
}

/// Names a zone whose face lies against a gap. Every gap has one, unless there is no land zone.
fn gap(blueprint: &Blueprint, all: &Bounds, whole_face: bool) -> Option<BlueprintError> {
    for (row, zone) in blueprint.zones().iter().enumerate() {
        let inside = clip(&zone, all);
        if zone.terrain != Terrain::Land || volume(&inside) == 0 {
            continue;
        }
        for &axis in Axis::ALL {
            let ((from, below), (least, end)) = (inside[axis as usize], all[axis as usize]);
            for (bound, beyond) in [(below, below), (from, from - 1)] {
                let mut face = inside;
                face[axis as usize] = (beyond, beyond + 1);
                let too_little = if whole_face { 1 } else { volume(&face) };
                if (least..end).contains(&beyond) && covered_volume(blueprint, &face) < too_little {
                    let fault = RowFault::Gap { axis, at: bound as i16 };
                    return Some(At(TableName::Zones, row).fault(axis.name(), fault));
                }
            }
        }
    }
    None
}

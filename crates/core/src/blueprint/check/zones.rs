//! Finds overlaps and gaps between the zones.

use super::Checker;
use crate::Terrain;
use crate::blueprint::{
    Axis, RowFault, Setting, Span, Table, TableName, ZoneDef, settings::PatchFrom,
};

/// A box of climates.
type Bounds = [Span; 4];

pub(super) fn zones(checker: &mut Checker) {
    let table = checker.blueprint.zones();
    let mut all: Bounds = [Span { from: 0, ..Span::ANY }; 4];
    if PatchFrom::of(checker.blueprint.setting(Setting::PatchFrom)) == PatchFrom::Simplex {
        all[Axis::Patch as usize] = Span::ANY;
    }
    let mut has_rest = false;
    checker.has_refused = false;
    checker.each(TableName::Zones, table, |checker, zone| {
        checker.points_into(TableName::Biomes, "biome", zone.biome.index());
        for (axis, span) in Axis::ALL.iter().zip(&zone.spans) {
            let is_sound = Span::ANY.from <= span.from
                && span.from < span.below
                && span.below <= Span::ANY.below;
            checker.require(is_sound, axis.name(), RowFault::BadSpan);
        }
        let inside = clip(&zone.spans, &all);
        for (earlier, other) in table.iter().take(checker.row()).enumerate() {
            let are_rivals =
                other.terrain == zone.terrain && other.is_the_rest() == zone.is_the_rest();
            if are_rivals && volume(&clip(&other.spans, &inside)) > 0 {
                let differing = (0..4).find(|&axis| zone.spans[axis] != other.spans[axis]);
                let field = Axis::ALL[differing.unwrap_or(0)].name();
                checker.fault(checker.row(), field, RowFault::Overlap(earlier as u16));
            }
        }
        has_rest |= zone.terrain == Terrain::Land && zone.is_the_rest();
    });
    if !checker.is_sound()
        || checker.has_refused
        || has_rest
        || covered_volume(&table, &all) == volume(&all)
    {
        return;
    }
    // The zone whose whole face is bare is most likely the one that was mistyped.
    for &whole_face in &[true, false] {
        checker.each(TableName::Zones, table, |checker, zone| {
            find_gap(checker, &zone, &all, whole_face)
        });
        if checker.has_refused {
            return;
        }
    }
    // Every gap lies against some land zone, unless there is none.
    checker.fault(0, "terrain", RowFault::Gap { axis: Axis::Height, at: 0 });
}

#[inline(never)]
fn clip(a: &Bounds, b: &Bounds) -> Bounds {
    core::array::from_fn(|axis| Span {
        from: a[axis].from.max(b[axis].from),
        below: a[axis].below.min(b[axis].below),
    })
}

#[inline(never)]
fn volume(bounds: &Bounds) -> u64 {
    bounds.iter().map(|span| (i32::from(span.below) - i32::from(span.from)).max(0) as u64).product()
}

/// Zones that do not overlap cover a box exactly when their volumes in it add up to its own.
fn covered_volume(zones: &Table<ZoneDef>, bounds: &Bounds) -> u64 {
    let land = zones.iter().filter(|zone| zone.terrain == Terrain::Land);
    land.map(|zone| volume(&clip(&zone.spans, bounds))).sum()
}

/// Refuses a zone if some of what lies just beyond one of its faces, or all of it, is uncovered.
fn find_gap(checker: &mut Checker, zone: &ZoneDef, all: &Bounds, whole_face: bool) {
    let inside = clip(&zone.spans, all);
    if zone.terrain != Terrain::Land || volume(&inside) == 0 {
        return;
    }
    for (index, &axis) in Axis::ALL.iter().enumerate() {
        let Span { from, below } = inside[index];
        for &[at, beyond] in &[[below, below], [from, from - 1]] {
            let mut face = inside;
            face[index] = Span { from: beyond, below: beyond + 1 };
            let too_little = if whole_face { 1 } else { volume(&face) };
            let is_bare = all[index].contains(beyond.into())
                && covered_volume(&checker.blueprint.zones(), &face) < too_little;
            checker.require(!is_bare, axis.name(), RowFault::Gap { axis, at });
        }
    }
}

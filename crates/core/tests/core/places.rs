//! Structures, towns and dungeons.

mod towns;

use crate::map::{self, *};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use terrella::blueprint::*;
use terrella::terrain::{Cache, Generator, Place, PlaceKind, Search, Target};
use terrella::{Block, BlockId, Budget, ChunkPos, Column, Face, Feature, LocalColumn};
use terrella::{Progress, Terrain, chunk::Chunk};

const BLUEPRINT: Blueprint = presets::PLANET.blueprint();

type Spot = [i32; 3];

/// Generated blocks, made as they are asked for.
struct Land {
    generator: Generator<'static>,
    chunks: HashMap<ChunkPos, (Chunk, Vec<Block>)>,
}

impl Land {
    fn new(seed: i64, blueprint: Blueprint<'static>) -> Self {
        Self { generator: generator(seed, blueprint, Cache::Large), chunks: HashMap::new() }
    }

    fn chunk(&mut self, pos: ChunkPos) -> &(Chunk, Vec<Block>) {
        self.chunks.entry(pos).or_insert_with(|| {
            let mut chunk = Chunk::EMPTY;
            self.generator.generate(pos, &mut chunk);
            let mut blocks = vec![Block::AIR; self.generator.blocks().height().chunk_blocks()];
            self.generator.blocks().fill_chunk(&chunk, &|_| false, &mut blocks);
            (chunk, blocks)
        })
    }

    fn column(&mut self, place: map::Place) -> Column {
        self.chunk(at(place).chunk()).0.column(at(place).local())
    }

    fn block(&mut self, [x, y, z]: Spot) -> Block {
        let (pos, height) = (at((x, z)).at(y as u8), self.generator.blocks().height());
        self.chunk(pos.chunk()).1[pos.local().index(height)]
    }

    fn name(&mut self, spot: Spot) -> &'static str {
        let id = self.block(spot).id();
        self.generator.blueprint().block(id).unwrap().name
    }

    fn is_solid(&mut self, spot: Spot) -> bool {
        let id = self.block(spot).id();
        self.generator.blueprint().block(id).unwrap().solid && self.name(spot) != "door"
    }

    fn is_free(&mut self, [x, y, z]: Spot, blocks: i32) -> bool {
        (y..y + blocks).all(|y| !self.is_solid([x, y, z]))
    }

    /// Where a player two blocks tall gets by steps of one block, which can all be taken back.
    fn walk(&mut self, start: Spot, may_enter: impl Fn(&mut Self, Spot) -> bool) -> HashSet<Spot> {
        let (mut seen, mut next) = (HashSet::from([start]), vec![start]);
        while let Some(from @ [x, y, z]) = next.pop() {
            for to in
                SIDES.iter().flat_map(|(dx, dz)| [-1, 0, 1].map(|up| [x + dx, y + up, z + dz]))
            {
                let under = [to[0], to[1] - 1, to[2]];
                if may_enter(self, to)
                    && self.is_free(to, 2)
                    && self.is_solid(under)
                    && self.name(under) != "fence"
                    && self.is_free(if to[1] < y { to } else { from }, 2 + (to[1] - y).abs())
                    && seen.insert(to)
                {
                    next.push(to);
                }
            }
        }
        seen
    }

    fn places(&mut self, (x, z): map::Place, side: i32) -> Vec<(Place, Spot)> {
        let (corners, mut found) = ([at((x, z)), at((x + side - 1, z + side - 1))], Vec::new());
        self.generator.each_place(corners, &mut { Chunk::EMPTY }, &mut |place, y| {
            found.push((place, [place.pos.x(), y.into(), place.pos.z()]));
        });
        found
    }

    fn nearest(&mut self, target: Target, near: map::Place) -> Option<map::Place> {
        let (mut search, mut scratch) = (Search::new(target, at(near), 8_192), Chunk::EMPTY);
        loop {
            if let Progress::Done(found) =
                search.resume(&mut self.generator, &mut scratch, &mut Budget::new(700))
            {
                return found.ok().map(|pos| (pos.x(), pos.z()));
            }
        }
    }
}

fn around([x, _, z]: Spot, reach: i32) -> impl Iterator<Item = map::Place> + Clone {
    (z - reach..=z + reach).flat_map(move |z| (x - reach..=x + reach).map(move |x| (x, z)))
}

fn block(name: &str) -> BlockId {
    BLUEPRINT.block_id(name).unwrap()
}

fn voxel(symbol: u8, name: &str) -> Voxel<'static> {
    Voxel { symbol, kind: VoxelKind::Block, block: block(name), facing: None, text: "" }
}

/// A block of wool with brick at its north-western corner, and beside that stairs that rise east.
fn slab(size @ [width, height, depth]: [u8; 3]) -> ModelDef<'static> {
    let mut voxels = vec![b'o'; usize::from(width) * usize::from(height) * usize::from(depth)];
    voxels[..2].copy_from_slice(b"b>");
    let stairs = Voxel { facing: Some(Face::East), ..voxel(b'>', "plank_stairs") };
    let legend = vec![voxel(b'o', "wool"), voxel(b'b', "brick"), stairs].leak();
    ModelDef { name: "slab", size, legend, voxels: voxels.leak() }
}

fn row(model: u8, placement: Placement, spacing: u16) -> StructureDef<'static> {
    let least_town = TownSize::Hamlet;
    StructureDef {
        name: "slab",
        model,
        placement,
        biomes: &[],
        spacing,
        weight: 1,
        least_town,
        sink: 0,
        loot: "",
    }
}

fn planet_with(structures: &[StructureDef], models: &[ModelDef]) -> Blueprint<'static> {
    built(Source { places: PlacesDef { structures, models, ..PlacesDef::NONE }, ..PLANET })
}

#[test]
fn scattered_structures_are_whole_on_level_ground_and_keep_off_all_else() {
    let sizes = [[5, 2, 7], [20, 3, 9], [40, 2, 33]];
    let rows =
        [row(2, Placement::Wild, 96), row(1, Placement::Wild, 48), row(0, Placement::Wild, 16)];
    let (mut land, mut bare) =
        (Land::new(3, planet_with(&rows, &sizes.map(slab))), Land::new(3, planet_with(&[], &[])));
    let river = bare.nearest(Target::River, (0, 0)).unwrap();
    let places = land.places((river.0 - 200, river.1 - 200), 400);
    let (mut counts, mut turns) = ([0; 3], BTreeSet::new());
    for (place, door) in places {
        let PlaceKind::Structure(row) = place.kind else { continue };
        let [width, height, depth] =
            sizes[usize::from(rows[usize::from(row)].model)].map(i32::from);
        let (mut columns, mut next) =
            (BTreeSet::from([(door[0], door[2])]), vec![(door[0], door[2])]);
        while let Some((x, z)) = next.pop() {
            let beside = SIDES.map(|(dx, dz)| (x + dx, z + dz)).into_iter();
            next.extend(beside.filter(|&it| {
                land.column(it).feature() == Some(Feature::Structure) && columns.insert(it)
            }));
        }
        assert_eq!(columns.len() as i32, width * depth, "{place:?} is cut, or touches another");
        for &(x, z) in &columns {
            assert_eq!(
                i32::from(land.column((x, z)).height()),
                door[1],
                "{place:?} floats or is buried"
            );
            assert!(
                land.is_solid([x, door[1] - 1, z]) && land.is_free([x, door[1] + height, z], 2)
            );
            assert_eq!(land.name([x, door[1] + height - 1, z]), "wool");
            let before = bare.column((x, z));
            assert!(
                before.is_land()
                    && !matches!(before.feature(), Some(Feature::Road | Feature::Town)),
                "{place:?}"
            );
            for beside in SIDES.map(|(dx, dz)| land.column((x + dx, z + dz))) {
                assert!(
                    beside.height().abs_diff(door[1] as u8) <= 1,
                    "{place:?} cannot be walked up to"
                );
            }
        }
        // The stairs lie beside the brick and rise away from it, and the slab goes on to their right.
        let &(x, z) =
            columns.iter().find(|&&(x, z)| land.name([x, door[1], z]) == "brick").unwrap();
        let (dx, dz) = SIDES
            .into_iter()
            .find(|(dx, dz)| land.name([x + dx, door[1], z + dz]) == "plank_stairs")
            .unwrap();
        assert_eq!(land.block([x + dx, door[1], z + dz]).facing().normal(), [dx, 0, dz]);
        assert!(columns.contains(&(x - dz, z + dx)), "{place:?} is mirrored");
        counts[usize::from(row)] += 1;
        turns.insert((dx, dz));
    }
    assert!(counts[0] >= 1 && counts[1] >= 4 && counts[2] >= 50 && turns.len() == 4, "{counts:?}");
}

#[test]
fn each_setting_finds_its_own_ground() {
    use Placement::*;
    for (placement, spacing) in [(Shore, 16), (UnderWater, 64), (Summit, 16), (Underground, 64)] {
        let mut land = Land::new(3, planet_with(&[row(0, placement, spacing)], &[slab([5, 3, 6])]));
        let (x, z) =
            land.nearest(Target::Structure(0), (0, 0)).unwrap_or_else(|| panic!("{placement:?}"));
        let places = land.places((x - 64, z - 64), 128);
        assert!(places.iter().any(|(place, _)| place.pos == at((x, z))));
        for (_, door @ [x, y, z]) in
            places.into_iter().filter(|(it, _)| it.kind == PlaceKind::Structure(0))
        {
            let column = land.column((x, z));
            let is_right = match placement {
                Shore => column.is_land() && around(door, 20).any(|it| !land.column(it).is_land()),
                UnderWater => {
                    column.terrain() == Terrain::Ocean && land.name([x, y + 3, z]) == "water"
                }
                Summit => {
                    y > 85 && around(door, 4).all(|it| i32::from(land.column(it).height()) <= y + 3)
                }
                _ => y + 6 <= column.height().into(),
            };
            assert!(is_right && land.name([x, y + 2, z]) == "wool", "{placement:?} at {door:?}");
        }
    }
}

#[test]
fn spacing_and_biome_decide_how_many_there_are() {
    let (forest, models) = (BLUEPRINT.biome_id("forest").unwrap(), [slab([4, 1, 4])]);
    let rows = [
        row(0, Placement::Underground, 1_000),
        StructureDef { biomes: &[forest.0], ..row(0, Placement::Wild, 200) },
    ];
    let mut land = Land::new(3, planet_with(&rows, &models));
    let places = land.places((-4_032, -4_032), 8_064);
    let of_row = |row| places.iter().filter(move |(it, _)| it.kind == PlaceKind::Structure(row));
    assert!((58..=64).contains(&of_row(0).count()), "{}", of_row(0).count());
    let in_forest =
        of_row(1).filter(|(_, [x, _, z])| land.column((*x, *z)).biome() == forest).count();
    assert!(in_forest >= 20 && in_forest * 10 >= of_row(1).count() * 9, "{in_forest}");
}

#[test]
fn a_pinned_model_is_whole_on_any_ground() {
    let mut bare = Land::new(3, planet_with(&[], &[]));
    let sea = Target::Biome(BLUEPRINT.biome_id("ocean").unwrap());
    let spots =
        [Target::River, Target::Landmark, sea].map(|target| bare.nearest(target, (0, 0)).unwrap());
    let pins = Vec::from_iter(spots.iter().zip(["a", "b", "c"]).map(|(&(x, z), name)| PinDef {
        name,
        x,
        z,
        kind: CellKind::Keep,
    }));
    let details = [PinDetails { structure: Some(0), ..PinDetails::PLAIN }; 3];
    let (structures, models) = (&[row(0, Placement::Pin, 0)], &[slab([64, 64, 128])]);
    let places = PlacesDef { structures, models, pins: &details, ..PlacesDef::NONE };
    let mut land = Land::new(3, built(Source { places, pins: &pins, ..PLANET }));
    for (row, (x, z)) in (0..).zip(spots) {
        let found = land.places((x, z), 1);
        let &(place, [_, y, _]) = found.iter().find(|(place, _)| place.pin == Some(row)).unwrap();
        assert_eq!(land.generator.blocks().place_name(&place), pins[usize::from(row)].name);
        for (x, z) in (z - 64..z + 64).flat_map(|z| (x - 32..x + 32).map(move |x| (x, z))) {
            assert!((y + 1..y + 64).all(|y| land.name([x, y, z]) == "wool"), "{x},{z}");
            assert!(land.is_solid([x, y - 1, z]), "it floats at {x},{z}");
        }
    }
}

#[test]
fn places_are_the_same_in_any_order_and_budget_and_column_by_column() {
    let mut land = Land::new(1, BLUEPRINT);
    let mut kinds = BTreeSet::new();
    let places = land.places((-2_500, -2_500), 5_000).into_iter();
    let places =
        Vec::from_iter(places.filter(|(place, _)| kinds.insert(place.kind_name(&BLUEPRINT))));
    assert!(
        kinds.is_superset(&["town", "dungeon", "ruin", "shipwreck", "crypt"].into()),
        "{kinds:?}"
    );
    let mut other = generator(1, BLUEPRINT, Cache::Small);
    for (place, _) in places {
        for (dx, dz) in [(2, -1), (0, 0), (-1, 1), (1, 0)] {
            let (pos, mut chunk) = (place.pos.chunk().offset(dx, dz).unwrap(), Chunk::EMPTY);
            // A job that is dropped halfway, perhaps in a probe, leaves no trace.
            other.begin(pos.offset(1, 1).unwrap());
            _ = other.resume(&mut chunk, &mut Budget::new(3_000));
            other.begin(pos);
            let mut budget = Budget::new(1);
            while other.resume(&mut chunk, &mut budget) == Progress::Pending {
                assert!(
                    budget.spent_units() < 600 && other.begun() == pos,
                    "{budget:?} near {place:?}"
                );
                budget = Budget::new(1);
            }
            let (whole, blocks) = land.chunk(pos).clone();
            assert_eq!(chunk, whole, "near {place:?}");
            for at in LocalColumn::all().step_by(23) {
                assert_eq!(
                    other.survey(pos.column(at).unwrap()).column,
                    whole.column(at),
                    "near {place:?}"
                );
                let mut column = [Block::AIR; 128];
                other.blocks().fill_column(&chunk, at, &|_| false, &mut column);
                assert_eq!(column, blocks[at.index() * 128..][..128]);
            }
        }
    }
}

#[test]
fn a_tree_can_be_a_model() {
    let (forest, models) = (BLUEPRINT.biome_id("forest").unwrap(), [slab([5, 1, 3])]);
    let rows = [StructureDef { name: "tree", biomes: &[forest.0], ..row(0, Placement::Tree, 0) }];
    let mut land = Land::new(3, planet_with(&rows, &models));
    let (x, z) = land.nearest(Target::Biome(forest), (0, 0)).unwrap();
    let mut count = 0;
    for (x, z) in around([x, 0, z], 120) {
        let column = land.column((x, z));
        if let Some(Feature::Resource(row)) = column.feature()
            && BLUEPRINT
                .resources()
                .get(row.into())
                .is_some_and(|it| it.name == "tree" && it.biome == Some(forest))
        {
            let y = i32::from(column.height());
            assert!(
                land.is_solid([x, y, z])
                    && land.name([x, y, z]) != "log"
                    && land.name([x, y + 2, z]) != "log"
            );
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn a_spawn_pin_is_the_spawn_and_one_in_the_sea_finds_land() {
    let mut bare = Land::new(3, BLUEPRINT);
    let sea = bare.nearest(Target::Biome(BLUEPRINT.biome_id("ocean").unwrap()), (0, 0)).unwrap();
    for (x, z) in [bare.nearest(Target::Spawn, (300, 200)).unwrap(), sea] {
        let pins = &[PinDef { name: "start", x, z, kind: CellKind::Keep }];
        let places = PlacesDef {
            pins: &[PinDetails { is_spawn: true, ..PinDetails::PLAIN }],
            ..PLANET.places
        };
        let mut land = Land::new(3, built(Source { pins, places, ..PLANET }));
        let spawn = land.nearest(Target::Spawn, (0, 0)).unwrap();
        assert!(land.column(spawn).is_land() && (spawn.0 - x).abs() + (spawn.1 - z).abs() < 200);
        assert_eq!(spawn == (x, z), (x, z) != sea);
    }
}

#[test]
fn models_stay_out_of_the_definition_and_are_checked_against_it() {
    let bytes = BLUEPRINT.parts().concat();
    assert!(BLUEPRINT.images().len() > 20_000 && Blueprint::parse(&bytes) == Ok(BLUEPRINT));
    let mut images = BLUEPRINT.images().to_vec();
    images[9_000] ^= 1;
    for images in [&images[..], &[]] {
        assert_eq!(
            Blueprint::from_parts(BLUEPRINT.definition(), images),
            Err(BlueprintError::WrongImages)
        );
    }
    let refusal = |structures: &[StructureDef], model: ModelDef, base: Source| {
        let source = Source {
            places: PlacesDef { structures, models: &[model], ..PlacesDef::NONE },
            ..base
        };
        source.encode(&mut vec![0; source.encoded_len()]).unwrap_err().to_string()
    };
    let (wild, model) = (row(0, Placement::Wild, 64), slab([15, 2, 3]));
    for (text, cause) in [
        (
            refusal(
                &[wild],
                model,
                Source { blocks: PLANET.blocks, items: PLANET.items, ..CONTINENT },
            ),
            "edition = 2",
        ),
        (refusal(&[row(0, Placement::House, 0)], model, PLANET), "at most 14 blocks wide"),
        (refusal(&[row(0, Placement::Entrance, 64)], model, PLANET), "a dungeon needs"),
        (refusal(&[StructureDef { loot: "gold", ..wild }], model, PLANET), "no such entry in loot"),
        (
            refusal(&[wild], ModelDef { legend: &[], ..model }, PLANET),
            "a symbol that its legend lacks",
        ),
        (refusal(&[row(1, Placement::Wild, 64)], model, PLANET), "the model is missing"),
    ] {
        assert!(text.contains(cause), "{text}");
    }
}

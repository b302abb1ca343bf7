use super::*;
use terrella::blueprint::Shape;
use terrella::{EditError, Feature, Terrain, Tile, TileRect};

const CONTINENT: Blueprint = presets::CONTINENT.blueprint();

fn around(centre: ColumnPos, reach: u16) -> TileRect {
    let corner = centre.offset(-i32::from(reach), -i32::from(reach)).unwrap();
    TileRect { corner, width: 2 * reach + 1, depth: 2 * reach + 1 }
}

/// Walks outward from the spawn until a tile is `wanted`, and loads around it.
fn find(world: &mut World, wanted: impl Fn(ColumnPos, Tile) -> bool) -> ColumnPos {
    let spawn = world.spawn().unwrap();
    for centre in (0..2000).map(|step| spawn.offset(step % 40 * 16, step / 40 * -16).unwrap()) {
        world.load_around(centre).unwrap();
        let mut columns =
            TileRect { corner: centre.chunk().corner(), width: 16, depth: 16 }.columns();
        if let Some(found) = columns.find(|&pos| wanted(pos, world.tile(pos).unwrap())) {
            return found;
        }
    }
    panic!("no such tile");
}

fn is_corner_tree(pos: ColumnPos, tile: Tile) -> bool {
    let Some(Feature::Resource(row)) = tile.feature else { return false };
    let shape = CONTINENT.resources().get(row.into()).unwrap().shape;
    shape == Shape::RoundTree && pos.local().index() == 0
}

#[test]
fn a_felled_tree_leaves_all_four_chunks_though_three_are_not_resident() {
    let mut console = Console { blueprint: CONTINENT, ..Console::new(1) };
    let crown = |world: &mut World, root: ColumnPos| {
        world.load_around(root).unwrap();
        let blocks = around(root, 2).columns().flat_map(|pos| (0..64).map(move |y| pos.at(y)));
        blocks.map(|pos| (pos, world.block(pos).unwrap())).collect::<Vec<_>>()
    };
    let (root, standing) = console.save(|world| {
        let root = find(world, is_corner_tree);
        put(world, root.offset(-9, -9).unwrap().at(63), "brick");
        (root, crown(world, root))
    });
    let expected = console.clone().play(|world| {
        world.load_around(root).unwrap();
        world.clear_feature(root).unwrap();
        crown(world, root)
    });
    let mut changed: Vec<_> =
        expected.iter().filter(|now| !standing.contains(now)).map(|now| now.0.chunk()).collect();
    changed.sort();
    changed.dedup();
    assert_eq!(changed.len(), 4);

    console.config = Config::new(0);
    console.save(|world| {
        world.load_around(root).unwrap();
        world.clear_feature(root).unwrap();
        assert_eq!(world.tile(root).unwrap().feature, None);
    });
    console.config = Config::new(1);
    console.play(|world| {
        assert_eq!(crown(world, root), expected);
        assert_eq!(name_at(world, root.offset(-9, -9).unwrap().at(63)), "brick");
    });
}

#[test]
fn a_tree_is_felled_in_all_chunks_or_in_none() {
    unsaved(Config { edited_chunks: 3, ..Config::new(1) }, CONTINENT, |world| {
        let root = find(world, is_corner_tree);
        assert_eq!(world.clear_feature(root), Err(EditError::MemoryFull));
        assert_eq!(world.counters().edits, 0);
    });
}

#[test]
fn a_tile_follows_its_top_block() {
    unsaved(Config::new(1), CONTINENT, |world| {
        let pos = find(world, |_, tile| tile.terrain == Terrain::Land && tile.feature.is_none());
        let (generated, brick, water) =
            (world.tile(pos).unwrap(), block(world, "brick"), block(world, "water"));
        let edited = Tile { edited: true, ..generated };
        assert_eq!(world.block(pos.at(generated.height - 1)), Some(generated.top));

        world.set_top(pos, brick).unwrap();
        assert_eq!(world.tile(pos), Some(Tile { top: brick, ..edited }));
        world.set_top(pos, water).unwrap();
        let (height, level) = (generated.height - 1, Some(generated.height));
        let pond = Tile { top: water, height, water: level, terrain: Terrain::Lake, ..edited };
        assert_eq!(world.tile(pos), Some(pond));
        world.set_top(pos, generated.top).unwrap();
        assert_eq!((world.tile(pos), world.counters().edits), (Some(generated), 0));

        put(world, pos.at(1), "brick");
        assert_eq!(world.tile(pos), Some(edited));
        put(world, pos.at(62), "brick");
        assert_eq!(world.tile(pos), Some(Tile { top: brick, height: 63, ..edited }));

        let sea = find(world, |_, tile| tile.terrain == Terrain::Ocean);
        let level = world.tile(sea).unwrap().water.unwrap();
        assert_eq!(world.tile(sea).unwrap().top, water);
        world.set_top(sea, brick).unwrap();
        let deck = world.tile(sea).unwrap();
        assert_eq!(
            (deck.terrain, deck.height, deck.water, deck.top),
            (Terrain::Land, level, None, brick)
        );
    });
}

#[test]
fn a_rectangle_holds_the_single_tiles_and_none_where_nothing_is_resident() {
    unsaved(Config::new(1), CLASSIC, |world| {
        world.set_top(column(-1, 0), block(world, "brick")).unwrap();
        let rect = TileRect { corner: column(-20, -3), width: 60, depth: 7 };
        let mut tiles = vec![None; 60 * 7];
        world.tiles(rect, &mut tiles);
        assert!(rect.columns().map(|pos| world.tile(pos)).eq(tiles.iter().copied()));
        assert_eq!(tiles.iter().flatten().count(), 48 * 7);
    });
}

#[test]
fn the_game_is_told_once_of_each_arrival_and_each_change() {
    unsaved(Config::new(1), CLASSIC, |world| {
        let take = |world: &mut World| {
            std::iter::from_fn(|| world.take_changed_tiles()).collect::<Vec<_>>()
        };
        let arrivals = take(world);
        assert_eq!(
            (arrivals.len(), arrivals[0]),
            (9, TileRect { corner: column(0, 0), width: 16, depth: 16 })
        );
        for (x, z) in [(-3, 7), (5, 2), (3, 4)] {
            world.set_top(column(x, z), block(world, "brick")).unwrap();
        }
        assert_eq!(take(world), [around(column(4, 3), 1), around(column(-3, 7), 0)]);
        world.set_top(column(3, 4), block(world, "brick")).unwrap();
        assert_eq!(take(world), []);
    });
}

#[test]
fn a_transition_mask_goes_clockwise_from_north_and_across_borders() {
    unsaved(Config::new(1), CLASSIC, |world| {
        let picture = [".##", ".#.", "#.."];
        for (pos, mark) in around(column(0, 0), 1).columns().zip(picture.concat().chars()) {
            world.set_top(pos, block(world, if mark == '#' { "brick" } else { "planks" })).unwrap();
        }
        let same_top = &|a: &Tile, b: &Tile| a.top == b.top;
        assert_eq!(world.transition_mask(column(0, 0), same_top), Some(0b0010_0011));
        assert_eq!(world.transition_mask(column(31, 0), &|_, _| false), Some(0b0000_1110));
        assert_eq!(world.transition_mask(column(32, 0), same_top), None);
    });
}

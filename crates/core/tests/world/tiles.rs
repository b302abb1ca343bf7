use super::*;
use terrella::item::ItemStack;
use terrella::{HousePart, MapSurvey, MapTile, Terrain, terrain::Target};

fn around(centre: ColumnPos, reach: u16) -> TileRect {
    let corner = centre.offset(-i32::from(reach), -i32::from(reach)).unwrap();
    TileRect { corner, width: 2 * reach + 1, depth: 2 * reach + 1 }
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

/// A tile with some of its fields changed.
macro_rules! changed {
    ($tile:expr, $($field:ident: $value:expr),+) => {{
        let mut tile = $tile;
        $(tile.$field = $value;)+
        tile
    }};
}

#[test]
fn a_tile_follows_its_top_block() {
    unsaved(Config::new(1), CONTINENT, |world| {
        let pos = find(world, |_, tile| tile.terrain == Terrain::Land && tile.feature.is_none());
        let (generated, brick, water) =
            (world.tile(pos).unwrap(), block(world, "brick"), block(world, "water"));
        let edited = changed!(generated, edited: true);
        assert_eq!(world.block(pos.at(generated.height - 1)), Some(generated.top));

        world.set_top(pos, brick).unwrap();
        assert_eq!(world.tile(pos), Some(changed!(edited, top: brick, ground: brick)));
        world.set_top(pos, water).unwrap();
        let (height, level) = (generated.height - 1, Some(generated.height));
        let pond =
            changed!(edited, top: water, height: height, water: level, terrain: Terrain::Lake);
        assert_eq!(world.tile(pos), Some(changed!(pond, ground: water)));
        world.set_top(pos, generated.top).unwrap();
        assert_eq!((world.tile(pos), world.counters().edits), (Some(generated), 0));

        put(world, pos.at(1), "brick");
        assert_eq!(world.tile(pos), Some(edited));
        put(world, pos.at(62), "brick");
        assert_eq!(world.tile(pos), Some(changed!(edited, top: brick, height: 63)));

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

#[test]
fn a_torch_stands_on_the_ground_a_wall_blocks_the_way_and_a_door_does_not() {
    unsaved(Config::new(2), CONTINENT, |world| {
        let pos = find(world, |_, tile| tile.terrain == Terrain::Land && tile.object.is_none());
        let bare = world.tile(pos).unwrap();
        let open = CONTINENT.blocks().iter().skip(1).find(|def| !def.solid && !def.liquid).unwrap();
        for (name, blocked) in [(open.name, false), ("brick", true)] {
            world.set_object(pos, block(world, name)).unwrap();
            let tile = world.tile(pos).unwrap();
            assert_eq!((tile.ground, tile.floor), (bare.ground, bare.floor));
            assert_eq!((tile.object, tile.blocked), (Some(block(world, name)), blocked));
        }
        world.set_object(pos, Block::AIR).unwrap();
        assert_eq!(world.tile(pos), Some(bare));

        let town = world.locate(Target::Town, pos, 5000).unwrap();
        world.load_around(town).unwrap();
        let tiles: Vec<_> = around(town, 30).columns().filter_map(|pos| world.tile(pos)).collect();
        for (part, blocked) in
            [(HousePart::Door, false), (HousePart::Wall, true), (HousePart::Room, false)]
        {
            let found: Vec<_> = tiles.iter().filter(|tile| tile.house == Some(part)).collect();
            assert!(
                !found.is_empty() && found.iter().all(|tile| tile.blocked == blocked),
                "{part:?}"
            );
        }
    });
}

#[test]
fn tiles_agree_with_blocks_however_the_land_is_built_on() {
    for blueprint in [CONTINENT, presets::PLANET.blueprint()] {
        unsaved(Config::new(1), blueprint, |world| {
            let shore = find(world, |_, tile| tile.water.is_some());
            for (step, pos) in
                around(shore, 9).columns().enumerate().filter(|(step, _)| step % 3 > 0)
            {
                let y = world.tile(pos).unwrap().floor + (step % 5) as u8 - 2;
                put(world, pos.at(y), ["air", "brick", "water", "air"][step % 4]);
            }
            for pos in around(shore, 15).columns() {
                let tile = world.tile(pos).unwrap();
                let [under, feet, head] =
                    [0, 1, 2].map(|up| world.block(pos.at(tile.floor - 1 + up)).unwrap());
                let def = |block: Block| world.block_def(block.id());
                assert!(tile.ground == under && (def(under).solid || def(under).liquid), "{pos}");
                assert_eq!(tile.blocked, def(feet).solid || def(head).solid, "{pos}");
                assert!(tile.object.is_none_or(|object| [feet, head].contains(&object)));
                assert_eq!(world.chunk(pos.chunk()).unwrap().map_tile(pos.local()), tile.into());
            }
        });
    }
}

#[test]
fn a_bridge_that_is_taken_away_leaves_the_river_as_it_was() {
    unsaved(Config::new(1), CONTINENT, |world| {
        let pos = find(world, |_, tile| tile.terrain == Terrain::River && tile.feature.is_none());
        let (river, planks) = (world.tile(pos).unwrap(), block(world, "planks"));
        world.set_top(pos, planks).unwrap();
        assert_eq!(world.tile(pos).unwrap().ground, planks);
        world.set_top(pos, Block::AIR).unwrap();
        assert_eq!(world.tile(pos), Some(river));

        let (surface, bag) = (
            pos.at(river.water.unwrap() - 1),
            &mut [items::stack(world, "planks", 1), ItemStack::EMPTY],
        );
        world.place(surface, terrella::Face::North, 0, bag, 0).unwrap();
        world.dig(surface, 0, bag).unwrap();
        assert_eq!((world.tile(pos), world.counters().edits), (Some(river), 0));
    });
}

#[test]
fn a_survey_shows_far_edits_saved_or_not_within_its_budget() {
    let mut console = Console { blueprint: CONTINENT, ..Console::new(1) };
    let corner = console.save(|world| {
        let tree = find(world, is_corner_tree);
        world.clear_feature(tree).unwrap();
        (1..12).for_each(|dx| {
            world.set_top(tree.offset(dx, 0).unwrap(), block(world, "brick")).unwrap()
        });
        tree.offset(-36, -18).unwrap()
    });
    for (step, side) in [(1, 50), (9, 8)] {
        console.play(|world| {
            let place =
                |x: u16, z: u16| corner.offset((x * step).into(), (z * step).into()).unwrap();
            world.load_around(corner).unwrap();
            world.set_top(corner, block(world, "log")).unwrap();
            world.load_around(column(9000, 9000)).unwrap();
            let (mut survey, mut found) = (MapSurvey::new(corner, side, side, step), Vec::new());
            loop {
                let budget = &mut Budget::default();
                let progress = world
                    .resume_survey(&mut survey, budget, &mut |x, z, tile| found.push((x, z, tile)));
                assert!(budget.spent_units() <= 750);
                if progress.unwrap().is_done() {
                    break;
                }
            }
            assert_eq!((found.len(), survey.rows_done()), (usize::from(side * side), side));
            assert!(found.iter().filter(|(.., tile)| tile.edited).count() >= 3);
            for (x, z, tile) in found {
                world.load_around(place(x, z)).unwrap();
                assert_eq!(
                    tile,
                    MapTile::from(world.tile(place(x, z)).unwrap()),
                    "{}",
                    place(x, z)
                );
            }
        });
    }
}

#[test]
fn a_moved_chunk_keeps_its_blocks_and_its_tiles() {
    let mut source = presets::SOURCES[0];
    source.settings = source.settings.with(&[(terrella::blueprint::Setting::Height, 128)]);
    for target in [built(&source), CLASSIC] {
        unsaved(Config::desktop(1), CONTINENT, |old| {
            let tree = find(old, is_corner_tree);
            old.set_object(tree.offset(8, 8).unwrap(), block(old, "brick")).unwrap();
            old.set_chunk_data(tree.chunk(), 3, b"nine bytes").unwrap();
            let (config, mut chip) = (Config::desktop(1), vec![0; 1 << 16]);
            let (memory, sram) = (&mut dirty_memory(&config), &mut Sram::new(&mut chip));
            let mut new = World::create_from(memory, &config, old, target, sram).unwrap();
            new.load_around(tree).unwrap();
            new.copy_chunk(old, tree.chunk()).unwrap();
            new.close().unwrap();
            let new = &mut World::open(memory, &config, target, sram).unwrap();
            new.load_around(tree).unwrap();
            for pos in (TileRect { corner: tree, width: 16, depth: 16 }).columns() {
                assert!((0..64).all(|y| name_at(old, pos.at(y)) == name_at(new, pos.at(y))));
                let look = |world: &World| {
                    let Tile { height, water, terrain, floor, blocked, edited, top, .. } =
                        world.tile(pos).unwrap();
                    (
                        height,
                        water,
                        terrain,
                        floor,
                        blocked,
                        edited,
                        world.block_def(top.id()).name.to_owned(),
                    )
                };
                assert_eq!(look(old), look(new), "{pos}");
            }
            let feature = new.tile(tree).unwrap().feature.unwrap();
            assert_eq!(new.terrain_blueprint().feature_name(feature), "tree");
            assert_eq!(new.chunk_data(tree.chunk(), 3, &mut []), Ok(10));
            new.clear_feature(tree).unwrap();
            let felled = new.tile(tree).unwrap();
            assert_eq!((felled.feature, felled.object), (None, None));
        });
    }
}

#[test]
fn a_survey_and_loading_both_get_on_when_they_share_frames() {
    unsaved(Config::new(1), CONTINENT, |world| {
        let mut survey = MapSurvey::new(column(5000, 0), 4, 4, 64);
        let is_done = (0..600).any(|_| {
            frame(world, column(-3000, 0), 16);
            world
                .resume_survey(&mut survey, &mut Budget::default(), &mut |_, _, _| {})
                .unwrap()
                .is_done()
        });
        assert!(is_done && world.is_loaded());
    });
}

//! The tables by which a world lives.

use super::{Scratch, folder, refusal};
use crate::blueprint::build;
use terrella::blueprint::{Blueprint, CreatureDef, MaterialDef, Temper, presets};

fn planet_with(files: &[(&str, &str)]) -> Scratch {
    let folder = folder(presets::PLANET);
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

#[test]
fn a_table_is_read_as_people_type_it_and_most_columns_may_be_left_out() {
    let creatures = "My beasts\n\nSpeed;Name;Temper\n2,5;Wolf;HOSTILE\n\n;sheep;\n";
    let folder = planet_with(&[
        ("creatures.csv", creatures),
        ("materials.csv", "block,hardness\nstone,1.25\n"),
        ("drops.csv", "item\n"),
    ]);
    let bytes = build(folder.view()).unwrap();
    let rules = Blueprint::parse(&bytes).unwrap().rules();
    let read = rules.table::<CreatureDef>().iter().map(|row| (row.speed, row.temper, row.health));
    assert_eq!(Vec::from_iter(read), [(250, Temper::Hostile, 10), (300, Temper::Animal, 10)]);
    assert_eq!(Vec::from_iter(rules.table::<MaterialDef>().iter().map(|row| row.hardness)), [125]);
}

#[test]
fn each_fault_is_named_at_its_cell() {
    let folder = planet_with(&[
        (
            "materials.csv",
            "block,hardness,behaviour\nstone,-1,\nsnad,,falls\nplanks,,furnace\ndirt,,\ndirt,,sinks\n",
        ),
        ("liquids.csv", "block,reach,full\nstone,,\nwater,8,\nlava,,lava_bucket\n"),
        ("crops.csv", "block,seconds,next\nwheat,5,wheat_young\nwheat_young,5,wheat\n"),
        ("gear.csv", "item,uses\nstick,5\n"),
        (
            "drops.csv",
            "block,creature,item,min_count,max_count\n,,coal,,\n,coal,coal,,\nstone,,coal,3,2\n",
        ),
    ]);
    super::snapshot("rule_faults", &refusal(&folder));
}

#[test]
fn a_folder_of_the_first_edition_keeps_files_of_these_names_to_itself() {
    let folder = folder(presets::CLASSIC);
    folder.write("creatures.csv", "monster,level\ndragon,9\n");
    assert_eq!(build(folder.view()).unwrap(), presets::CLASSIC.blueprint().definition());
}

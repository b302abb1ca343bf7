use super::*;
use terrella::{ColumnPos, Seed, blueprint::presets::PLANET, names::*};

fn with_names(table: &str) -> Scratch {
    let folder = folder(PLANET);
    folder.write("names.csv", table);
    folder
}

#[test]
fn a_list_in_any_script_gives_new_names_in_that_script() {
    let folder = with_names(
        "Kind;Culture;Text\n\
         words;山国;青森、秋田、山形、福島、長野、金沢\n\
         Word;山国;松本 高岡 宮崎 熊谷 白河 黒石\n\
         River;山国;｛｝川\n",
    );
    let review = review(folder.view());
    assert_eq!(review.warnings, []);
    let bytes = review.outcome.unwrap();
    let namer = Namer::new(Seed(1), Blueprint::parse(&bytes).unwrap());
    assert!(namer.culture_at(ColumnPos::ORIGIN).words.starts_with("青-森 秋-田 山-形"));
    let names = (0..500).map(|id| namer.name(NameKind::River, id, ColumnPos::ORIGIN));
    let names = std::collections::BTreeSet::from_iter(names);
    assert!(names.len() > 120, "{}", names.len());
    assert!(names.iter().all(|name| name.chars().count() == 3 && name.ends_with('川')));
}

#[test]
fn faults_name_their_cell_and_cause() {
    let folder = with_names(&format!(
        "culture,kind,text\na,words,Ash-wick\na,rivre,{{}} Beck\na,sea,Sea\na,words,x-{}\na,sea,\n",
        "y".repeat(25)
    ));
    let causes = [
        "row 3, column `kind`: unknown kind \"rivre\"; did you mean `river`?",
        "row 4, column `text`: found \"Sea\", but a pattern is one line with one {} for the word",
        "row 5, column `text`: found \"x-yyyyyyyyyyyyyyyyyyyyyyyyy\", but a syllable takes 1 to 24",
        "row 6, column `text`: found nothing, expected a pattern",
    ];
    let found = refusal(&folder);
    assert_eq!(found.lines().count(), causes.len(), "{found}");
    assert!(causes.iter().all(|cause| found.contains(cause)), "{found}");

    let folder = with_names("culture,kind,text\nvale,words,Ash-wick\nvael,sea,{} Sea\n");
    assert_eq!(refusal(&folder), "names.csv, row 3: a row of `words` for `vael` is missing");
    let warnings = review(folder.view()).warnings;
    assert!(lines(&warnings).contains("row 2: `vale` makes so few names"));
}

#[test]
fn a_folder_of_the_first_edition_builds_as_before() {
    let folder = folder(PROVINCES);
    let files = ["structures.csv", "loot.csv", "crops.csv", "names.csv"];
    files.iter().for_each(|file| folder.write(file, "my own notes"));
    let review = review(folder.view());
    assert_eq!(review.outcome.unwrap(), PROVINCES.blueprint().definition());
    let warnings = lines(&review.warnings);
    let is_named = |file| warnings.contains(&format!("{file}: it is not read; this table needs"));
    assert!(files.into_iter().all(is_named), "{warnings}");
}

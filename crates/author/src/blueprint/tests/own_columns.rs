use super::*;

/// Gives a table another column, whose cells are `first` and then empty.
fn add_column(folder: &Scratch, table: &str, heading: &str, first: &[&str]) {
    edit(folder, &format!("{table}.csv"), |text| {
        let cells = [heading].into_iter().chain(first.iter().copied()).chain(std::iter::repeat(""));
        text.lines().zip(cells).map(|(line, cell)| format!("{line},{cell}\n")).collect()
    });
}

#[test]
fn listed_columns_of_every_table_reach_the_game() {
    let folder = folder(PROVINCES);
    let mut listed = "[text_columns]\n".to_owned();
    for (table, _) in TABLES {
        add_column(&folder, table.name(), "Shown Name", &["", &format!("\"é, {}\"", table.name())]);
        listed += &format!("{} = ['shown_name']\n", table.name());
    }
    add_column(&folder, "items", "price", &["1 500", "-3.0"]);
    assert_eq!(build(folder.view()).unwrap(), PROVINCES.blueprint().definition());

    append(&folder, "blueprint.toml", &(listed + "[number_columns]\nitems = 'price'\n"));
    // A cell goes with its row when air is moved to the top.
    edit(&folder, "blocks.csv", |text| {
        let mut lines = Vec::from_iter(text.lines());
        lines[1..].rotate_left(1);
        lines.join("\n")
    });
    let bytes = build(folder.view()).unwrap();
    let blueprint = Blueprint::parse(&bytes).unwrap();
    for (table, _) in TABLES {
        let names = blueprint.own_column(table, "shown_name").unwrap();
        assert!(names.texts().take(3).eq(["", &format!("é, {}", table.name()), ""]), "{table:?}");
    }
    let prices = blueprint.own_column(TableName::Items, "price").unwrap();
    assert_eq!([0, 1, 2].map(|row| prices.number(row)), [Some(1_500), Some(-3), None]);
    assert_eq!(with_settings(blueprint, blueprint.settings()).unwrap(), bytes);
}

#[test]
fn a_cell_that_the_game_could_not_read_is_refused() {
    let folder = folder(PROVINCES);
    add_column(&folder, "items", "price", &["1.5", "3000000000", "#N/A"]);
    add_column(&folder, "blocks", "lore", &[&"x".repeat(4_097)]);
    let listed = "[text_columns]\nblocks = ['lore', 'Lore']\n[number_columns]\nitems = ['price']\n";
    append(&folder, "blueprint.toml", listed);
    let messages = refusal(&folder);
    for message in [
        "key `text_columns.blocks`: duplicate column \"Lore\"",
        "blocks.csv, row 2, column `lore`: over the limit of 4096 bytes in a cell",
        "items.csv, row 2, column `price`: found \"1.5\", expected a whole number",
        "items.csv, row 3, column `price`: found \"3000000000\"",
        "items.csv, row 4, column `price`: found #N/A",
    ] {
        assert!(messages.contains(message), "{messages}");
    }
}

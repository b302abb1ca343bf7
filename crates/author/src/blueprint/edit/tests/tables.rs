use super::*;
use crate::input::test_workbook;
use TableEdit::*;
use proptest::{collection::vec, prelude::*};

const ITEMS: &str = "items.csv";
const GERMAN: &str = "Unsere Dinge\r\n\r\nNotiz;Name;Stack;places\r\n\"a\r\nb\";\"rock\"; 9 ;\r\n\
                      # Essen, roh\r\n=A1;egg;1;\r\n";

fn with_items(typed: &str) -> Memory {
    Memory([(ITEMS.to_owned(), typed.into()), (TOML.to_owned(), Vec::new())].into())
}

fn edited(typed: &str, edits: &[TableEdit]) -> Result<String, String> {
    let mut files = with_items(typed);
    files.apply(edit_table(files.folder(), "items", edits).map_err(|it| it.problem.to_string())?);
    Ok(text(&files, ITEMS))
}

fn cell(row: usize, column: usize, text: &str) -> TableEdit {
    Set { row, column, text: text.into() }
}

fn paste(row: usize, column: usize, text: &str) -> TableEdit {
    Paste { row, column, text: text.into() }
}

#[test]
fn every_table_of_every_preset_opens_and_explains_its_columns() {
    for preset in presets::ALL {
        let mut files = preset_folder(preset);
        let (titles, before) = (tables(files.folder()), built(&files));
        assert_eq!(titles.len(), if preset == PLANET { 17 } else { 6 });
        for TableTitle { name, meaning } in titles {
            let Table { columns, rows, .. } = table(files.folder(), name).unwrap();
            assert!(!meaning.is_empty(), "{name}");
            assert!(columns.iter().all(|it| it.own.is_none() && !it.meaning.is_empty()), "{name}");
            let all = copied(&Vec::from_iter(rows.iter().map(|row| row.cells.clone())));
            let rows = rows.iter().map(|row| row.number).collect();
            let changes =
                edit_table(files.folder(), name, &[RemoveRows { rows }, paste(2, 0, &all)]);
            files.apply(changes.unwrap());
        }
        assert!(built(&files) == before, "{}", preset.name());
    }
}

#[test]
fn an_edit_keeps_titles_comments_separators_quotes_and_own_columns() {
    let view = table(with_items(GERMAN).folder(), "items").unwrap();
    let columns = view.columns.iter().map(|it| (it.heading.as_str(), it.name.as_str(), it.own));
    assert!(
        columns.take(2).eq([("Notiz", "Notiz", Some(OwnKind::Nothing)), ("Name", "name", None)])
    );
    assert!(view.rows.iter().map(|it| (it.number, it.is_comment)).eq([
        (4, false),
        (5, true),
        (6, false)
    ]));

    assert_eq!(edited(GERMAN, &[cell(6, 2, "2,0")]).unwrap(), GERMAN.replace(";1;", ";2,0;"));
    assert!(
        edit_table(with_items(GERMAN).folder(), "items", &[cell(6, 2, "1")]).unwrap().is_empty()
    );
    let after =
        edited(GERMAN, &[RemoveRows { rows: vec![4] }, InsertRow { row: 4 }, cell(7, 1, "é;")]);
    assert_eq!(
        after.unwrap(),
        "\u{feff}Unsere Dinge\r\n\r\nNotiz;Name;Stack;places\r\n;;;\r\n# Essen, roh\r\n=A1;egg;1;\r\n;\"é;\";;\r\n"
    );
    assert!(
        edited(GERMAN, &[cell(3, 0, "a")]).is_err()
            && edited(GERMAN, &[cell(usize::MAX, 0, "a")]).is_err()
    );
}

#[test]
fn text_never_becomes_a_formula_and_numbers_stay_numbers() {
    let typed = ["=1+1", "-3", "@a", "-0,5", "-1+2", "a,=b"];
    let edits = Vec::from_iter(typed.iter().zip(2..).map(|(text, row)| cell(row, 0, text)));
    let after = edited("name;stack;places\n", &edits).unwrap();
    assert_eq!(after, "name;stack;places\n'=1+1;;\n-3;;\n'@a;;\n-0,5;;\n'-1+2;;\n\"a,=b\";;\n");
    let rows = table(with_items(&after).folder(), "items").unwrap().rows;
    assert!(rows.iter().map(|row| &row.cells[0]).eq(typed));
    assert_eq!(copied(&[vec!["=a".into(), "-3".into(), "b\tc".into()]]), "'=a\t-3\t\"b\tc\"");
}

#[test]
fn a_paste_grows_the_table_steps_over_comments_and_follows_its_headings() {
    const BEFORE: &str = "name,stack,places\na,1,\n# keep\nb,2,\n";
    let pasted = |column, text: &str| edited(BEFORE, &[paste(2, column, text)]);
    let after = "name,stack,places\na,\"7,0\",\n# keep\nb,8,\n,9,\n";
    assert_eq!(pasted(1, "7,0\r\n8\r\n9\r\n").unwrap(), after);
    assert_eq!(pasted(1, "Stack\n7,0\n8\n9").unwrap(), after);
    assert_eq!(pasted(1, "7,0\n\n8\n9").unwrap(), after);
    assert_eq!(pasted(0, "a\n# keep\nb").unwrap(), BEFORE);
    let after = "name,stack,places\na,1,\n# new\n# keep\nb,2,\n";
    assert_eq!(pasted(0, "a\n# new\nb").unwrap(), after);
    assert_eq!(pasted(2, "# of\nx").unwrap(), "name,stack,places\na,1,# of\n# keep\nb,2,x\n");
    let after = "name,stack,places,price\nc,5,,\"x\ny\"\n# keep\nb,2,,\n";
    assert_eq!(pasted(2, "Title\t\t\nStack\tprice\tName\n5\t\"x\ny\"\tc\n").unwrap(), after);
    assert_eq!(pasted(0, "Stack;price;Name\n5;\"x\ny\";c").unwrap(), after);
    assert!(pasted(2, "a\tb").unwrap_err().starts_with("column 2 of the paste has no place"));
    assert_eq!(pasted(0, &"a\n".repeat(2_049)).unwrap_err(), "over the limit of 2048 rows");
    assert_eq!(pasted(0, "name\tname\na\tb").unwrap_err(), "duplicate column \"name\"");
}

#[test]
fn own_columns_come_and_go_with_their_entries_in_the_settings() {
    let mut files = preset_folder(PROVINCES);
    let before = built(&files);
    let mut apply = |edits: &[TableEdit]| {
        files.apply(edit_table(files.folder(), "items", edits).unwrap());
        built(&files)
    };
    let price = [AddColumn { name: "cost".into() }, cell(2, 3, "-12")];
    assert!(apply(&price) == before);
    apply(&[HandOver { name: "Cost".into(), kind: OwnKind::Number }]);
    let bytes = apply(&[RenameColumn { column: 3, name: "price".into() }]);
    let blueprint = terrella::blueprint::Blueprint::parse(&bytes).unwrap();
    let column = blueprint.own_column(terrella::blueprint::TableName::Items, "price");
    assert_eq!(column.unwrap().number(0), Some(-12));
    assert!(apply(&[RemoveColumn { column: 3 }]) == before);
    assert_eq!(files.0[ITEMS], preset_folder(PROVINCES).0[ITEMS]);
    assert_eq!(
        edited(GERMAN, &[RemoveColumn { column: 1 }]).unwrap_err(),
        "the column `name` belongs to the table"
    );
    assert_eq!(
        edited(GERMAN, &[AddColumn { name: "notiz".into() }]).unwrap_err(),
        "duplicate column \"notiz\""
    );
}

#[test]
fn a_missing_or_misspelt_column_and_a_slipped_row_can_be_mended() {
    const BEFORE: &str = "name,stak\na,1\nb,2,5\n";
    let rename = RenameColumn { column: 1, name: "stack".into() };
    assert_eq!(edited(BEFORE, &[rename]).unwrap(), "name,stack\na,1\nb,2,5\n");
    assert_eq!(edited(BEFORE, &[cell(2, 3, "x")]).unwrap(), "name,stak,places\na,1,x\nb,2,,5\n");
    assert_eq!(edited(BEFORE, &[cell(3, 4, "")]).unwrap(), "name,stak\na,1\nb,2\n");
}

#[test]
fn a_workbook_becomes_the_same_table_in_csv_and_is_kept() {
    let mut files = preset_folder(PLANET);
    files.0.remove("smelting.csv");
    let items = table(files.folder(), "items").unwrap().rows;
    let [a, b, c] = [0, 1, 2].map(|row| items[row].cells[0].as_str());
    let cells = [
        ("A1:C1", "Furnaces"),
        ("A3", "item"),
        ("B3", "result"),
        ("C3", "seconds"),
        ("A4", a),
        ("B4:B5", c),
        ("C4", "><f>2+2</f><v>4</v>"),
        ("D4", "=a note"),
        ("A5", b),
        ("D5", "s='1'><v>45413</v>"),
    ];
    let workbook = test_workbook(&[("notes", &[("A1", "mine")]), ("smelting", &cells)]);
    put(&mut files, "smelting.xlsx", workbook.clone());
    put(&mut files, "smelting (original).xlsx", "older");
    let before = built(&files);
    assert!(table(files.folder(), "smelting").unwrap().is_workbook);
    files.apply(edit_table(files.folder(), "smelting", &[]).unwrap());
    assert!(built(&files) == before);
    assert_eq!(files.0["smelting (original 2).xlsx"], workbook);
    let rows = format!(
        "Furnaces,,,\n,,,\nitem,result,seconds,\n{a},{c},4,'=a note\n{b},{c},,2024-05-01\n"
    );
    assert_eq!(text(&files, "smelting.csv"), format!("\u{feff}{rows}"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_cell_comes_back_and_no_other_changes(
        edits in vec((4..9usize, 0..4usize, r#"[=\-'";,|\t\n\ra1é ]{0,5}"#), 1..5),
    ) {
        let mut files = with_items(&GERMAN.replace("# ", ""));
        let mut expected = vec![vec![String::new(); 4]; 5];
        let read = |files: &Memory, cells: &mut Vec<Vec<String>>| {
            let rows = table(files.folder(), "items").unwrap().rows;
            rows.into_iter().for_each(|row| cells[row.number - 4] = row.cells);
        };
        read(&files, &mut expected);
        for (row, column, text) in edits {
            files.apply(edit_table(files.folder(), "items", &[cell(row, column, &text)]).unwrap());
            expected[row - 4][column] = text;
        }
        let mut found = vec![vec![String::new(); 4]; 5];
        read(&files, &mut found);
        prop_assert_eq!(found, expected);
    }
}

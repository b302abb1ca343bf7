use super::*;
use crate::input::Value;
use std::io::{Cursor, Write};

const LAYOUT: Layout = Layout { columns: &["name", "share"], optional: 0, max_rows: 3 };

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<(String, f64)>, String> {
    let mut rows = Vec::new();
    let outcome = LAYOUT.read(Path::new("ores.csv"), bytes.as_ref(), |row| {
        rows.push((row.get("name", Value::name)?, row.get("share", Value::number)?));
        Ok(())
    });
    outcome.map(|()| rows).map_err(|error| error.to_string())
}

fn clean() -> Result<Vec<(String, f64)>, String> {
    Ok(vec![("iron".to_owned(), 0.35), ("café".to_owned(), 0.1)])
}

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    for text in [
        "name,share\niron,0.35\ncafé,0.1\n",
        "\u{feff}Name;Share\r\niron;0,35\r\ncafé;10%",
        "sep=;\rname;share;\riron;35 %;\r;;\r  \rcafe\u{301};0,1;\r;;\r",
        "Ores, by name\n\nshare\tnotes\tNAME \n0.35\t\"two\nlines\"\tiron\n\tsee above\t\n.1\t\tcafé\n",
        "\"name\",\"share\"\n# a comment\n\"iron\",\"0,35\"\n café , 0.1\n\n\n",
    ] {
        assert_eq!(read(text), clean(), "{text:?}");
    }
    let wide = "\u{feff}name\tshare\r\niron\t0.35\r\ncafé\t0.1\r\n".encode_utf16();
    assert_eq!(read(wide.flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), clean());
}

#[test]
fn refusals_name_the_row_that_a_spreadsheet_shows() {
    for (text, message) in [
        (
            "t\r\n\r\nname,share,note\r\na,1,\"x\r\ny\"\r\n\r\nb,lots\r\n",
            "row 6, column `share`: found \"lots\"",
        ),
        ("name,share\niron,\n", "row 2, column `share`: found nothing, expected a number"),
        ("name,share,note\niron,1,\nTotal,1,\n", "row 3: this looks like a row of totals"),
        ("name,share\niron,0,35\n", "row 2: the row has more cells than the header"),
        ("name,share,depth\niron,0,35,\n", "row 2: the row has more cells than the header"),
        ("name,share,note\niron,1,\"oops\ngold,1,\n", "row 2: a quotation mark opens"),
        ("name,shaer\n", "row 1: the column `share` is missing; is \"shaer\" meant"),
        ("name,share,Share\n", "row 1: duplicate column \"share\""),
        ("name,share\na,1\nb,1\nc,1\nd,1\n", "row 5: over the limit of 3 rows"),
        ("iron,0.35\n", "found no header"),
        ("", "found no header"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with("ores.csv") && error.contains(message), "{error}");
    }
    let endless = format!("name,share\n{}", "x".repeat(1 << 20));
    assert!(read(endless).unwrap_err().contains("row 2: over the limit of 65536 bytes"));
}

#[test]
fn a_table_in_another_encoding_is_refused_as_a_whole() {
    // In Windows-1252 the first name is "Ã©", which would pass for the UTF-8 of "é".
    for (text, row) in [
        (&b"name,share\ncaf\xe9,1\n"[..], 2),
        (b"name,share,note\n\xc3\xa9,1,\niron,1,d\xe9j\xe0\n", 3),
        (b"Erzvorr\xe4te\nname,share\niron,1\n", 1),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(&format!("row {row}: the text is not UTF-8")), "{error}");
    }
}

#[test]
fn the_error_of_a_formula_is_no_name_in_any_language() {
    for error in ["#REF!", "#NAME?", "#N/A", "#BEZUG!", "#¡REF!", "#ССЫЛКА!", "#DIV/0!", "Err:502"]
    {
        let message = read(format!("name,share\n{error},1\n")).unwrap_err();
        assert!(
            message.contains(&format!("`name`: found {error}, which is the error")),
            "{message}"
        );
    }
    for name in ["#1", "#FFF", "#hey!", "REF!"] {
        assert_eq!(read(format!("name,share\n{name},1\n")), Ok(vec![(name.to_owned(), 1.0)]));
    }
}

type Cells<'a> = &'a [(&'a str, &'a str)];

pub(crate) fn workbook(sheets: &[(&str, Cells)]) -> Vec<u8> {
    workbook_with(sheets, "")
}

/// A workbook with these sheets, each a list of cells such as `("B2", "iron")`. A place such as
/// `B2:B4` is merged, and a text with `<` in it is the cell's XML from its attributes on.
fn workbook_with(sheets: &[(&str, Cells)], calculation: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let relation = |id: &str, kind: &str, target: &str| {
        let base = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='{id}' Type='{base}/{kind}' Target='{target}'/>")
    };
    let (mut listed, mut relations) = (String::new(), String::new());
    for (name, cells) in sheets {
        listed += &format!("<sheet name='{name}' r:id='{name}'/>");
        relations += &relation(name, "worksheet", &format!("worksheets/{name}.xml"));
        let (mut data, mut merged) = (String::new(), String::new());
        for (range, text) in *cells {
            let at = range.split(':').next().unwrap();
            if at != *range {
                merged += &format!("<mergeCell ref='{range}'/>");
            }
            data += &match text.parse::<f64>() {
                Ok(_) => format!("<c r='{at}'><v>{text}</v></c>"),
                Err(_) if text.contains('<') => format!("<c r='{at}' {text}</c>"),
                Err(_) => format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>"),
            };
        }
        let xml = format!(
            "<worksheet><sheetData>{data}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"
        );
        add(&format!("xl/worksheets/{name}.xml"), xml);
    }
    let root = relation("root", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!("<workbook><sheets>{listed}</sheets>{calculation}</workbook>"));
    // The style of number 1 is a date's.
    let styles = "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs>";
    add("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>"));
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_reads_from_the_sheet_that_holds_the_table() {
    let table: &[_] = &[
        ("A1", "Ores"),
        ("B3", "Name"),
        ("C3", "Share"),
        ("B4", "iron"),
        ("C4", "0.35"),
        ("B6", "café"),
        ("C6", "10%"),
        ("XFD1048576", "stray"),
    ];
    assert_eq!(read(workbook(&[("Notes", &[("A1", "name")]), ("Sheet2", table)])), clean());
    assert_eq!(read(workbook(&[("Old", &table[..5]), ("Ores", table)])), clean());
    assert!(
        read(workbook(&[("A", table), ("B", table)])).unwrap_err().contains("both `A` and `B`")
    );
    assert!(read(workbook(&[("A", &table[..6])])).unwrap_err().contains("row 6, column `share`"));
    assert!(read(&workbook(&[("A", table)])[..200]).unwrap_err().contains("an xlsx workbook"));
}

#[test]
fn merged_cells_read_as_they_look() {
    let sheet = |cells: Cells| read(workbook(&[("A", cells)]));
    let both = Ok(vec![("iron".to_owned(), 0.35), ("gold".to_owned(), 0.35)]);
    let header = [("A1", "name"), ("B1", "share")];
    let down = [("A2", "iron"), ("B2:B4", "0.35"), ("A4", "gold")];
    assert_eq!(sheet(&[&header[..], &down].concat()), both);
    // LibreOffice keeps what a merge hides.
    assert_eq!(sheet(&[&header[..], &down, &[("B4", "0.9")]].concat()), both);
    // A wide title, a header of two rows with a wide column, and an entry that is two rows high.
    let ornate = [
        ("A1:D1", "Ores"),
        ("A2:B3", "name"),
        ("C2:C3", "share"),
        ("D3", "note"),
        ("A4:B5", "iron"),
        ("C4:C5", "0.35"),
        ("D5", "heavy"),
        ("A6:B6", "café"),
        ("C6", "0.1"),
    ];
    assert_eq!(sheet(&ornate), clean());
    let across = sheet(&[&header[..], &[("A2:B2", "7")]].concat());
    assert_eq!(across, Ok(vec![("7".to_owned(), 7.0)]));

    let places = Vec::from_iter((2..700).map(|row| format!("XFD{row}")));
    let notes = Vec::from_iter(places.iter().map(|at| (at.as_str(), "x")));
    let vast = sheet(&[&header[..], &[("C1:XFC999", "")], &notes].concat());
    assert!(vast.unwrap_err().contains("over the limit of 10000000 merged cells"));
}

#[test]
fn a_cell_without_a_value_is_refused_unless_its_column_is_ignored() {
    let with = |cells: Cells, calculation| {
        let top = [("A1", "name"), ("B1", "share"), ("A2", "iron"), ("B2", "0.35")];
        read(workbook_with(&[("A", &[&top, cells].concat())], calculation))
    };
    for (xml, cause) in [
        ("><f>A2</f><v/>", "the formula here has no stored result"),
        ("><f t='shared' si='0'/>", "the formula here has no stored result"),
        ("t='e'><f>Gone!A1</f><v>#REF!</v>", "found #REF!, which is the error of a formula"),
        ("t='e'><v>#GETTING_DATA</v>", "which is the error of a formula"),
        ("t='d'><v>2024-05-01</v>", "has made a date"),
    ] {
        let error = with(&[("A3", xml), ("B3", xml)], "").unwrap_err();
        assert!(error.contains("row 3, column `name`: ") && error.contains(cause), "{error}");
        assert_eq!(with(&[("A3", "café"), ("B3", "0.1"), ("C3", xml)], ""), clean());
    }
    let computed =
        [("A3", "café"), ("B3", "><f>1/10</f><v>0.1</v>"), ("A4", "t='str'><f>C1</f><v/>")];
    assert_eq!(with(&computed, ""), clean());
    let zero = [("A3", "café"), ("B3", "><f>C1</f><v>0</v>")];
    assert_eq!(with(&zero, "").unwrap()[1].1, 0.0);
    let error = with(&zero, r#"<calcPr fullCalcOnLoad="1"/>"#).unwrap_err();
    assert!(error.contains("`share`: the formula here has no stored result"), "{error}");
}

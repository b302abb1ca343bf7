use super::*;
use std::io::{Cursor, Write};

const LAYOUT: Layout = Layout { columns: &["name", "share"], max_rows: 3 };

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
    assert!(
        read(b"name,share\ncaf\xe9,1\n").unwrap_err().contains("`name`: the text is not UTF-8")
    );
    let endless = format!("name,share\n{}", "x".repeat(1 << 20));
    assert!(read(endless).unwrap_err().contains("row 2: over the limit of 65536 bytes"));
}

/// A workbook with these sheets, each a list of cells such as `("B2", "iron")`.
fn workbook(sheets: &[(&str, &[(&str, &str)])]) -> Vec<u8> {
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
        let cells = cells.iter().map(|(at, text)| match text.parse::<f64>() {
            Ok(_) => format!("<c r='{at}'><v>{text}</v></c>"),
            Err(_) => format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>"),
        });
        let xml =
            format!("<worksheet><sheetData>{}</sheetData></worksheet>", String::from_iter(cells));
        add(&format!("xl/worksheets/{name}.xml"), xml);
    }
    let root = relation("root", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!("<workbook><sheets>{listed}</sheets></workbook>"));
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

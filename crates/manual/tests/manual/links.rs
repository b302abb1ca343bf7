//! Links lead to a file and a heading, and the README leads to every page.

use crate::pages::{self, project};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::{collections::BTreeSet, fs, path::Path};

/// The README of the C release, whose links begin at that release's folder.
const OF_THE_RELEASE: &str = "xtask/src/dist/files/c.md";

fn links(text: &str) -> impl Iterator<Item = String> {
    Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.into_string()).filter(|link| !link.starts_with("https://"))
        }
        _ => None,
    })
}

/// The anchors that GitHub gives a page's headings.
fn anchors(text: &str) -> BTreeSet<String> {
    let (mut anchors, mut words) = (BTreeSet::new(), String::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.insert(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let mut broken = Vec::new();
    for page in pages::all().iter().filter(|page| page.path != OF_THE_RELEASE) {
        let own = project().join(&page.path);
        for link in links(&page.text) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let file = if file.is_empty() { own.clone() } else { own.with_file_name(file) };
            let has_anchor =
                |file: &Path| anchors(&fs::read_to_string(file).unwrap()).contains(anchor);
            if !file.exists() || !anchor.is_empty() && !has_anchor(&file) {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = fs::read_to_string(project().join("README.md")).unwrap();
    let linked = BTreeSet::from_iter(links(&readme));
    for page in pages::all().iter().filter(|page| page.path.starts_with("docs/")) {
        assert!(linked.contains(&page.path), "README.md lacks {}", page.path);
    }
}

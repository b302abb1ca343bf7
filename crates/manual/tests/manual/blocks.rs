//! No block of code escapes the tests: its label and its page say which one reads it.

use crate::pages::{self, Page};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

pub struct Block<'a> {
    pub line: usize,
    /// The language, and for a part of a blueprint also its file.
    pub label: &'a str,
    pub code: &'a str,
}

/// The blocks of a page. Tests find them by their fences, so any other form fails.
pub fn blocks(page: &Page) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    for (event, range) in Parser::new(&page.text).into_offset_iter() {
        let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
        let before = &page.text[..range.start];
        let line = before.matches('\n').count() + 1;
        let parts = (page.text[range].strip_prefix("```"))
            .and_then(|block| block.strip_suffix("```")?.split_once('\n'))
            .filter(|_| kind != CodeBlockKind::Indented && before.ends_with('\n'));
        let Some((label, code)) = parts else {
            panic!("{}:{line}: put the block between lines that begin with ```", page.path)
        };
        blocks.push(Block { line, label, code });
    }
    blocks
}

/// The pages that the command's own tests follow, step by step.
const TUTORIALS: [&str; 4] =
    ["docs/designing.md", "docs/overworld.md", "docs/painted-land.md", "docs/recipes.md"];

fn is_checked(page: &str, block: &Block) -> bool {
    match block.label.split_once(' ').unwrap_or((block.label, "")) {
        ("rust", "") => include_str!("rust.rs").contains(&format!("samples!(\"{page}\")")),
        // `cargo xtask capi` compiles these.
        ("c" | "asm", "") => page.starts_with("docs/") || page == "starters/gba/README.md",
        // The tests of the npm package run these.
        ("js", "") => ["docs/javascript.md", "crates/wasm/package/README.md"].contains(&page),
        // Commands, their output and lines for other people's build tools are not compiled.
        ("sh" | "console" | "text" | "json" | "cmake" | "make", _) | ("toml", "Cargo.toml") => true,
        ("toml" | "csv", file) => {
            TUTORIALS.contains(&page)
                || crate::blueprints::PAGES.contains(&page) && !file.is_empty()
        }
        _ => false,
    }
}

#[test]
fn every_block_is_of_a_kind_that_a_test_reads() {
    let mut unchecked = Vec::new();
    for page in pages::all() {
        for block in blocks(&page) {
            // The pages are read as they are, so rustdoc's hidden lines would show.
            let has_hidden =
                block.label == "rust" && block.code.lines().any(|it| it.starts_with("# "));
            if has_hidden || !is_checked(&page.path, &block) {
                unchecked.push(format!("{}:{}: ```{}", page.path, block.line, block.label));
            }
        }
    }
    assert!(unchecked.is_empty(), "no test reads these; see docs/testing.md: {unchecked:#?}");
}

//! Where the Game Boy Advance's cycles go: by function, and by the line that charges for them.

use super::emulator::Console;
use anyhow::Result;
use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    path::Path,
};
use xshell::{Shell, cmd};

const ROWS: usize = 25;
const LONG_CYCLES: u32 = 20_000;

/// One call that the program timed.
struct Span {
    units: u32,
    cycles: u32,
}

/// A function that an instruction belongs to, and the line in it.
struct Frame {
    function: String,
    place: String,
}

/// For each address, the functions that were inlined there, from the innermost outwards.
type Sources = HashMap<u32, Vec<Frame>>;

/// Runs a program that prints `span UNITS CYCLES` after each call that it times.
pub fn print(shell: &Shell, program: &Path, mut console: Console) -> Result<()> {
    let sources = look_up(shell, program)?;
    let charges: HashMap<u32, &str> = sources
        .iter()
        .filter_map(|(&address, frames)| Some((address, charging_line(frames)?)))
        .collect();
    console.start_profile(charges.keys().copied())?;
    let output = console.finish()?;
    let mut groups = HashMap::<BTreeSet<_>, Vec<_>>::new();
    for (marks, span) in output.numbers("marks").zip(output.numbers("span")) {
        let lines = marks.iter().map(|address| charges[address]).collect();
        groups.entry(lines).or_default().push(Span { units: span[0], cycles: span[1] });
    }
    print_charges(Vec::from_iter(groups));

    let counts = console.counts()?;
    let in_all = Vec::from_iter(counts.iter().map(|&[address, cycles, _]| (address, cycles)));
    let in_longest = Vec::from_iter(counts.iter().map(|&[address, _, cycles]| (address, cycles)));
    let linked_function = |frames: &[Frame]| frames.last().map(|frame| frame.function.clone());
    let line = |frames: &[Frame]| own_frame(frames).map(|frame| frame.place.clone());
    print_shares("all calls, by linked function", &in_all, &sources, linked_function);
    print_shares("all calls, by source function", &in_all, &sources, source_function);
    print_shares("all calls, by line", &in_all, &sources, line);
    print_shares("the longest call, by source function", &in_longest, &sources, source_function);
    Ok(())
}

/// The innermost frame that is not the standard library's.
fn own_frame(frames: &[Frame]) -> Option<&Frame> {
    frames.iter().find(|frame| !frame.place.contains("library/")).or(frames.last())
}

fn source_function(frames: &[Frame]) -> Option<String> {
    let frame = own_frame(frames)?;
    Some(format!("{} in {}", frame.function, frame.place.split(':').next()?))
}

fn look_up(shell: &Shell, program: &Path) -> Result<Sources> {
    let mut addresses = String::new();
    for symbol in cmd!(shell, "arm-none-eabi-nm --defined-only -S {program}").read()?.lines() {
        if let [start, bytes, "t" | "T" | "W" | "d" | "D", _] =
            Vec::from_iter(symbol.split(' '))[..]
        {
            let (start, bytes) = (u32::from_str_radix(start, 16)?, u32::from_str_radix(bytes, 16)?);
            addresses
                .extend((start..start + bytes).step_by(2).map(|at| format!("{:#x}\n", at & !1)));
        }
    }
    let listing = cmd!(shell, "arm-none-eabi-addr2line -a -f -i -C -e {program}")
        .stdin(addresses)
        .ignore_stderr()
        .read()?;
    let mut sources = Sources::new();
    let (mut lines, mut address) = (listing.lines(), 0);
    while let Some(line) = lines.next() {
        if let Some(digits) = line.strip_prefix("0x") {
            address = u32::from_str_radix(digits, 16)?;
        } else {
            let place = lines.next().and_then(|place| place.split(' ').next()).unwrap_or_default();
            let in_project = place.rsplit_once("crates/core/src/").map(|(_, rest)| rest);
            let place =
                in_project.or(place.find("library/").map(|at| &place[at..])).unwrap_or(place);
            let frame = Frame { function: line.into(), place: place.into() };
            sources.entry(address).or_default().push(frame);
        }
    }
    Ok(sources)
}

/// The line that called `Budget::spend`, if this instruction is part of that.
fn charging_line(frames: &[Frame]) -> Option<&str> {
    let charges = |frame: &Frame| ["budget.rs", "meter.rs"].iter().any(|f| frame.place.contains(f));
    let spend =
        frames.iter().position(|frame| charges(frame) && frame.function.contains("spend"))?;
    Some(&frames[spend..].iter().find(|frame| !charges(frame))?.place)
}

/// Each group holds the calls in which the same lines charged the budget.
fn print_charges(mut groups: Vec<(BTreeSet<&str>, Vec<Span>)>) {
    let total = |spans: &[Span], of: fn(&Span) -> u32| -> u64 {
        spans.iter().map(|span| u64::from(of(span))).sum()
    };
    groups.sort_by_key(|(_, spans)| Reverse(total(spans, |span| span.cycles)));
    println!("\n  calls  units/call  cycles/call   longest  cycles/unit     worst  charged at");
    // A long step can make a tick overrun, however rare it is.
    let has_long_step = |spans: &[Span]| spans.iter().any(|span| span.cycles > LONG_CYCLES);
    let (most, rest) = groups.split_at(groups.len().min(3 * ROWS));
    let long = rest.iter().filter(|(_, spans)| has_long_step(spans)).take(ROWS);
    for (lines, spans) in most.iter().chain(long) {
        let (units, cycles) = (total(spans, |span| span.units), total(spans, |span| span.cycles));
        let calls = spans.len() as u64;
        println!(
            "{calls:7} {:11} {:12} {:9} {:12} {:9}  {}",
            units / calls,
            cycles / calls,
            spans.iter().map(|span| span.cycles).max().unwrap_or(0),
            cycles / units.max(1),
            spans.iter().map(|span| span.cycles / span.units.max(1)).max().unwrap_or(0),
            Vec::from_iter(lines.iter().copied()).join(" "),
        );
    }
}

fn print_shares(
    title: &str,
    counts: &[(u32, u32)],
    sources: &Sources,
    name: impl Fn(&[Frame]) -> Option<String>,
) {
    let mut by_name = HashMap::<String, u64>::new();
    for (address, cycles) in counts.iter().filter(|&&(_, cycles)| cycles > 0) {
        let name = sources.get(address).and_then(|frames| name(frames));
        *by_name.entry(name.unwrap_or_default()).or_default() += u64::from(*cycles);
    }
    let total: u64 = by_name.values().sum();
    let mut rows: Vec<_> = by_name.into_iter().collect();
    rows.sort_by_key(|(_, cycles)| Reverse(*cycles));
    println!("\n{total} cycles in {title}");
    for (name, cycles) in rows.iter().take(ROWS) {
        println!("{:6.1} % {cycles:11}  {name}", 100.0 * *cycles as f64 / total as f64);
    }
}

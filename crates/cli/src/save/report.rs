//! `terrella save info` and `terrella save check`.

use crate::{
    open_save::{ImagesArgs, PartArgs, advise},
    output,
};
use anyhow::{Result, bail};
use std::path::Path;
use terrella::{ChunkUse, DimensionId, SlotInfo, medium::Geometry};
use terrella_host::save::{Access, DimensionInfo, Info, Save};

pub fn check(path: &Path, slot: Option<u8>, images: &ImagesArgs) -> Result<()> {
    let mut file = images.open(path, Access::Read)?;
    let damage = file.check(slot).map_err(advise)?;
    if !damage.is_empty() {
        // On standard error, so that a closed pipe cannot turn damage into success.
        damage.iter().for_each(output::note);
        bail!("{} is damaged; `terrella save repair` copies out the rest", path.display());
    }
    let slot = first_in_use(&file.slots()?);
    let save = Save::within(file, slot, DimensionId::FIRST).ok();
    let dropped = save.and_then(|save| dropped_commit(save.info()));
    let remark = dropped.map(|remark| format!("; {remark}")).unwrap_or_default();
    output::print(format_args!("{} is sound{remark}", path.display()))
}

pub fn info(path: &Path, part: &PartArgs) -> Result<()> {
    let mut file = part.images.open(path, Access::Read)?;
    let slots = file.slots().map_err(advise)?;
    let slot = part.slot.unwrap_or(first_in_use(&slots));
    let save = Save::within(file, slot, part.dimension()).map_err(advise)?;
    let info = save.info();
    let mut lines = summary(info);
    lines.push(format!("\ndimensions of slot {slot}:"));
    lines.extend(info.dimensions.iter().map(dimension_line));
    if !info.largest_chunks.is_empty() {
        lines.push(format!("largest chunks of slot {slot}:"));
        lines.extend(info.largest_chunks.iter().map(chunk_line));
    }
    lines.push("slots:".into());
    lines.extend(slots.iter().map(slot_line));
    output::print(lines.join("\n"))
}

fn first_in_use(slots: &[(u8, SlotInfo)]) -> u8 {
    slots.first().map_or(0, |&(slot, _)| slot)
}

fn summary(info: &Info) -> Vec<String> {
    let medium = match info.geometry {
        Geometry::File => "file".to_owned(),
        Geometry::Sram { bytes } => format!("sram, {bytes} bytes"),
        Geometry::Nor { bytes, sector_bytes, .. } => {
            format!("nor, {bytes} bytes in sectors of {sector_bytes}")
        }
    };
    let mut lines = vec![
        format!("seed: {}", info.seed),
        format!("blueprint: {}", info.preset.unwrap_or("custom")),
        format!("height: {}", info.height.blocks()),
        format!("format: {}", info.format),
        format!("medium: {medium}"),
        format!("edited chunks: {}", info.chunks),
        format!("game records: {}", info.records),
        format!("bytes used: {}", info.used_bytes),
    ];
    lines.extend(info.room_bytes.map(|bytes| format!("bytes free: {bytes}")));
    lines.push(format!("slot: {}", info.slot));
    lines.push(format!("dimension: {}", info.dimension.0));
    lines.push(format!("clock: {}", clock(info.clock_ms)));
    lines.extend(dropped_commit(info).map(|remark| format!("note: {remark}")));
    lines
}

fn dimension_line(&DimensionInfo { id, preset, height, chunks, .. }: &DimensionInfo) -> String {
    let blueprint = preset.unwrap_or("custom");
    format!("  {}: {blueprint}, height {}, chunks {chunks}", id.0, height.blocks())
}

fn chunk_line(ChunkUse { dimension, chunk, bytes, .. }: &ChunkUse) -> String {
    format!("  {chunk} in dimension {}: {bytes} bytes", dimension.0)
}

fn slot_line((slot, info): &(u8, SlotInfo)) -> String {
    let seed = info.seed.map_or("lost".into(), |seed| seed.to_string());
    let (clock, SlotInfo { chunks, used_bytes, .. }) = (clock(info.clock_ms), info);
    format!("  {slot}: seed {seed}, clock {clock}, chunks {chunks}, bytes {used_bytes}")
}

/// Hours, minutes and seconds.
fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Says that a commit is left out. In a short image, that may be because a copy broke off.
fn dropped_commit(info: &Info) -> Option<String> {
    info.dropped_commit.then(|| match info.trimmed_bytes {
        0 => "a later commit was never finished, and is left out".into(),
        bytes => format!(
            "a later commit is incomplete, and is left out; the image lacks its last {bytes} bytes, \
             so look for a whole copy"
        ),
    })
}

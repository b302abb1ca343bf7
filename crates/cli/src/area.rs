//! The rectangle of the world that a command covers.

use anyhow::{Context, Result};
use terrella::{ColumnPos, OutOfWorld};
use terrella_export::Area;

#[derive(clap::Args)]
#[command(next_help_heading = "Area")]
pub struct AreaArgs {
    /// The corner with the lowest x and z [default: centred on 0,0, or without --size on the spawn point]
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_column)]
    origin: Option<ColumnPos>,
    /// Columns from west to east and from north to south
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = parse_size)]
    size: Option<[u32; 2]>,
}

impl AreaArgs {
    /// With no area given it lies around the spawn point, since 0,0 may be far out at sea.
    pub fn resolve(
        &self,
        default_size: [u32; 2],
        spawn: impl FnOnce() -> Result<ColumnPos>,
    ) -> Result<Area> {
        let centre = match (self.origin, self.size) {
            (None, None) => spawn()?,
            _ => ColumnPos::ORIGIN,
        };
        let [width, depth] = self.size.unwrap_or(default_size);
        let centred = [(centre.x(), width), (centre.z(), depth)]
            .map(|(at, side)| i64::from(at) - i64::from(side / 2));
        let [x, z] = self.origin.map_or(centred, |at| [at.x().into(), at.z().into()]);
        let far = [x + i64::from(width) - 1, z + i64::from(depth) - 1];
        let reaching = || format!("the area reaches {},{}", far[0], far[1]);
        let first = column(x, z).with_context(reaching)?;
        Area::new(first, [width, depth]).with_context(reaching)
    }
}

fn column(x: i64, z: i64) -> Result<ColumnPos, OutOfWorld> {
    let narrow = |value| i32::try_from(value).map_err(|_| OutOfWorld::Horizontal);
    ColumnPos::new(narrow(x)?, narrow(z)?)
}

fn pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

pub fn parse_column(text: &str) -> Result<ColumnPos> {
    let [x, z] = pair(text, &[',']).context("expected two whole numbers, such as -40,8")?;
    Ok(column(x, z)?)
}

fn parse_size(text: &str) -> Result<[u32; 2]> {
    let size = pair(text, &['x', 'X', '×']).filter(|size| !size.contains(&0));
    size.context("expected two whole numbers from 1, such as 512x256")
}

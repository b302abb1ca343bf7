//! The core's ten-thousandths, as a designer types them.

use crate::input::{Problem, Value};
use std::ops::RangeInclusive;
use terrella::blueprint::WHOLE;

pub(super) fn read(value: Value, range: RangeInclusive<i32>) -> Result<i32, Problem> {
    let exact = value.number()? * f64::from(WHOLE);
    let rounded = exact.round() as i32;
    // A spreadsheet's arithmetic leaves dust far below this.
    if rounded == 0 && exact.abs() > 1e-6 {
        return Err(value.invalid("a number no finer than 0.0001, which is 0.01%"));
    }
    if range.contains(&rounded) {
        return Ok(rounded);
    }
    let (least, most) = (text(*range.start()), text(*range.end()));
    let per_cent =
        !value.text().contains('%') && range.contains(&(rounded / 100)) && rounded > WHOLE;
    let hint = if per_cent { format!("; did you mean {}%?", value.text()) } else { String::new() };
    Err(value.invalid(format!("a number from {least} to {most}{hint}")))
}

pub(super) fn text(ten_thousandths: impl Into<i32>) -> String {
    (f64::from(ten_thousandths.into()) / f64::from(WHOLE)).to_string()
}

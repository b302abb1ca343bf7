//! One typed value: a cell of a table or a setting.

use super::{Problem, name::folded};
use std::ops::RangeInclusive;
use unicode_normalization::UnicodeNormalization;

/// In pairs, so that no language has one without the other. The later ones are what spreadsheets
/// write into a CSV file for true and false.
const YES_AND_NO: [[&str; 2]; 21] = [
    ["yes", "no"],
    ["y", "n"],
    ["true", "false"],
    ["on", "off"],
    ["1", "0"],
    ["wahr", "falsch"],
    ["vrai", "faux"],
    ["verdadero", "falso"],
    ["verdadeiro", "falso"],
    ["vero", "falso"],
    ["waar", "onwaar"],
    ["sant", "falskt"],
    ["sand", "falsk"],
    ["sann", "usann"],
    ["tosi", "epätosi"],
    ["prawda", "fałsz"],
    ["pravda", "nepravda"],
    ["igaz", "hamis"],
    ["doğru", "yanliş"],
    ["истина", "ложь"],
    ["істина", "хибність"],
];

/// A value as it was typed, without the space around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    /// Wraps typed text.
    pub fn new(text: &'a str) -> Self {
        Self(text.trim())
    }

    /// The text itself.
    pub fn text(self) -> &'a str {
        self.0
    }

    /// Whether nothing was typed.
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn invalid(self, expected: impl Into<String>) -> Problem {
        if self.is_empty() {
            return Problem::Empty(expected.into());
        }
        Problem::Invalid { found: self.0.chars().take(80).collect(), expected: expected.into() }
    }

    /// The text, which has to be there.
    pub(crate) fn filled(self, expected: &str) -> Result<&'a str, Problem> {
        if self.is_empty() { Err(self.invalid(expected)) } else { Ok(self.0) }
    }

    /// The text with its accents composed, so that every system spells it alike.
    pub(crate) fn composed(self) -> String {
        if self.0.is_ascii() { self.0.into() } else { self.0.nfc().collect() }
    }

    /// A name in any script, with its accents composed.
    pub fn name(self) -> Result<String, Problem> {
        if self.filled("a name")?.contains(char::is_control) {
            return Err(self.invalid("a name without line breaks or control characters"));
        }
        Ok(self.composed())
    }

    /// A number, with a decimal point or comma; `35%` is 0.35.
    pub fn number(self) -> Result<f64, Problem> {
        let plain = self.in_ascii();
        let (digits, divisor) = match plain.strip_suffix('%') {
            Some(digits) => (digits.trim_end(), 100.0),
            None => (plain.as_str(), 1.0),
        };
        ungrouped(digits)
            .and_then(|digits| digits.parse::<f64>().ok())
            .filter(|number| number.is_finite())
            .map(|number| number / divisor)
            .ok_or_else(|| self.invalid("a number"))
    }

    /// A whole number within `range`.
    pub fn integer(self, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let refusal =
            || self.invalid(format!("a whole number from {} to {}", range.start(), range.end()));
        let number = match self.0.parse() {
            Ok(number) => number,
            Err(_) if is_thousands_or_decimals(&self.in_ascii()) => {
                return Err(self.invalid(
                    "a whole number without a separator, which could mark thousands or decimals",
                ));
            }
            Err(_) => match self.number() {
                Ok(number) if number.fract() == 0.0 && !self.in_ascii().ends_with('%') => {
                    number as i64
                }
                _ => return Err(refusal()),
            },
        };
        if range.contains(&number) { Ok(number) } else { Err(refusal()) }
    }

    /// Yes or no, also as spreadsheets in the most widespread languages save them.
    pub fn flag(self) -> Result<bool, Problem> {
        let word = folded(self.0);
        let pair = YES_AND_NO.iter().find(|pair| pair.contains(&word.as_str()));
        pair.map(|[yes, _]| *yes == word).ok_or_else(|| self.invalid("yes or no"))
    }

    /// A colour as `#rrggbb` or `#rgb`; the long form may go without its `#`.
    pub fn colour(self) -> Result<[u8; 3], Problem> {
        let plain = self.in_ascii();
        let digits = plain.strip_prefix('#').unwrap_or(&plain);
        let nibbles: Option<Vec<u8>> =
            digits.chars().map(|digit| digit.to_digit(16).map(|nibble| nibble as u8)).collect();
        match nibbles.as_deref() {
            Some(&[r, g, b]) if plain.starts_with('#') => Ok([r * 17, g * 17, b * 17]),
            Some(long @ [_, _, _, _, _, _]) => Ok([0, 2, 4].map(|at| long[at] << 4 | long[at + 1])),
            _ => Err(self.invalid("a colour such as #9cbba9")),
        }
    }

    /// Full-width digits, no-break spaces and the typographic minus as their plain forms.
    fn in_ascii(self) -> String {
        if self.0.is_ascii() {
            return self.0.into();
        }
        self.0.nfkc().map(|sign| if sign == '\u{2212}' { '-' } else { sign }).collect()
    }
}

/// Whether the text is like `1,500` or `1.000`, which countries read differently.
fn is_thousands_or_decimals(text: &str) -> bool {
    text.split_once([',', '.']).is_some_and(|(head, tail)| is_grouped([head, tail].into_iter()))
}

fn is_grouped<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().unwrap_or_default().trim_start_matches(['-', '+']);
    (1..=3).contains(&first.len())
        && digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && digits(group))
}

/// The number without thousands separators and with a decimal point. The last point or comma is
/// the decimal sign, unless it occurs more than once.
fn ungrouped(text: &str) -> Option<String> {
    const SEPARATORS: [char; 4] = [',', '.', ' ', '\''];
    let decimal_sign = text.rfind([',', '.']).filter(|&at| !text[..at].contains(&text[at..=at]));
    let (whole, decimals) = text.split_at(decimal_sign.unwrap_or(text.len()));
    let sound = !whole.contains(SEPARATORS) || is_grouped(whole.split(SEPARATORS));
    sound.then(|| whole.replace(SEPARATORS, "") + &decimals.replace(',', "."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_their_writers_meant_them() {
        for typed in ["0.35", "0,35", "35%", "35 %", "35\u{a0}％", "3.5E-01", ",35", "０.３５"]
        {
            assert_eq!(Value::new(typed).number().unwrap(), 0.35, "{typed}");
        }
        for typed in ["−1234.5", "-1,234.5", "-1.234,5", "-1\u{202f}234,5", "-1'234.5"] {
            assert_eq!(Value::new(typed).number().unwrap(), -1234.5, "{typed}");
        }
        for typed in ["", "NaN", "inf", "1e999", "#DIV/0!", "1,2,3", "1 2", "(12)", "12-", "%"] {
            assert!(Value::new(typed).number().is_err(), "{typed}");
        }
    }

    #[test]
    fn whole_numbers_are_never_guessed_or_rounded() {
        let integer = |typed| Value::new(typed).integer(-2_000_000..=2_000_000);
        for (typed, number) in
            [("12.0", 12), ("1.2E+01", 12), ("1 500", 1500), ("1,000,000", 1_000_000)]
        {
            assert_eq!(integer(typed).unwrap(), number, "{typed}");
        }
        for typed in ["1.000", "-1,500"] {
            assert!(integer(typed).unwrap_err().to_string().contains("thousands or decimals"));
        }
        for typed in ["1.5", "2000001", "1e30", "100%", "99999999999999999999"] {
            assert!(integer(typed).unwrap_err().to_string().contains("to 2000000"), "{typed}");
        }
    }

    #[test]
    fn colours_and_flags() {
        for typed in ["#11aaFF", "11AAFF", "#1af"] {
            assert_eq!(Value::new(typed).colour().unwrap(), [0x11, 0xaa, 0xff]);
        }
        // A spreadsheet makes 123 of 000123.
        assert!(Value::new("123").colour().is_err());
        assert!(Value::new(" TRUE ").flag().unwrap() && !Value::new("No").flag().unwrap());
        for pair in [["VERO", "FALSO"], ["VERDADEIRO", "FALSO"], ["DOĞRU", "YANLIŞ"], ["on", "off"]]
        {
            assert_eq!(pair.map(|word| Value::new(word).flag().unwrap()), [true, false]);
        }
        assert!(Value::new("maybe").flag().is_err());
    }
}

//! Which spellings are one name. A designer's tables ignore letter case, character width and the
//! choice of space, hyphen or underscore, so saves do too.

/// Whether two names differ only in spelling.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    // Names of one table tend to share their beginnings, so their ends tell them apart sooner.
    a.chars().rev().map(fold).eq(b.chars().rev().map(fold))
}

/// Unicode's own case tables would cost a handheld over 10 KB, and the alphabets that have case are
/// regular enough to do without.
#[inline(never)]
fn fold(letter: char) -> u32 {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    let code = match u32::from(letter) {
        code @ 0xFF01..=0xFF5E => code - FULL_WIDTH_OFFSET,
        code => code,
    };
    match code {
        // These are the space, the hyphen, and the no-break and ideographic spaces.
        0x20 | 0x2D | 0xA0 | 0x3000 => '_'.into(),
        // The basic Latin, Greek and Cyrillic capitals lie 32 before their small letters.
        0x41..=0x5A | 0xC0..=0xD6 | 0xD8..=0xDE | 0x391..=0x3AB | 0x410..=0x42F => code + 32,
        0x400..=0x40F => code + 80,
        0x531..=0x556 => code + 48,
        // In the extensions, each capital lies just before its small letter.
        0x100..=0x12F | 0x132..=0x137 | 0x14A..=0x177 | 0x218..=0x21F => code | 1,
        0x460..=0x481 | 0x48A..=0x4BF | 0x4D0..=0x52F | 0x1E00..=0x1E95 | 0x1EA0..=0x1EFF => {
            code | 1
        }
        0x139..=0x148 | 0x179..=0x17E => (code + 1) & !1,
        _ => code,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_and_separators_do_not_count() {
        for (a, b) in [("red wool", "Red_Wool"), ("ＲＥＤ-ŁÓDŹ", "red łódź"), ("ЁЛКА", "ёлка")]
        {
            assert!(is_same(a, b), "{a} and {b}");
        }
        assert!(!is_same("red wool", "redwool") && !is_same("öl", "ol"));
    }

    #[test]
    fn no_letter_is_folded_to_another_than_unicode_says() {
        let letters = ('\0'..'\u{3000}').filter(|letter| letter.is_alphabetic());
        for letter in letters.filter(|&letter| fold(letter) != letter.into()) {
            assert!(letter.to_lowercase().map(u32::from).eq([fold(letter)]), "{letter}");
        }
    }
}

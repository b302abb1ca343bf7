//! Splits a word where its parts can be joined to those of other words, so that the core needs no
//! knowledge of scripts.

use unicode_normalization::{
    UnicodeNormalization,
    char::{canonical_combining_class, is_combining_mark},
};

/// Those of Latin, Greek, Cyrillic, Armenian and Georgian, without their accents.
const VOWELS: &str = "aeiouyæøœəıαεηιουωаеиоуыэюяієәөүұաեէըիոօւაეიოუ";
/// Pairs of consonants that are one sound, or that begin a syllable together.
const ONSETS: [&str; 19] = [
    "ch", "sh", "th", "ph", "kh", "gh", "zh", "ck", "br", "cr", "dr", "fr", "gr", "kr", "pr", "tr",
    "bl", "cl", "fl",
];
/// These belong to the letter before them: small kana, marks of length, and Thai's trailing vowels.
const TRAILING: &str = "ぁぃぅぇぉゃゅょっんァィゥェォャュョッンー々ะาำ\u{200c}\u{200d}";
/// These belong to the letter after them: Thai's and Lao's leading vowels.
const LEADING: &str = "เแโใไເແໂໃໄ\u{200d}";
/// The combining class of the mark that joins two consonants in the scripts of India.
const VIRAMA: u8 = 9;
/// Word processors put these where a hyphen was typed.
const HYPHENS: [char; 5] = ['-', '\u{2010}', '\u{2011}', '\u{2013}', '\u{ff0d}'];

/// The word with hyphens between its syllables, and no capital after its first letter. Hyphens that
/// it has already are taken as they are.
pub(super) fn in_syllables(word: &str) -> String {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    let word = first.to_owned() + &rest.to_lowercase();
    if word.contains(HYPHENS) {
        return Vec::from_iter(word.split(HYPHENS).filter(|part| !part.is_empty())).join("-");
    }
    let letters = Vec::from_iter(word.chars());
    let first_vowel = letters.iter().position(|&letter| is_vowel(letter));
    let mut split = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let begins = match first_vowel {
            Some(vowel) => at > vowel && begins_by_vowels(letters[at - 1], &letters[at..]),
            None => at > 0 && begins_by_letters(letters[at - 1], letter),
        };
        split.extend(begins.then_some('-'));
        split.push(letter);
    }
    split
}

fn is_vowel(letter: char) -> bool {
    // The Cyrillic short i is a consonant, although it is written as a vowel with an accent.
    let base = letter.to_lowercase().filter(|&letter| letter != 'й').nfd().next();
    base.is_some_and(|base| VOWELS.contains(base))
}

/// In an alphabet, a syllable begins with the consonant before a vowel, unless that is a last `e`.
fn begins_by_vowels(before: char, rest: &[char]) -> bool {
    let is_onset = |pair: [char; 2]| ONSETS.iter().any(|onset| onset.chars().eq(pair));
    let is_consonant = |letter: char| letter.is_alphabetic() && !is_vowel(letter);
    let is_sounded = |rest: &[char]| rest != ['e'] && rest.first().is_some_and(|&it| is_vowel(it));
    match *rest {
        [one, two, ..] if is_onset([one, two]) => {
            [one, two] != ['c', 'k'] && is_sounded(&rest[2..])
        }
        [one, ..] => is_consonant(one) && !is_onset([before, one]) && is_sounded(&rest[1..]),
        [] => false,
    }
}

/// In other scripts, each letter with its marks is one.
fn begins_by_letters(before: char, letter: char) -> bool {
    !letter.is_ascii()
        && !is_combining_mark(letter)
        && !TRAILING.contains(letter)
        && !LEADING.contains(before)
        && canonical_combining_class(before) != VIRAMA
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_split_where_any_other_part_can_follow() {
        for split in [
            "Mar-ling-ton",
            "Ro-ther-ham",
            "Cam-bridge",
            "Mag-de-burg",
            "Bé-ziers",
            "Crewe",
            "Нов-го-род",
            "Κα-λα-μά-τα",
            "青-森",
            "きょ-う-と",
            "서-울",
            "दि-ल्ली",
            "ד-ן",
        ] {
            assert_eq!(in_syllables(&split.replace('-', "")), split);
        }
        assert_eq!(in_syllables("ASH\u{2011}Wick-"), "Ash-wick");
    }
}

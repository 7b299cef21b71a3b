//! The two characters that stand for a dark and a lit cell, each as a person sees it.

use std::fmt;
use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::token::Kind;
use crate::quote::first_char;

/// The bytes of the longest emoji, about.
const LONGEST: usize = 36;
/// Stand-ins for a dark and a lit symbol of several code points. Unicode reserves them for that.
const STAND_INS: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];

/// The characters for a dark and a lit cell.
///
/// Case matters only if it alone tells them apart. An emoji is one character however many code
/// points it has, and its variation selector never matters.
///
/// ```
/// let symbols: flipsolve_io::Symbols = "⬛⬜".parse()?;
/// let input = flipsolve_io::Input::new("chat", "⬜\u{fe0f}⬛\u{fe0f}".as_bytes());
/// assert_eq!(input.level(Some(symbols))?.lights.to_string(), "10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// The dark and the lit code point, or its stand-in.
    pub(super) chars: [char; 2],
    clusters: [Cluster; 2],
}

/// The code points of a symbol that has several, without selectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cluster {
    bytes: [u8; LONGEST],
    len: u8,
}

impl Symbols {
    pub(crate) const DIGITS: Self = Self::new('0', '1');

    /// Two different code points that are not punctuation.
    pub(crate) const fn new(dark: char, lit: char) -> Self {
        Self { chars: [dark, lit], clusters: [Cluster { bytes: [0; LONGEST], len: 0 }; 2] }
    }

    /// The stand-in for the longest cluster that starts `text`, and the bytes that it takes there.
    #[inline]
    pub(super) fn cluster_at(&self, text: &[u8]) -> Option<(char, usize)> {
        let found = self.clusters.iter().zip(STAND_INS).filter(|(cluster, _)| cluster.len > 0);
        found
            .filter_map(|(cluster, char)| Some((char, cluster.len_in(text)?)))
            .max_by_key(|found| found.1)
    }

    /// The dark or the lit symbol.
    pub(super) fn shown(&self, is_lit: bool) -> String {
        match self.clusters[usize::from(is_lit)].text() {
            "" => self.chars[usize::from(is_lit)].into(),
            text => text.to_owned(),
        }
    }
}

impl Cluster {
    fn text(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }

    fn len_in(&self, text: &[u8]) -> Option<usize> {
        self.text().chars().try_fold(0, |offset, wanted| {
            let (char, len) = first_symbol(&text[offset..])?;
            (char == wanted).then_some(offset + len)
        })
    }
}

/// Reads the dark character and then the lit one, such as `#O`.
impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seen = split(text);
        let [dark, lit] = &seen[..] else {
            return Err("expected two characters, the dark one and then the lit one");
        };
        if dark == lit {
            return Err("the dark and the lit character must differ");
        }
        check_usable(&seen)?;
        let mut symbols = Self::new(STAND_INS[0], STAND_INS[1]);
        for (index, symbol) in [dark, lit].into_iter().enumerate() {
            if let Ok(char) = symbol.parse() {
                symbols.chars[index] = char;
            } else {
                symbols.clusters[index].bytes[..symbol.len()].copy_from_slice(symbol.as_bytes());
                symbols.clusters[index].len = symbol.len() as u8;
            }
        }
        Ok(symbols)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.shown(false), self.shown(true))
    }
}

/// The characters of a text as a person sees them.
pub(crate) fn split(text: &str) -> Vec<String> {
    text.graphemes(true).map(|symbol| symbol.replace(SELECTORS, "")).collect()
}

/// Fails unless each of these can be a cell.
pub(crate) fn check_usable(symbols: &[String]) -> Result<(), &'static str> {
    let is_usable = |char: char| {
        Kind::of(char) == Kind::Word && !char.is_control() && char != char::REPLACEMENT_CHARACTER
    };
    match symbols.iter().all(|it| (1..=LONGEST).contains(&it.len()) && it.chars().all(is_usable)) {
        true => Ok(()),
        false => Err("spaces, separators, bars, quotes and brackets cannot be cells"),
    }
}

/// They ask for a character to be shown as text or as an emoji.
pub(crate) const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The first code point, and its bytes with those of any selector.
#[inline]
pub(super) fn first_symbol(text: &[u8]) -> Option<(char, usize)> {
    let (char, len) = first_char(text)?;
    let has_selector = matches!(text[len..], [0xef, 0xb8, 0x8e | 0x8f, ..]);
    Some((char, if has_selector { len + 3 } else { len }))
}

/// Whether two characters differ in case at most.
#[inline]
pub(crate) fn same_letter(a: char, b: char) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(&b);
    }
    a.to_lowercase().eq(b.to_lowercase())
}

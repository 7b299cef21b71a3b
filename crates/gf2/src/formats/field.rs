//! Words that name another field than GF(2), in which the same digits mean something else.

use std::ops::Range;

/// The bytes of a remark that are looked at: pages of text.
const LONGEST: usize = 1 << 16;
/// What names a field if its order follows. Alone, `F_3` may be the name of a column.
const FIELDS: &str = "gf,finitefield,zmod,integers,\\mathbb{f},𝔽,over f,galois field,field of size,\
    field of order,field with,field: f,field=f,field f,field: z,ring: z,]_,order=,order =";
/// What names a ring, or else the group in which a binary code's blocks are shifted.
const RINGS: &str = "over z/,over z,ℤ/,ℤ,z/,mod,modulo";
/// What shows that such a group is meant.
const GROUP_WORDS: [&str; 7] = ["circulant", "shift", " x z", "×z", "× z", "×ℤ", "× ℤ"];
const OTHER_ALPHABETS: [&str; 4] = ["ternary", "quaternary", "nonbinary", "non-binary"];

/// The bytes of a title or a comment that name another field or ring, as `GF(3)` and `ternary` do.
///
/// A binary code is often described by the field that it was made from, so a remark that also says
/// `binary` or `GF(2)` names none.
#[doc(hidden)]
pub fn other_field(remark: &[u8]) -> Option<Range<usize>> {
    let mut text = String::new();
    for chunk in remark[..remark.len().min(LONGEST)].utf8_chunks() {
        text.extend(
            [&chunk.valid().to_ascii_lowercase(), &"?".repeat(chunk.invalid().len())]
                .map(String::as_str),
        );
    }
    let is_affirmed = |(at, _)| {
        let before = text[..at].trim_end_matches([' ', '-']);
        !before.ends_with("non") && !before.ends_with("not")
    };
    if text.contains("gf(2)") || text.match_indices("binary").any(is_affirmed) {
        return None;
    }
    let is_of_group = GROUP_WORDS.iter().any(|word| text.contains(word));
    let names = FIELDS.split(',').chain(RINGS.split(',').filter(|_| !is_of_group));
    let starts_word = |&(at, name): &(usize, &str)| {
        name == "]_" || !text[..at].ends_with(|char: char| char.is_ascii_alphanumeric())
    };
    let mut named = names.flat_map(|name| text.match_indices(name)).filter(starts_word);
    named
        .find_map(|(at, name)| Some(at..at + name.len() + other_order(&text[at + name.len()..])?))
        .or_else(|| {
            OTHER_ALPHABETS.iter().find_map(|word| text.find(word).map(|at| at..at + word.len()))
        })
}

/// The length of the order that starts `text`, such as `(2^8)` or `₃`, unless that is 2.
fn other_order(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches([' ', '=', '_', '(', '{', '[']);
    let brackets = text[..text.len() - rest.len()].matches(['(', '{', '[']).count();
    let is_digit = |char: char| matches!(char, '0'..='9' | '₀'..='₉');
    let after = rest.trim_start_matches(|char| is_digit(char) || "^*".contains(char));
    let order = &rest[..rest.len() - after.len()];
    // In `GF([[0110]])` the digits are a row.
    let is_other = brackets < 2
        && order.starts_with(is_digit)
        && !["0", "1", "2", "₂", "2^1", "2**1"].contains(&order);
    let is_closed = brackets == 1 && after.starts_with([')', '}']);
    is_other.then(|| text.len() - after.len() + usize::from(is_closed))
}

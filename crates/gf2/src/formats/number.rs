//! Numbers read from their digits, so that neither size nor rounding changes a parity.

/// The value of nothing but digits. One too large for 64 bits is `u64::MAX`.
#[inline]
pub(super) fn natural(text: &[u8]) -> Option<u64> {
    let push = |value: u64, &byte: &u8| {
        let digit = byte.is_ascii_digit().then(|| u64::from(byte - b'0'))?;
        Some(value.saturating_mul(10).saturating_add(digit))
    };
    text.iter().try_fold(0, push).filter(|_| !text.is_empty())
}

/// Whether the text of a whole number, of any size, is odd. `None` for a fraction, or for what is no number.
///
/// It may have a sign, a decimal point, and an exponent after `e` or Fortran's `d`.
///
/// ```
/// use gf2::formats::is_odd;
///
/// assert_eq!(["-7", "1.2e1", "0.5"].map(|text| is_odd(text.as_bytes())), [Some(true), Some(false), None]);
/// ```
#[inline]
#[doc(hidden)]
pub fn is_odd(text: &[u8]) -> Option<bool> {
    if let [digit @ b'0'..=b'9'] = text {
        return Some(digit % 2 == 1);
    }
    let (mantissa, exponent) = split(unsigned(text), |byte| b"eEdD".contains(byte));
    let exponent = match exponent {
        Some([b'-', digits @ ..]) => -i128::from(natural(digits)?),
        Some([b'+', digits @ ..] | digits) => natural(digits)?.into(),
        None => 0,
    };
    let (whole, fraction) = split(mantissa, |&byte| byte == b'.');
    let fraction = fraction.unwrap_or_default();
    let digits = whole.iter().chain(fraction);
    if whole.len() + fraction.len() == 0 || !digits.clone().all(u8::is_ascii_digit) {
        return None;
    }
    // The last digit that is not zero decides, by the power of ten at which it stands.
    let Some((zeros, last)) = digits.rev().enumerate().find(|&(_, &digit)| digit != b'0') else {
        return Some(false);
    };
    let power = exponent + zeros as i128 - fraction.len() as i128;
    (power >= 0).then_some(power == 0 && last % 2 == 1)
}

fn unsigned(text: &[u8]) -> &[u8] {
    if let [b'+' | b'-', rest @ ..] = text { rest } else { text }
}

/// The text before the first mark, and the text after it if there is one.
fn split(text: &[u8], is_mark: impl FnMut(&u8) -> bool) -> (&[u8], Option<&[u8]>) {
    let mut parts = text.splitn(2, is_mark);
    (parts.next().unwrap_or_default(), parts.next())
}

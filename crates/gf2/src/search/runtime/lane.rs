//! The integers in which many candidates are counted side by side.

use num_traits::{AsPrimitive, PrimInt, Signed};

/// A signed counter. The narrowest one that cannot overflow puts the most lanes in a register.
pub(crate) trait Lane: PrimInt + Signed + From<u8> + Into<i64> + Send + Sync {
    /// `value`, which the caller knows to fit.
    fn of(value: i64) -> Self;
}

impl<T: PrimInt + Signed + From<u8> + Into<i64> + Send + Sync + 'static> Lane for T
where
    i64: AsPrimitive<T>,
{
    #[inline(always)]
    fn of(value: i64) -> Self {
        debug_assert_eq!(value.as_().into(), value);
        value.as_()
    }
}

/// Combines two arrays lane by lane, in a form that the compiler turns into vector instructions.
#[inline(always)]
pub(crate) fn zip<A: Copy, B: Copy, const N: usize>(
    mut left: [A; N],
    right: &[B; N],
    combine: impl Fn(A, B) -> A,
) -> [A; N] {
    for lane in 0..N {
        left[lane] = combine(left[lane], right[lane]);
    }
    left
}

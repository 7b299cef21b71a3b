//! The 8×8 bit tiles that GFNI multiplies, and what an instruction set must do with them.

use std::arch::x86_64::{__m256i, __m512i};

/// The words in a strip: the part of each row that is turned into tiles at once.
pub(super) const STRIP: usize = 4;

/// The eight tiles of 8 rows × 1 word: byte `8·tile + row` is byte `tile` of that row's word.
/// The type is mere storage, and needs no AVX-512.
pub(super) type Tiles = __m512i;

/// An instruction set with GFNI.
pub(in crate::kernel) trait Affine: Copy {
    /// The groups of eight rows, and the words, of a product that its registers hold at once.
    const HELD: (usize, usize);

    /// Runs `work`, which must be inlined, as a function of its own with these instructions.
    fn compiled(self, work: impl FnOnce());

    /// A row of at most a strip, with zeros past its end.
    fn load(self, row: &[u64]) -> __m256i;

    /// Eight products of tiles. The right factors come from [`as_matrices`](Self::as_matrices).
    fn multiply(self, left: Tiles, right: Tiles) -> Tiles;

    /// The sum of all three.
    fn add(self, sum: Tiles, first: Tiles, second: Tiles) -> Tiles;

    /// One tile, eight times over.
    fn repeat(self, tile: i64) -> Tiles;

    /// The same for a tile of 8 rows × 1 word that are not yet turned into tiles.
    fn repeat_from(self, rows: Tiles, tile: usize) -> Tiles;

    /// Turns 8 rows × 1 word into tiles, or upright tiles back into rows.
    fn transpose_bytes<const UPSIDE_DOWN: bool>(self, rows: Tiles) -> Tiles;

    /// Turns eight rows of a strip into tiles.
    fn to_tiles<const UPSIDE_DOWN: bool>(self, rows: [__m256i; 8]) -> [Tiles; STRIP];

    /// Turns upright tiles back into the rows of a strip.
    fn to_rows(self, words: [Tiles; STRIP]) -> [[u64; STRIP]; 8];

    /// Tiles that are upside down, as right factors. The instruction wants a tile's columns as its
    /// bytes, last first, and multiplying these bytes by the tile gives just that.
    #[inline(always)]
    fn as_matrices(self, tiles: Tiles) -> Tiles {
        self.multiply(self.repeat(0x0102_0408_1020_4080), tiles)
    }
}

//! The signatures of binary files.

use super::{Content, IsDamagedText};

/// The bytes that are looked at. So many random ones are all but sure to hold a zero.
pub(super) const HEAD: usize = 1 << 12;

const UNPACK: &str = "unpack it first; only gzip is read as it is";
pub(super) const SAVE_AS_CSV: &str = "save it as CSV";
const SAVE_AS_TEXT: &str = "save the data as text; a matrix also as .npy or MatrixMarket";
const TYPE_IT: &str = "pictures are not read; write the cells as rows of text";

/// Where a signature stands, its bytes, what it marks, and what to do about that. None can start
/// a title by chance.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (4, b"1AY&SY", "a bzip2 file", UNPACK),
    (4, b"\x17\x72\x45\x38\x50\x90", "a bzip2 file", UNPACK),
    (0, b"\xfd7zXZ\0", "an xz file", UNPACK),
    (0, b"\x5d\0\0", "an lzma file", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "a zstd file", UNPACK),
    (0, b"\x04\x22\x4d\x18", "an lz4 file", UNPACK),
    (0, b"\x1f\x9d", "a file of Unix compress", UNPACK),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a\x07", "a RAR archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"\x89PNG", "a PNG image", TYPE_IT),
    (0, b"\xff\xd8\xff", "a JPEG image", TYPE_IT),
    (0, b"GIF87a", "a GIF image", TYPE_IT),
    (0, b"GIF89a", "a GIF image", TYPE_IT),
    (8, b"WEBPVP8", "a WebP image", TYPE_IT),
    (0, b"II*\0", "a TIFF image", TYPE_IT),
    (0, b"MM\0*", "a TIFF image", TYPE_IT),
    (0, b"%PDF-", "a PDF document", SAVE_AS_TEXT),
    (0, b"{\\rtf", "an RTF document", "save it as plain text"),
    (0, b"\xd0\xcf\x11\xe0", "an Office file (xls or doc)", SAVE_AS_CSV),
    (0, b"PAR1\x15", "a Parquet file", SAVE_AS_CSV),
    (0, b"ARROW1\0", "an Arrow (Feather) file", SAVE_AS_CSV),
    (0, b"SQLite format 3\0", "an SQLite database", SAVE_AS_CSV),
    (0, b"\x89HDF", "an HDF5 file", SAVE_AS_TEXT),
    (6, b" 5.0 MAT-file", "a MATLAB .mat file", SAVE_AS_TEXT),
    (6, b" 7.3 MAT-file", "a MATLAB .mat file", SAVE_AS_TEXT),
    (0, b"Octave-1-", "a binary file of Octave", SAVE_AS_TEXT),
    (0, b"\x80\x02", "a Python pickle", SAVE_AS_TEXT),
    (0, b"\x80\x03", "a Python pickle", SAVE_AS_TEXT),
    (0, b"\x80\x04", "a Python pickle", SAVE_AS_TEXT),
    (0, b"\x80\x05", "a Python pickle", SAVE_AS_TEXT),
    (0, b"\x7fELF", "an ELF program", "name the file that holds the data"),
    (0, b"\xff\xfe\0\0", "UTF-32", "save it as UTF-8"),
    (0, b"\0\0\xfe\xff", "UTF-32", "save it as UTF-8"),
];

/// What the first bytes of a stream announce.
pub(super) enum Magic {
    Readable(Content),
    Gzip,
    Other { name: &'static str, help: &'static str },
}

impl Magic {
    pub(super) fn of(head: &[u8], is_damaged_text: IsDamagedText) -> Self {
        let is_at = |offset, bytes| head.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
        if let Some(&(.., name, help)) = SIGNATURES.iter().find(|entry| is_at(entry.0, entry.1)) {
            return Self::Other { name, help };
        }
        match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::Readable(Content::Npy),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Readable(Content::Zip),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Readable(Content::Text),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => {
                Self::Other { name: "a BMP image", help: TYPE_IT }
            }
            _ if is_binary(head) && !is_damaged_text(head) => Self::Other {
                name: "binary data, or UTF-16 without its BOM",
                help: "text is read as UTF-8, or as UTF-16 with a BOM",
            },
            _ => Self::Readable(Content::Text),
        }
    }
}

/// A tenth of random bytes are control characters. Text has none but spaces and escapes.
fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x1a | 0x1c..=0x1f));
    head.contains(&0) || controls.count() > 2.max(head.len() / 32)
}

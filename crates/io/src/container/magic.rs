//! What the first bytes of a stream announce.

use content_inspector::ContentType;

use super::Content;

/// The bytes that are looked at.
pub(super) const HEAD: usize = 1 << 12;

pub(super) enum Magic {
    Readable(Content),
    Gzip,
    /// Anything else, with its media type where that is known.
    Binary(Option<&'static str>),
}

impl Magic {
    pub(super) fn of(head: &[u8]) -> Self {
        match (head, content_inspector::inspect(head)) {
            ([0x1f, 0x8b, ..], _) => Self::Gzip,
            ([0x93, b'N', b'U', b'M', b'P', b'Y', ..], _) => Self::Readable(Content::Npy),
            ([b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..], _) => Self::Readable(Content::Zip),
            (_, ContentType::BINARY | ContentType::UTF_32LE | ContentType::UTF_32BE) => {
                Self::Binary(infer::get(head).map(|kind| kind.mime_type()))
            }
            _ => Self::Readable(Content::Text),
        }
    }
}

//! How a search learns that it is a shard or a merge, and where it leaves word of what it did.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::merge::Merge;
use super::number::Shard;
use super::record::Piece;
use crate::search::Stop;

#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    Shard(Shard, &'a Log),
    /// With the first shard whose record turns out to be wrong.
    Merge(&'a Merge, &'a OnceLock<Shard>),
}

impl Role<'_> {
    /// Notes why some of a search was left undone.
    pub(crate) fn note(self, stop: Stop) {
        if let (Self::Shard(_, log), Stop::Deadline | Stop::Cancelled | Stop::Memory) = (self, stop)
        {
            log.stop.get_or_init(|| stop);
        }
    }
}

/// The pieces of a shard so far, and the first limit that it met.
#[derive(Default)]
pub(crate) struct Log {
    pieces: Mutex<Vec<Piece>>,
    stop: OnceLock<Stop>,
}

impl Log {
    pub(crate) fn push(&self, piece: Piece) {
        self.pieces.lock().unwrap_or_else(PoisonError::into_inner).push(piece);
    }

    pub(super) fn into_pieces(self) -> Result<Vec<Piece>, Stop> {
        let pieces = self.pieces.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.stop.into_inner().map_or(Ok(pieces), Err)
    }
}

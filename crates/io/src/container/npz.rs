//! numpy's `.npz`: a zip archive of one array, or of the arrays of a scipy sparse matrix.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use gf2::formats::Matrix;
use gf2::{Ledger, SparseMatrix};
use npyz::TypeChar;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::npy::Array;
use super::{MAX_INPUT, Stream};
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::quote::quoted;

/// Past this many members, an archive is neither one array nor a sparse matrix.
const MOST_MEMBERS: usize = 64;
const CHUNK: usize = 1 << 16;

pub(crate) fn read(stream: &mut Stream<'_>, is_mod2: bool) -> Result<Matrix> {
    let mut ledger = Ledger::new(stream.memory);
    let archive = Archive::read(stream, &mut ledger)?;
    match &archive.members[..] {
        [only] => Ok(Matrix::Dense(archive.open(only)?.into_matrix(is_mod2, ledger.left())?)),
        _ if archive.find("format").is_some() => {
            archive.sparse(is_mod2, ledger).map(Matrix::Sparse)
        }
        members => {
            let names: Vec<_> = members.iter().take(4).map(|member| quoted(&member.name)).collect();
            let more = if members.len() > names.len() { " and more" } else { "" };
            let error = archive.error(format_args!(
                "expected an .npz file of one array, found {}{more}",
                names.join(", ")
            ));
            Err(error.with_help("save the one that is meant with numpy.save"))
        }
    }
}

/// Refuses a zip archive by its name, unless it is numpy's.
pub(super) fn expect_arrays(stream: &mut Stream<'_>) -> Result<()> {
    let mut ledger = Ledger::new(stream.memory);
    Archive::read(stream, &mut ledger).map(drop)
}

struct Archive<'a> {
    file: &'a str,
    zip: ZipSliceArchive<Vec<u8>>,
    members: Vec<Member>,
}

struct Member {
    /// Without its `.npy`.
    name: Vec<u8>,
    method: CompressionMethod,
    place: ZipArchiveEntryWayfinder,
}

impl<'a> Archive<'a> {
    /// A zip archive's directory is at its end, so all of it is held.
    fn read(stream: &'a mut Stream<'_>, ledger: &mut Ledger) -> Result<Self> {
        let (mut bytes, mut room) =
            (Vec::new(), stream.size.map_or(CHUNK, |size| size as usize + 1));
        loop {
            ledger
                .grow(&mut bytes, room)
                .map_err(|cause| Error::too_large(&stream.name, None, &cause))?;
            let read = stream.reader.by_ref().take(room as u64).read_to_end(&mut bytes);
            if read.map_err(|error| stream.unreadable(&error))? < room {
                break;
            }
            room = CHUNK;
        }

        let (file, kind) = (&stream.name, infer::get(&bytes).map(|kind| kind.mime_type()));
        let zip = ZipArchive::from_slice(bytes).map_err(|_| damaged(file))?;
        let (mut members, mut unpacked, mut has_other) = (Vec::new(), 0_u64, false);
        for entry in zip.entries().take(MOST_MEMBERS) {
            let entry = entry.map_err(|_| damaged(file))?;
            let (path, method, place) =
                (entry.file_path(), entry.compression_method(), entry.wayfinder());
            unpacked = unpacked.saturating_add(entry.uncompressed_size_hint());
            match path.as_ref() {
                [name @ .., b'.', b'n', b'p', b'y'] => {
                    members.push(Member { name: name.to_vec(), method, place })
                }
                _ => has_other = true,
            }
        }
        if has_other || members.is_empty() {
            Err(stream.binary(kind))
        } else if unpacked > MAX_INPUT {
            Err(stream.error("this .npz file unpacks past the limit of 1 GiB"))
        } else {
            Ok(Self { file, zip, members })
        }
    }

    /// The layouts of `scipy.sparse.save_npz`.
    fn sparse(&self, is_mod2: bool, mut ledger: Ledger) -> Result<SparseMatrix> {
        let layout = self.array("format")?.into_word()?;
        if !["csr", "csc", "coo"].contains(&&*layout) {
            let error = self.error(format_args!(
                "expected a scipy matrix in CSR, CSC or COO, found `{layout}`"
            ));
            return Err(error.with_help("convert it with `.tocsr()` before saving"));
        }
        let (nrows, ncols, is_vector) = match self.indices("shape", &mut ledger)?[..] {
            [len] => (1, len as usize, true),
            [nrows, ncols] => (nrows as usize, ncols as usize, false),
            _ => return Err(self.error("expected a scipy matrix of 1 or 2 dimensions")),
        };
        let data = self.array("data")?;
        let (count, is_bool) = (data.len() as usize, data.entry.kind == TypeChar::Bool);
        ledger.charge(count as u128 / 4).map_err(|cause| self.too_large(&cause))?;
        let is_odd = data.into_bits(is_mod2)?;

        let (rows, cols) = match &*layout {
            "csr" => {
                (self.expanded(nrows, count, &mut ledger)?, self.indices("indices", &mut ledger)?)
            }
            "csc" => {
                (self.indices("indices", &mut ledger)?, self.expanded(ncols, count, &mut ledger)?)
            }
            _ if is_vector => (
                ledger.filled(0, count).map_err(|cause| self.too_large(&cause))?,
                self.indices("coords", &mut ledger)?,
            ),
            _ => (self.indices("row", &mut ledger)?, self.indices("col", &mut ledger)?),
        };
        if rows.len() != count || cols.len() != count {
            return Err(self.error("the arrays of this scipy matrix differ in length"));
        }
        let mut ones =
            ledger.with_capacity(is_odd.count_ones()).map_err(|cause| self.too_large(&cause))?;
        ones.extend(is_odd.iter_ones().map(|index| (rows[index], cols[index])));
        ledger.refund(4 * (rows.capacity() + cols.capacity()) as u128);
        drop((rows, cols));

        // scipy adds repeated entries, and `True + True` is `True`.
        ones.sort_unstable();
        if is_bool {
            ones.dedup();
        } else if !is_mod2
            && let Some([(row, col), _]) = ones.windows(2).find(|pair| pair[0] == pair[1])
        {
            let place = format!("row {}, column {}", u64::from(*row) + 1, u64::from(*col) + 1);
            let error = self
                .error(format_args!("{place}: expected 0 or 1, found entries that add up to more"));
            return Err(error.with_help(Advice::ReduceMod2));
        }
        let ones = ones.iter().map(|&(row, col)| (row as usize, col as usize));
        SparseMatrix::try_from_entries(nrows, ncols, ones, ledger.left())
            .map_err(|cause| self.too_large(&cause))
    }

    /// The row or the column of each of `count` entries, from where each of `len` lists starts.
    fn expanded(&self, len: usize, count: usize, ledger: &mut Ledger) -> Result<Vec<u32>> {
        let invalid = || self.error("the `indptr` of this scipy matrix does not fit its entries");
        let mut owners = ledger.with_capacity(count).map_err(|cause| self.too_large(&cause))?;
        let mut lists = 0;
        self.array("indptr")?.each_index(|end| {
            let most = if lists == 0 { 0 } else { count };
            if lists > len || !(owners.len() as u64..=most as u64).contains(&end) {
                return Err(invalid());
            }
            owners.resize(end as usize, lists.saturating_sub(1) as u32);
            lists += 1;
            Ok(())
        })?;
        if lists == len + 1 { Ok(owners) } else { Err(invalid()) }
    }

    fn indices(&self, name: &str, ledger: &mut Ledger) -> Result<Vec<u32>> {
        let array = self.array(name)?;
        let mut indices =
            ledger.with_capacity(array.len() as usize).map_err(|cause| self.too_large(&cause))?;
        array.each_index(|index| {
            let too_large = |_| {
                self.error(format_args!("`{name}` holds {index}, past the limit of {}", u32::MAX))
            };
            index.try_into().map(|index| indices.push(index)).map_err(too_large)
        })?;
        Ok(indices)
    }

    fn find(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name.as_bytes())
    }

    fn array(&self, name: &str) -> Result<Array<'_, impl Read + use<'_>>> {
        self.open(
            self.find(name)
                .ok_or_else(|| self.error(format_args!("this scipy matrix lacks its `{name}`")))?,
        )
    }

    fn open(&self, member: &Member) -> Result<Array<'_, impl Read + use<'_>>> {
        let entry = self.zip.get_entry(member.place).map_err(|_| damaged(self.file))?;
        let unpacked: Box<dyn Read> = match member.method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(self.error("this .npz file is packed by another method than numpy's")),
        };
        let size = member.place.uncompressed_size_hint();
        Array::open(self.file, entry.verifying_reader(unpacked), Some(size))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.file, None, message)
    }

    fn too_large(&self, cause: &gf2::Error) -> Error {
        Error::too_large(self.file, None, cause)
    }
}

fn damaged(file: &str) -> Error {
    Error::new(file, None, "this zip archive (such as .npz or xlsx) is cut off or damaged")
}

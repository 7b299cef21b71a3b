//! gzip and numpy's files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use flipsolve_benches::random_matrix;

use crate::inputs::{WIDTH, plain};

/// Rows that unpack to about `size` bytes.
pub(crate) fn gzip(size: usize) -> Vec<u8> {
    /// A gzip file may be any number of members, and packing just one is quick.
    const MEMBER: usize = 100_000;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(plain(MEMBER, ["", "", "\n"]).as_bytes()).expect("a vector takes any bytes");
    let member = encoder.finish().expect("a vector takes any bytes");
    member.repeat(size.div_ceil(MEMBER))
}

/// An array of this type, with the bytes of its entries.
pub(crate) fn npy(dtype: &str, shape: &[usize], entries: &[u8]) -> Vec<u8> {
    let shape: String = shape.iter().map(|side| format!("{side},")).collect();
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape})}}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), entries]
        .concat()
}

/// Random rows, in entries of which a one has these bytes.
pub(crate) fn dense<const N: usize>(size: usize, dtype: &str, one: [u8; N]) -> Vec<u8> {
    let matrix = random_matrix(size / (N * WIDTH), WIDTH, 1);
    let cells = matrix.rows().flat_map(|row| row.iter());
    let entries: Vec<_> = cells.map(|is_one| one.map(|byte| byte * u8::from(is_one))).collect();
    npy(dtype, &[matrix.nrows(), WIDTH], entries.as_flattened())
}

/// A ring of equations as scipy saves it in CSR, with 64-bit entries and no compression.
pub(crate) fn scipy(size: usize) -> Vec<u8> {
    fn list(values: impl Iterator<Item = usize>) -> Vec<u8> {
        let entries: Vec<_> = values.map(|value| (value as u64).to_le_bytes()).collect();
        npy("<i8", &[entries.len()], entries.as_flattened())
    }
    let rows = size / 40;
    let members = [
        ("format.npy", npy("|S3", &[], b"csr")),
        ("shape.npy", list([rows, rows].into_iter())),
        ("data.npy", list(std::iter::repeat_n(1, 2 * rows))),
        ("indices.npy", list((0..rows).flat_map(|row| [row, (row + 1) % rows]))),
        ("indptr.npy", list((0..=rows).map(|row| 2 * row))),
    ];
    let write = || -> Result<_, Box<dyn std::error::Error>> {
        let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in &members {
            let (mut entry, config) = zip.new_file(*name).start()?;
            let mut member = config.wrap(&mut entry);
            member.write_all(bytes)?;
            let (_, descriptor) = member.finish()?;
            entry.finish(descriptor)?;
        }
        Ok(zip.finish()?)
    };
    write().expect("a vector takes any bytes")
}

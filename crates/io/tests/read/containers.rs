//! gzip, numpy's files, and other binaries.

use std::io::Write;

use fastrand::Rng;
use flate2::Compression;
use flate2::write::GzEncoder;
use flipsolve_io::{Advice, Error, Input};
use gf2::{BitMatrix, MemoryLimit};

use super::cases::BOARD;
use super::properties::{pick, survives_damage};
use super::{Reader, input};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn npy(dtype: &str, shape: &str, is_fortran: bool, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn list(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let data: Vec<_> = values.into_iter().flat_map(|value| (value as i32).to_le_bytes()).collect();
    npy("<i4", &format!("{},", data.len() / 4), false, &data)
}

fn zip(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let (mut entry, config) = zip.new_file(*name).start().unwrap();
        let mut member = config.wrap(&mut entry);
        member.write_all(bytes).unwrap();
        let (_, descriptor) = member.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}

fn scipy(layout: &str, shape: [usize; 2], data: &[usize], indices: [&[usize]; 2]) -> Vec<u8> {
    let names =
        if layout == "coo" { ["row.npy", "col.npy"] } else { ["indices.npy", "indptr.npy"] };
    zip(&[
        ("format.npy", npy("|S3", "", false, layout.as_bytes())),
        ("shape.npy", list(shape)),
        ("data.npy", list(data.iter().copied())),
        (names[0], list(indices[0].iter().copied())),
        (names[1], list(indices[1].iter().copied())),
    ])
}

fn read(bytes: &[u8], is_mod2: bool) -> Result<BitMatrix, Error> {
    Ok(input(bytes, 11).mod2(is_mod2).matrix(None)?.0.into_dense())
}

#[track_caller]
fn refused(bytes: &[u8], words: &str) -> Error {
    let error = read(bytes, false).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    error
}

/// A small whole number as numpy stores it.
fn entry(dtype: &str, value: i8) -> Vec<u8> {
    let mut bytes = match &dtype[1..] {
        "f2" => {
            [0, 0x3c00, 0x4000, 0x4200_u16][value.unsigned_abs() as usize].to_le_bytes().to_vec()
        }
        "f4" => f32::from(value).to_le_bytes().to_vec(),
        "f8" => f64::from(value).to_le_bytes().to_vec(),
        kind => i64::from(value).to_le_bytes()[..kind[1..].parse().unwrap()].to_vec(),
    };
    if dtype.starts_with('>') {
        bytes.reverse();
    }
    bytes
}

#[test]
fn every_numpy_file_gives_its_matrix_and_damage_never_panics() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (nrows, ncols) = (rng.usize(..5), pick(rng, &[0, 1, 3, 64, 65]));
        let matrix = BitMatrix::from_fn(nrows, ncols, |_, _| rng.bool());
        let dtype = pick(rng, &["|b1", "|u1", "|i1", ">i2", "<u4", "<i8", ">f2", "<f4", ">f8"]);
        let (is_fortran, is_mod2) = (rng.bool(), rng.bool() && dtype != "|b1");
        let stored = if is_fortran { matrix.transpose() } else { matrix.clone() };
        let bits = stored.rows().flat_map(|row| row.iter());
        let data: Vec<_> = bits
            .flat_map(|bit| entry(dtype, i8::from(bit) + i8::from(is_mod2) * 2 * rng.i8(-1..2)))
            .collect();
        let dense = npy(dtype, &format!("{nrows}, {ncols}"), is_fortran, &data);

        let (owners, indices): (Vec<_>, Vec<_>) = stored
            .rows()
            .enumerate()
            .flat_map(|(row, ones)| ones.iter_ones().map(move |col| (row, col)))
            .unzip();
        let starts: Vec<_> =
            (0..=stored.nrows()).map(|row| owners.partition_point(|&owner| owner < row)).collect();
        let (ones, shape) = (vec![1; owners.len()], [nrows, ncols]);
        let compressed =
            scipy(if is_fortran { "csc" } else { "csr" }, shape, &ones, [&indices, &starts]);
        let coordinates = scipy(
            "coo",
            shape,
            &ones,
            if is_fortran { [&indices, &owners] } else { [&owners, &indices] },
        );
        for file in
            [gzip(&dense), zip(&[("arr_0.npy", dense.clone())]), dense, compressed, coordinates]
        {
            assert_eq!(read(&file, is_mod2).unwrap(), matrix, "seed {seed}");
            survives_damage(rng, file);
        }
    }
}

#[test]
fn a_numpy_file_is_refused_with_its_cause() {
    let past_one = refused(
        &npy("|u1", "2, 2", true, &[0, 3, 0, 0]),
        "row 2, column 1 of the numpy array: expected 0 or 1, found 3",
    );
    assert_eq!(past_one.advice(), [Advice::ReduceMod2]);
    refused(&npy("<f4", "1,", false, &0.5_f32.to_le_bytes()), "expected a whole number, found 0.5");
    refused(&npy("|O", "1,", false, b"\x80\x04"), "pickled");
    refused(&npy("<c8", "1,", false, &[0; 8]), "dtype `c8`");
    refused(&npy("|u1", "1, 1, 1", false, &[0]), "1 or 2 dimensions");
    refused(&npy("|u1", "2, 2", false, &[0; 3]), "cut off");
    refused(&npy("|u1", "2, 2", false, &[0; 5]), "goes on");
    refused(&npy("|u1", "100000, 100000", false, &[]), "promises 10000000000 bytes");
    refused(&npy("|u1", "4294967296, 4294967296", false, &[]), "promises more");
    refused(b"\x93NUMPY\x02\0\xff\xff\xff\xff{", "damaged");
    let short = npy("|u1", "1000, 1000", false, &[0; 9]);
    let error = input(&short, 9).size(short.len() as u64).matrix(None).unwrap_err();
    assert!(error.message().ends_with("the file has only 9"), "{error}");

    refused(&zip(&[("hx.npy", list([1])), ("hz.npy", list([1]))]), "found `hx`, `hz`");
    refused(&scipy("dia", [1, 1], &[1], [&[0], &[0, 1]]), "found `dia`");
    refused(&scipy("csr", [1, 1], &[1], [&[0], &[1, 1]]), "`indptr`");
    refused(&scipy("csr", [1, 1], &[1], [&[1], &[0, 1]]), "column");
    let repeated = scipy("coo", [1, 1], &[1, 1], [&[0, 0], &[0, 0]]);
    refused(&repeated, "add up to more");
    assert!(read(&repeated, true).unwrap().is_zero());
}

#[test]
fn gzip_goes_around_any_input() {
    let text = b"2 3\n101\n011\n";
    let halves = [gzip(&text[..6]), gzip(&text[6..])].concat();
    for file in [gzip(text), gzip(&gzip(text)), halves] {
        assert_eq!(Reader::Matrix.read(&file, 3).unwrap(), "101/011");
        assert_eq!(Reader::Judge.read(&file, 3).unwrap(), "2");
    }
    let mut file = gzip(text);
    refused(&file[..file.len() - 3], "gzip data is cut off");
    *file.iter_mut().nth_back(5).unwrap() ^= 1;
    refused(&file, "gzip data is damaged");
    refused(&(0..5).fold(text.to_vec(), |file, _| gzip(&file)), "limit of 4 layers");
}

#[test]
fn a_gzip_file_that_declares_too_much_is_refused_unread() {
    let mut file = gzip(b"1");
    file.resize(3 << 20, 0);
    file.extend((2_u32 << 30).to_le_bytes());
    let mut saved = tempfile::NamedTempFile::new().unwrap();
    saved.write_all(&file).unwrap();
    let error = Input::open(saved.path()).unwrap().matrix(None).unwrap_err();
    assert!(error.message().contains("unpacks past the limit"), "{error}");
}

#[test]
fn every_reader_keeps_to_the_memory_limit() {
    let row = "10".repeat(500);
    let texts = [
        format!("{row}\n").repeat(2000),
        format!("[\n{}]", format!("\"{row}\",\n").repeat(2000)),
        format!("{{\"a\":[\n{}\"{row}\"]}}", format!("\"{row}\",\n").repeat(2000)),
        format!("[{}]", "[[1],[0]],\n".repeat(5000)),
    ];
    for text in texts {
        let file = gzip(text.as_bytes());
        let input = Input::new("test", &file[..]).memory_limit(MemoryLimit::bytes(200_000));
        let error = input.levels(None).unwrap().find_map(Result::err).unwrap();
        assert_eq!(error.advice(), [Advice::RaiseMemoryLimit], "{error}");
    }
}

#[test]
fn another_binary_is_refused_by_name_and_not_shown() {
    let noise: Vec<u8> = (0..200).collect();
    for (start, name) in [
        (&b"\x89PNG\r\n"[..], "image/png"),
        (b"BZh91AY&SY", "bzip2"),
        (b"%PDF-1.7", "pdf"),
        (b"", "binary data"),
        (b"1\x000\0", "UTF-16"),
    ] {
        let file = [start, &noise].concat();
        for file in [gzip(&file), file] {
            assert!(refused(&file, name).place().is_none());
        }
    }
    refused(
        &zip(&[("[Content_Types].xml", vec![]), ("xl/workbook.xml", vec![])]),
        "save it as text or CSV",
    );
    refused(&zip(&[("board.txt", b"10".to_vec())]), "application/zip");
    assert!(BOARD.read(&list([1]), 9).unwrap_err().message().contains(".npy"));
}

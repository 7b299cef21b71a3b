//! The formats of a matrix.

/// How a matrix is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of 0 and 1: spaced or not, CSV, JSON, or as numpy, MATLAB and others print them.
    Plain,
    /// MatrixMarket, coordinate or array.
    MatrixMarket,
    /// The alist of LDPC codes, columns first.
    Alist,
    /// The sparse format of LinBox.
    Sms,
    /// The shifts of a matrix of circulant blocks. Only the name `.qc` shows it, not the content.
    QuasiCyclic,
    /// Whole numbers of any length, each a row whose column j is its bit j. It has to be named.
    Integers,
    /// Lines or lists, each with the columns of a row's ones, from 0. It has to be named.
    Positions,
    /// numpy's `.npy` or `.npz`. Its first bytes show it, whichever format is named.
    Numpy,
}

impl Format {
    /// The formats that can be named, with the names that users give them.
    pub const NAMED: [(&str, Self); 7] = [
        ("plain", Self::Plain),
        ("mtx", Self::MatrixMarket),
        ("alist", Self::Alist),
        ("sms", Self::Sms),
        ("qc", Self::QuasiCyclic),
        ("integers", Self::Integers),
        ("positions", Self::Positions),
    ];

    /// The format of this name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|it| it.1)
    }
}

//! A board's own operations, against their definitions cell by cell.

use gf2::BitMatrix;
use puzzles::Board;

#[test]
fn operations_work_cell_by_cell() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (nrows, ncols) in [(0, 0), (0, 3), (3, 0), (1, 1), (3, 5), (7, 130), (64, 64), (70, 65)] {
        let [a, b] = [(); 2].map(|()| Board::from_fn(nrows, ncols, |_, _| rng.bool()));
        let each = |join: fn(bool, bool) -> bool| {
            Board::from_fn(nrows, ncols, |row, col| join(a.get(row, col), b.get(row, col)))
        };
        assert_eq!(&a & &b, each(|a, b| a & b));
        assert_eq!(a.clone() | b.clone(), each(|a, b| a | b));
        assert_eq!(&a ^ !&b, each(|a, b| a == b));
        assert_eq!(Board::new(nrows, ncols, a.clone().into()).as_ref(), Ok(&a));
        assert_eq!(a.transpose(), Board::from_fn(ncols, nrows, |row, col| a.get(col, row)));
        assert_eq!(BitMatrix::from(&a), BitMatrix::from_fn(nrows, ncols, |r, c| a.get(r, c)));

        assert_eq!(a.rows().len(), nrows);
        for (index, row) in a.rows().enumerate() {
            assert!(row.iter().eq((0..ncols).map(|col| a.get(index, col))));
            assert_eq!((row.to_vec(), row.count_ones()), (a.row(index), a.row(index).count_ones()));
        }
    }
}

#[test]
#[should_panic(expected = "the boards differ in shape")]
fn as_many_cells_in_another_shape_do_not_combine() {
    let _ = Board::dark(2, 3) ^ Board::dark(3, 2);
}

//! What a JSON object stands for: the one grid, or list of grids, among its values.
//!
//! A flat list is a grid if it has as many cells as the object's `size`, its `rows` and `cols`, or
//! its `height` and `width` call for.

use gf2::formats::other_field;

use super::table::{Scalar, Table};
use super::{Context, Node};
use crate::cells::title::is_one_of;
use crate::error::{Error, Result};
use crate::note::{Advice, IS_BINARY};
use crate::quote::quoted;

/// The keys of flat lists that have a board's size, and are something else.
const OTHER_LISTS: &str = "solution answer presses moves hint target goal id seed";

/// The members of an object, as they come.
#[derive(Default)]
pub(super) struct Members {
    /// The key and the value of the grid, and a list of rows that seems to be something else.
    grid: Option<(String, Node)>,
    unlikely: Option<Node>,
    flat_lists: Vec<(String, Table)>,
    has_empty_list: bool,
    title: Option<String>,
    /// The numbers of rows and of columns, and the side of a square.
    shape: [Option<usize>; 2],
    side: Option<usize>,
    has_size: bool,
}

impl Members {
    pub(super) fn add(&mut self, key: String, value: Node, context: &Context<'_>) -> Result<()> {
        let name = key.to_ascii_lowercase();
        check_field(&name, &value, context)?;
        self.has_size |= is_one_of("size rows cols columns width height", name.as_bytes());
        let may_be_board = !is_one_of(OTHER_LISTS, name.as_bytes());
        match (&*name, value) {
            ("title", Node::Text(text)) => self.title = Some(text),
            ("name", Node::Text(text)) => drop(self.title.get_or_insert(text)),
            ("title" | "name", Node::Scalar(Scalar::Whole(number))) => {
                self.title = Some(number.to_string());
            }
            (name, Node::Scalar(Scalar::Whole(len))) => {
                let len = u32::try_from(len).ok().map(|len| len as usize);
                match name {
                    "rows" | "height" => self.shape[0] = len,
                    "cols" | "columns" | "width" => self.shape[1] = len,
                    "size" => self.side = len,
                    _ => {}
                }
            }
            ("size", Node::Text(side)) => self.side = side.parse().ok(),
            (_, Node::Text(text))
                if may_be_board
                    && self.grid.is_none()
                    && context.alphabet.count_cells(text.as_bytes()) > Some(1) =>
            {
                let mut list = Table::default();
                list.push_text(&text, context);
                self.add(key, Node::Row(list), context)?;
            }
            (_, Node::Scalar(_) | Node::Text(_)) => {}
            (_, Node::Row(list)) => {
                self.has_empty_list |= list.shape()[1] == 0;
                if may_be_board && list.is_meant_as_grid() {
                    context.charge(Table::OVERHEAD + key.len())?;
                    self.flat_lists.push((key, list));
                }
            }
            (_, Node::Texts(table) | Node::Grid(table)) => {
                let is_empty = table.shape()[1] == 0 && self.shape[1] == Some(0);
                let is_likely = table.is_meant_as_grid() || is_empty;
                self.add_grid(key, Node::Grid(table), is_likely, context)?;
            }
            (_, Node::Pack(tables)) => {
                let is_likely = tables.iter().any(Table::is_meant_as_grid);
                self.add_grid(key, Node::Pack(tables), is_likely, context)?;
            }
        }
        Ok(())
    }

    fn add_grid(
        &mut self,
        key: String,
        grid: Node,
        is_likely: bool,
        context: &Context<'_>,
    ) -> Result<()> {
        match &self.grid {
            _ if !is_likely => drop(self.unlikely.get_or_insert(grid)),
            None => self.grid = Some((key, grid)),
            Some((first, _)) => return Err(two_grids(first, &key, context)),
        }
        Ok(())
    }

    pub(super) fn into_node(mut self, context: &Context<'_>) -> Result<Node> {
        let shape = match (self.shape, self.side) {
            ([Some(nrows), Some(ncols)], _) => Some([nrows, ncols]),
            (_, side) => side.map(|side| [side; 2]),
        };
        if let Some(shape) = shape {
            self.apply_size(shape, context)?;
        }
        if let Some((_, Node::Grid(table))) = &mut self.grid
            && context.alphabet.is_board()
            && (self.has_size && is_column(table) && shape != Some(table.shape()))
        {
            table.add_fault(|| context.error("this flat list does not fit the object's size"));
        }
        let mut node = match (self.grid.map(|(_, node)| node).or(self.unlikely), shape) {
            (Some(node), _) => node,
            (None, Some([0, ncols])) if self.has_empty_list => Node::Grid(Table::of_no_rows(ncols)),
            (None, _) => Node::Grid(Table::faulty(context.error(
                "this object holds no grid: no list of rows, and no flat list that fits a `size`",
            ))),
        };
        if let (Node::Grid(table), Some(title)) = (&mut node, self.title) {
            context.charge(title.len())?;
            table.title = Some(title);
        }
        Ok(node)
    }

    /// Makes a grid of the flat list that has this shape's cells.
    fn apply_size(&mut self, [nrows, ncols]: [usize; 2], context: &Context<'_>) -> Result<()> {
        let is_flat = |table: &Table| Some(table.shape()[1]) == nrows.checked_mul(ncols);
        let has_rows = self.grid.is_some();
        if let Some((key, Node::Grid(table))) = self.grid.take_if(|(_, node)| {
            matches!(node, Node::Grid(table) if nrows > 1 && (is_flat(table) || is_column(table)))
        }) {
            let grid = match table.shape() {
                [count, 1] if Some(count) == nrows.checked_mul(ncols) => table.reshaped(ncols),
                [1, _] => table.reshaped(ncols),
                [_, 1] => table,
                _ if context.is_assumed_clean => table,
                _ => {
                    let key = quoted(&key);
                    let error = context.error(format_args!("each row of {key} may be a flat board"));
                    let error = error.with_help("give each an object with its size");
                    Table::faulty(error.with_more_help(Advice::AssumeClean("they are the rows of one")))
                }
            };
            self.grid = Some((key, Node::Grid(grid)));
        }
        for (key, list) in std::mem::take(&mut self.flat_lists) {
            if is_flat(&list) && !(has_rows && context.is_assumed_clean) {
                let added = self.add_grid(key, Node::Grid(list.reshaped(ncols)), true, context);
                let advice = has_rows.then_some(Advice::AssumeClean("the list of rows is meant"));
                added.map_err(|error| advice.into_iter().fold(error, Error::with_help))?;
            }
        }
        Ok(())
    }
}

/// As a flat list of strings is, each of one cell.
fn is_column(table: &Table) -> bool {
    table.shape()[1] == 1
}

fn two_grids(first: &str, second: &str, context: &Context<'_>) -> Error {
    let [first, second] = [first, second].map(quoted);
    context
        .error(format_args!("expected an object that holds one grid, found {first} and {second}"))
}

/// Refuses a matrix whose `field`, or any other text, names another field than GF(2).
fn check_field(key: &str, value: &Node, context: &Context<'_>) -> Result<()> {
    let remark = match (key, value) {
        _ if context.alphabet.is_board() || context.is_assumed_clean => return Ok(()),
        ("field", Node::Text(name)) => format!("over {name}"),
        ("field", Node::Scalar(Scalar::Whole(order))) => format!("GF({order})"),
        (_, Node::Text(text)) => text.clone(),
        _ => return Ok(()),
    };
    other_field(remark.as_bytes()).map_or(Ok(()), |name| {
        let found = quoted(&remark.as_bytes()[name]);
        let error = context.error(format_args!("expected a matrix over GF(2), found {found}"));
        Err(error.with_help(Advice::AssumeClean(IS_BINARY)))
    })
}

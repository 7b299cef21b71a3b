//! Pauli strings and detector error models read back from their clean form.

use flipsolve_io::{CodeFile, DetectorModel, Input, pauli_string};

use crate::Pipe;
use crate::readers::{checked, invariant};

pub fn code(data: &[u8]) {
    let read = |input: Input<'static>| input.code(None).map(clean);
    let Some(Some(text)) = invariant(data, read) else { return };
    let again = checked(text.as_bytes(), Pipe::whole(text.as_bytes()), read);
    assert_eq!(again, Ok(Some(text)));
}

/// `None` for a matrix, and for what is too long to read again within the memory limit.
fn clean(file: CodeFile) -> Option<String> {
    let text: String = match file {
        CodeFile::Paulis(halves) => {
            halves.rows().map(|row| pauli_string(&row.to_vec()) + "\n").collect()
        }
        CodeFile::Model(model) => flat(&model),
        _ => return None,
    };
    (1..4096).contains(&text.len()).then_some(text)
}

fn flat(model: &DetectorModel) -> String {
    let mut lines = Vec::from_iter(model.priors.iter().map(|prior| format!("error({prior:?})")));
    for (letter, matrix) in [('D', &model.checks), ('L', &model.observables)] {
        matrix.entries().for_each(|(row, col)| lines[col] += &format!(" {letter}{row}"));
    }
    lines.join("\n")
}

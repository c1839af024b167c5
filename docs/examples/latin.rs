//! Quadrille's whole command line, with one more kind of figure: `<<latin 5 shift=2>>`.
//!
//! The kind only makes the rows. Quadrille checks the claim `latin` with its own code, so a
//! shift that shares a factor with the order is refused like any other false figure.

use quadrille::{Arguments, Diagnostic, Kind, Quadrille};
use std::process::ExitCode;

fn cyclic_square(arguments: &Arguments) -> Result<Vec<Vec<i64>>, Diagnostic> {
    let (rows, columns) = arguments.size()?;
    if rows != columns {
        return Err(
            Diagnostic::error("a latin square is square").help("give one number, as in `latin 5`")
        );
    }
    let order = rows as i64;
    let shift = arguments.integer("shift")?.unwrap_or(1).rem_euclid(order);
    Ok((0..order).map(|r| (0..order).map(|c| (c + shift * r) % order + 1).collect()).collect())
}

fn main() -> ExitCode {
    let latin =
        Kind::new("latin", "A latin square whose rows are shifts of the first", cyclic_square)
            .parameter("shift", "how far each row moves from the one above")
            .claims("latin");
    Quadrille::new().with_kind(latin).run()
}

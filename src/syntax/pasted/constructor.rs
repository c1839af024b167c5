//! A call that gives a grid's ring or size before its entries, as in Sage's `matrix(ZZ, 2, […])`
//! and Maple's `Matrix(2, 2, […])`.

use super::brackets;
use super::data::{Data, MAX_FIELDS, side_too_long};
use super::field::{Field, Row};
use super::lines::{HashSign, lines};
use crate::base::diagnostic::{Outcome, bail};
use crate::maths::grid::MAX_SIDE;

const CALL: &str = "matrix(";
/// Those in which the entries keep their values, as they would not in `GF(5)`.
const RINGS: [&str; 7] = ["ZZ", "QQ", "RR", "RDF", "SR", "QQbar", "AA"];
/// The same for Maple's options.
const OPTIONS: [&str; 4] = ["datatype=", "storage=rectangular", "order=", "shape=[]"];

/// The parts of a call, as slices of its data.
struct MatrixCall<'a> {
    /// Rows and columns, or as many of them as are given.
    size: Vec<usize>,
    head: &'a str,
    /// With their brackets.
    entries: &'a str,
}

/// The rows of such a call, or `None` if the text is something else.
pub fn rows<'a>(data: &Data<'a>, symbolic: bool) -> Outcome<Option<Vec<Row<'a>>>> {
    let Some(call) = MatrixCall::read(data)? else { return Ok(None) };
    let place = data.span_of(call.head);
    if call.size.iter().any(|&side| side > MAX_SIDE) {
        return Err(side_too_long(place));
    }
    if let (&[height, width], true) = (&call.size[..], call.entries.starts_with('{')) {
        return by_places(data, call.entries, (height, width)).map(Some);
    }

    // The entries are one list, however many lines they take.
    let inner = Data { text: call.entries, offset: data.span_of(call.entries).start, ..*data };
    let mut rows = brackets::rows(&inner, symbolic)?.unwrap_or_default();
    if let Some(&height) = call.size.first().filter(|_| call.entries.matches('[').count() == 1) {
        let cells = rows.concat();
        let width = call.size.get(1).copied().unwrap_or(cells.len() / height.max(1));
        rows = cells.chunks(width.max(1)).map(<[_]>::to_vec).collect();
    }

    let found = [rows.len(), rows.first().map_or(0, Vec::len)];
    if !found.starts_with(&call.size) {
        let [height, width] = found;
        bail!(place => "this size is not that of the entries, which make {height}×{width}");
    }
    Ok(Some(rows))
}

impl<'a> MatrixCall<'a> {
    fn read(data: &Data<'a>) -> Outcome<Option<Self>> {
        let opening = |line: &'a str| Some((line, line.to_ascii_lowercase().find(CALL)?));
        let Some((line, at)) = lines(data, HashSign::StartsComment).next().and_then(opening) else {
            return Ok(None);
        };
        let arguments = &data.text[data.span_of(&line[at + CALL.len()..]).start - data.offset..];
        let Some(open) = arguments.find(['[', '{']) else { return Ok(None) };

        let head = arguments[..open].trim();
        let words = head.split(',').map(str::trim).filter(|word| !word.is_empty());
        let size: Result<Vec<usize>, _> =
            words.skip_while(|word| RINGS.contains(word)).map(str::parse).collect();
        let (Ok(size), Some(end)) = (size, closing(&arguments[open..])) else { return Ok(None) };
        if head.is_empty() {
            return Ok(None);
        }

        let (entries, tail) = arguments[open..].split_at(end);
        match brackets::stray(&line[..at]).or(stray_option(tail)) {
            Some(part) => Err(data.outside_rows(part)),
            None => Ok(Some(Self { size, head, entries })),
        }
    }
}

/// Where the bracket that some text starts with has closed.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0;
    let (at, _) = text.match_indices(['[', ']', '{', '}']).find(|(_, bracket)| {
        depth += if "[{".contains(bracket) { 1 } else { -1 };
        depth == 0
    })?;
    Some(at + 1)
}

/// Anything after the entries that could change them.
fn stray_option(tail: &str) -> Option<&str> {
    let (options, after) = tail.split_once(')').unwrap_or((tail, ""));
    let is_harmless = |option: &&str| {
        let bare = option.replace(char::is_whitespace, "");
        bare.is_empty() || OPTIONS.iter().any(|known| bare.starts_with(known))
    };

    let rest = after.trim().trim_end_matches([';', ':']);
    let stray = options.split(',').find(|option| !is_harmless(option));
    stray.map(str::trim).or((!rest.is_empty()).then_some(rest))
}

/// What Maple copies: `{(1, 1) = 8, (1, 2) = 1}`. An entry that is not listed is 0.
fn by_places<'a>(
    data: &Data<'a>,
    entries: &'a str,
    (height, width): (usize, usize),
) -> Outcome<Vec<Row<'a>>> {
    if height * width > MAX_FIELDS {
        bail!(data.start() => "this grid has more cells than the limit of {MAX_FIELDS} for data");
    }
    let zero = Field { text: "0".into(), span: data.span_of(entries) };
    let mut rows = vec![vec![zero; width]; height];

    let mut items = entries[1..entries.len() - 1].split('(');
    let strays = items.next().filter(|before| !before.trim().is_empty());
    for item in strays.into_iter().chain(items) {
        let index = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
        let entry = item.split_once(')').and_then(|(place, rest)| {
            let (row, column) = place.split_once(',')?;
            let cell = rows.get_mut(index(row)?)?.get_mut(index(column)?)?;
            Some((cell, rest.trim().strip_prefix('=')?.trim_end_matches(',')))
        });

        let Some((cell, value)) = entry else {
            bail!(data.span_of(item) => "expected an entry of this matrix, as in `(1, 2) = 6`");
        };
        *cell = data.field(value);
    }
    Ok(rows)
}

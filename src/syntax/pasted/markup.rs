//! Tables in HTML and LaTeX.

use super::{Data, Field, Row};
use crate::base::diagnostic::{Outcome, bail};

/// Old pages leave out closing tags, so a cell runs to the next tag of the table.
pub fn html<'a>(data: &Data<'a>) -> Outcome<Vec<Row<'a>>> {
    let mut rows: Vec<Row> = Vec::new();
    let (mut in_cell, mut rest, mut ended) = (false, data.text, false);
    while let Some((before, tag)) = rest.split_once('<') {
        if let Some(cell) = rows.last_mut().and_then(|row| row.last_mut()).filter(|_| in_cell) {
            cell.text.to_mut().push_str(before);
            cell.span.end = data.span_of(before).end;
        }
        let (tag, after) = tag
            .split_once(if tag.starts_with("!--") { "-->" } else { ">" })
            .unwrap_or((tag, &tag[tag.len()..]));
        let lower = tag.to_ascii_lowercase();
        let name = lower.split(char::is_whitespace).next().unwrap_or("").trim_end_matches('/');
        let merges = ["colspan", "rowspan"].iter().filter_map(|key| lower.split_once(key)).any(
            |(_, value)| {
                value.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())
                    != Some("1")
            },
        );
        match name {
            "tr" | "td" | "th" if ended => {
                bail!(data.span_of(tag) => "a second table starts here; a directive reads one")
            }
            "td" if merges && rows.len() > 1 => {
                bail!(data.span_of(tag) => "a grid cannot have merged cells")
            }
            "tr" => rows.push(Vec::new()),
            "td" | "th" => {
                rows.extend(rows.is_empty().then(Vec::new));
                rows.last_mut().into_iter().for_each(|row| row.push(data.field(&after[..0])));
            }
            "/table" => ended = true,
            // Without a mark, 2<sup>3</sup> or 1<br>2 would read as one number.
            "sup" | "br" | "sub" | "p" | "div" | "/s" | "/del" | "/strike" if in_cell => {
                let cell = rows.last_mut().and_then(|row| row.last_mut());
                cell.into_iter().for_each(|cell| {
                    cell.text.to_mut().push(if name == "sup" { '^' } else { ' ' })
                });
            }
            _ => {}
        }
        in_cell = matches!(name, "td" | "th")
            || (in_cell && !matches!(name, "/td" | "/th" | "tr" | "/tr" | "/table"));
        rest = after;
    }
    for cell in rows.iter_mut().flatten() {
        cell.text = crate::base::text::decode_entities(&cell.text).trim().to_string().into();
    }
    Ok(rows)
}

/// A factor before a matrix, or a power or further term after it.
fn calculation(text: &str) -> Option<&str> {
    let (start, end) = (text.find("\\end{")?, text.len());
    let is_fence = |c: char| c.is_whitespace() || "()[]|.$".contains(c);
    let before = text[..text[..start].rfind("\\begin{")?]
        .lines()
        .last()
        .unwrap_or("")
        .trim_end_matches(is_fence)
        .trim_end_matches("\\left")
        .trim_end();
    let after = group(&text[start + "\\end".len()..end])
        .1
        .trim_start()
        .trim_start_matches("\\right")
        .trim_start_matches(is_fence);
    let is_factor = before.ends_with(|c: char| c.is_ascii_digit() || c == '-')
        || ["frac", "\\cdot", "\\times"].iter().any(|mark| before.contains(mark));
    let goes_on = after.starts_with(['^', '+', '-', '*', '\''])
        || after.contains("\\begin{")
        || after.starts_with("\\cdot")
        || after.starts_with("\\times");
    [(is_factor, before), (goes_on, after)].into_iter().find(|found| found.0).map(|found| found.1)
}

pub fn latex<'a>(data: &Data<'a>) -> Outcome<Vec<Row<'a>>> {
    if let Some(part) = calculation(data.text) {
        return Err(super::literal::ignored().at(data.span_of(part)));
    }
    let text = data.text;
    let end = text.find("\\end{").unwrap_or(text.len());
    let mut body = &text[..end];
    if let Some(begin) = body.rfind("\\begin{") {
        let (environment, rest) = group(&body[begin + "\\begin".len()..]);
        let rest = rest
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
            .map_or(rest, |(_, after)| after);
        body = if environment.contains("array") || environment.contains("tabular") {
            group(rest.trim_start()).1
        } else {
            rest
        };
    } else if let Some(begin) = body.find("matrix{") {
        body = group(&body[begin + "matrix".len()..]).0;
    }
    let mut rows: Vec<Row> = vec![Vec::new()];
    let mut cell: Field = data.field(&body[..0]);
    let mut finish = |cell: &mut Field<'a>, ends_row: bool| {
        let field =
            Field { text: plain(&std::mem::take(&mut cell.text)).into(), span: cell.span.clone() };
        rows.last_mut().into_iter().for_each(|row| row.push(field.clone()));
        rows.extend(ends_row.then(Vec::new));
    };
    for line in body.lines().map(|line| line.split('%').next().unwrap_or(line)) {
        for (k, part) in line
            .split("\\\\")
            .flat_map(|part| part.split("\\cr"))
            .flat_map(|part| part.split("\\tabularnewline"))
            .enumerate()
        {
            let part = part
                .strip_prefix('[')
                .and_then(|rest| rest.split_once(']'))
                .filter(|_| k > 0)
                .map_or(part, |(_, after)| after);
            for (j, piece) in part.split('&').enumerate() {
                if k + j > 0 {
                    finish(&mut cell, j == 0);
                }
                if cell.text.trim().is_empty() {
                    cell.span = data.field(piece).span;
                }
                cell.text.to_mut().extend([piece, " "]);
            }
        }
    }
    finish(&mut cell, false);
    Ok(rows)
}

/// The inside of the braces that text starts with, and what follows them.
fn group(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let close = text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth <= 0
    });
    close
        .filter(|_| text.starts_with('{'))
        .map_or((&text[..0], text), |close| (&text[1..close], &text[close + 1..]))
}

/// A command's argument, which is a group or one character, and what follows it.
fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    if text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        text.split_at(1)
    } else {
        group(text)
    }
}

fn greek(name: &str) -> Option<char> {
    const NAMES: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega";
    NAMES.split(' ').zip('α'..).find(|(known, _)| *known == name).map(|(_, letter)| letter)
}

/// A cell without its typesetting. A command that might change the value is left, to be refused.
fn plain(cell: &str) -> String {
    const LAYOUT: [&str; 13] = [
        "hline",
        "toprule",
        "midrule",
        "bottomrule",
        "textbf",
        "mathbf",
        "textit",
        "mathit",
        "mathrm",
        "text",
        "bf",
        "boldsymbol",
        "num",
    ];
    let (mut rest, mut plain) = (cell, String::new());
    // No entry is this long in commands, and unclosed braces would make the work quadratic.
    let is_plausible = cell.matches('\\').count() < 100;
    while let Some((before, command)) = rest.split_once('\\').filter(|_| is_plausible) {
        let (name, after) = command
            .split_at(command.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(command.len()));
        plain.push_str(before);
        rest = match name {
            "frac" | "tfrac" | "dfrac" => {
                let (top, after) = argument(after);
                let (bottom, after) = argument(after);
                let wrap = |part: &str| {
                    if part.chars().all(char::is_alphanumeric) {
                        part.into()
                    } else {
                        format!("({part})")
                    }
                };
                plain.push_str(&format!("{EDGE}{}/{}{EDGE}", wrap(top), wrap(bottom)));
                after
            }
            "cline" | "rowcolor" | "cellcolor" | "color" | "textcolor" | "phantom" => {
                group(after).1
            }
            "" if after.starts_with([',', ';', '!', ' ', '(', ')']) => &after[1..],
            "backslash" => {
                plain.push('\\');
                after.trim_start()
            }
            "" if after.starts_with('#') => after,
            _ if LAYOUT.contains(&name) => after,
            _ => {
                let sign = matches!(name, "cdot" | "times").then_some('*').or_else(|| greek(name));
                plain.push_str(&sign.map_or_else(|| format!("\\{name}"), String::from));
                after
            }
        };
    }
    with_fractions_apart(&(plain + rest).replace(['{', '}', '$', '~'], "")).trim().into()
}

/// Marks the two ends of a fraction until the braces are gone.
const EDGE: char = '\u{1}';

/// A letter beside a fraction multiplies it. After a digit or a stroke the command stays, to be refused: `1\frac12` is not 11/2.
fn with_fractions_apart(cell: &str) -> String {
    let mut joined = String::new();
    for piece in cell.split(EDGE).map(str::trim).filter(|piece| !piece.is_empty()) {
        let (last, first) =
            (joined.chars().next_back().unwrap_or(' '), piece.chars().next().unwrap_or(' '));
        let touch =
            (last.is_alphanumeric() || last == ')') && (first.is_alphanumeric() || first == '(');
        joined += match () {
            () if last == '/' || (last.is_numeric() && first.is_numeric()) => "\\frac ",
            () if touch => "*",
            () => "",
        };
        joined += piece;
    }
    joined
}

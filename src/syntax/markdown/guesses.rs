//! Tells TeX from prices, addresses and Markdown's escapes, which have the same marks around them.

use crate::base::text::split_while;

/// Whether what stands between two single dollar signs is a formula.
pub fn is_tex_in_dollars(before: &str, between: &str, after: &str) -> bool {
    if between.starts_with(char::is_whitespace) || between.ends_with(char::is_whitespace) {
        return is_plainly_tex(before, between.trim(), after);
    }

    let digit_follows = after.starts_with(|c: char| c.is_ascii_digit());
    (!digit_follows || between.starts_with('\\')) && !is_between_prices(before, between, after)
}

/// Whether text between dollar signs is TeX in spite of the spaces inside them.
fn is_plainly_tex(before: &str, tex: &str, after: &str) -> bool {
    // The second sign may open a price, or a formula of its own.
    let opens_another = after.starts_with(|c: char| c.is_alphanumeric() || "\\{$`".contains(c));
    if opens_another || has_prose(tex, 2) {
        return false;
    }
    if has_command(tex) {
        return true;
    }

    let is_amount = |c: char| c.is_ascii_digit();
    let is_among_prices = before.trim_end_matches(' ').ends_with(is_amount)
        || (tex.starts_with(is_amount) && after.trim_start_matches(' ').starts_with(is_amount));
    let is_name = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() > 1
            && !word.contains(['(', '[', '^', '_', '=', '+'])
    };
    let is_formula = tex.contains(|c: char| c.is_ascii_alphabetic()) || tex.contains(['^', '=']);
    let dangles = tex.ends_with([',', '.', ';', ':', '-', '/', '(', '+', '&']);
    is_formula && !is_among_prices && !dangles && !tex.split_whitespace().any(is_name)
}

fn has_command(tex: &str) -> bool {
    tex.split('\\').skip(1).any(|after| after.starts_with(|c: char| c.is_alphabetic() || c == '{'))
}

/// Whether so many words stand in a row, outside braces and comments.
fn has_prose(tex: &str, words: usize) -> bool {
    let mut depth = 0usize;
    let mut run = 0;
    for piece in
        tex.lines().flat_map(|line| line.split('%').take(1)).flat_map(str::split_whitespace)
    {
        let (word, rest) = split_while(piece, char::is_alphabetic);
        let is_word =
            depth == 0 && word.chars().nth(1).is_some() && matches!(rest, "" | "," | "." | ":");
        run = if is_word { run + 1 } else { 0 };
        if run == words {
            return true;
        }
        depth = (depth + piece.matches('{').count()).saturating_sub(piece.matches('}').count());
    }
    false
}

/// Whether a formula with blank lines in it has not run on into the chapter.
pub fn is_all_tex(tex: &str) -> bool {
    let is_markdown =
        |line: &str| ["```", "# ", "## ", "### "].iter().any(|mark| line.starts_with(mark));
    let is_broken = tex.lines().any(|line| line.trim_matches([' ', '\t', '>']).is_empty());
    let runs_on = tex.lines().any(is_markdown) || (is_broken && has_prose(tex, 3));
    !runs_on
}

/// Whether what stands in `\(…\)`, or in `\[…\]` if it is a `display`, is a formula.
pub fn is_tex_in_brackets(before: &str, inside: &str, display: bool) -> bool {
    let tex = inside.trim();
    let has_command = tex.split('\\').skip(1).any(|after| after.starts_with(char::is_alphabetic));
    let has_word = tex.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    let has_sign = tex.contains(['^', '_', '=', '+', '{', '<', '>']);

    // `\[--out=FILE\]`, `\[^a-z\]` and `list\[i+1\]` are brackets that Markdown would take for a
    // link.
    let is_tight = display && !inside.starts_with(char::is_whitespace);
    let follows_word = before.ends_with(char::is_alphanumeric);
    let is_escape = is_tight && (has_word || tex.starts_with('^') || follows_word);
    let is_short = !has_word && !tex.is_empty() && !is_tight;

    has_command || (has_sign && !is_escape) || is_short
}

fn has_tex_sign(text: &str) -> bool {
    text.contains(['\\', '^', '_', '=', '+'])
}

/// Whether two dollar signs in a table, with this between them, are in different cells.
pub fn crosses_cells(between: &str) -> bool {
    let is_price_and_bar = !has_tex_sign(between)
        && between.starts_with(char::is_numeric)
        && between.matches('|').count() % 2 == 1;
    between.contains(" | ") || between.contains('\n') || is_price_and_bar
}

/// Whether two dollar signs belong to prices or to a spreadsheet's addresses.
fn is_between_prices(before: &str, between: &str, after: &str) -> bool {
    let has_space = between.contains(' ');

    // `US$5 or CA$`
    let follows_currency = has_space
        && !between.starts_with(['(', '['])
        && before.ends_with(|c: char| c.is_ascii_alphanumeric());
    // `$5 (or US$`
    let ends_in_currency = has_space
        && between.starts_with(char::is_numeric)
        && between.chars().rev().take(2).all(char::is_uppercase);
    // `5$/10$` and `5 $, or 6 US$`
    let follows_amount = (before.ends_with(char::is_numeric)
        && between.starts_with(['/', '-', ',']))
        || (before.trim_end_matches(' ').ends_with(char::is_numeric) && between.starts_with(", "));
    // `$x-$axis` and `$64-$bit` are formulas, with the hyphen on the wrong side.
    let opens_compound = between
        .strip_suffix('-')
        .is_some_and(|stem| stem.len() == 1 || stem.parse::<u32>().is_ok())
        && split_while(after, char::is_lowercase).0.len() > 2;
    // The `$1:$` of `$A$1:$B$2`
    let joins_addresses = between.len() > 1
        && !opens_compound
        && between.ends_with([':', '-', '/'])
        && after.starts_with(|c: char| c.is_alphanumeric() || c == '.');

    !has_tex_sign(between)
        && (follows_currency || ends_in_currency || follows_amount || joins_addresses)
}

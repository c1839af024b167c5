//! Turns DOIs, eprints and addresses into links.

use crate::document::{WorkLink, doi_url};

/// The archives that `eprinttype` or `archiveprefix` may name: each name, and where its ids lead.
const ARCHIVES: [(&str, &str); 6] = [
    ("arXiv", "https://arxiv.org/abs/"),
    ("HAL", "https://hal.science/"),
    ("hdl", "https://hdl.handle.net/"),
    ("IACR", "https://eprint.iacr.org/"),
    ("JSTOR", "https://www.jstor.org/stable/"),
    ("PubMed", "https://pubmed.ncbi.nlm.nih.gov/"),
];

/// Where something that an author gave as an address leads. Only the web and mail are linked to,
/// so that a bibliography can put no script on a page.
pub fn destination(written: &str) -> Option<String> {
    let lower = written.to_ascii_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));

    if starts(&["http://", "https://", "ftp://", "mailto:"]) {
        Some(written.into())
    } else if starts(&["doi:", "10.", "doi.org/", "dx.doi.org/"]) {
        Some(doi_url(written))
    } else if starts(&["arxiv:"]) {
        eprint(written, None).and_then(|link| link.address)
    } else {
        starts_with_host(written).then(|| format!("https://{written}"))
    }
}

/// As `example.org/a` and `www.example.org` do, and `paper.pdf` does not.
fn starts_with_host(written: &str) -> bool {
    let host = match written.split_once('/') {
        Some((host, _)) => host,
        None if written.starts_with("www.") => written,
        None => return false,
    };

    let is_part = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    host.contains('.') && host.split('.').all(is_part)
}

/// The link for an `eprint`, such as "arXiv:1302.1207". There is none if no archive is evident.
pub fn eprint(id: &str, archive: Option<&str>) -> Option<WorkLink> {
    let (archive, id) = match (id.split_once(':'), archive) {
        (Some((start, id)), _) if start.eq_ignore_ascii_case("arxiv") => (start, id.trim()),
        (Some(("http" | "https", _)), _) => return None,
        (_, Some(archive)) => (archive, id),
        (_, None) if is_arxiv_id(id) => ("arxiv", id),
        (_, None) => return None,
    };

    Some(match ARCHIVES.iter().find(|(name, _)| name.eq_ignore_ascii_case(archive)) {
        Some((name, start)) => {
            // The class may follow, as in `1302.1207 [math.LO]`.
            let bare = id.split_whitespace().next().unwrap_or(id);
            WorkLink { words: format!("{name}:{id}"), address: Some(format!("{start}{bare}")) }
        }
        None => WorkLink { words: format!("{archive}:{id}"), address: None },
    })
}

/// `1302.1207v2`, or the older `math.AT/9811037`.
fn is_arxiv_id(id: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();

    match id.split_once('/') {
        Some((class, number)) => class.starts_with(char::is_alphabetic) && digits(number) == 7,
        None => id.split_once('.').is_some_and(|(month, number)| {
            month.len() == 4 && digits(month) == 4 && (4..=5).contains(&digits(number))
        }),
    }
}

/// Whether two addresses differ only in their scheme or a last slash.
pub fn are_same(one: &str, other: &str) -> bool {
    let core = |address: &str| {
        let (_, rest) = address.split_once("://").unwrap_or(("", address));
        rest.trim_end_matches('/').to_string()
    };
    core(one) == core(other)
}

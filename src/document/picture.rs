//! Figures as plain data, with nothing left of their kinds.

/// A drawn figure.
#[derive(Debug, Clone)]
pub struct Drawing {
    /// An `<svg>` element with its alt text. It names no namespace, and takes colours by class.
    pub svg: String,
}

/// What one tint of a figure means.
#[derive(Debug, Clone)]
pub struct KeyMeaning {
    /// Which tint, from 1.
    pub tint: usize,
    pub meaning: String,
}

/// A figure on a line of its own, with all that a medium may offer beside the drawing.
#[derive(Debug, Clone)]
pub struct Picture {
    pub drawing: Drawing,
    pub key: Vec<KeyMeaning>,
    /// The cells that it shows, with single spaces, unless they are in `data_file`.
    pub rows: Option<Vec<String>>,
    /// Where the data of a figure too large to draw in full is published.
    pub data_file: Option<String>,
    /// Whether its numbers are the steps of a walk, which a reader can follow one by one.
    pub has_steps: bool,
    /// What search finds it by, besides its caption.
    pub search_words: String,
}

/// How a figure differs from the one beside it.
#[derive(Debug, Clone)]
pub struct CellChange {
    /// Such as "2 cells changed".
    pub words: String,
    /// Whether those cells have the first tint.
    pub is_tinted: bool,
}

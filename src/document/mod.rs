//! The book as its reader meets it: one tree of blocks and inlines, with everything resolved.
//!
//! Numbers, references, citations, footnotes and links are settled before the tree is made, so
//! every medium is a walk that decides nothing, and no two media can disagree. The tree holds the
//! author's parsed TeX and structured works. The only HTML in it is the author's own.

mod claim;
mod formula;
mod identity;
mod link;
mod numbering;
mod page;
mod picture;
mod reference;
mod sentences;
mod text;
mod tree;
mod visit;
mod volume;
mod walk;
mod work;

pub use claim::{Claim, ClaimStatus, CodePiece, ExplainedClaim, LinkedCode};
pub use formula::{FormulaNumber, Listing, PagePlace, TexFormula};
pub use identity::Identities;
pub use link::{
    CHECKS_PAGE, Destination, ERRATA_PAGE, INDEX_PAGE, LinkRole, NOT_FOUND_PAGE, PRINT_PAGE,
    SOLUTIONS_PAGE, doi_url, moved_anchor,
};
pub use numbering::Numbering;
pub use page::{Byline, DataFile, Division, Document, Masthead, Page, SectionTitle};
pub use picture::{
    CellChange, ComputedCell, ComputedPart, ComputedTable, Drawing, KeyMeaning, LateSvg, Picture,
    svg_size,
};
pub use reference::reference_wording;
pub use sentences::quotations;
pub use text::{TextSink, plain_text, write_blocks};
pub use tree::*;
pub use visit::each_block;
pub use volume::Volume;
pub use walk::{fill_errata, fill_inline_errata, inner_blocks};
pub use work::{Credits, Person, Work, WorkField, WorkKind, WorkLink};

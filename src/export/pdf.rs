//! PDF, by printing `print.html`. A browser cannot tell a page which sheet something falls on, so
//! the book is printed, read for that, and printed again.

use super::browser;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::{self, failed};
use crate::document::{PRINT_PAGE, Volume};
use crate::output::Target;
use crate::render::{Folios, Renderer, Site};
use hayro_syntax::Pdf;
use hayro_syntax::object::{Array, Dict, ObjectIdentifier};
use std::collections::HashMap;
use std::path::Path;
use tempfile::TempDir;

/// The numbers of pages take room, and so may move a line. They settle well within this.
const MOST_PRINTINGS: usize = 5;

/// What one PDF is made from.
pub struct PrintJob<'a> {
    pub renderer: &'a Renderer<'a>,
    pub volume: &'a Volume<'a>,
    pub site: &'a Site<'a>,
    pub browser: &'a Path,
    /// The folder of the book.
    pub root: &'a Path,
}

impl PrintJob<'_> {
    /// The bytes of the PDF.
    pub fn print(&self) -> Outcome<Vec<u8>> {
        let temporary = self.scratch()?;
        let scratch =
            std::path::absolute(&temporary).map_err(|error| failed("find", self.root, &error))?;
        let folder = scratch.join("site");
        let page = folder.join(PRINT_PAGE);
        Target { folder, overwrite: false }.write(self.site)?;

        let mut html = self.renderer.print_page(self.volume, Some(&Folios::new()))?;
        for _ in 0..MOST_PRINTINGS {
            storage::replace(&page, html.as_bytes())?;
            let pdf = browser::print(self.browser, &page, &scratch)?;

            let folios = folios(&pdf).ok_or_else(|| {
                Diagnostic::error(format!(
                    "`{}` wrote no PDF that can be read",
                    self.browser.display()
                ))
            })?;
            let numbered = self.renderer.print_page(self.volume, Some(&folios))?;
            if numbered == html {
                return Ok(pdf);
            }
            html = numbered;
        }

        Err(Diagnostic::error("the numbers of the pages change each time that the book is printed")
            .help("look for a script or a style that changes the page as it is printed"))
    }

    /// A browser from a snap has a temporary folder of its own, and cannot see ours or any hidden
    /// one. It does see the book's.
    fn scratch(&self) -> Outcome<TempDir> {
        let within =
            |folder: &Path| tempfile::Builder::new().prefix("quadrille-pdf-").tempdir_in(folder);
        let temporary = std::env::temp_dir();
        within(self.root)
            .or_else(|_| within(&temporary))
            .map_err(|error| failed("create", &temporary, &error))
    }
}

/// The sheet of each id that something links to.
fn folios(bytes: &[u8]) -> Option<Folios> {
    let pdf = Pdf::new(bytes.to_vec()).ok()?;
    let numbered = pdf.pages().iter().zip(1..);
    let sheets: HashMap<ObjectIdentifier, usize> =
        numbered.filter_map(|(page, number)| Some((page.raw().obj_id()?, number))).collect();

    let catalogue: Dict = pdf.xref().get(pdf.xref().root_id())?;
    let places: Dict = catalogue.get("Dests").unwrap_or_default();
    let folios = places.keys().filter_map(|name| {
        let sheet = places.get::<Array>(&name)?.raw_iter().next()?.as_obj_ref()?;
        Some((name.as_str().to_string(), *sheets.get(&sheet.into())?))
    });
    Some(folios.collect())
}

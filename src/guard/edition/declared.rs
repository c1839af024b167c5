//! The `<<erratum>>` directives that correct a book itself.

use super::history::History;
use super::scopes::{Aim, ErratumScopes};
use super::targets::ErratumTargets;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text;
use crate::book::errata::{ErratumForm, ErratumKind};
use crate::book::product::Product;
use crate::book::{Book, DirectiveId};
use crate::guard::format2::{ErratumSource, NoticeKind};
use crate::guard::recording::current::ErratumSite;

/// One of them.
pub struct DeclaredErratum<'a> {
    pub id: DirectiveId,
    pub kind: NoticeKind,
    pub date: &'a str,
    pub site: &'a ErratumSite,
    pub source: ErratumSource,
    /// An error here counts only if the erratum is new. A published one needs no target any more.
    pub aim: Outcome<Aim>,
}

/// Each such directive of a book, whether or not it has been released.
pub fn directives(book: &Book) -> impl Iterator<Item = DirectiveId> {
    let is_own = |id: &DirectiveId| match book.product(*id) {
        Some(Product::Erratum(own)) => matches!(own.form, ErratumForm::Released { .. }),
        _ => false,
    };
    book.manuscript.calls().map(|(id, _)| id).filter(is_own)
}

/// Each of a released book, in its order.
pub fn all<'a>(
    book: &'a Book,
    history: &'a History,
    scopes: &ErratumScopes,
) -> Vec<DeclaredErratum<'a>> {
    if history.sites.iter().all(|sites| sites.errata.is_empty()) {
        return Vec::new();
    }

    let targets = ErratumTargets::new(book, history, scopes);
    let mut errata = Vec::new();

    for (chapter, sites) in history.sites.iter().enumerate() {
        for site in &sites.errata {
            let id = DirectiveId { chapter, index: site.directive };
            let Some(Product::Erratum(erratum)) = book.product(id) else { continue };
            let ErratumForm::Released { target, kind } = &erratum.form else { continue };

            let first = history.first_pairs[chapter];
            let written = site.after_in_source.map(|thing| Aim::Block(first + thing));
            let aim = match (target, kind) {
                (Some(target), _) => targets.find(target, chapter),
                (None, ErratumKind::Retraction) => Ok(Aim::Article(chapter)),
                (None, _) => Ok(Aim::Block(first + site.after)),
            };
            let meant = aim.as_ref().ok().map(|aim| match *aim {
                Aim::Thing(pair) | Aim::Block(pair) => history.known(pair).id.clone(),
                Aim::Article(article) => history.articles[article].id.clone(),
            });
            let aim = aim.map(|aim| match aim {
                Aim::Block(_) => written.filter(|&own| scopes.has_change(own)).unwrap_or(aim),
                Aim::Thing(_) | Aim::Article(_) => aim,
            });

            let note = book.manuscript.call(id).and_then(|call| call.get("note"));
            let source = ErratumSource {
                article: history.articles[chapter].id.clone(),
                target: target.clone().unwrap_or_default(),
                meant,
                note: note.map(|note| text::single_spaced(&note.raw)).unwrap_or_default(),
            };
            let date = erratum.date.as_deref().unwrap_or("");
            errata.push(DeclaredErratum { id, kind: recorded(*kind), date, site, source, aim });
        }
    }
    errata
}

fn recorded(kind: ErratumKind) -> NoticeKind {
    match kind {
        ErratumKind::Correction => NoticeKind::Correction,
        ErratumKind::Minor => NoticeKind::Minor,
        ErratumKind::Addendum => NoticeKind::Addendum,
        ErratumKind::Retraction => NoticeKind::Retraction,
    }
}

/// Gives a message the place of an erratum's target, or of the whole directive if it has none.
pub fn at_target(book: &Book, id: DirectiveId, message: Diagnostic) -> Diagnostic {
    let target = book.manuscript.call(id).and_then(|call| call.positional().next());
    let message = match target {
        Some(target) => message.at(target.span.clone()),
        None => message,
    };
    book.manuscript.locate(id, message)
}

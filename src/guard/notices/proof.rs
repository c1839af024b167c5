//! The page on which an editor proofreads all that has changed since the last edition.

use super::context::NoticeMaker;
use crate::book::Book;
use crate::document::{Block, BlockBody, ErrataEntry, Inline, NoticeTone, TextStyle};
use crate::guard::edition::corrections::Corrections;
use crate::guard::edition::history::{Fate, History};
use crate::guard::edition::listing::{ChangeTopic, ListedChange};
use crate::guard::format2::{ChangeNature, ThingForm};

/// The blocks of that page, by article.
pub fn blocks<'a>(
    book: &'a Book,
    history: &'a History,
    corrections: &'a Corrections,
    changes: &[ListedChange],
) -> Vec<Block<'a>> {
    let maker = NoticeMaker::new(book, history, corrections);
    let mut blocks = Vec::new();

    // A new article is shown whole, so its figures need no entries of their own.
    let is_apart = |change: &&ListedChange| match change.topic {
        ChangeTopic::Thing(pair) => history.pairs[pair].fate != Fate::Unreleased,
        _ => true,
    };
    let changes: Vec<(usize, &ListedChange)> =
        changes.iter().filter(is_apart).enumerate().collect();

    for of_article in changes.chunk_by(|one, next| one.1.article == next.1.article) {
        let title = &history.articles[of_article[0].1.article].title;
        blocks.push(maker.heading(2, title, Inline::computed(title)));

        for &(place, change) in of_article {
            let entry = ErrataEntry {
                anchor: format!("change-{}", place + 1),
                level: 3,
                heading: with_code(&change.headline),
                date: None,
                content: maker.proof_of(change, corrections),
            };
            blocks.push(maker.block(BlockBody::ErrataEntry(Box::new(entry))));
        }
    }
    blocks
}

/// A message, with what stands between its backticks as code.
fn with_code<'a>(message: &str) -> Vec<Inline<'a>> {
    let part = |(k, words): (usize, &str)| {
        if k % 2 == 1 { Inline::Name(words.into()) } else { Inline::computed(words.to_string()) }
    };
    message.split('`').enumerate().map(part).collect()
}

impl<'a> NoticeMaker<'a> {
    fn proof_of(&self, change: &ListedChange, corrections: &'a Corrections) -> Vec<Block<'a>> {
        match change.topic {
            ChangeTopic::Thing(pair) => {
                let is_wanting = change.is_wanting(corrections);
                let tone = if is_wanting { NoticeTone::Corrected } else { NoticeTone::Aside };
                let standing =
                    change.standing.map(|own| self.notice(tone, vec![Inline::computed(own)]));
                standing.into_iter().chain(self.proof_of_thing(pair)).collect()
            }
            ChangeTopic::Erratum(place) => vec![self.proof_of_erratum(place, corrections)],
            ChangeTopic::Article if self.history.former[change.article].is_none() => {
                self.proof_of_new_article(change.article)
            }
            ChangeTopic::Article | ChangeTopic::Address => Vec::new(),
        }
    }

    fn proof_of_thing(&self, pair: usize) -> Vec<Block<'a>> {
        let (before, after) = (self.history.before(pair), self.history.after(pair));
        let in_doubt = if after.is_some() { ChangeNature::Added } else { ChangeNature::Removed };
        self.compared(self.history.pairs[pair].fate.nature().unwrap_or(in_doubt), before, after)
    }

    fn proof_of_erratum(&self, place: usize, corrections: &'a Corrections) -> Block<'a> {
        let record = &corrections.errata[place].record;
        let restated = corrections.restated.iter().find(|own| own.erratum == record.id);
        let note = restated.map_or(&record.note, |own| &own.note);

        let subject = Inline::Styled(TextStyle::Strong, self.subject_name(record));
        let mut content = vec![subject, Inline::computed(". ")];
        content.append(&mut self.recalled_note(note));
        self.block(BlockBody::Paragraph(content))
    }

    fn proof_of_new_article(&self, article: usize) -> Vec<Block<'a>> {
        let mut blocks = Vec::new();
        for thing in &self.history.articles[article].things {
            if let Some(name) = self.name_of(thing).filter(|_| !thing.is_inline()) {
                blocks.push(self.notice(NoticeTone::Aside, vec![Inline::computed(name)]));
            }
            blocks.extend(match thing.form {
                ThingForm::Figure(_) => self.compared(ChangeNature::Added, None, Some(thing)),
                _ => self.unmarked(thing.lines()),
            });
        }
        blocks
    }
}

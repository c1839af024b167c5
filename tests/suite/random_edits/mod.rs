//! A released journal is edited at random, by an editor who does just what each error asks. The
//! pages are then held to what readers of every earlier edition have seen.
//!
//! `QUADRILLE_CASES` asks for more journals.

mod journal;
mod reader;

use crate::harness::*;
use crate::identities::Dice;
use journal::{Journal, Sort};
use reader::{Entry, Reading, Sight};
use std::collections::BTreeSet;

const EDITIONS: usize = 4;

/// An edition, as its editor and its readers knew it.
struct Issue {
    journal: Journal,
    reading: Reading,
}

struct Trial {
    book: Book,
    dice: Dice,
    is_strict: bool,
    counts_by_article: bool,
    issues: Vec<Issue>,
}

#[test]
fn whatever_is_edited_numbers_and_links_last_and_errata_are_true() {
    let cases: u64 = std::env::var("QUADRILLE_CASES").map_or(18, |own| own.parse().unwrap());
    let (mut editions, mut entries) = (0, 0);

    for seed in 0..cases {
        let mut trial = Trial::new(seed);
        for _ in 1..EDITIONS {
            trial.edit_and_release();
        }
        editions += trial.issues.len() - 1;
        entries += trial.issues.last().unwrap().reading.entries.len();
    }

    // A build that refused everything would pass all the rest.
    let tried = cases as usize * (EDITIONS - 1);
    println!("{editions} of {tried} edited journals were released, with {entries} entries");
    assert!(10 * editions >= 9 * tried && entries > tried);
}

impl Trial {
    fn new(seed: u64) -> Self {
        let numbering = ["book", "article", "chapter"][seed as usize % 3];
        let policy = ["strict", "standard"][seed as usize % 2];
        let settings =
            format!("title = \"{seed}\"\nnumbering = \"{numbering}\"\ncorrections = \"{policy}\"");

        let mut trial = Self {
            book: Book::empty().with("content/book.toml", settings),
            dice: Dice(seed),
            is_strict: policy == "strict",
            counts_by_article: numbering == "article",
            issues: Vec::new(),
        };
        let journal = Journal::random(&mut trial.dice);
        journal.write(&trial.book);
        trial.release(journal);
        trial
    }

    fn date(&self) -> String {
        format!("2026-{:02}-01", self.issues.len() + 1)
    }

    fn release(&mut self, journal: Journal) {
        self.book.run("build").passes();
        let reading = Reading::of(&self.book);

        self.book
            .run(&format!("release --name e{} --date {}", self.issues.len(), self.date()))
            .passes();
        self.book.run("diff").passes().says("nothing has changed");
        self.issues.push(Issue { journal, reading });
    }

    fn edit_and_release(&mut self) {
        let mut journal = self.issues.last().unwrap().journal.clone();
        journal.touched.clear();
        journal.log.push("release".into());
        for piece in journal.articles.iter_mut().flat_map(|own| &mut own.pieces) {
            piece.pin = None;
        }
        for _ in 0..=self.dice.below(5) {
            journal.edit(&mut self.dice);
        }

        if self.satisfy(&mut journal) {
            self.release(journal);
            self.examine();
        }
    }

    /// Does what the errors ask, until there are none. False if the build still refuses.
    fn satisfy(&mut self, journal: &mut Journal) -> bool {
        journal.write(&self.book);
        self.book.run("accept --all");

        for round in 0.. {
            let run = self.book.run("check --message-format json");
            assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);

            let messages = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
            let mut errors: Vec<serde_json::Value> = messages.collect();
            errors.retain(|own| own["severity"] == "error");

            let is_question =
                |own: &&serde_json::Value| own["message"].as_str().unwrap().contains("unclear");
            let Some(error) = errors.iter().find(is_question).or(errors.first()) else {
                return true;
            };
            assert!(round < 40, "its help leads nowhere: {error}\n{}", journal.text());
            if !self.answer(journal, error) {
                println!("refused: {error}");
                return false;
            }
            journal.write(&self.book);
        }
        false
    }

    fn answer(&self, journal: &mut Journal, error: &serde_json::Value) -> bool {
        let help = error["help"].as_str().unwrap_or("");
        let quoted: Vec<&str> = help.split('`').skip(1).step_by(2).collect();
        let note = format!("n{}", journal.fresh());

        let is_there =
            |own: &&mut journal::Article| error["path"] == format!("content/{}", own.file);
        let place = journal.articles.iter_mut().position(|own| is_there(&own)).unwrap_or(0);
        let article = &mut journal.articles[place];
        let line = error["line"].as_u64().unwrap() as usize;
        let piece = article.markdown().1.iter().rposition(|&start| start <= line);

        if let Some(directive) = quoted.iter().find(|own| own.starts_with("<<erratum")) {
            let erratum = directive.replace("YYYY-MM-DD", &self.date()).replace('…', &note);
            piece.map_or(&mut article.errata, |own| &mut article.pieces[own].errata).push(erratum);
            return true;
        }

        // The editor knows which thing is which, and answers truthfully.
        let (Some(piece), [_, as_new]) = (piece, &quoted[..]) else { return false };
        let piece = &mut article.pieces[piece];
        let page = article.file.replace(".md", ".html");

        let last = self.issues.last().unwrap();
        let was = last.journal.pieces().find(|own| own.identity == piece.identity);
        let sight =
            was.and_then(|was| last.reading.sights.iter().find(|own| own.datum == Some(was.datum)));
        let name = sight
            .filter(|own| !self.counts_by_article || own.page == page)
            .and_then(|own| own.name.as_ref());

        let as_new =
            as_new.trim_start_matches("number=").trim_start_matches("\\tag{").trim_end_matches('}');
        piece.pin = Some(name.map_or(as_new, |name| name.split_once(' ').unwrap().1).into());
        true
    }

    fn examine(&self) {
        let [.., old, new] = &self.issues[..] else { return };
        let settings = self.book.read("content/book.toml");
        let story = format!(
            "{settings}\n{:?}\n{}{}",
            new.journal.log,
            old.journal.text(),
            new.journal.text()
        );

        for (anchor, entry) in &old.reading.entries {
            assert_eq!(
                new.reading.entries.get(anchor),
                Some(entry),
                "{anchor} has changed\n{story}"
            );
        }
        let entries = new
            .reading
            .entries
            .iter()
            .filter(|(anchor, _)| !old.reading.entries.contains_key(*anchor));
        let entries: Vec<&Entry> = entries.map(|(_, entry)| entry).collect();

        let comparison = Comparison { trial: self, old, new, entries, story };
        comparison.errata_show_what_was_and_is();
        comparison.addresses_lead_to_their_things();
        comparison.older_addresses_lead_where_they_did();
        if self.is_strict {
            comparison.nothing_else_has_changed();
        }
    }
}

/// The last two editions.
struct Comparison<'a> {
    trial: &'a Trial,
    old: &'a Issue,
    new: &'a Issue,
    /// Those that are new.
    entries: Vec<&'a Entry>,
    story: String,
}

fn data_of(issue: &Issue) -> BTreeSet<usize> {
    issue.reading.sights.iter().filter_map(|own| own.datum).collect()
}

impl Comparison<'_> {
    fn errata_show_what_was_and_is(&self) {
        let (was, is) = (data_of(self.old), data_of(self.new));
        for entry in &self.entries {
            let is_true = entry.before.iter().all(|own| was.contains(own))
                && entry.after.iter().all(|own| is.contains(own));
            assert!(is_true, "{entry:?} is false\n{}", self.story);
        }
    }

    /// Each place that some sight's anchors and number lead to in an edition.
    fn destinations<'r>(&self, sight: &Sight, reading: &'r Reading) -> Vec<&'r Sight> {
        let mut found = Vec::new();
        for anchor in &sight.anchors {
            let target = reading.follow(&sight.page, anchor);
            found.push(
                target.unwrap_or_else(|| panic!("#{anchor} is dead: {sight:?}\n{}", self.story)),
            );
        }

        if let Some(name) = &sight.name {
            let targets =
                reading.look_up(name, Some(&*sight.page).filter(|_| self.trial.counts_by_article));
            assert_eq!(targets.len(), 1, "{name} leads to {targets:?}\n{}", self.story);
            found.extend(targets);
        }
        found
    }

    fn addresses_lead_to_their_things(&self) {
        for sight in &self.old.reading.sights {
            let Some(piece) = self.old.journal.pieces().find(|own| Some(own.datum) == sight.datum)
            else {
                continue;
            };
            let now = self.new.journal.pieces().find(|own| own.identity == piece.identity);

            let is_touched = self.new.journal.touched.contains(&piece.identity);
            let is_guarded = matches!(piece.sort, Sort::Figure | Sort::Image)
                || (piece.sort == Sort::Value && piece.id.is_some())
                || self.trial.is_strict;
            let is_told = |after: Option<usize>| {
                let tells = |own: &&Entry| {
                    own.before.contains(&piece.datum)
                        && after.is_none_or(|after| own.after.contains(&after))
                };
                self.entries.iter().any(|own| tells(own) || (own.is_retraction && after.is_none()))
            };

            for target in self.destinations(sight, &self.new.reading) {
                let is_same = target.datum == Some(piece.datum);
                let is_right = match target.datum {
                    _ if is_same => true,
                    // A heading's anchor is made from its words, and leads to whichever has those.
                    _ if piece.sort == Sort::Heading && piece.id.is_none() => {
                        is_touched || now.is_none()
                    }
                    None if target.onward.is_some() => true,
                    None => {
                        is_told(None)
                            || (is_touched && piece.sort == Sort::Heading)
                            || (is_touched && !is_guarded && sight.name.is_none())
                    }
                    Some(datum) if is_guarded => is_told(Some(datum)),
                    Some(datum) => {
                        now.is_some_and(|now| now.datum == datum)
                            || (is_touched && piece.id.is_none())
                            || is_told(Some(datum))
                    }
                };
                assert!(is_right, "{sight:?}\nleads to {target:?}\n{}", self.story);

                // Whatever has an id, and keeps it, is never taken for another thing.
                if let Some(now) =
                    now.filter(|now| now.id.is_some() && now.id == piece.id && sight.name.is_some())
                {
                    assert_eq!(target.datum, Some(now.datum), "{sight:?}\n{}", self.story);
                }
            }
        }
    }

    /// Every address of every edition leads on from where it led in the last.
    fn older_addresses_lead_where_they_did(&self) {
        let issues = &self.trial.issues;
        for sight in issues[..issues.len() - 2].iter().flat_map(|issue| &issue.reading.sights) {
            let led = self.destinations(sight, &self.old.reading);
            let leads = self.destinations(sight, &self.new.reading);

            for (led, leads) in led.into_iter().zip(leads).filter(|_| sight.name.is_some()) {
                let onward = self.destinations(led, &self.new.reading);
                let is_gone = led.datum.is_none() && leads.datum.is_none();
                assert!(
                    is_gone || onward.iter().all(|own| own.datum == leads.datum),
                    "{sight:?}\nleads to {leads:?}\n{}",
                    self.story
                );
            }
        }
    }

    /// Without what the new entries speak of, each article reads as it did.
    fn nothing_else_has_changed(&self) {
        let told: BTreeSet<usize> = self
            .entries
            .iter()
            .flat_map(|own| own.before.iter().chain(&own.after))
            .copied()
            .collect();
        let untold = |reading: &Reading, page: &str| -> Vec<usize> {
            let sights = reading.sights.iter().filter(|own| own.page == page);
            sights.filter_map(|own| own.datum).filter(|datum| !told.contains(datum)).collect()
        };

        for article in &self.old.journal.articles {
            let page = article.file.replace(".md", ".html");
            let now = self.new.reading.forwards.get(&page).unwrap_or(&page);
            let is_retracted =
                self.trial.book.read(&format!("output/{now}")).contains("<title>RETRACTED");

            let (was, is) = (untold(&self.old.reading, &page), untold(&self.new.reading, now));
            assert!(
                was == is || is_retracted,
                "{page} had {was:?}, and has {is:?}\n{}",
                self.story
            );
        }
    }
}

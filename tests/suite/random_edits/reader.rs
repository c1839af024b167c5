//! What a reader finds in a built site. It knows nothing of edition records.

use crate::harness::Book;
use roxmltree::{Document, Node};
use std::collections::BTreeMap;

/// One block of an article.
#[derive(Debug, Clone, Default)]
pub struct Sight {
    pub page: String,
    /// Such as "Figure 2".
    pub name: Option<String>,
    pub anchors: Vec<String>,
    pub datum: Option<usize>,
    /// If it is a notice, its words.
    pub notice: Option<String>,
    /// If it is the notice of a move, where it leads.
    pub onward: Option<String>,
}

/// One entry of the errata.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    pub is_retraction: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub sights: Vec<Sight>,
    /// Where each page of an article that has moved leads.
    pub forwards: BTreeMap<String, String>,
    /// By their anchors.
    pub entries: BTreeMap<String, Entry>,
}

fn has_class(node: Node, class: &str) -> bool {
    node.attribute("class").is_some_and(|own| own.split(' ').any(|own| own == class))
}

fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|own| own.text()).collect()
}

/// The data in some text, and in its pictures.
fn data(node: Node, book: &Book) -> Vec<usize> {
    let text_of = |own: Node| match own.attribute("src") {
        Some(picture) => book.read(&format!("output/{picture}")),
        None if own.is_text() => own.text().unwrap().into(),
        None => String::new(),
    };
    let texts: Vec<String> = node.descendants().map(text_of).collect();
    let numbers = texts.iter().flat_map(|text| text.split(|c: char| !c.is_ascii_digit()));
    numbers
        .filter_map(|own| own.parse().ok())
        .filter(|own| (70_000..80_000).contains(own))
        .collect()
}

fn first_link(node: Node) -> Option<String> {
    let link = node.descendants().find(|own| has_class(*own, "place"))?;
    link.attribute("href").map(String::from)
}

fn name(block: Node) -> Option<String> {
    let with_class = |class| block.descendants().find(|own| has_class(*own, class)).map(words);
    let equation = with_class("equation-number")
        .map(|own| format!("Equation {}", own.trim_matches(['(', ')'])));
    let name = with_class("number").or_else(|| with_class("block-title")).or(equation)?;
    Some(name.trim_end_matches('.').into())
}

impl Reading {
    pub fn of(book: &Book) -> Self {
        let mut reading = Self::default();

        for page in book.site().into_keys().filter(|page| page.ends_with(".html")) {
            let is_article =
                page.chars().nth(1).is_some_and(|c| c.is_ascii_digit()) && page != "404.html";
            if !is_article && page != "errata.html" {
                continue;
            }

            let html = book.read(&format!("output/{page}"));
            let article =
                &html[html.find("<article").unwrap()..html.find("</article>").unwrap() + 10];
            let document = Document::parse(article).unwrap();

            let mut ids: Vec<&str> =
                document.descendants().filter_map(|own| own.attribute("id")).collect();
            ids.sort_unstable();
            assert!(ids.windows(2).all(|two| two[0] != two[1]), "{page} repeats an id: {ids:?}");

            let blocks = document.root_element().children().filter(Node::is_element);
            if is_article {
                reading.read_article(&page, blocks, book);
            } else {
                let entries = blocks.filter(|block| has_class(*block, "correction"));
                reading.entries.extend(
                    entries.map(|own| (own.attribute("id").unwrap().into(), entry(own, book))),
                );
            }
        }
        reading
    }

    fn read_article<'a>(
        &mut self,
        page: &str,
        blocks: impl Iterator<Item = Node<'a, 'a>>,
        book: &Book,
    ) {
        let mut anchors = Vec::new();

        for block in blocks {
            if has_class(block, "forwarding") {
                self.forwards.insert(page.into(), first_link(block).unwrap());
            }
            if ["corrected", "aside", "erratum", "retracted"]
                .iter()
                .any(|own| has_class(block, own))
            {
                continue;
            }
            let ids = block.descendants().filter_map(|own| own.attribute("id"));
            anchors.extend(ids.filter(|id| !id.contains("erratum")).map(String::from));

            // An empty element is the anchor of what follows it.
            let is_notice = has_class(block, "gone");
            let datum = data(block, book).first().copied();
            if is_notice || datum.is_some() || block.has_tag_name("h1") {
                self.sights.push(Sight {
                    page: page.into(),
                    name: name(block),
                    anchors: std::mem::take(&mut anchors),
                    datum: datum.filter(|_| !is_notice),
                    notice: is_notice.then(|| words(block)),
                    onward: first_link(block).filter(|_| is_notice),
                });
            }
        }
    }

    fn page_now<'a>(&'a self, page: &'a str) -> &'a str {
        self.forwards.get(page).map_or(page, String::as_str)
    }

    /// Where an address leads, past any notices of moves.
    pub fn follow(&self, page: &str, anchor: &str) -> Option<&Sight> {
        let has_it = |page: &str| {
            self.sights
                .iter()
                .find(|own| own.page == page && own.anchors.iter().any(|own| own == anchor))
        };
        // Without scripts, the old page must have the anchor too.
        has_it(page)?;
        has_it(self.page_now(page)).map(|sight| self.onward(sight))
    }

    fn onward<'a>(&'a self, sight: &'a Sight) -> &'a Sight {
        let Some((page, anchor)) = sight.onward.as_ref().and_then(|own| own.split_once('#')) else {
            return sight;
        };
        self.follow(if page.is_empty() { &sight.page } else { page }, anchor)
            .expect("a notice leads somewhere")
    }

    /// What has a number, or the notice that speaks of it: in one article, or in any.
    pub fn look_up(&self, name: &str, page: Option<&str>) -> Vec<&Sight> {
        let mut all: Vec<&Sight> = self.sights.iter().collect();
        all.retain(|own| page.is_none_or(|page| own.page == self.page_now(page)));

        let things: Vec<&Sight> =
            all.iter().copied().filter(|own| own.name.as_deref() == Some(name)).collect();
        if !things.is_empty() {
            return things;
        }
        all.retain(|own| {
            own.notice.as_ref().is_some_and(|words| words.starts_with(&format!("{name} has")))
        });

        // An article that has gone has its notices at each address that it has had.
        all.first().map(|sight| self.onward(sight)).into_iter().collect()
    }
}

fn entry(section: Node, book: &Book) -> Entry {
    let mut entry = Entry {
        is_retraction: words(section).trim().starts_with("Retraction"),
        ..Entry::default()
    };

    for node in section.descendants() {
        let label = match node.tag_name().name() {
            "dd" => words(node.prev_sibling_element().unwrap()),
            "figure" => words(node.last_element_child().unwrap()),
            "del" if has_class(node.parent().unwrap(), "values") => "Before".into(),
            "ins" if has_class(node.parent().unwrap(), "values") => "After".into(),
            _ => continue,
        };
        let is = |labels: [&str; 3]| labels.iter().any(|own| label.starts_with(own));
        if is(["Before", "Removed", "Moved"]) {
            entry.before.extend(data(node, book));
        }
        if is(["After", "Added", "Moved"]) {
            entry.after.extend(data(node, book));
        }
    }
    entry
}

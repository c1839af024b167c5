//! A journal that is edited at random. Each thing shows one datum, a number that nothing else has.

use crate::harness::Book;
use crate::identities::Dice;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sort {
    Prose,
    Heading,
    Value,
    Figure,
    Image,
    Table,
    Equation,
    Theorem,
}

const SORTS: [Sort; 11] = {
    use Sort::*;
    [Prose, Prose, Heading, Value, Figure, Figure, Figure, Image, Table, Equation, Theorem]
};

#[derive(Debug, Clone)]
pub struct Piece {
    /// Who it really is. Quadrille sees this only in its own words, if it has any.
    pub identity: usize,
    pub sort: Sort,
    pub datum: usize,
    pub id: Option<String>,
    pub has_own_words: bool,
    pub pin: Option<String>,
    /// The errata that follow it.
    pub errata: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Article {
    pub file: String,
    pub title: String,
    pub pieces: Vec<Piece>,
    /// The errata under its title.
    pub errata: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Journal {
    pub articles: Vec<Article>,
    /// The pieces that have been edited since the last edition.
    pub touched: Vec<usize>,
    pub log: Vec<String>,
    count: usize,
}

impl Piece {
    fn markdown(&self) -> String {
        let Self { identity, datum, .. } = self;
        let own = if self.has_own_words {
            format!("k{identity} q{identity} z{identity}")
        } else {
            "it".into()
        };

        let mut arguments = self.id.as_ref().map(|id| format!(" id={id}")).unwrap_or_default();
        arguments.extend(self.pin.as_ref().map(|pin| format!(" number=\"{pin}\"")));
        let caption =
            if self.has_own_words { format!(" caption=\"{own}\"") } else { String::new() };
        let anchor = self.id.as_ref().map(|id| format!(" {{#{id}}}")).unwrap_or_default();

        match self.sort {
            Sort::Prose => format!("We say of {own} that {datum} is *all*."),
            Sort::Heading => format!("## On {own} and {datum}{anchor}"),
            Sort::Value => format!("The count of {own} is <<value {datum}{arguments}>>."),
            Sort::Figure => {
                format!("<<grid value=\"grid([[{datum}, 1], [2, 3]])\"{arguments}{caption}>>")
            }
            Sort::Image => format!("<<image{arguments}{caption}>>\n![A plate](p{identity}.svg)"),
            Sort::Table => {
                format!("<<table{arguments}{caption}>>\n\n| a | b |\n| - | - |\n| {datum} | 1 |")
            }
            Sort::Theorem => format!("<<theorem{arguments}>>\nOf {own}, {datum} holds.\n<<end>>"),
            Sort::Equation => {
                let tag =
                    self.pin.as_ref().map(|pin| format!("\\tag{{{pin}}}")).unwrap_or_default();
                let label =
                    self.id.as_ref().map(|id| format!("\\label{{{id}}}")).unwrap_or_default();
                format!(
                    "\\begin{{equation}} \\text{{{own}}} = {datum} {tag}{label} \\end{{equation}}"
                )
            }
        }
    }
}

impl Article {
    /// Its text, and the line on which each piece starts.
    pub fn markdown(&self) -> (String, Vec<usize>) {
        let paragraphs =
            |errata: &[String]| errata.iter().map(|own| format!("{own}\n\n")).collect::<String>();
        let mut text = format!("# {}\n\n{}", self.title, paragraphs(&self.errata));

        let mut lines = Vec::new();
        for piece in &self.pieces {
            lines.push(text.lines().count() + 1);
            text += &format!("{}\n\n{}", piece.markdown(), paragraphs(&piece.errata));
        }
        (text, lines)
    }
}

impl Journal {
    pub fn random(dice: &mut Dice) -> Self {
        let mut journal = Self::default();
        for _ in 0..3 {
            journal.add_article(dice);
        }
        journal
    }

    pub fn fresh(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    fn fresh_datum(&mut self) -> usize {
        70_000 + self.fresh()
    }

    fn add_article(&mut self, dice: &mut Dice) {
        let pieces = (0..4 + dice.below(5)).map(|_| self.random_piece(dice)).collect();
        let (file, title) = (self.fresh_file(dice), format!("Article {}", self.fresh()));
        self.articles.push(Article { file, title, pieces, errata: Vec::new() });
    }

    /// Chapters stand in the order of their names, so a new name may put one anywhere.
    fn fresh_file(&mut self, dice: &mut Dice) -> String {
        format!("{}{}.md", ["a", "m", "t"][dice.below(3)], self.fresh())
    }

    fn random_piece(&mut self, dice: &mut Dice) -> Piece {
        let (identity, sort) = (self.fresh(), SORTS[dice.below(SORTS.len())]);
        let has_id = sort != Sort::Prose && dice.below(2) == 0;
        Piece {
            identity,
            sort,
            datum: self.fresh_datum(),
            id: has_id.then(|| format!("id{identity}")),
            has_own_words: dice.below(2) == 0,
            pin: None,
            errata: Vec::new(),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.articles.iter().flat_map(|article| &article.pieces)
    }

    /// All its chapters, for a message.
    pub fn text(&self) -> String {
        self.articles.iter().map(|own| format!("== {}\n{}", own.file, own.markdown().0)).collect()
    }

    pub fn write(&self, book: &Book) {
        for entry in std::fs::read_dir(book.path("content")).unwrap().flatten() {
            if entry.path().extension().is_some_and(|ending| ending == "md" || ending == "svg") {
                std::fs::remove_file(entry.path()).unwrap();
            }
        }
        for article in &self.articles {
            book.write(&format!("content/{}", article.file), article.markdown().0);
        }
        for Piece { identity, datum, .. } in self.pieces().filter(|own| own.sort == Sort::Image) {
            book.write(&format!("content/p{identity}.svg"), format!("<svg> {datum} </svg>"));
        }
    }

    /// Takes a piece out. Its errata go with it, as a careless editor's would.
    fn take(&mut self, article: usize, place: usize) -> Piece {
        let piece = self.articles[article].pieces.remove(place);
        Piece { errata: Vec::new(), pin: None, ..piece }
    }

    /// Makes one edit.
    pub fn edit(&mut self, dice: &mut Dice) {
        let (article, other) = (dice.below(self.articles.len()), dice.below(self.articles.len()));
        let length = self.articles[article].pieces.len();
        if length < 2 {
            return;
        }
        let place = dice.below(length);
        let Piece { identity, sort, .. } = self.articles[article].pieces[place];

        let edit = match dice.below(16) {
            0..=2 => {
                self.articles[article].pieces[place].datum = self.fresh_datum();
                "change"
            }
            3 | 4 => {
                let pieces = &mut self.articles[article].pieces;
                let twin =
                    (1..length).map(|k| (place + k) % length).find(|&k| pieces[k].sort == sort);
                let Some(twin) = twin else { return };
                (pieces[place].datum, pieces[twin].datum) =
                    (pieces[twin].datum, pieces[place].datum);
                self.touched.push(pieces[twin].identity);
                "swap the data of"
            }
            5..=7 => {
                let piece = self.random_piece(dice);
                self.log.push(format!("insert {}", piece.identity));
                return self.articles[article].pieces.insert(dice.below(length + 1), piece);
            }
            8 | 9 => {
                self.take(article, place);
                "remove"
            }
            10 | 11 => {
                let (piece, to) = (self.take(article, place), [article, other][dice.below(2)]);
                let pieces = &mut self.articles[to].pieces;
                pieces.insert(dice.below(pieces.len() + 1), piece);
                "move"
            }
            12 | 13 if sort != Sort::Prose => {
                let id = (dice.below(4) > 0).then(|| format!("id{}", self.fresh()));
                self.articles[article].pieces[place].id = id;
                "rename"
            }
            14 => {
                self.articles[article].file = self.fresh_file(dice);
                return self.log.push(format!("rename article {article}"));
            }
            _ if self.articles.len() > 3 => {
                self.touched
                    .extend(self.articles.remove(article).pieces.iter().map(|own| own.identity));
                return self.log.push(format!("remove article {article}"));
            }
            _ => return self.add_article(dice),
        };
        self.touched.push(identity);
        self.log.push(format!("{edit} {identity}"));
    }
}

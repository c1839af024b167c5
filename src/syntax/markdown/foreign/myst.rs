//! MyST's directives, such as `{note}` and `{prf:theorem}`, and GitHub's `math` fence.

use super::fences::{FenceOptions, FencedBlock, without_blank_ends};
use super::lines::TextLine;
use super::names;
use super::rewrite::{Opening, Rewrite};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::markdown::ids::plain_id;

/// What Quadrille makes of a directive.
#[derive(Clone, Copy)]
enum MystMeaning<'a> {
    /// A note or statement of this name.
    Block(&'a str),
    /// Only the start of one, as in `{solution-start}`.
    Start(&'a str),
    End,
    Mathematics,
    Code,
    /// Code that MyST would run.
    Cell,
    Figure,
    Image,
    /// A figure that a cell would draw.
    Glued,
    Table,
    Tab,
    /// Markdown in a layout that Quadrille does not have.
    Layout,
    /// A list that the other tool makes up.
    Generated(&'static str),
}

fn meaning(name: &str) -> Option<MystMeaning<'_>> {
    let name = name.strip_prefix("prf:").unwrap_or(name);
    Some(match name {
        "exercise-start" | "solution-start" => MystMeaning::Start(name.strip_suffix("-start")?),
        "exercise-end" | "solution-end" => MystMeaning::End,
        "margin" | "sidebar" | "aside" | "dropdown" | "toggle" | "topic" | "card" => {
            MystMeaning::Block("note")
        }
        "math" => MystMeaning::Mathematics,
        "code" | "code-block" | "sourcecode" => MystMeaning::Code,
        "code-cell" => MystMeaning::Cell,
        "figure" => MystMeaning::Figure,
        "image" => MystMeaning::Image,
        "glue:figure" => MystMeaning::Glued,
        "table" => MystMeaning::Table,
        "tab-set" | "tab-item" | "tabbed" => MystMeaning::Tab,
        "epigraph" | "pull-quote" | "grid" | "grid-item" | "grid-item-card" | "container"
        | "div" | "only" | "list-table" | "glossary" => MystMeaning::Layout,
        "bibliography" => MystMeaning::Generated("each chapter ends with the works that it cites"),
        "tableofcontents" | "toctree" | "contents" => {
            MystMeaning::Generated("the sidebar lists the chapters and their sections")
        }
        _ if names::is_known(name) => MystMeaning::Block(name),
        _ => return None,
    })
}

/// Rewords a directive. Unknown ones stay code if they look like it, and else show their content.
pub fn directive(mut block: FencedBlock<'_>) -> Option<Rewrite<'_>> {
    let (name, argument) = block.directive()?;
    let meaning = meaning(name).or((!block.is_code()).then_some(MystMeaning::Layout))?;
    let options = block.take_options();
    let rewrite = Rewrite::of_block(block.text, &block.opener, block.end);

    let mut directive = MystDirective { block, name, argument, options, rewrite };
    directive.reword(meaning);
    Some(directive.rewrite)
}

/// Rewords a fence whose language is `math`.
pub fn math_fence<'a>(block: &FencedBlock<'a>) -> Rewrite<'a> {
    let mut rewrite = Rewrite::of_block(block.text, &block.opener, block.end);
    let lines = block.body.iter().map(|line| block.words_of(line));
    display(&mut rewrite, block.text, lines.collect(), "");
    rewrite.new_line();
    rewrite
}

/// Adds lines of TeX as a displayed formula. `gap` stands for the blank lines among them.
fn display(rewrite: &mut Rewrite, text: &str, mut lines: Vec<Span>, gap: &str) {
    while lines.pop_if(|line| Span::is_empty(line)).is_some() {}
    lines.drain(..lines.iter().take_while(|line| Span::is_empty(line)).count());
    lines.dedup_by(|line, earlier| Span::is_empty(line) && Span::is_empty(earlier));

    let has_own_marks = lines.first().is_some_and(|first| text[first.clone()].starts_with("$$"));
    let mark = if has_own_marks { "" } else { "$$" };
    rewrite.put(mark);
    for line in lines {
        if line.is_empty() {
            rewrite.put(gap);
        } else {
            rewrite.keep_on_new_line(line);
        }
    }
    if !has_own_marks {
        rewrite.new_line().put(mark);
    }
}

struct MystDirective<'a> {
    block: FencedBlock<'a>,
    name: &'a str,
    argument: Span,
    options: FenceOptions<'a>,
    rewrite: Rewrite<'a>,
}

impl<'a> MystDirective<'a> {
    fn reword(&mut self, meaning: MystMeaning) {
        match meaning {
            MystMeaning::Block(name) => {
                self.open_block(name);
                self.rewrite.close();
            }
            MystMeaning::Start(name) => self.open_block(name),
            MystMeaning::End => {
                self.rewrite.close();
            }
            MystMeaning::Mathematics => self.mathematics(),
            MystMeaning::Code => self.code(),
            MystMeaning::Cell => {
                self.code();
                self.warn(
                    "shows its code, which is not run",
                    "add what it prints or draws by hand",
                );
            }
            MystMeaning::Figure => self.figure(),
            MystMeaning::Image => {
                self.anchor();
                self.image();
            }
            MystMeaning::Glued => {
                self.glued_figure();
                self.warn("shows only its caption", "save the picture, and use `{figure}`");
            }
            MystMeaning::Table => {
                let opening = self.caption("table", vec![self.argument.clone()]);
                self.rewrite.open(&opening).keep_lines(&self.block.body);
            }
            MystMeaning::Tab => {
                self.rewrite.bold_title(self.argument.clone()).keep_lines(&self.block.body);
            }
            MystMeaning::Layout => {
                self.anchor();
                self.rewrite.keep(self.argument.clone()).new_line().keep_lines(&self.block.body);
                self.warn("shows its content as plain Markdown", "see the manual on moving in");
            }
            MystMeaning::Generated(instead) => self.warn("is left out", instead),
        }
    }

    fn warn(&mut self, outcome: &str, help: &str) {
        self.rewrite.warn(Diagnostic::warning(format!("`{{{}}}` {outcome}", self.name)).help(help));
    }

    fn anchor(&mut self) {
        if let Some(id) = self.options.id() {
            self.rewrite.anchor(id).new_line().new_line();
        }
    }

    fn caption(&self, kind: &'a str, title: Vec<Span>) -> Opening<'a> {
        Opening { kind, id: self.options.id(), title, ..Opening::default() }
    }

    fn open_block(&mut self, name: &str) {
        let argument = &self.block.text[self.argument.clone()];
        let takes_title = self.name.starts_with("prf:")
            || !matches!(name, "note" | "tip" | "hint" | "important" | "warning" | "caution")
            || name != self.name;

        // A plain note has no title, so its text may start beside the fence.
        let is_text = !takes_title && self.block.body.iter().all(TextLine::is_blank);
        let runs_on = !takes_title
            && self
                .block
                .body
                .first()
                .is_some_and(|line| line.words().starts_with(char::is_lowercase));
        let (title, lead) = if is_text || runs_on {
            (0..0, self.argument.clone())
        } else {
            (self.argument.clone(), 0..0)
        };

        let mut opening = names::opening(name, self.block.text, title);
        opening.id = self.options.id();
        if name == "solution" && !argument.is_empty() && !argument.contains(' ') {
            opening.title.clear();
            opening.usual_title = format!("<<ref {}>>", plain_id(argument));
        }

        self.rewrite.open(&opening);
        if !lead.is_empty() {
            self.rewrite.new_line().keep(lead);
        }
        self.rewrite.keep_lines(&self.block.body);
    }

    fn mathematics(&mut self) {
        let body = self.block.body.iter().map(|line| self.block.words_of(line));
        let lines: Vec<Span> = std::iter::once(self.argument.clone()).chain(body).collect();

        // A blank line parts two equations, unless an environment does that.
        let text = self.block.text;
        let has_rows = lines.iter().any(|line| text[line.clone()].contains("\\begin{"));
        display(&mut self.rewrite, text, lines, if has_rows { "" } else { " \\\\" });

        if let Some(id) = self.options.id() {
            self.rewrite.put(&format!(" {{#{}}}", plain_id(id)));
        }
        self.rewrite.new_line();
    }

    fn code(&mut self) {
        self.anchor();
        if let Some(caption) = self.options.span("caption") {
            self.rewrite.bold_title(caption).new_line();
        }

        let written = &self.block.text[self.argument.clone()];
        let language = if written.starts_with("ipython") { "python" } else { written };
        let language = language.trim_start_matches('{');
        let fence = if self.block.is_code() { self.block.fence } else { "~~~~~~~~" };
        let code = without_blank_ends(&self.block.body);
        self.rewrite.put(fence).put(language).keep_lines(code).put(fence);
    }

    /// The first paragraph of the body, and the lines after it.
    fn caption_and_legend(&self) -> (Vec<Span>, Vec<TextLine<'a>>) {
        let body = without_blank_ends(&self.block.body);
        let (caption, legend) = body.split_at(body.iter().take_while(|l| !l.is_blank()).count());
        (caption.iter().map(|line| self.block.words_of(line)).collect(), legend.to_vec())
    }

    fn figure(&mut self) {
        let (caption, legend) = self.caption_and_legend();
        let opening = self.caption("image", caption);
        self.rewrite.open(&opening).new_line();
        self.image();
        self.rewrite.keep_lines(&legend);
    }

    fn glued_figure(&mut self) {
        let (caption, legend) = self.caption_and_legend();
        let opening = self.caption("figures", caption);
        self.rewrite.open(&opening).close().keep_lines(&legend);
    }

    fn image(&mut self) {
        let alt = self.options.get("alt").unwrap_or("").replace('[', "\\[").replace(']', "\\]");
        self.rewrite.put(&format!("![{alt}](<")).keep(self.argument.clone()).put(">)");

        let size = |key| Some(format!("{key}={}", self.options.get(key)?.replace(' ', "")));
        let sizes: Vec<String> = ["width", "height"].into_iter().filter_map(size).collect();
        if !sizes.is_empty() {
            self.rewrite.put(&format!("{{{}}}", sizes.join(" ")));
        }
        self.rewrite.new_line();
    }
}

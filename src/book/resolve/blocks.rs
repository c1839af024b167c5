//! Resolves the blocks of Markdown.

use super::cursor::NodeCursor;
use super::resolver::ChapterResolver;
use crate::book::cells::{CellCheck, CellDisplay, CodeCell};
use crate::book::product::Product;
use crate::directive::prose::Prose;
use crate::document::{
    Block, BlockBody, CellLine, ColumnAlignment, Heading, Listing, PagePlace, TableRow, TextTable,
    Tick,
};
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag};
use std::sync::Arc;

impl<'a> ChapterResolver<'a> {
    /// The blocks up to the end of the tag that the cursor is in.
    pub fn blocks(&mut self, cursor: &mut NodeCursor<'a>) -> Vec<Block<'a>> {
        let mut blocks = Vec::new();
        // An `<<end>>` that closes nothing has had its error.
        while cursor.peek_inside().is_some() {
            blocks.append(&mut self.blocks_to_end(cursor));
        }
        blocks
    }

    /// The blocks up to an `<<end>>`, which is passed, or else up to the end of the tag.
    pub fn blocks_to_end(&mut self, cursor: &mut NodeCursor<'a>) -> Vec<Block<'a>> {
        let mut blocks = Vec::new();
        while let Some(node) = cursor.peek_inside() {
            if self.is_end(node) {
                cursor.advance();
                break;
            }
            self.next_blocks(cursor, &mut blocks);
        }
        blocks
    }

    fn is_end(&self, node: &Node) -> bool {
        let Item::Block(index) = node.item else { return false };
        self.chapter.calls[index].as_ref().is_some_and(|call| call.kind.prose() == Some(Prose::End))
    }

    /// Resolves what starts at the cursor. It may make no block, or several.
    pub fn next_blocks(&mut self, cursor: &mut NodeCursor<'a>, blocks: &mut Vec<Block<'a>>) {
        let (start, earlier) = (cursor.peek().map(|node| node.span.start), blocks.len());
        self.unplaced_blocks(cursor, blocks);
        for block in &mut blocks[earlier..] {
            block.start = block.start.or(start);
        }
    }

    fn unplaced_blocks(&mut self, cursor: &mut NodeCursor<'a>, blocks: &mut Vec<Block<'a>>) {
        let inlines = self.inlines(cursor);
        if !inlines.is_empty() {
            return blocks.push(self.identities.block(BlockBody::Bare(inlines)));
        }

        let Some(node) = cursor.peek_inside().filter(|node| !self.is_end(node)) else { return };
        match &node.item {
            Item::Block(index) => self.block_directive(*index, cursor, blocks),
            Item::Markdown(Event::Start(tag)) => {
                cursor.advance();
                self.tagged_blocks(tag, node.span.start, cursor, blocks);
                cursor.leave();
            }
            // Only a rule is left, since all the rest are inlines.
            Item::Markdown(_) | Item::Inline(_) | Item::Formula(_) => {
                cursor.advance();
                blocks.push(self.identities.block(BlockBody::Rule));
            }
        }
    }

    fn tagged_blocks(
        &mut self,
        tag: &Tag,
        start: usize,
        cursor: &mut NodeCursor<'a>,
        blocks: &mut Vec<Block<'a>>,
    ) {
        let body = match tag {
            Tag::Paragraph => BlockBody::Paragraph(self.inlines(cursor)),
            Tag::Heading { .. } => self.heading(cursor),
            Tag::BlockQuote(_) => BlockBody::Quote(self.blocks(cursor)),
            Tag::List(start) => {
                BlockBody::List { start: *start, items: self.children(cursor, Self::blocks) }
            }
            Tag::CodeBlock(kind) => match self.chapter.cell_at(start) {
                Some(CodeCell { display: CellDisplay::Hidden, .. }) => return,
                Some(cell) => self.cell(cell, code(cursor)),
                None => self.fence(kind, code(cursor)),
            },
            Tag::Table(columns) => self.table(columns, cursor),
            // Footnotes are gathered at the end of the chapter.
            Tag::FootnoteDefinition(_) => return,
            // Raw HTML adds nothing around its lines, and the directives among them.
            _ => return blocks.append(&mut self.blocks(cursor)),
        };
        blocks.push(self.identities.block(body));
    }

    /// Resolves the inside of each tag in this one: the items of a list, or the cells of a row.
    fn children<T>(
        &mut self,
        cursor: &mut NodeCursor<'a>,
        resolve: impl Fn(&mut Self, &mut NodeCursor<'a>) -> T,
    ) -> Vec<T> {
        let mut children = Vec::new();
        while cursor.next_inside().is_some() {
            children.push(resolve(self, cursor));
            cursor.leave();
        }
        children
    }

    fn heading(&mut self, cursor: &mut NodeCursor<'a>) -> BlockBody<'a> {
        let headings = &self.outline.headings;
        let place = headings.partition_point(|heading| heading.content.start < cursor.at);
        let heading = &headings[place];

        BlockBody::Heading(Heading {
            level: heading.level,
            anchor: Some(&heading.anchor),
            content: self.heading_content(heading),
            title: &heading.title.words,
            starts_section: place > 0 || heading.level > 1,
        })
    }

    fn cell(&self, cell: &CodeCell, code: String) -> BlockBody<'a> {
        let mut lines: Vec<CellLine> =
            code.lines().map(|line| CellLine { code: line.into(), ticks: Vec::new() }).collect();

        for on_one_line in cell.checks.chunk_by(|a, b| a.line == b.line) {
            // A tick at the end of a line speaks for all of it.
            let ticks = on_one_line.iter().map(|&CellCheck { directive, .. }| {
                let Product::Checked(checked) = self.book.product(self.id(directive))? else {
                    return None;
                };
                // Its anchor stands before the cell, where no fold can hide it.
                Some(Tick { anchor: None, ..self.tick(directive, checked)? })
            });
            if let Some(line) = lines.get_mut(on_one_line[0].line) {
                line.ticks = ticks.collect::<Option<_>>().unwrap_or_default();
            }
        }

        let title = || cell.title.clone().unwrap_or_else(|| self.book.labels().get("code").into());
        BlockBody::Cell { lines, fold: (cell.display == CellDisplay::Folded).then(title) }
    }

    fn fence(&mut self, kind: &CodeBlockKind, code: String) -> BlockBody<'a> {
        match kind {
            CodeBlockKind::Fenced(info) => self.listing(code, info),
            CodeBlockKind::Indented => self.listing(code, ""),
        }
    }

    /// A block of code. `info` is what follows its fence.
    pub fn listing(&mut self, code: String, info: &str) -> BlockBody<'a> {
        let place = PagePlace { chapter: self.index, index: self.listings.len() };
        let listing = Arc::new(Listing { place, code, info: info.into() });
        self.listings.push(listing.clone());
        BlockBody::Code(listing)
    }

    fn table(&mut self, columns: &[Alignment], cursor: &mut NodeCursor<'a>) -> BlockBody<'a> {
        let alignment = |column: &Alignment| match column {
            Alignment::None => ColumnAlignment::Unstated,
            Alignment::Left => ColumnAlignment::Left,
            Alignment::Center => ColumnAlignment::Centre,
            Alignment::Right => ColumnAlignment::Right,
        };

        let mut rows = self.children(cursor, Self::table_row).into_iter();
        BlockBody::Table(Box::new(TextTable {
            columns: columns.iter().map(alignment).collect(),
            head: rows.next().unwrap_or_default(),
            rows: rows.collect(),
        }))
    }

    fn table_row(&mut self, cursor: &mut NodeCursor<'a>) -> TableRow<'a> {
        self.children(cursor, Self::inlines)
    }
}

/// The text of the block of code that the cursor is in.
fn code(cursor: &mut NodeCursor) -> String {
    let mut code = String::new();
    while let Some(node) = cursor.next_inside() {
        if let Item::Markdown(Event::Text(line)) = &node.item {
            code.push_str(line);
        }
    }
    code
}

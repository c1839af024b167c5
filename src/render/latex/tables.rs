//! Writes tables. Wide columns wrap, a table that is still too wide shrinks, and a long one breaks.

use super::writer::LatexWriter;
use crate::base::text::put;
use crate::document::{
    Captioned, ColumnAlignment, ComputedCell, ComputedPart, ComputedTable, FigureBlock, TableRow,
    TextTable,
};
use crate::render::widths::ColumnWidths;

/// The ems of a line, in the size of a table's text.
const LINE: f32 = 41.0;
/// The ems that LaTeX puts on both sides of a cell.
const PADDING: f32 = 1.2;
/// A table of more lines than this may break across pages.
const MOST_LINES: f32 = 32.0;

/// A table with its cells written.
struct LatexTable {
    columns: String,
    /// Each with its `\\`.
    head: Option<String>,
    rows: Vec<String>,
    is_long: bool,
    /// Whether even its wrapped columns are too wide.
    is_wide: bool,
}

impl<'a> LatexWriter<'a> {
    pub fn text_table(&mut self, table: &'a TextTable<'a>, captioned: Option<&'a Captioned<'a>>) {
        let mut line = |row: &TableRow<'a>| {
            let cells = row.iter().take(table.columns.len());
            line_of(cells.map(|cell| self.boxed(|own| own.inlines(cell))).collect())
        };
        let head = table.head.iter().any(|cell| !cell.is_empty()).then(|| line(&table.head));
        let rows = table.rows.iter().map(line).collect();
        let written =
            LatexTable::new(&table.columns, ColumnWidths::of_text_table(table), head, rows);

        let caption = captioned.map(|own| {
            self.captured(self.place, |writer| {
                writer.caption("table", &own.caption, own.anchor, "", None)
            })
        });
        self.table(&written, caption, "");
    }

    pub fn computed_table(&mut self, table: &ComputedTable, figure: &'a FigureBlock<'a>) {
        let written = self.of_values(table);
        let caption = self.captured(self.place, |own| own.figure_caption(figure, None));
        let mark = self.captured(self.place, |own| own.figure_mark(&figure.mark));
        self.table(&written, Some(caption), &mark);
    }

    /// A table of values where a picture would stand.
    pub fn bare_table(&mut self, table: &ComputedTable) {
        let table = self.of_values(table);
        self.tex(&table.tabular(&table.rows));
    }

    fn of_values(&mut self, table: &ComputedTable) -> LatexTable {
        let mut line =
            |row: &Vec<ComputedCell>| line_of(row.iter().map(|cell| self.value(cell)).collect());
        let head = (!table.head.is_empty()).then(|| line(&table.head));
        let rows = table.rows.iter().map(line).collect();

        let alignment = |is_numeric: &bool| {
            if *is_numeric { ColumnAlignment::Right } else { ColumnAlignment::Left }
        };
        let columns: Vec<ColumnAlignment> = table.is_numeric.iter().map(alignment).collect();
        LatexTable::new(&columns, ColumnWidths::of_computed_table(table), head, rows)
    }

    fn value(&mut self, ComputedCell { parts, tint }: &ComputedCell) -> String {
        self.boxed(|own| {
            own.out.extend(tint.map(|tint| format!("\\cellcolor{{tint{tint}}}")));
            for part in parts {
                match part {
                    ComputedPart::Words(words) => own.words(words),
                    ComputedPart::Formula(formula) => own.formula_in_text(formula),
                }
            }
        })
    }

    /// `caption` ends in a `\caption` and its label, after any change to the counter.
    fn table(&mut self, table: &LatexTable, caption: Option<String>, mark: &str) {
        if table.is_long && !table.is_wide && !self.place.is_in_argument {
            return self.long_table(table, caption, mark);
        }

        // A table that breaks by itself cannot shrink, so one that must do both is cut into parts.
        let mut parts: Vec<String> =
            table.rows.chunks(MOST_LINES as usize).map(|rows| table.tabular(rows)).collect();
        if parts.is_empty() {
            parts.push(table.tabular(&[]));
        }
        if let Some(last) = parts.last_mut() {
            *last += mark;
        }

        let mut parts = parts.into_iter();
        if let Some(caption) = caption {
            let is_fixed = parts.len() > 1;
            self.float_if("table", !is_fixed, |own| {
                own.out.extend([caption].into_iter().chain(parts.next()))
            });
        }
        for part in parts {
            self.new_paragraph();
            self.set_apart("center", |own| own.tex(&part));
        }
    }

    fn long_table(&mut self, table: &LatexTable, caption: Option<String>, mark: &str) {
        let caption = caption.unwrap_or_default();
        let (step, caption) = caption.split_at(caption.find("\\caption").unwrap_or(0));
        let head = table.ruled_head();

        self.new_paragraph();
        put!(self.out, "\\begingroup\\small\n{step}");
        put!(self.out, "\\begin{{longtable}}{{{}}}\n", table.columns);
        if !caption.is_empty() {
            put!(self.out, "{} \\\\\n\\toprule\n{head}\\endfirsthead\n", caption.trim_end());
        }
        put!(
            self.out,
            "\\toprule\n{head}\\endhead\n\\bottomrule\n\\endfoot\n{}",
            table.rows.concat()
        );
        self.tex("\\end{longtable}\n");

        // It counts itself even without a caption.
        self.tex(if caption.starts_with("\\caption{") {
            ""
        } else {
            "\\addtocounter{table}{-1}\n"
        });
        put!(self.out, "\\endgroup\n{mark}\n");
    }
}

impl LatexTable {
    fn new(
        alignments: &[ColumnAlignment],
        widths: ColumnWidths,
        head: Option<String>,
        rows: Vec<String>,
    ) -> Self {
        let ColumnWidths { least, natural } = widths;
        let (least_sum, natural_sum) = (least.iter().sum::<f32>(), natural.iter().sum::<f32>());

        // Each column gets what it must have, and the rest goes to those that would use it.
        let share = ((LINE - least_sum) / (natural_sum - least_sum).max(0.01)).clamp(0.0, 1.0);
        let mut columns = String::new();
        let mut lines_in_a_row = 1.0_f32;

        for (place, alignment) in alignments.iter().enumerate() {
            let (letter, ragged) = match alignment {
                ColumnAlignment::Unstated | ColumnAlignment::Left => ("l", "raggedright"),
                ColumnAlignment::Centre => ("c", "centering"),
                ColumnAlignment::Right => ("r", "raggedleft"),
            };
            match least.get(place).zip(natural.get(place)) {
                Some((least, natural)) if share < 1.0 && natural > &(least + 1.0) => {
                    let width = (least + share * (natural - least)).min(LINE);
                    lines_in_a_row = lines_in_a_row.max((1.0 + natural / width) / 2.0);
                    put!(
                        columns,
                        ">{{\\{ragged}\\arraybackslash}}p{{{:.1}em}}",
                        width - PADDING + 0.4
                    );
                }
                _ => columns += letter,
            }
        }

        let is_long = rows.len() as f32 * lines_in_a_row > MOST_LINES;
        Self { columns, head, rows, is_long, is_wide: least_sum > LINE }
    }

    fn ruled_head(&self) -> String {
        self.head.as_ref().map(|head| format!("{head}\\midrule\n")).unwrap_or_default()
    }

    fn tabular(&self, rows: &[String]) -> String {
        let head = self.ruled_head();
        format!(
            "\\fit{{\\small\\begin{{tabular}}{{{}}}\n\\toprule\n{head}{}\\bottomrule\n\
             \\end{{tabular}}}}\n",
            self.columns,
            rows.concat()
        )
    }
}

/// A star would be taken for an option of the `\\` before it.
fn line_of(cells: Vec<String>) -> String {
    let line = cells.join(" & ");
    format!("{}{line} \\\\\n", if line.trim_start().starts_with('*') { "{}" } else { "" })
}

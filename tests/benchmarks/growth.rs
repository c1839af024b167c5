//! Ten times as many of anything in one chapter should take about ten times as long.

use crate::timing::Cost;
use crate::{QUADRILLE, books, fresh_build, row};
use std::path::Path;

/// Something that a book can have many of.
struct Multitude {
    name: &'static str,
    /// As many as a heavy book has.
    usual: usize,
    /// The file that has them, which is the chapter unless that reads it with `reader`.
    file: &'static str,
    reader: &'static str,
    opening: &'static str,
    /// The text of one, where `#k` is its number and `#j` is the number before.
    item: &'static str,
    is_fault: bool,
}

const fn sound(name: &'static str, usual: usize, item: &'static str) -> Multitude {
    Multitude { name, usual, file: "a.md", reader: "", opening: "", item, is_fault: false }
}

const fn faulty(name: &'static str, usual: usize, item: &'static str) -> Multitude {
    Multitude { is_fault: true, ..sound(name, usual, item) }
}

const fn rows(name: &'static str, reader: &'static str) -> Multitude {
    Multitude { file: "d.csv", reader, opening: "n,m\n", ..sound(name, 5000, "#k,#j\n") }
}

const MULTITUDES: &[Multitude] = &[
    faulty("dead references", 1000, "## Part {#part-#k}\n\n<<ref prat-#k>>\n\n"),
    faulty("dead links", 1000, "## Part #k\n\n[Here](#prat-#k) and [there](b#k.md).\n\n"),
    faulty("unknown names", 1000, "<<let name#k = 1>> <<value nmae#k>>\n\n"),
    faulty("unknown citations", 1000, "<<cite key#k>>\n\n"),
    faulty("false claims", 1000, "<<check #k == #j>>\n\n"),
    faulty("faults in TeX", 1000, "$\\unknown{#k}$\n\n"),
    faulty("faults in one line", 1000, "<<check #k == #j>> "),
    Multitude {
        opening: "<<let v0 = 0>>\n\n",
        ..sound("cells", 500, "```{quadrille}\nlet v#k = v#j + 1\ncheck v#k == #k\n```\n\n")
    },
    sound("functions", 500, "```{quadrille}\nfn f#k(n) = n + #k\ncheck f#k(1) > 1\n```\n\n"),
    sound("formulas", 2000, "Take $x^2 + \\frac{#k}{y}$.\n\n"),
    sound("checked formulas", 500, "So $(x + #k)(x - #k) = x^2 - #k^2${check}.\n\n"),
    sound("claims in one paragraph", 500, "It holds <<check #k > #j>>. "),
    sound("numbered equations", 500, "$$x = #k \\label{e#k}$$\n\nSee $\\eqref{e#k}$.\n\n"),
    sound("references", 1000, "## Part {#part-#k}\n\nSee <<ref part-#k>>.\n\n"),
    sound("equal headings", 1000, "## Proof\n\nText #k.\n\n"),
    sound("footnotes", 1000, "Text[^n#k].\n\n[^n#k]: A note.\n\n"),
    sound("figures", 200, "<<grid 3 formula=i+j+#k id=g#k>>\n\n<<ref g#k>>\n\n"),
    Multitude {
        opening: "| n | m |\n| --- | --- |\n",
        ..sound("rows of Markdown", 2000, "| #k | <<value #k^2>> |\n")
    },
    rows("rows of a table", "<<table file=d.csv>>"),
    rows("rows of a plot", "<<plot file=d.csv>>"),
    rows("rows of data", "<<value sum([row.n for row in data(\"d.csv\")])>>"),
    Multitude {
        file: "references.bib",
        reader: "<<cite k#k>>\n\n",
        ..sound("works cited", 500, "@book{k#k, author={A. Writer}, title={On #k}, year=2000}\n")
    },
];

/// Prints a row for each.
pub fn tenfold(scratch: &Path) {
    for multitude in MULTITUDES {
        let Multitude { name, usual, .. } = *multitude;
        let [few, many] = [usual, 10 * usual].map(|count| multitude.cost(scratch, count));
        row(&format!("{} {name}", 10 * usual), many, &usual.to_string(), few);
    }
}

impl Multitude {
    fn cost(&self, scratch: &Path, count: usize) -> Cost {
        let each = |text: &str| -> String {
            let times = if text.contains("#k") { count } else { 1 };
            let numbered =
                |k: usize| text.replace("#k", &k.to_string()).replace("#j", &(k - 1).to_string());
            (1..=times).map(numbered).collect()
        };
        let items = each(self.item);

        let root = scratch.join(format!("{count} {}", self.name));
        books::write(&root.join("content/a.md"), &each(self.reader));
        books::write(&root.join("content").join(self.file), &format!("{}{items}", self.opening));

        let build = || fresh_build(&root, QUADRILLE, &["build"]);
        Cost::median(&[(); 5].map(|()| Cost::ending_with(self.is_fault.into(), &mut build())))
    }
}

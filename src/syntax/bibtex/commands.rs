//! The commands that bibliographies use outside mathematics: LaTeX's own, and those that come with
//! entries from MathSciNet, zbMATH, Zotero and biblatex.

use crate::syntax::tex;

/// A way to set words apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldStyle {
    Emphasis,
    Bold,
    SmallCapitals,
    Typewriter,
    Superscript,
    Subscript,
}

/// What a command does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextCommand {
    /// Stands for some text, or none.
    Symbol(&'static str),
    /// Puts a combining mark on the next letter.
    Accent(char),
    /// Sets its argument in a style.
    Styled(FieldStyle),
    /// Sets the rest of its group in a style.
    Switch(FieldStyle),
    /// Sets its argument between two signs.
    Between(&'static str, &'static str),
    /// Sets its argument in capitals, or else in small letters.
    Cased {
        is_upper: bool,
    },
    /// Its first argument does not print.
    Hidden,
    /// Its first argument is a length, without braces.
    Length,
    /// Its argument is an address, after this start.
    Address(&'static str),
    /// `\href`.
    Link,
    /// Its argument is not TeX.
    Verbatim,
    Formula,
    Citation,
}

/// What the command with a name does, if it is one that we know.
pub fn lookup(name: &str) -> Option<TextCommand> {
    let simple =
        symbol(name).map(TextCommand::Symbol).or(tex::text_accent(name).map(TextCommand::Accent));
    simple.or_else(|| with_argument(name))
}

fn with_argument(name: &str) -> Option<TextCommand> {
    use FieldStyle::*;
    use TextCommand::*;

    Some(match name {
        "emph" | "textit" | "textsl" | "underline" | "mkbibemph" | "mkbibitalic" => {
            Styled(Emphasis)
        }
        "textbf" | "mkbibbold" => Styled(Bold),
        "textsc" => Styled(SmallCapitals),
        "texttt" => Styled(Typewriter),
        "textsuperscript" | "mkbibsuperscript" => Styled(Superscript),
        "textsubscript" => Styled(Subscript),

        "em" | "it" | "sl" | "itshape" | "slshape" => Switch(Emphasis),
        "bf" | "bfseries" => Switch(Bold),
        "sc" | "scshape" => Switch(SmallCapitals),
        "tt" | "ttfamily" => Switch(Typewriter),

        "enquote" | "mkbibquote" | "textquote" => Between("“", "”"),
        "mkbibparens" => Between("(", ")"),
        "mkbibbrackets" => Between("[", "]"),
        "uppercase" | "MakeUppercase" => Cased { is_upper: true },
        "lowercase" | "MakeLowercase" => Cased { is_upper: false },

        "noopsort" | "noop" | "SortNoop" | "sortnoop" | "index" | "label" | "hyphenation"
        | "selectlanguage" | "foreignlanguage" | "color" | "textcolor" | "hspace" | "vspace"
        | "phantom" | "hphantom" | "vphantom" | "raisebox" | "fontencoding" => Hidden,
        "kern" | "hskip" | "penalty" | "spacefactor" | "raise" | "lower" => Length,

        "url" => Address(""),
        "doi" | "DOI" => Address("doi:"),
        "arxiv" | "arXiv" => Address("arXiv:"),
        "href" => Link,
        "verb" | "path" | "nolinkurl" => Verbatim,
        "ensuremath" => Formula,
        "cite" | "citep" | "citet" | "parencite" | "textcite" | "autocite" => Citation,
        _ => return None,
    })
}

fn symbol(name: &str) -> Option<&'static str> {
    letter(name).or_else(|| sign(name)).or_else(|| spacing(name))
}

fn letter(name: &str) -> Option<&'static str> {
    Some(match name {
        "aa" => "å",
        "AA" => "Å",
        "ae" => "æ",
        "AE" => "Æ",
        "dh" => "ð",
        "DH" => "Ð",
        "dj" | "dbar" => "đ",
        "DJ" | "Dbar" => "Đ",
        "i" => "ı",
        "j" => "ȷ",
        "l" => "ł",
        "L" => "Ł",
        "ng" => "ŋ",
        "NG" => "Ŋ",
        "o" => "ø",
        "O" => "Ø",
        "oe" => "œ",
        "OE" => "Œ",
        "ss" => "ß",
        "SS" => "ẞ",
        "th" => "þ",
        "TH" => "Þ",
        // The soft and hard signs of Russian.
        "cprime" => "ʹ",
        "cdprime" => "ʺ",
        "TeX" => "TeX",
        "LaTeX" => "LaTeX",
        "LaTeXe" => "LaTeX2ε",
        "BibTeX" => "BibTeX",
        "METAFONT" | "MF" => "METAFONT",
        _ => return None,
    })
}

fn sign(name: &str) -> Option<&'static str> {
    Some(match name {
        "&" => "&",
        "%" => "%",
        "#" => "#",
        "$" | "textdollar" => "$",
        "_" | "textunderscore" => "_",
        "{" | "textbraceleft" => "{",
        "}" | "textbraceright" => "}",
        "slash" => "/",
        "hyphen" => "-",
        "adddot" => ".",
        "addcomma" => ",",
        "addcolon" => ":",
        "textendash" | "ndash" | "bibrangedash" => "–",
        "textemdash" | "mdash" => "—",
        "dots" | "ldots" | "textellipsis" => "…",
        "textquotesingle" => "'",
        "textquotedbl" => "\"",
        "textquoteleft" | "lq" | "grq" => "‘",
        "textquoteright" | "rq" => "’",
        "textquotedblleft" | "grqq" => "“",
        "textquotedblright" => "”",
        "quotedblbase" | "textquotestraightdblbase" | "glqq" => "„",
        "quotesinglbase" | "textquotestraightbase" | "glq" => "‚",
        "guillemotleft" | "guillemetleft" | "flqq" => "«",
        "guillemotright" | "guillemetright" | "frqq" => "»",
        "og" => "«\u{a0}",
        "fg" => "\u{a0}»",
        "guilsinglleft" => "‹",
        "guilsinglright" => "›",
        "textasciicircum" => "^",
        "textasciigrave" => "`",
        "textasciitilde" => "~",
        "textasteriskcentered" => "∗",
        "textbackslash" => "\\",
        "textbar" => "|",
        "textless" => "<",
        "textgreater" => ">",
        "textbullet" => "•",
        "textperiodcentered" | "cydot" => "·",
        "dag" | "textdagger" => "†",
        "ddag" | "textdaggerdbl" => "‡",
        "S" | "textsection" => "§",
        "P" | "textparagraph" => "¶",
        "textexclamdown" => "¡",
        "textquestiondown" => "¿",
        "textordfeminine" => "ª",
        "textordmasculine" => "º",
        "textnumero" => "№",
        "textdegree" => "°",
        "texttimes" => "×",
        "textpm" => "±",
        "textminus" => "−",
        "textmu" => "µ",
        "copyright" | "textcopyright" => "©",
        "textregistered" => "®",
        "texttrademark" => "™",
        "pounds" | "textsterling" => "£",
        "euro" | "texteuro" => "€",
        "textvisiblespace" => "␣",
        _ => return None,
    })
}

/// Spaces, and what prints nothing. A group after one of these is set like any other.
fn spacing(name: &str) -> Option<&'static str> {
    Some(match name {
        " " | "\t" | "\n" | "\\" | ";" | ":" | "space" | "addspace" | "quad" | "qquad"
        | "enspace" | "newline" | "newblock" | "par" | "linebreak" | "break" | "hfill" => " ",
        "nobreakspace" | "addnbspace" => "\u{a0}",
        "," | "thinspace" => "\u{202f}",
        "" | "-" | "/" | "@" | "!" | "relax" | "protect" | "unskip" | "ignorespaces" | "xspace"
        | "leavevmode" | "allowbreak" | "nobreak" | "noindent" | "selectfont" | "sloppy" => "",
        "rm" | "sf" | "normalfont" | "rmfamily" | "sffamily" | "upshape" | "mdseries" => "",
        "tiny" | "scriptsize" | "footnotesize" | "small" | "normalsize" | "large" | "Large" => "",
        "textrm" | "textsf" | "textup" | "textmd" | "textnormal" | "text" | "mbox" | "hbox"
        | "NoCaseChange" | "nocase" | "autocap" | "smash" => "",
        _ => return None,
    })
}

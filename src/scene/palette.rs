//! What colours are for, and the colour of each role, light and dark. Tints differ in lightness as
//! well as hue, to survive greyscale.

use crate::base::text::put;
use plotters::style::RGBColor;

/// What a colour is for. The theme says what it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Paper,
    Ink,
    /// The entries of a grid, which a reader can step through.
    Entry,
    Faint,
    Rule,
    Block,
    Path,
    Closing,
    Miss,
    /// 0 to 3.
    Mark(u8),
    /// 0 to 3.
    Strand(u8),
    /// 0 to 9, from least to greatest.
    Heat(u8),
    /// 0 to 5: regions and pieces. None of them can be taken for the first mark.
    Tile(u8),
    LightSquare,
    DarkSquare,
    /// The two sides in chess.
    White,
    Black,
}

/// How one role is painted.
pub(super) struct Swatch {
    pub role: Role,
    /// Its fills have the class `f-…`, and its strokes `s-…`.
    pub class: &'static str,
    pub light: Rgb,
    pub dark: Rgb,
}

/// A colour as `0xrrggbb`. It displays as CSS has it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rgb(u32);

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

const INK: Swatch = Swatch::new(Role::Ink, "ink", 0x22211f, 0xd9d6cf);

/// No two light colours are equal: plotters knows only colours, so the backend has to tell roles
/// apart by them.
pub(super) static PALETTE: [Swatch; 37] = [
    Swatch::new(Role::Paper, "paper", 0xfffefb, 0x1b1c1f),
    INK,
    Swatch::new(Role::Entry, "entry", 0x1d1c1a, 0xebe8e1),
    Swatch::new(Role::Faint, "faint", 0x63605a, 0xa9a69f),
    Swatch::new(Role::Rule, "rule", 0xc4bfb4, 0x4b4c52),
    Swatch::new(Role::Block, "block", 0xdcd8ce, 0x3a3c43),
    Swatch::new(Role::Path, "path", 0x2f66a3, 0x7fb0e6),
    Swatch::new(Role::Closing, "closing", 0xb5541c, 0xf0a26b),
    Swatch::new(Role::Miss, "miss", 0xa8261c, 0xff9d8f),
    Swatch::new(Role::Mark(0), "mark1", 0xfbe3a3, 0x5c4a17),
    Swatch::new(Role::Mark(1), "mark2", 0xa6cbee, 0x1f3c5a),
    Swatch::new(Role::Mark(2), "mark3", 0xe39fb8, 0x7c3d58),
    Swatch::new(Role::Mark(3), "mark4", 0xdff3dc, 0x1f3325),
    Swatch::new(Role::Strand(0), "strand1", 0x0072b2, 0x56b4e9),
    Swatch::new(Role::Strand(1), "strand2", 0xe69f00, 0xf0c04a),
    Swatch::new(Role::Strand(2), "strand3", 0x009e73, 0x3fcf9f),
    Swatch::new(Role::Strand(3), "strand4", 0x8c2a66, 0xe08cc0),
    Swatch::new(Role::Heat(0), "heat0", 0xf6f8fb, 0x20242b),
    Swatch::new(Role::Heat(1), "heat1", 0xe6edf6, 0x262e3a),
    Swatch::new(Role::Heat(2), "heat2", 0xd3e0ef, 0x2c394b),
    Swatch::new(Role::Heat(3), "heat3", 0xb9cfe6, 0x34475f),
    Swatch::new(Role::Heat(4), "heat4", 0x9cbadb, 0x3e5877),
    Swatch::new(Role::Heat(5), "heat5", 0x7da3cd, 0x4c6e93),
    Swatch::new(Role::Heat(6), "heat6", 0x5e8abd, 0x6088b3),
    Swatch::new(Role::Heat(7), "heat7", 0x4270a8, 0x7ba4cd),
    Swatch::new(Role::Heat(8), "heat8", 0x2c568c, 0x9ec0e2),
    Swatch::new(Role::Heat(9), "heat9", 0x1b3c69, 0xc6dcf2),
    Swatch::new(Role::Tile(0), "tile1", 0xc9ddf1, 0x2a4563),
    Swatch::new(Role::Tile(1), "tile2", 0xe9a9a0, 0x7d4640),
    Swatch::new(Role::Tile(2), "tile3", 0xe8f3e1, 0x22331f),
    Swatch::new(Role::Tile(3), "tile4", 0xae9fd3, 0x655796),
    Swatch::new(Role::Tile(4), "tile5", 0x9fd0c6, 0x24574f),
    Swatch::new(Role::Tile(5), "tile6", 0xe4ded3, 0x3b3935),
    Swatch::new(Role::LightSquare, "light-square", 0xf7f3e9, 0xaaa69c),
    Swatch::new(Role::DarkSquare, "dark-square", 0xbcc5c9, 0x737d84),
    Swatch::new(Role::White, "white", 0xffffff, 0xf4f2ec),
    Swatch::new(Role::Black, "black", 0x161514, 0x161514),
];

impl Swatch {
    const fn new(role: Role, class: &'static str, light: u32, dark: u32) -> Self {
        Self { role, class, light: Rgb(light), dark: Rgb(dark) }
    }

    /// A role whose number is out of range is painted as ink.
    pub fn of(role: Role) -> &'static Self {
        PALETTE.iter().find(|swatch| swatch.role == role).unwrap_or(&INK)
    }

    /// The colour that stands for this swatch on its way through plotters.
    pub fn for_plotters(&self) -> RGBColor {
        let [_, red, green, blue] = self.light.0.to_be_bytes();
        RGBColor(red, green, blue)
    }

    /// The swatch that a colour from plotters stands for.
    pub fn from_plotters((red, green, blue): (u8, u8, u8)) -> &'static Self {
        let light = Rgb(u32::from_be_bytes([0, red, green, blue]));
        PALETTE.iter().find(|swatch| swatch.light == light).unwrap_or(&INK)
    }

    /// CSS that gives this role's fills and strokes a colour.
    pub fn rule(&self, colour: impl std::fmt::Display) -> String {
        let class = self.class;
        format!(".f-{class}{{fill:{colour}}}.s-{class}{{stroke:{colour}}}")
    }
}

/// A role's colour on paper, as six hexadecimal digits.
pub fn on_paper(role: Role) -> String {
    format!("{:06X}", Swatch::of(role).light.0)
}

/// A role's name in style sheets.
pub fn class(role: Role) -> &'static str {
    Swatch::of(role).class
}

/// The style sheet for figures in pages. Each colour is a custom property that a theme can set.
pub fn style_sheet() -> String {
    let (mut light_only, mut both, mut rules) = (String::new(), String::new(), String::new());
    for swatch in &PALETTE {
        let Swatch { class, light, dark, .. } = swatch;
        put!(light_only, "  --figure-{class}: {light};\n");
        put!(both, "  --figure-{class}: light-dark({light}, {dark});\n");
        rules.push_str(&swatch.rule(format_args!("var(--figure-{class})")));
    }

    let condition = "@supports (color: light-dark(#000, #fff))";
    format!(":root {{\n{light_only}}}\n{condition} {{ :root {{\n{both}}} }}\n{rules}\n")
}

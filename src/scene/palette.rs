//! The colour of each role, light and dark. Tints differ in lightness as well as hue, to survive greyscale.

use crate::base::text::put;
use crate::scene::Role;
use plotters::style::RGBColor;

/// Role, class, light and dark. No two light colours are equal: the backend tells roles apart by them.
#[rustfmt::skip]
const PALETTE: [(Role, &str, u32, u32); 27] = [
    (Role::Paper, "paper", 0xfffefb, 0x1b1c1f),
    (Role::Ink, "ink", 0x22211f, 0xd9d6cf),
    (Role::Entry, "entry", 0x1d1c1a, 0xebe8e1),
    (Role::Faint, "faint", 0x63605a, 0xa9a69f),
    (Role::Rule, "rule", 0xc4bfb4, 0x4b4c52),
    (Role::Block, "block", 0xdcd8ce, 0x3a3c43),
    (Role::Path, "path", 0x2f66a3, 0x7fb0e6),
    (Role::Closing, "closing", 0xb5541c, 0xf0a26b),
    (Role::Miss, "miss", 0xa8261c, 0xff9d8f),
    (Role::Mark(0), "mark1", 0xfbe3a3, 0x5c4a17),
    (Role::Mark(1), "mark2", 0xa6cbee, 0x1f3c5a),
    (Role::Mark(2), "mark3", 0xe39fb8, 0x7c3d58),
    (Role::Mark(3), "mark4", 0xdff3dc, 0x1f3325),
    (Role::Strand(0), "strand1", 0x0072b2, 0x56b4e9),
    (Role::Strand(1), "strand2", 0xe69f00, 0xf0c04a),
    (Role::Strand(2), "strand3", 0x009e73, 0x3fcf9f),
    (Role::Strand(3), "strand4", 0x8c2a66, 0xe08cc0),
    (Role::Heat(0), "heat0", 0xf6f8fb, 0x20242b),
    (Role::Heat(1), "heat1", 0xe6edf6, 0x262e3a),
    (Role::Heat(2), "heat2", 0xd3e0ef, 0x2c394b),
    (Role::Heat(3), "heat3", 0xb9cfe6, 0x34475f),
    (Role::Heat(4), "heat4", 0x9cbadb, 0x3e5877),
    (Role::Heat(5), "heat5", 0x7da3cd, 0x4c6e93),
    (Role::Heat(6), "heat6", 0x5e8abd, 0x6088b3),
    (Role::Heat(7), "heat7", 0x4270a8, 0x7ba4cd),
    (Role::Heat(8), "heat8", 0x2c568c, 0x9ec0e2),
    (Role::Heat(9), "heat9", 0x1b3c69, 0xc6dcf2),
];

fn entry(role: Role) -> &'static (Role, &'static str, u32, u32) {
    PALETTE.iter().find(|entry| entry.0 == role).unwrap_or(&PALETTE[1])
}

pub fn roles() -> impl Iterator<Item = Role> {
    PALETTE.iter().map(|entry| entry.0)
}

pub fn class(role: Role) -> &'static str {
    entry(role).1
}

pub fn colour(role: Role) -> RGBColor {
    let [_, red, green, blue] = entry(role).2.to_be_bytes();
    RGBColor(red, green, blue)
}

pub fn role_of((red, green, blue): (u8, u8, u8)) -> Role {
    PALETTE
        .iter()
        .find(|entry| entry.2 == u32::from_be_bytes([0, red, green, blue]))
        .map_or(Role::Ink, |entry| entry.0)
}

pub fn hex(role: Role, dark: bool) -> String {
    format!("#{:06x}", if dark { entry(role).3 } else { entry(role).2 })
}

/// CSS that paints the fills (`f-`) and strokes (`s-`) of some roles.
pub fn rules(roles: &[Role], paint: impl Fn(Role) -> String) -> String {
    let mut css = String::new();
    for &role in roles {
        put!(css, ".f-{0}{{fill:{1}}}.s-{0}{{stroke:{1}}}", class(role), paint(role));
    }
    css
}

/// The style sheet for figures in pages. Each colour is a custom property that a theme can set.
pub fn style_sheet() -> String {
    let colours: String = roles()
        .map(|r| {
            format!("  --figure-{}: light-dark({}, {});\n", class(r), hex(r, false), hex(r, true))
        })
        .collect();
    format!(
        ":root {{\n{colours}}}\n{}\n",
        rules(&roles().collect::<Vec<_>>(), |role| format!("var(--figure-{})", class(role)))
    )
}

//! Writes scripts, limits, primes and accents.

use super::state::{Ems, MathWriter, OperatorSpace};
use super::tokens::PRIME;
use crate::base::text::put;
use crate::syntax::tex::{LimitPlace, MathAccent, MathNode, MathScripts, MathStyle};

/// The room at each end of an arrow's label, in ems.
const ARROW_MARGIN: f32 = 0.6;

impl MathWriter<'_> {
    pub(super) fn scripts(&mut self, scripts: &MathScripts) {
        if let Some(before) = &scripts.before {
            return self.scripts_on_both_sides(scripts, before);
        }

        let is_stacked = match scripts.limits {
            LimitPlace::Beside => false,
            LimitPlace::Stacked => true,
            LimitPlace::StackedInDisplay => self.style == MathStyle::Display,
        };
        let has_above = scripts.above.is_some() || scripts.primes > 0;
        let element = match (is_stacked, scripts.below.is_some(), has_above) {
            (_, false, false) => return self.node(&scripts.base, OperatorSpace::default()),
            (false, true, false) => "msub",
            (false, false, true) => "msup",
            (false, true, true) => "msubsup",
            (true, true, false) => "munder",
            (true, false, true) => "mover",
            (true, true, true) => "munderover",
        };

        self.out.extend(["<", element, ">"]);
        self.node(&scripts.base, OperatorSpace::default());
        let margin = if matches!(scripts.base, MathNode::Arrow(_)) { ARROW_MARGIN } else { 0.0 };
        if scripts.below.is_some() {
            self.script(0, scripts.below.as_ref(), margin);
        }
        if has_above {
            self.script(scripts.primes, scripts.above.as_ref(), margin);
        }
        self.out.extend(["</", element, ">"]);
    }

    fn scripts_on_both_sides(&mut self, scripts: &MathScripts, [below, above]: &[MathNode; 2]) {
        self.markup("<mmultiscripts>");
        self.node(&scripts.base, OperatorSpace::default());
        self.script(0, scripts.below.as_ref(), 0.0);
        self.script(scripts.primes, scripts.above.as_ref(), 0.0);

        self.markup("<mprescripts></mprescripts>");
        self.script(0, Some(below), 0.0);
        self.script(0, Some(above), 0.0);
        self.markup("</mmultiscripts>");
    }

    /// One element: some primes, and then a script.
    fn script(&mut self, primes: usize, script: Option<&MathNode>, margin: f32) {
        let is_row = primes + usize::from(script.is_some()) != 1 || margin > 0.0;
        self.markup(if is_row { "<mrow>" } else { "" });
        self.space(Ems(margin));

        for _ in 0..primes {
            self.markup(PRIME);
        }
        if let Some(script) = script {
            let style = self.style.of_script();
            self.in_style(style, |writer| writer.node(script, OperatorSpace::default()));
        }

        self.space(Ems(margin));
        self.markup(if is_row { "</mrow>" } else { "" });
    }

    pub(super) fn accent(&mut self, accent: MathAccent, base: &[MathNode]) {
        let MathAccent { mark, is_wide, is_under } = accent;
        let (element, attribute) =
            if is_under { ("munder", "accentunder") } else { ("mover", "accent") };

        put!(self.out, "<{element} {attribute}=\"true\">");
        self.group(base);
        put!(self.out, "<mo lspace=\"0\" rspace=\"0\" stretchy=\"{is_wide}\"");

        let is_arrow = matches!(mark, '\u{20d7}' | '←'..='⇿');
        self.markup(if is_arrow { " mathsize=\"0.7em\"" } else { "" });
        if !is_under {
            put!(self.out, " class=\"accent{}\"", lean(base));
        }
        match spacing_form(mark) {
            Some(form) => put!(self.out, ">{form}</mo></{element}>"),
            None => put!(self.out, ">{mark}</mo></{element}>"),
        }
    }
}

/// Browsers centre a mark by its width, which a combining character lacks.
fn spacing_form(mark: char) -> Option<&'static str> {
    Some(match mark {
        '\u{300}' => "`",
        '\u{301}' => "´",
        '\u{302}' => "ˆ",
        '\u{303}' => "˜",
        '\u{304}' => "¯",
        '\u{306}' => "˘",
        '\u{307}' => "˙",
        '\u{308}' => "¨",
        '\u{30a}' => "˚",
        '\u{30c}' => "ˇ",
        '\u{330}' => "˷",
        '\u{20d7}' => "→",
        '\u{20db}' => "˙˙˙",
        '\u{20dc}' => "˙˙˙˙",
        _ => return None,
    })
}

/// Chromium does not move an accent to the top of a slanted letter, so the style sheet does.
fn lean(base: &[MathNode]) -> &'static str {
    match base {
        [MathNode::Symbol { sign, face, .. }] if face.slants(*sign) => {
            let is_tall = sign.is_uppercase() || "bdfhjlβδζθλξ".contains(*sign);
            if is_tall { " leans-far" } else { " leans" }
        }
        [MathNode::Group(inside) | MathNode::Accent(_, inside)] => lean(inside),
        _ => "",
    }
}

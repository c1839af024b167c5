//! The space that TeX puts between neighbours: chapter 18 of The TeXbook.

use super::tree::AtomClass::{
    self, Binary, Closing, Inner, Opening, Operator, Ordinary, Punctuation, Relation,
};
use super::tree::{Decoration, MathNode, MathStyle, MathSwitch};

/// A node's class among its neighbours, and the space before it in eighteenths of an em.
#[derive(Debug, Clone, Copy)]
pub struct AtomGap {
    /// `None` for a space or a switch, which its neighbours do not notice.
    pub class: Option<AtomClass>,
    pub before: u8,
}

/// The class that a node has by itself.
pub fn natural_class(node: &MathNode) -> Option<AtomClass> {
    match node {
        MathNode::Symbol { class, .. }
        | MathNode::Classed(class, _)
        | MathNode::Sized { class, .. } => Some(*class),
        MathNode::Function { .. } => Some(Operator),
        MathNode::Arrow(_) => Some(Relation),
        MathNode::Fenced { .. } => Some(Inner),
        MathNode::Scripts(scripts) => natural_class(&scripts.base).or(Some(Ordinary)),
        MathNode::Space(_) | MathNode::Switch(_) | MathNode::Break(_) => None,

        // Colour changes no spacing.
        MathNode::Decorated(Decoration::Colour(_), row) if row.len() == 1 => natural_class(&row[0]),
        MathNode::Choice(rows) if rows[0].len() == 1 => natural_class(&rows[0][0]),

        MathNode::Number(..)
        | MathNode::Word(..)
        | MathNode::Text(..)
        | MathNode::Group(_)
        | MathNode::Fraction(_)
        | MathNode::Root { .. }
        | MathNode::Middle(_)
        | MathNode::Accent(..)
        | MathNode::Decorated(..)
        | MathNode::Choice(_)
        | MathNode::Rule { .. }
        | MathNode::Table(_)
        | MathNode::Reference(_) => Some(Ordinary),
    }
}

/// The class of each node of a row, and the space before it.
pub fn gaps(row: &[MathNode], mut style: MathStyle) -> Vec<AtomGap> {
    let mut gaps: Vec<AtomGap> =
        row.iter().map(|node| AtomGap { class: natural_class(node), before: 0 }).collect();
    demote_lone_signs(&mut gaps);

    let mut previous = None;
    let mut follows_worded_sign = false;
    for (node, gap) in row.iter().zip(&mut gaps) {
        match node {
            MathNode::Switch(MathSwitch::Style(new)) => style = *new,
            MathNode::Break(_) => previous = None,
            _ => {}
        }

        let is_worded = is_worded_sign(node);
        if let (Some(left), Some(right)) = (previous, gap.class) {
            gap.before = between(left, right, style >= MathStyle::Script);

            let is_bracketed = left == Opening || right == Closing;
            if (follows_worded_sign || is_worded) && !is_bracketed {
                gap.before = gap.before.max(4);
            }
        }
        previous = gap.class.or(previous);
        follows_worded_sign = is_worded;
    }
    gaps
}

/// A sign such as `\bmod` keeps its space everywhere, or it would run into the letters beside it.
fn is_worded_sign(node: &MathNode) -> bool {
    matches!(node, MathNode::Classed(Binary, row) if is_word(row))
}

fn is_word(row: &[MathNode]) -> bool {
    match row {
        [MathNode::Group(inside)] => is_word(inside),
        _ => matches!(row, [MathNode::Word(..) | MathNode::Function { .. }]),
    }
}

/// A binary sign that lacks an operand is an ordinary one, as in −1.
fn demote_lone_signs(gaps: &mut [AtomGap]) {
    let mut previous: Option<&mut AtomClass> = None;

    for class in gaps.iter_mut().filter_map(|gap| gap.class.as_mut()) {
        let follows_operand = matches!(previous.as_deref(), Some(Ordinary | Closing | Inner));
        match (previous, *class) {
            (_, Binary) if !follows_operand => *class = Ordinary,
            (Some(left @ Binary), Relation | Closing | Punctuation) => *left = Ordinary,
            _ => {}
        }
        previous = Some(class);
    }

    if let Some(last @ Binary) = previous {
        *last = Ordinary;
    }
}

fn between(left: AtomClass, right: AtomClass, is_script: bool) -> u8 {
    match (left, right) {
        (Ordinary | Operator | Closing | Inner, Operator) | (Operator, Ordinary) => 3,
        _ if is_script => 0,
        (Opening, _) | (Relation, Relation | Closing | Punctuation) => 0,
        (Punctuation, _) => 3,
        (Relation, _) | (_, Relation) => 5,
        (Binary, _) | (_, Binary) => 4,
        (Inner, Closing) => 0,
        (Inner, _) | (_, Inner) => 3,
        (Ordinary | Operator | Closing, Ordinary | Opening | Closing | Punctuation) => 0,
    }
}

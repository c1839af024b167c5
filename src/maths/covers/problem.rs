//! An exact cover problem, laid out for its search.

use crate::maths::bits::set_of;

/// One way to cover some items.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CoverOption {
    /// Ascending, and at least one.
    pub items: Vec<usize>,
    pub uses: Option<PieceUse>,
}

/// So many pieces of a kind, of which there is a limited stock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceUse {
    pub kind: usize,
    pub copies: u64,
}

/// Which item is covered next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemOrder {
    /// The first that is bare. It is quick, and on a board it meets the same positions often.
    First,
    /// The one with the fewest options left.
    Hardest,
}

/// The bits of a position that count the pieces of one kind which have been used.
#[derive(Debug, Clone, Copy)]
pub(super) struct StockField {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
    pub stock: u64,
}

/// An option, as one of those for some item.
#[derive(Debug, Clone, Copy)]
pub(super) struct Offer {
    pub option: usize,
    /// Those of its items that are among the 64 from its first on.
    pub head: u64,
    pub has_more: bool,
}

/// Items from 0, and options that cover them.
#[derive(Debug)]
pub struct CoverProblem {
    pub options: Vec<CoverOption>,
    pub(super) items: usize,
    pub(super) order: ItemOrder,
    /// For each item, the options that have it. For [`ItemOrder::First`], those that start with it.
    pub(super) offers: Vec<Vec<Offer>>,
    pub(super) stocks: Vec<StockField>,
    /// How many words a position takes.
    pub(super) words: usize,
}

impl CoverProblem {
    /// `stocks` gives the most pieces of each kind that a cover may use.
    pub fn new(items: usize, options: Vec<CoverOption>, stocks: &[u64], order: ItemOrder) -> Self {
        let mut offers = vec![Vec::new(); items];
        for (option, CoverOption { items, .. }) in options.iter().enumerate() {
            let near = items.iter().map(|item| item - items[0]).filter(|&distance| distance < 64);
            let head = set_of(near);
            let offer = Offer { option, head, has_more: head.count_ones() as usize != items.len() };

            let under = if order == ItemOrder::First { &items[..1] } else { &items[..] };
            for &item in under {
                offers[item].push(offer);
            }
        }

        // The stocks start in a word of their own, so that a window of the items can run into it.
        let (mut word, mut shift) = (items.div_ceil(64), 0);
        let field = |&stock: &u64| {
            let width = stock.max(1).ilog2() + 1;
            if shift + width > 64 {
                (word, shift) = (word + 1, 0);
            }
            shift += width;
            StockField { word, shift: shift - width, mask: u64::MAX >> (64 - width), stock }
        };
        let stocks = stocks.iter().map(field).collect();
        Self { options, items, order, offers, stocks, words: word + 1 }
    }
}

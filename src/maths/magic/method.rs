//! The methods, their names, and the orders that each can make.

use crate::maths::grid::MAX_SIDE;
use crate::maths::{Made, Refusal};

/// A way to make a magic square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Whichever of `Moler`, `DoublyEven` and `Strachey` fits the order.
    Matlab,
    /// The diagonal walk from the middle of the top row.
    Loubere,
    /// A formula for that walk's square.
    Moler,
    /// The diagonal walk from above the centre.
    Bachet,
    /// A walk by knight's moves, or by any that the author gives.
    Horse,
    /// Pandiagonal squares.
    Devil,
    /// Counts backwards in half of the cells.
    DoublyEven,
    /// Swaps half of the cells with their opposites.
    Spring,
    /// Mends four copies of an odd square.
    Strachey,
    /// Combines a root square with its transpose.
    Hire,
    /// Lays one frame within another.
    YinMagic,
}

/// Which form of a method to use, where it has two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Variant {
    /// The only form of most methods.
    #[default]
    Usual,
    /// `Spring`, by the colours of a chessboard in each quadrant.
    Quadrants,
    /// `Hire` as it was printed, which fails above order 4.
    Printed,
}

impl Method {
    /// Each method, by the names that authors write. Its first name is its own.
    pub const ALL: [(&str, Self); 15] = [
        ("matlab", Self::Matlab),
        ("loubere", Self::Loubere),
        ("siamese", Self::Loubere),
        ("merzirac", Self::Loubere),
        ("robfa", Self::Loubere),
        ("moler", Self::Moler),
        ("bachet", Self::Bachet),
        ("horse", Self::Horse),
        ("devil", Self::Devil),
        ("doubly-even", Self::DoublyEven),
        ("spring", Self::Spring),
        ("strachey", Self::Strachey),
        ("hire", Self::Hire),
        ("yinmagic", Self::YinMagic),
        ("bordered", Self::YinMagic),
    ];

    /// The method's own name.
    pub fn name(self) -> &'static str {
        let entry = Self::ALL.iter().find(|(_, method)| *method == self);
        entry.expect("every method has a name").0
    }

    /// The forms that an author may choose between, by name.
    pub fn variants(self) -> &'static [(&'static str, Variant)] {
        match self {
            Self::Spring => &[("1", Variant::Quadrants), ("2", Variant::Usual)],
            Self::Hire => &[("printed", Variant::Printed), ("mended", Variant::Usual)],
            Self::Matlab
            | Self::Loubere
            | Self::Moler
            | Self::Bachet
            | Self::Horse
            | Self::Devil
            | Self::DoublyEven
            | Self::Strachey
            | Self::YinMagic => &[],
        }
    }

    /// If the method cannot make order `n`, the orders that it needs, in words.
    fn lacks(self, n: usize) -> Option<&'static str> {
        let unless = |fits: bool, orders| (!fits).then_some(orders);
        match self {
            Self::Matlab | Self::YinMagic => None,
            Self::Loubere | Self::Moler | Self::Bachet | Self::Horse => {
                unless(n % 2 == 1, "an odd order")
            }
            Self::DoublyEven | Self::Spring => {
                unless(n.is_multiple_of(4), "an order divisible by 4")
            }
            Self::Strachey => unless(n % 4 == 2, "an order of 6, 10, 14, …"),
            Self::Hire => unless(n.is_multiple_of(2), "an even order"),
            Self::Devil => {
                unless(n != 3 && n % 4 != 2, "an odd order from 5, or one divisible by 4")
            }
        }
    }

    /// Refuses an order that the method cannot make, and names one that can.
    pub(super) fn admit(self, n: usize) -> Made<()> {
        if !(1..=MAX_SIDE).contains(&n) {
            return Err(Refusal::new(format!("the order must be from 1 to {MAX_SIDE}")));
        }
        if n == 2 {
            return Err(Refusal::new("there is no magic square of order 2").help(
                "its four entries would all be equal; the smallest with a choice is of order 3",
            ));
        }
        let Some(orders) = self.lacks(n) else { return Ok(()) };

        let reason = if self == Self::Devil {
            format!("no normal square of order {n} is pandiagonal: `devil` needs {orders}")
        } else {
            format!("method `{}` needs {orders}, not {n}", self.name())
        };
        let able = match n % 4 {
            0 => Self::DoublyEven,
            2 => Self::Strachey,
            _ => Self::Loubere,
        };
        Err(Refusal::new(reason).help(format!("`method={}` makes order {n}", able.name())))
    }
}

//! The built-in functions that belong to no one kind of figure. Each is one entry in a table.

mod checking;
mod counts;
mod lists;
mod numbers;
mod parts;
mod squares;
mod sums;
mod tours;
mod turns;

use crate::eval::function::Topic;

/// Every topic, in the order of the reference.
pub const TOPICS: &[Topic] = &[
    Topic { title: "Numbers", functions: numbers::FUNCTIONS },
    Topic { title: "Lists", functions: lists::FUNCTIONS },
    Topic { title: "Grids and their parts", functions: parts::FUNCTIONS },
    Topic { title: "Sums and matrices", functions: sums::FUNCTIONS },
    Topic { title: "Kinds of square", functions: squares::FUNCTIONS },
    Topic { title: "Turns and reflections", functions: turns::FUNCTIONS },
    Topic { title: "Knight's tours", functions: tours::FUNCTIONS },
    Topic { title: "Enumerations", functions: counts::FUNCTIONS },
];

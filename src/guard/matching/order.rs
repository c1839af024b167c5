//! Tells what has stayed in its order from what has moved.

/// For each of some distinct numbers, whether it is in one longest rising run of them.
pub fn longest_rising(numbers: &[usize]) -> Vec<bool> {
    // The place of the least last number of a run of each length, and what precedes each place.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous: Vec<Option<usize>> = Vec::with_capacity(numbers.len());

    for (place, number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|&end| numbers[end] < *number);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = place,
            None => ends.push(place),
        }
    }

    let mut is_in_run = vec![false; numbers.len()];
    for place in std::iter::successors(ends.last().copied(), |&place| previous[place]) {
        is_in_run[place] = true;
    }
    is_in_run
}

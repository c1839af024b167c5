//! The order in which definitions are computed, from what each of them needs.

/// Slots in an order that works, and the cycles that keep the others out of it.
pub struct Schedule {
    /// The slots of a wave need only those of earlier waves, so they can be computed at once.
    pub waves: Vec<Vec<usize>>,
    /// In each, every slot needs the next, and the last needs the first.
    pub cycles: Vec<Vec<usize>>,
}

impl Schedule {
    /// `needs[slot]` are the slots that must be computed before that one.
    pub fn of(needs: &[Vec<usize>]) -> Self {
        let mut users = vec![Vec::new(); needs.len()];
        for (slot, needed) in needs.iter().enumerate() {
            for &other in needed {
                users[other].push(slot);
            }
        }

        let mut lacking: Vec<usize> = needs.iter().map(Vec::len).collect();
        let mut waves = Vec::new();
        let mut wave: Vec<usize> = (0..needs.len()).filter(|&slot| lacking[slot] == 0).collect();
        while !wave.is_empty() {
            let mut next = Vec::new();
            for &user in wave.iter().flat_map(|&slot| &users[slot]) {
                lacking[user] -= 1;
                if lacking[user] == 0 {
                    next.push(user);
                }
            }
            waves.push(std::mem::replace(&mut wave, next));
        }

        Self { waves, cycles: cycles(needs, |slot| lacking[slot] > 0) }
    }
}

/// Whatever is stuck needs something else that is stuck, so following that ends in a cycle.
fn cycles(needs: &[Vec<usize>], is_stuck: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut cycles = Vec::new();
    let mut is_visited = vec![false; needs.len()];

    for start in (0..needs.len()).filter(|&slot| is_stuck(slot)) {
        let mut trail = Vec::new();
        let mut next = Some(start);
        while let Some(slot) = next.filter(|&slot| !is_visited[slot]) {
            is_visited[slot] = true;
            trail.push(slot);
            next = needs[slot].iter().copied().find(|&other| is_stuck(other));
        }

        // A trail that runs into an earlier one has found nothing new.
        if let Some(first) = trail.iter().position(|&slot| Some(slot) == next) {
            cycles.push(trail.split_off(first));
        }
    }
    cycles
}

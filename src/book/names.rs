//! The names that expressions use, and the order in which they have to be computed.

use super::{DirectiveId, Manuscript};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::directive::Reading;
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::eval::names::{could_be_symbol, visit};
use std::collections::HashMap;

pub struct Names(HashMap<String, Vec<DirectiveId>>);

/// Whether a directive makes a value that a name can stand for.
pub fn has_value(call: &Call) -> bool {
    call.kind.is_figure()
        || call.kind.prose() == Some(Prose::Let)
        || (call.kind.prose() == Some(Prose::Value) && call.name.is_some())
}

impl Names {
    /// A figure's id belongs to the whole book. Several chapters may each have a `let` of one name.
    pub fn collect(manuscript: &Manuscript, problems: &mut Vec<Diagnostic>) -> Self {
        let mut names: HashMap<String, Vec<DirectiveId>> = HashMap::new();
        let is_let = |site: DirectiveId| {
            manuscript.call(site).is_some_and(|call| call.kind.prose() == Some(Prose::Let))
        };
        for (site, call) in manuscript.calls().filter(|(_, call)| has_value(call)) {
            let Some((name, span)) = &call.name else { continue };
            let sites = names.entry(name.replace('-', "_")).or_default();
            let earlier = [sites.first(), sites.last()]
                .into_iter()
                .flatten()
                .find(|&&other| other.chapter == site.chapter || !(is_let(site) && is_let(other)));
            match earlier {
                // Two ids are reported with all the other ids.
                Some(&other) if !is_let(site) && !is_let(other) => {}
                Some(&other) => {
                    let error =
                        Diagnostic::error(format!("`{name}` is defined twice")).at(span.clone());
                    problems.push(manuscript.locate(
                        site,
                        error.note(format!("it is first defined at {}", manuscript.address(other))),
                    ));
                }
                None => sites.push(site),
            }
        }
        Self(names)
    }

    pub fn all(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    pub fn local(&self, name: &str, chapter: usize) -> Option<DirectiveId> {
        let sites = self.0.get(name)?;
        sites.binary_search_by_key(&chapter, |site| site.chapter).ok().map(|place| sites[place])
    }

    /// A chapter's own definition, or else the only one.
    pub fn resolve(
        &self,
        name: &str,
        chapter: usize,
        manuscript: &Manuscript,
    ) -> Option<Outcome<DirectiveId>> {
        Some(match (self.local(name, chapter), &self.0.get(name)?[..]) {
            (Some(site), _) | (_, &[site]) => Ok(site),
            (_, sites) => {
                Err(Diagnostic::error(format!("`{name}` is defined in several other chapters"))
                    .note(format!(
                        "at {} and {}",
                        manuscript.address(sites[0]),
                        manuscript.address(sites[1])
                    ))
                    .help("rename one of them, or define it in this chapter"))
            }
        })
    }

    /// The directives whose values a directive needs before it has its own.
    fn inputs(&self, site: DirectiveId, call: &Call, manuscript: &Manuscript) -> Vec<DirectiveId> {
        let mut inputs = Vec::new();
        let parameters = call
            .expressions
            .iter()
            .filter(|(_, reading, _)| *reading == Reading::Input)
            .map(|(key, _, e)| (*key, e));
        for (key, expression) in call.lead.iter().map(|lead| ("", lead)).chain(parameters) {
            let mut bound: Vec<String> = ["i", "j", "n"]
                .into_iter()
                .filter(|_| key == "formula")
                .map(String::from)
                .collect();
            visit(
                expression,
                &manuscript.chapters[site.chapter].source.text,
                &mut bound,
                false,
                &mut |name, symbolic| {
                    let is_symbol = symbolic
                        && could_be_symbol(name)
                        && self.local(name, site.chapter).is_none();
                    inputs.extend(
                        self.resolve(name, site.chapter, manuscript)
                            .and_then(Result::ok)
                            .filter(|_| !is_symbol),
                    );
                },
            );
        }
        inputs
    }

    /// Waves of directives, each of which needs only earlier waves. Those in or behind a cycle are left out.
    pub fn waves(
        &self,
        manuscript: &Manuscript,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Vec<DirectiveId>> {
        // How many inputs each directive still lacks, and all of them.
        let mut waiting: HashMap<DirectiveId, (usize, Vec<DirectiveId>)> = HashMap::new();
        let mut users: HashMap<DirectiveId, Vec<DirectiveId>> = HashMap::new();
        let (mut waves, mut wave) = (Vec::new(), Vec::new());
        for (site, call) in manuscript.calls().filter(|(_, call)| has_value(call)) {
            let inputs = self.inputs(site, call, manuscript);
            inputs.iter().for_each(|&input| users.entry(input).or_default().push(site));
            if inputs.is_empty() {
                wave.push(site);
            } else {
                waiting.insert(site, (inputs.len(), inputs));
            }
        }
        while !wave.is_empty() {
            let mut next = Vec::new();
            for user in wave.iter().filter_map(|site| users.get(site)).flatten() {
                if waiting
                    .get_mut(user)
                    .is_some_and(|(left, _)| std::mem::replace(left, *left - 1) == 1)
                {
                    waiting.remove(user);
                    next.push(*user);
                }
            }
            waves.push(std::mem::replace(&mut wave, next));
        }
        let mut stuck: Vec<DirectiveId> = waiting.keys().copied().collect();
        stuck.sort_unstable();
        let mut visited = std::collections::HashSet::new();
        for start in stuck {
            // Whatever is stuck waits for something else that is stuck, so following that ends in a cycle.
            let next = |site: &DirectiveId| {
                waiting[site].1.iter().copied().find(|input| waiting.contains_key(input))
            };
            let trail: Vec<DirectiveId> = std::iter::successors(Some(start), next)
                .take_while(|site| visited.insert(*site))
                .collect();
            if let Some(first) = trail
                .last()
                .and_then(next)
                .and_then(|again| trail.iter().position(|site| *site == again))
            {
                let name = |site: &DirectiveId| {
                    manuscript.call(*site).and_then(|call| call.name.clone()).unwrap_or_default().0
                };
                let cycle: Vec<String> =
                    trail[first..].iter().take(20).chain([&trail[first]]).map(name).collect();
                let error = Diagnostic::error(format!("`{}` is defined in a cycle", cycle[0]))
                    .note(cycle.join(" needs "));
                problems.push(manuscript.locate(trail[first], error));
            }
        }
        waves
    }
}

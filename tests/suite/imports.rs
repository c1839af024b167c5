//! Reads Rust files far enough to tell which of them uses which, and what types each defines.
//!
//! It works on tokens, so it sees the paths inside macros and none in comments or strings.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// A path as a list of names. From the crate's root, it is also the name of a module.
type Names = Vec<String>;

/// For each file, the other files that it uses.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

/// A module, in a file of its own or inline. Modules under `#[cfg(test)]` are left out.
#[derive(Default)]
struct Module {
    file: String,
    /// The names of its own items.
    items: BTreeSet<String>,
    /// Its structs, enums, traits and aliases, at any depth.
    types: Vec<String>,
    /// What `use` brings in, by the name that it has here.
    imports: BTreeMap<String, Names>,
    /// The `a::b` of each `use a::b::*`.
    globs: Vec<Names>,
    /// Every path in its code, those of `use` included.
    paths: Vec<Names>,
}

/// What a path leads to.
enum Meaning {
    Module(Names),
    /// Something defined in this module.
    ItemOf(Names),
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Module,
    /// In an `impl` or a `trait`, where a `type` is an associated one.
    Members,
    Code,
}

pub struct Crate {
    /// By the file's name from `src/`.
    sources: BTreeMap<String, String>,
    modules: BTreeMap<Names, Module>,
}

impl Crate {
    /// Follows `mod` lines from `lib.rs`.
    pub fn read(sources: BTreeMap<String, String>) -> Self {
        let mut read = Self { sources, modules: BTreeMap::new() };
        read.read_file(&[], "lib.rs");
        read
    }

    fn read_file(&mut self, module: &[String], file: &str) {
        let tokens = self.sources[file].parse().unwrap_or_else(|error| panic!("{file}: {error}"));
        self.read_module(module, file, tokens);
    }

    fn read_module(&mut self, module: &[String], file: &str, tokens: TokenStream) {
        self.modules.insert(module.to_vec(), Module { file: file.into(), ..Module::default() });
        self.read_tokens(module, tokens, Level::Module);
    }

    fn read_tokens(&mut self, module: &[String], tokens: TokenStream, level: Level) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        // Where the current item or statement starts.
        let mut start = 0;
        let mut at = 0;

        while at < tokens.len() {
            let (before, rest) = (&tokens[start..at], &tokens[at..]);
            at += match rest {
                [keyword, name, body, ..] if is_word(keyword, "mod") => {
                    if !before.iter().any(is_cfg_test) {
                        self.read_child(module, &name.to_string(), body);
                    }
                    3
                }
                // `use<'a>` is a bound, and imports nothing.
                [keyword, tree @ ..] if is_word(keyword, "use") && !is_sign(&tree[0], '<') => {
                    let length = tree.iter().position(|token| is_sign(token, ';')).unwrap();
                    self.modules.get_mut(module).unwrap().read_use(&[], &tree[..length]);
                    1 + length
                }
                [TokenTree::Group(group), ..] => {
                    let inner = if holds_members(before) { Level::Members } else { Level::Code };
                    self.read_tokens(module, group.stream(), inner);
                    1
                }
                _ => self.modules.get_mut(module).unwrap().read_word(rest, level),
            };

            let last = &tokens[at - 1];
            if is_sign(last, ';') || is_group(last, Delimiter::Brace) {
                start = at;
            }
        }
    }

    /// Reads `mod name;` or `mod name { … }`.
    fn read_child(&mut self, parent: &[String], name: &str, body: &TokenTree) {
        let child = joined(parent, name);
        if let TokenTree::Group(inline) = body {
            let file = self.modules[parent].file.clone();
            return self.read_module(&child, &file, inline.stream());
        }

        let stem = child.join("/");
        let file = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
            .into_iter()
            .find(|file| self.sources.contains_key(file));
        self.read_file(&child, &file.unwrap_or_else(|| panic!("`{stem}` has no file")));
    }

    /// What a path in a module leads to, through any re-exports. `None` is outside the crate.
    fn resolve(&self, from: &[String], path: &[String], depth: usize) -> Option<Meaning> {
        let mut module = from.to_vec();
        for (k, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "self" => {}
                "super" => drop(module.pop()),
                _ => match self.look_up(&module, name, k + 1 == path.len(), depth) {
                    Some(Meaning::Module(inner)) => module = inner,
                    item_or_nothing => return item_or_nothing,
                },
            }
        }
        Some(Meaning::Module(module))
    }

    /// A function may share its name with a module; only the last name of a path can mean it.
    fn look_up(&self, at: &[String], name: &str, is_last: bool, depth: usize) -> Option<Meaning> {
        // `use toml;` and `use x::*` refer to themselves.
        const DEEPEST: usize = 6;

        let (module, child) = (&self.modules[at], joined(at, name));
        let is_child = self.modules.contains_key(&child);
        if is_child && !(is_last && module.imports.contains_key(name)) {
            return Some(Meaning::Module(child));
        }
        if module.items.contains(name) {
            return Some(Meaning::ItemOf(at.to_vec()));
        }
        if depth == DEEPEST {
            return None;
        }

        match module.imports.get(name) {
            Some(path) => self.resolve(at, path, depth + 1),
            None => module
                .globs
                .iter()
                .find_map(|glob| self.resolve(at, &joined(glob, name), depth + 1)),
        }
    }

    /// To name a module is not yet to use it, unless all its items are taken with `*`.
    pub fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for (name, module) in &self.modules {
            let mut used = Vec::new();
            for path in &module.paths {
                match self.resolve(name, path, 0) {
                    Some(Meaning::ItemOf(owner)) => used.push(owner),
                    Some(Meaning::Module(whole)) if module.globs.contains(path) => used.push(whole),
                    Some(Meaning::Module(_)) | None => {}
                }
            }

            let files = used.iter().map(|owner| self.modules[owner].file.clone());
            let others = files.filter(|file| *file != module.file);
            graph.entry(module.file.clone()).or_default().extend(others);
        }
        graph
    }

    /// For each name of a type, the files that define it.
    pub fn types(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut types: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for module in self.modules.values() {
            for name in &module.types {
                types.entry(name).or_default().push(&module.file);
            }
        }
        types
    }
}

impl Module {
    /// Reads a tree such as `a::{self, b as c, d::*}`, which follows `prefix`.
    fn read_use(&mut self, prefix: &[String], tree: &[TokenTree]) {
        let mut path = prefix.to_vec();
        let mut alias = None;
        for (k, token) in tree.iter().enumerate() {
            match token {
                TokenTree::Group(branches) => {
                    let branches: Vec<TokenTree> = branches.stream().into_iter().collect();
                    let branches = branches.split(|token| is_sign(token, ','));
                    for branch in branches.filter(|branch| !branch.is_empty()) {
                        self.read_use(&path, branch);
                    }
                    return;
                }
                TokenTree::Ident(word) if word == "as" => {
                    alias = Some(tree[k + 1].to_string());
                    break;
                }
                TokenTree::Ident(word) if word == "self" && !path.is_empty() => {}
                TokenTree::Ident(word) => path.push(word.to_string()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }

        if tree.last().is_some_and(|token| is_sign(token, '*')) {
            self.globs.push(path.clone());
        } else {
            self.imports
                .insert(alias.unwrap_or_else(|| path.last().unwrap().clone()), path.clone());
        }
        self.paths.push(path);
    }

    /// Notes the definition or the path that starts here, if any, and says how many tokens to pass.
    fn read_word(&mut self, tokens: &[TokenTree], level: Level) -> usize {
        let TokenTree::Ident(first) = &tokens[0] else { return 1 };
        let keyword = first.to_string();

        let name_at = if keyword == "macro_rules" { 2 } else { 1 };
        if let Some(TokenTree::Ident(name)) = tokens.get(name_at) {
            let is_type = ["struct", "enum", "trait", "type"].contains(&keyword.as_str());
            let is_other = ["fn", "const", "static", "macro_rules"].contains(&keyword.as_str());
            if is_type && level != Level::Members {
                self.types.push(name.to_string());
            }
            if (is_type || is_other) && level == Level::Module {
                self.items.insert(name.to_string());
            }
        }

        let mut path = vec![keyword];
        let mut rest = &tokens[1..];
        while let [a, b, TokenTree::Ident(name), after @ ..] = rest
            && is_sign(a, ':')
            && is_sign(b, ':')
        {
            path.push(name.to_string());
            rest = after;
        }
        if path.len() > 1 {
            self.paths.push(path);
        }
        tokens.len() - rest.len()
    }
}

fn joined(path: &[String], name: &str) -> Names {
    [path, &[name.to_string()]].concat()
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(own) if own == word)
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(own) if own.as_char() == sign)
}

fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

fn is_cfg_test(token: &TokenTree) -> bool {
    is_group(token, Delimiter::Bracket) && token.to_string().replace(' ', "") == "[cfg(test)]"
}

/// Whether an item that starts so is an `impl` or a `trait`, and not a `fn` that returns `impl …`.
fn holds_members(head: &[TokenTree]) -> bool {
    let is_keyword = |token: &&TokenTree| ["fn", "impl", "trait"].iter().any(|k| is_word(token, k));
    head.iter().find(is_keyword).is_some_and(|keyword| !is_word(keyword, "fn"))
}

/// For each file that is on a circle, a shortest one, as `a.rs -> b.rs -> a.rs`.
pub fn circles(graph: &Graph) -> BTreeSet<String> {
    let mut circles = BTreeSet::new();
    for mut circle in graph.keys().filter_map(|file| shortest_circle(graph, file)) {
        // Start from the same file, whichever it was found from.
        let first = (0..circle.len()).min_by_key(|&k| circle[k]).unwrap();
        circle.rotate_left(first);
        circles.insert(format!("{} -> {}", circle.join(" -> "), circle[0]));
    }
    circles
}

/// A search by breadth for a way from a file back to itself.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let mut ways = std::collections::VecDeque::from([vec![start]]);
    let mut reached = BTreeSet::new();
    while let Some(way) = ways.pop_front() {
        for next in &graph[*way.last()?] {
            if next == start {
                return Some(way);
            }
            if reached.insert(next) {
                ways.push_back([&way[..], &[next.as_str()]].concat());
            }
        }
    }
    None
}

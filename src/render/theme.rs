//! Templates and static files. The defaults are embedded, and a file of the same name in
//! `templates/` replaces one.

use super::metering::{self, MeteredTemplate};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::source::{self, Source};
use crate::base::suggestions;
use crate::scene::palette;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use tera::{Context, ErrorKind, Tera};

/// The folder of a book that holds its own templates.
pub const TEMPLATES: &str = "templates";

macro_rules! embedded {
    ($($name:literal,)*) => {
        &[$(($name, include_bytes!(concat!("../../templates/", $name))),)*]
    };
}

const DEFAULTS: &[(&str, &[u8])] = embedded! {
    "base.html", "head.html", "sidebar.html", "masthead.html", "contents.html", "article.html",
    "chapter.html", "index.html", "print.html", "404.html",
    "style.css", "print.css", "epub.css", "theme.css", "book.js", "search.js", "figures.js",
    "fonts/OFL.txt", "fonts/stix-math.woff2", "fonts/stix-variants.woff2",
    "fonts/stix-latin.woff2", "fonts/stix-latin-italic.woff2", "fonts/stix-latin-bold.woff2",
    "fonts/stix-latin-ext.woff2", "fonts/stix-latin-ext-italic.woff2",
    "fonts/stix-latin-ext-bold.woff2",
};

/// How a book looks.
pub struct Theme {
    pub(super) templates: Templates,
    /// Everything that is not a template, by its name in `templates/`.
    pub(super) files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Theme {
    /// The defaults, with the files that `own` names in a book's `templates/`.
    pub fn load(root: &Path, own: Vec<String>, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        let mut all: BTreeMap<String, Cow<'static, [u8]>> =
            DEFAULTS.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect();
        all.insert("figures.css".into(), palette::style_sheet().into_bytes().into());

        let own_templates = own.iter().filter(|name| name.ends_with(".html")).cloned().collect();
        for name in own {
            problems.extend(misspelling(&name));
            let shown = format!("{TEMPLATES}/{name}");
            let bytes = source::read_bytes(&root.join(&shown), &shown, source::MAX_FILE_BYTES);
            if let Some(bytes) = bytes.report(problems) {
                all.insert(name, bytes.into());
            }
        }

        let mut sources = BTreeMap::new();
        for (name, bytes) in all.extract_if(.., |name, _| name.ends_with(".html")) {
            let source = Source::decode(bytes.into(), &format!("{TEMPLATES}/{name}"), problems)?;
            sources.insert(name, source);
        }
        Ok(Self { templates: Templates::new(sources, own_templates)?, files: all })
    }

    /// Whether the author has written any template. Our own never fail.
    pub fn has_own_templates(&self) -> bool {
        !self.templates.metered.is_empty()
    }
}

/// A warning for a template whose name is one slip away from that of a default.
fn misspelling(name: &str) -> Option<Diagnostic> {
    let near = suggestions::nearest(name, DEFAULTS.iter().map(|(name, _)| *name))?;
    let is_slip = name.ends_with(".html") && strsim::osa_distance(near, name) == 1;

    is_slip.then(|| {
        Diagnostic::warning("this file replaces no template")
            .in_file(&format!("{TEMPLATES}/{name}"))
            .help(format!("did you mean `{near}`?"))
    })
}

/// Templates that are ready to be filled in.
pub struct Templates {
    tera: Tera,
    sources: BTreeMap<String, Arc<Source>>,
    /// The author's own.
    metered: BTreeMap<String, MeteredTemplate>,
}

impl Templates {
    fn new(sources: BTreeMap<String, Arc<Source>>, own: Vec<String>) -> Outcome<Self> {
        let meter = |name: String| Some((MeteredTemplate::of(&sources.get(&name)?.text), name));
        let metered = own.into_iter().filter_map(meter).map(|(own, name)| (name, own)).collect();
        let mut templates = Self { tera: Tera::new(), sources, metered };
        metering::install(&mut templates.tera);

        let texts = templates.sources.iter().map(|(name, source)| {
            (name, templates.metered.get(name).map_or(&source.text, |own| &own.text))
        });
        match templates.tera.add_raw_templates(texts) {
            Ok(()) => Ok(templates),
            Err(error) => Err(templates.explain(&error)),
        }
    }

    /// Fills in a template.
    pub fn render(&self, template: &str, context: &Context) -> Outcome<String> {
        let page = if self.metered.is_empty() {
            self.tera.render(template, context)
        } else {
            metering::render(&self.tera, template, context)
        };
        page.map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
            && let Some(source) = self.sources.get(report.filename())
        {
            let span = &report.span().range;
            let metered = self.metered.get(report.filename());
            return Diagnostic::error(format!("bad template: {}", report.message()))
                .at(metered.map_or(span.clone(), |own| own.written_span(span)))
                .within(source);
        }
        Diagnostic::error(format!("bad template: {error}")).in_file(TEMPLATES)
    }
}

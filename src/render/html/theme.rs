//! Templates and static files. The defaults are embedded; a file of the same name in `templates/` replaces one.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::source::{self, Source};
use crate::book::files;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use tera::{Context, ErrorKind, Tera};

const FOLDER: &str = "templates";

macro_rules! embedded {
    ($($name:literal,)*) => {
        &[$(($name, include_bytes!(concat!("../../../templates/", $name))),)*]
    };
}

const DEFAULTS: &[(&str, &[u8])] = embedded! {
    "base.html", "head.html", "sidebar.html", "masthead.html", "contents.html", "article.html", "chapter.html", "index.html", "print.html", "404.html",
    "style.css", "print.css", "epub.css", "theme.css", "book.js", "search.js", "figures.js",
    "fonts/OFL.txt", "fonts/stix-math.woff2",
    "fonts/stix-latin.woff2", "fonts/stix-latin-italic.woff2", "fonts/stix-latin-bold.woff2",
    "fonts/stix-latin-ext.woff2", "fonts/stix-latin-ext-italic.woff2", "fonts/stix-latin-ext-bold.woff2",
};

pub struct Theme {
    tera: Tera,
    sources: BTreeMap<String, Arc<Source>>,
    /// Everything that is not a template, by its name in `templates/`.
    pub files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Theme {
    pub fn load(root: &Path, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        let mut all: BTreeMap<String, Cow<'static, [u8]>> =
            DEFAULTS.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect();
        all.insert("figures.css".into(), crate::scene::palette::style_sheet().into_bytes().into());
        for name in if root.join(FOLDER).is_dir() {
            files::walk(root, FOLDER, problems)
        } else {
            Vec::new()
        } {
            let near = crate::base::text::nearest(&name, DEFAULTS.iter().map(|default| default.0))
                .filter(|near| *near != name && name.ends_with(".html"));
            let unused = |near| {
                Diagnostic::warning("this file replaces no template")
                    .in_file(&format!("{FOLDER}/{name}"))
                    .help(format!("did you mean `{near}`?"))
            };
            problems.extend(near.filter(|near| strsim::osa_distance(near, &name) == 1).map(unused));
            let bytes = source::read_bytes(
                &root.join(FOLDER).join(&name),
                &format!("{FOLDER}/{name}"),
                source::MAX_FILE_BYTES,
            );
            all.extend(bytes.report(problems).map(|bytes| (name, bytes.into())));
        }
        let (templates, files): (BTreeMap<_, _>, _) =
            all.into_iter().partition(|(name, _)| name.ends_with(".html"));
        let mut decode = |(name, bytes): (String, Cow<[u8]>)| {
            Ok((name.clone(), Source::decode(bytes.into(), &format!("{FOLDER}/{name}"), problems)?))
        };
        let mut theme = Self {
            tera: Tera::new(),
            sources: templates.into_iter().map(&mut decode).collect::<Outcome<_>>()?,
            files,
        };
        let added = theme
            .tera
            .add_raw_templates(theme.sources.iter().map(|(name, source)| (name, &source.text)));
        added.map_err(|error| theme.explain(&error)).map(|()| theme)
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
            && let Some(source) = self.sources.get(report.filename())
        {
            return Diagnostic::error(format!("bad template: {}", report.message()))
                .at(report.span().range.clone())
                .within(source);
        }
        Diagnostic::error(format!("bad template: {error}")).in_file(FOLDER)
    }

    pub fn render(&self, template: &str, context: &Context) -> Outcome<String> {
        self.tera.render(template, context).map_err(|error| self.explain(&error))
    }
}

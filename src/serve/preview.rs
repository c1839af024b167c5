//! What the builder and the threads that answer requests share.

use crate::render::Site;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, SystemTime};

/// What a browser is shown after one build.
#[derive(Clone, Default)]
pub struct Preview {
    /// The last good site.
    pub site: Arc<Site>,
    /// The errors of the last build, as a terminal shows them.
    pub errors: Arc<str>,
    /// It goes up with every build.
    pub version: u64,
}

/// The latest preview, and a way to wait for the next.
pub struct LivePreview {
    latest: Mutex<Preview>,
    changed: Condvar,
}

impl LivePreview {
    /// One with no site yet.
    pub fn new() -> Self {
        // Versions start from the clock, so that an open page also notices a restart.
        let version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let latest = Mutex::new(Preview { version, ..Preview::default() });
        Self { latest, changed: Condvar::new() }
    }

    /// Announces a build. If it made no site, the last one stays up.
    pub fn publish(&self, site: Option<Site>, errors: &str) {
        if let Ok(mut latest) = self.latest.lock() {
            if let Some(site) = site {
                latest.site = Arc::new(site);
            }
            latest.errors = errors.into();
            latest.version += 1;
        }
        self.changed.notify_all();
    }

    /// The latest preview. While that is the version `seen`, it waits for another, up to a limit.
    pub fn after(&self, seen: Option<u64>, limit: Duration) -> Option<Preview> {
        let is_seen = |latest: &mut Preview| Some(latest.version) == seen;
        let latest = self.latest.lock().ok()?;
        let (latest, _) = self.changed.wait_timeout_while(latest, limit, is_seen).ok()?;
        Some(latest.clone())
    }
}

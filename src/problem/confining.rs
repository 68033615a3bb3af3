//! Whether a run's programs are confined, which rests on the user and on the system.

use std::path::PathBuf;
use std::sync::Arc;

use super::{ProgramSettings, SandboxSettings};
use crate::base::error::{Result, error};
use crate::base::events::Events;
use crate::base::io::text::shown;
use crate::base::notice::Notice;
use crate::program::sys::{Support, sandbox_support};
use crate::program::{Confinement, Sandbox};

#[derive(Clone)]
pub(crate) enum Confining {
    On(Arc<Sandbox>),
    /// The user has taken the risk.
    Off,
    /// The system cannot confine, and the user has not taken the risk. What would be unsafe must be refused.
    Unavailable,
}

impl Confining {
    /// No confined program may read the `secrets`.
    pub(crate) fn new(
        settings: &SandboxSettings,
        programs: &ProgramSettings,
        secrets: Vec<PathBuf>,
        events: &dyn Events,
    ) -> Result<Self> {
        if let Some(path) = settings.allowed.iter().find(|path| !path.exists()) {
            return Err(error!(
                Usage,
                "cannot allow {}, which does not exist; create it, or allow its folder",
                shown(path)
            ));
        }
        Ok(Self::with_support(sandbox_support(), settings, programs, secrets, events))
    }

    fn with_support(
        support: Support,
        settings: &SandboxSettings,
        programs: &ProgramSettings,
        secrets: Vec<PathBuf>,
        events: &dyn Events,
    ) -> Self {
        match support {
            _ if settings.is_off => return Self::Off,
            Support::None => return Self::Unavailable,
            Support::AllButSignals => events.notice(Notice::SignalsAreNotConfined),
            Support::Full => {}
        }
        Self::On(Arc::new(Sandbox::new(settings.allowed.clone(), programs.include.clone(), secrets)))
    }

    pub(crate) fn is_unavailable(&self) -> bool {
        matches!(self, Self::Unavailable)
    }

    pub(crate) fn hide(&mut self, secrets: Vec<PathBuf>) {
        if let Self::On(sandbox) = self {
            *sandbox = Arc::new(sandbox.with_more_secrets(secrets));
        }
    }

    pub(super) fn confinement(&self) -> Option<Arc<Confinement>> {
        let Self::On(sandbox) = self else { return None };
        Some(sandbox.confinement())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::events::Notices;

    #[test]
    fn a_kernel_that_offers_a_part_confines_and_names_what_is_missing() {
        for (support, notices) in
            [(Support::Full, vec![]), (Support::AllButSignals, vec![Notice::SignalsAreNotConfined])]
        {
            let events = Notices::default();
            let confining = Confining::with_support(
                support,
                &Default::default(),
                &Default::default(),
                Vec::new(),
                &events,
            );
            assert!(confining.confinement().is_some());
            assert_eq!(events.all(), notices);
        }
    }
}

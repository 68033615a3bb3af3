//! Checks that a reference in C or C++ does not owe its answers to undefined behaviour.

use super::helper::described;
use super::{Case, Helper, Reference, Role, Task};
use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::hint::Hint;
use crate::base::io::text::counted;
use crate::base::notice::Notice;
use crate::base::parallel;
use crate::program::{BuildOptions, Exit, Runner, Sanitizers, Starts};

impl Task {
    /// Runs a sanitized build of the reference on each case. What it reports is an error.
    pub(crate) fn refuse_undefined_behaviour(&self, cases: &[&Case], events: &dyn Events) -> Result<()> {
        let can_be_sanitized =
            self.reference_program().is_some_and(|program| program.sanitizers == Sanitizers::Off);
        let (Some(Reference::Given(plain)), Some(source), true) =
            (&self.reference, &self.spec.reference, can_be_sanitized)
        else {
            return Ok(());
        };
        let options = BuildOptions { sanitize: true, ..self.builder.options_for(source, Role::Reference) };
        let Ok(executor) = source.build(&options, Starts::Fresh) else {
            events.notice(Notice::UndefinedBehaviourUnchecked {
                why: "it cannot be built with sanitizers here.".to_owned(),
            });
            return Ok(());
        };
        let sanitized = Helper { executor, ..plain.clone() };
        let mut unchecked = 0;
        parallel::for_each(
            cases.iter(),
            |case| is_clean(&sanitized, case),
            |is_clean| {
                unchecked += usize::from(!is_clean);
                Ok(())
            },
        )?;
        if unchecked > 0 {
            let why =
                format!("{} took its sanitized build too much time or memory.", counted(unchecked, "case"));
            events.notice(Notice::UndefinedBehaviourUnchecked { why });
        }
        Ok(())
    }
}

/// False if the run did not get to its end.
fn is_clean(sanitized: &Helper, case: &Case) -> Result<bool> {
    let spec = case.setup.run_spec(&case.input, sanitized.limits);
    let run = sanitized.executor.run(spec, &mut Runner::default())?;
    if !run.has_sanitizer_report() {
        return Ok(run.exit == Exit::Code(0));
    }
    let what = format!(
        "has undefined behaviour, so its answers cannot be believed.\nIt was given {}\n{}",
        described(&case.input),
        sanitized.executor.telling_lines(&run).join("\n")
    );
    Err(sanitized.error(what).with_input(&case.input).with_hint(Hint::UndefinedBehaviour))
}

//! A Rust function in the place of a program.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Instant;

use super::run::watch::TICK;
use super::{Exit, Run, RunSpec};
use crate::base::error::{Context, Result};
use crate::base::{interrupt, panics};

/// As a Rust program exits after a panic.
const PANICKED: Exit = Exit::Code(101);

type TextFunction = dyn Fn(&str, &[OsString]) -> (Exit, String) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Function {
    pub(super) name: String,
    body: Body,
}

#[derive(Clone)]
enum Body {
    /// The user's, which may hang or recurse deeply.
    OnOwnThread(Arc<TextFunction>),
    /// Ours, which makes the whole run.
    Inline(Arc<dyn Fn(RunSpec<'_>) -> Run + Send + Sync>),
}

impl Function {
    /// `body` takes an input and arguments, and gives an exit code and an output.
    pub(crate) fn new(
        name: &str,
        body: impl Fn(&str, &[OsString]) -> (Exit, String) + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), body: Body::OnOwnThread(Arc::new(body)) }
    }

    pub(super) fn inline(name: &str, run: impl Fn(RunSpec<'_>) -> Run + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), body: Body::Inline(Arc::new(run)) }
    }

    /// Makes an input from a seed.
    pub(crate) fn generator(name: &str, generate: impl Fn(u64) -> String + Send + Sync + 'static) -> Self {
        Self::new(name, move |_, arguments| {
            let seed = arguments.last().and_then(|seed| seed.to_str()?.parse().ok());
            (Exit::Code(0), generate(seed.expect("a generator's last argument is its seed")))
        })
    }

    pub(crate) fn validator(name: &str, is_valid: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self::new(name, move |input, _| (Exit::Code(i32::from(!is_valid(input))), String::new()))
    }

    /// For one that is known to end soon, and so needs no thread of its own.
    pub(crate) fn trusted(self) -> Self {
        let Body::OnOwnThread(body) = self.body else { return self };
        Self::inline(&self.name, move |spec| call_of(&body, spec)())
    }

    /// Such as `fast`, for the function `my_crate::fast`.
    pub(crate) fn name_of<F>() -> &'static str {
        let path = std::any::type_name::<F>();
        match path.rsplit("::").next() {
            Some(name) if name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => name,
            _ => "closure",
        }
    }

    pub(super) fn run(&self, spec: RunSpec<'_>) -> Result<Run> {
        match &self.body {
            Body::OnOwnThread(body) => self.run_on_own_thread(body, spec),
            Body::Inline(run) => Ok(run(spec)),
        }
    }

    /// The thread gives it a judge's stack. A thread cannot be stopped, so one that is out of time is left to run on.
    fn run_on_own_thread(&self, body: &Arc<TextFunction>, spec: RunSpec<'_>) -> Result<Run> {
        let call = call_of(body, spec);
        let (sender, ended) = channel();
        let stack_bytes = (spec.limits.stack_kb() << 10) as usize;
        std::thread::Builder::new()
            .stack_size(stack_bytes)
            // Nobody is waiting if it was out of time.
            .spawn(move || drop(sender.send(call())))
            .cannot("start a thread for", &self.name)?;

        let start = Instant::now();
        while start.elapsed() < spec.limits.cutoff() {
            match ended.recv_timeout(TICK) {
                Ok(run) if run.time > spec.limits.time => return Ok(Run { exit: Exit::OutOfTime, ..run }),
                Ok(run) => return Ok(run),
                Err(_) => interrupt::check()?,
            }
        }
        Ok(Run::new(Exit::OutOfTime, start.elapsed()))
    }
}

/// The call that a run stands for. It owns its input, as it may outlive the run.
fn call_of(body: &Arc<TextFunction>, spec: RunSpec<'_>) -> impl FnOnce() -> Run + use<> {
    let body = Arc::clone(body);
    let input = String::from_utf8_lossy(spec.input).into_owned();
    let arguments: Vec<_> =
        spec.values.iter().map(|(_, value)| value).chain(spec.arguments).cloned().collect();
    move || {
        let start = Instant::now();
        match panics::catch(|| body(&input, &arguments)) {
            Ok((exit, output)) => Run { stdout: output.into(), ..Run::new(exit, start.elapsed()) },
            Err(message) => Run { stderr: message.into(), ..Run::new(PANICKED, start.elapsed()) },
        }
    }
}

impl std::fmt::Debug for Function {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Function").field("name", &self.name).finish_non_exhaustive()
    }
}

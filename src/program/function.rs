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

type Body = dyn Fn(&str, &[OsString]) -> (Exit, String) + Send + Sync;

/// Takes an input and arguments, and gives an exit code and an output.
#[derive(Clone)]
pub(crate) struct Function {
    pub(super) name: String,
    body: Arc<Body>,
    /// Whether it is known to end soon, and so needs no thread of its own.
    is_trusted: bool,
}

impl Function {
    pub(crate) fn new(
        name: &str,
        body: impl Fn(&str, &[OsString]) -> (Exit, String) + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), body: Arc::new(body), is_trusted: false }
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

    pub(crate) fn trusted(self) -> Self {
        Self { is_trusted: true, ..self }
    }

    /// Such as `fast`, for the function `my_crate::fast`.
    pub(crate) fn name_of<F>() -> &'static str {
        let path = std::any::type_name::<F>();
        match path.rsplit("::").next() {
            Some(name) if name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => name,
            _ => "closure",
        }
    }

    /// Calls it on a thread of its own, which gives it a judge's stack. A thread cannot be stopped, so one that is
    /// out of time is left to run on.
    pub(super) fn run(&self, spec: RunSpec<'_>) -> Result<Run> {
        let body = Arc::clone(&self.body);
        let input = String::from_utf8_lossy(spec.input).into_owned();
        let arguments: Vec<_> =
            spec.values.iter().map(|(_, value)| value).chain(spec.arguments).cloned().collect();
        let call = move || {
            let start = Instant::now();
            match panics::catch(|| body(&input, &arguments)) {
                Ok((exit, output)) => Run { stdout: output.into(), ..Run::new(exit, start.elapsed()) },
                Err(message) => Run { stderr: message.into(), ..Run::new(PANICKED, start.elapsed()) },
            }
        };
        if self.is_trusted {
            return Ok(call());
        }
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

impl std::fmt::Debug for Function {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Function").field("name", &self.name).finish_non_exhaustive()
    }
}

//! A stand-in for a program, which takes its time on the fake clock.

use std::time::Duration;

use super::{Exit, Function, Run, Runnable};
use crate::base::clock::fake::advance;

/// What a fake program does with one input.
pub(crate) struct Behaviour {
    exit: Exit,
    output: String,
    time: Duration,
}

/// It ends normally, after a millisecond.
pub(crate) fn prints(output: impl ToString) -> Behaviour {
    Behaviour { exit: Exit::Code(0), output: output.to_string(), time: Duration::from_millis(1) }
}

pub(crate) fn crashes() -> Behaviour {
    Behaviour { exit: Exit::Code(3), ..prints("") }
}

pub(crate) fn hangs() -> Behaviour {
    Behaviour { time: Duration::MAX, ..prints("") }
}

impl Behaviour {
    pub(crate) fn after_ms(self, milliseconds: u64) -> Self {
        Self { time: Duration::from_millis(milliseconds), ..self }
    }
}

/// It is held to its limits as a process would be.
pub(crate) fn program(name: &str, behave: impl Fn(&str) -> Behaviour + Send + Sync + 'static) -> Runnable {
    Runnable::function(Function::inline(name, move |spec| {
        let Behaviour { exit, output, time } = behave(&String::from_utf8_lossy(spec.input));
        let time = time.min(spec.limits.cutoff());
        advance(time);
        let exit = if time > spec.limits.time { Exit::OutOfTime } else { exit };
        Run { stdout: output.into(), ..Run::new(exit, time) }
    }))
}

//! Runs two programs that talk to each other.
//!
//! Everything passes through us. So neither can block the other with a full pipe, there is a transcript,
//! and one sees the end of its input only after we have seen the other end: who ended first is certain.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::execution::Execution;
use super::record::{Dialogue, Peer, Run, RunSpec};
use super::scratch::Scratch;
use super::transcript::Transcript;
use super::watch::TICK;
use crate::base::error::{Context, Result};
use crate::program::Program;
use crate::program::sys::{self, Exit, Process};

/// How long the peer may go on after the program has passed a limit. It may be far behind in its reading.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// One of the two, running or ended.
struct Side<'a> {
    /// Starts its lines in the transcript.
    mark: u8,
    execution: Option<Execution<'a>>,
    run: Option<Run>,
    stdin: Option<sys::Feed>,
    /// What it has yet to be sent.
    inbox: Vec<u8>,
}

pub(super) fn converse(
    speaker: &Program,
    spec: RunSpec<'_>,
    scratch: &Scratch,
    peer: Peer<'_>,
    peer_scratch: &Scratch,
) -> Result<Run> {
    let mut other = Side::start(b'>', peer.program, *peer.spec, peer_scratch)?;
    let mut program = Side::start(b'<', speaker, spec, scratch)?;
    let (mut transcript, mut last_message, mut peer_ended_first) =
        (Transcript::default(), Instant::now(), false);
    let (mut has_flooded, mut stopped_at, mut peer_was_stopped) = (false, None, false);
    while program.execution.is_some() || other.execution.is_some() {
        wait_for_either([&program, &other]).cannot("wait for", &speaker.name)?;
        let is_talking = last_message.elapsed() < TICK / 10;
        let other_is_working = other.execution.as_ref().is_some_and(|other| other.watch.is_runnable);
        let program_was_running = program.execution.is_some();
        let said = program.advance(is_talking || other_is_working)?;
        let answered = other.advance(program_was_running)?;
        if !said.is_empty() || !answered.is_empty() {
            last_message = Instant::now();
        }
        transcript.add(program.mark, &said);
        transcript.add(other.mark, &answered);
        other.send(&said, program.run.is_some());
        program.send(&answered, other.run.is_some());

        // It goes on, since a real pipe would hold it up until its time ran out.
        if other.inbox.len() > spec.limits.output_bytes {
            has_flooded = true;
            other.inbox.truncate(spec.limits.output_bytes);
        }
        let passed_a_limit =
            program.run.as_ref().is_some_and(|run| has_flooded || run.exit.is_over_a_limit());
        if passed_a_limit
            && other.execution.is_some()
            && stopped_at.get_or_insert_with(Instant::now).elapsed() > LAST_WORDS
        {
            other.finish()?;
            peer_was_stopped = true;
        }
        if let Some(run) = &other.run
            && program_was_running
        {
            peer_ended_first = true;
            if run.exit != Exit::Code(peer.content_code) {
                program.finish()?;
            }
        }
    }
    let (Some(mut run), Some(peer)) = (program.run, other.run) else { unreachable!("both have ended") };
    if has_flooded && !run.exit.is_over_a_limit() {
        run.exit = Exit::TooMuchOutput;
    }
    run.dialogue = Some(Box::new(Dialogue {
        peer,
        peer_ended_first,
        peer_was_stopped,
        transcript: transcript.into_bytes(),
    }));
    Ok(run)
}

fn wait_for_either(sides: [&Side<'_>; 2]) -> io::Result<()> {
    let processes: Vec<&Process> =
        sides.iter().filter_map(|side| Some(&side.execution.as_ref()?.process)).collect();
    let pipes: Vec<&sys::Feed> =
        sides.iter().filter(|side| !side.inbox.is_empty()).filter_map(|side| side.stdin.as_ref()).collect();
    Process::wait_for_any(&processes, &pipes, TICK)
}

impl<'a> Side<'a> {
    fn start(mark: u8, program: &'a Program, spec: RunSpec<'a>, scratch: &'a Scratch) -> Result<Self> {
        let (reader, stdin) = sys::feed().cannot("make a pipe for", &program.name)?;
        let execution = Some(Execution::start(program, spec, scratch, Some(reader))?);
        Ok(Self { mark, execution, run: None, stdin: Some(stdin), inbox: Vec::new() })
    }

    /// Gives what it has written since the last call.
    fn advance(&mut self, is_kept_waiting: bool) -> Result<Vec<u8>> {
        let Some(execution) = &mut self.execution else { return Ok(Vec::new()) };
        execution.advance(Duration::ZERO, is_kept_waiting)?;
        if execution.is_over() {
            self.finish()
        } else {
            Ok(std::mem::take(&mut execution.process.output.stdout))
        }
    }

    /// Ends it, and gives its last words.
    fn finish(&mut self) -> Result<Vec<u8>> {
        let Some(execution) = self.execution.take() else { return Ok(Vec::new()) };
        self.stdin = None;
        Ok(std::mem::take(&mut self.run.insert(execution.finish()?).stdout))
    }

    /// Passes on as much as its pipe takes. Its input ends once the sender has ended and all is passed on.
    fn send(&mut self, message: &[u8], sender_has_ended: bool) {
        let Some(stdin) = &mut self.stdin else { return self.inbox.clear() };
        self.inbox.extend_from_slice(message);
        if !self.inbox.is_empty() {
            match stdin.write(&self.inbox) {
                Ok(count) => drop(self.inbox.drain(..count)),
                Err(error)
                    if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                // It has closed its input, which is its right.
                Err(_) => self.stdin = None,
            }
        }
        if sender_has_ended && self.inbox.is_empty() {
            self.stdin = None;
        }
    }
}

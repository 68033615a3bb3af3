//! A running program in a job of its own, which ends, children and all, when dropped.
//!
//! Windows cannot wait for several pipes at once. So a thread reads each, and another waits for the end.

use std::cell::Cell;
use std::io::{self, PipeReader, Read};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::{self, Thread};
use std::time::Duration;

use super::Feed;
use super::job::{Job, wait_for_end};
use crate::program::sys::{Exit, Launch, Output, Usage};

/// How many chunks of output may wait for us.
const BACKLOG: usize = 8;

/// How long the last output is awaited after the end. A child may keep the pipes open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

/// Exit codes from this one up are those of exceptions.
const FIRST_EXCEPTION: u32 = 0xC000_0000;

/// What the system says of a process that has ended.
#[derive(Clone, Copy)]
pub(crate) struct Ended {
    code: i32,
    pub(crate) peak_kb: u64,
    /// Of all its threads and children.
    pub(crate) cpu: Duration,
}

impl Ended {
    pub(crate) fn exit(self) -> Exit {
        // `return -1` is no exception.
        if (FIRST_EXCEPTION..0xD000_0000).contains(&self.code.cast_unsigned()) {
            Exit::Signal(self.code)
        } else {
            Exit::Code(self.code)
        }
    }
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    End,
}

/// Hands an event to the thread that started the program.
#[derive(Clone)]
struct Messenger(SyncSender<Event>, Thread);

impl Messenger {
    fn send(&self, event: Event) -> bool {
        let was_sent = self.0.send(event).is_ok();
        self.1.unpark();
        was_sent
    }

    /// `_reading` is held until the pipe ends.
    fn relay(self, mut pipe: PipeReader, event: fn(Vec<u8>) -> Event, _reading: Sender<()>) {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && self.send(event(buffer[..count].to_vec()))
        {}
    }
}

pub(crate) struct Process {
    job: Job,
    events: Receiver<Event>,
    last_cpu: Cell<Duration>,
    pub(crate) output: Output,
    pub(crate) has_ended: bool,
}

impl Process {
    /// Its stack is as it was linked.
    pub(crate) fn start(Launch { mut command, stdin, stdout, .. }: Launch<'_>) -> io::Result<Self> {
        let ([stdout_end, stderr_end], [stdout, stderr]) = Output::pipes(stdout)?;
        let job = Job::start(command.stdin(stdin).stdout(stdout_end).stderr(stderr_end))?;
        let ((sender, events), (reading, all_read)) = (sync_channel(BACKLOG), channel());
        let messenger = Messenger(sender, thread::current());
        for (pipe, event) in [(stdout, Event::Stdout as fn(_) -> _), (stderr, Event::Stderr)] {
            let Some(pipe) = pipe else { continue };
            let (messenger, reading) = (messenger.clone(), reading.clone());
            thread::Builder::new().spawn(move || messenger.relay(pipe, event, reading))?;
        }
        let leader = job.leader.as_handle().try_clone_to_owned()?;
        thread::Builder::new().spawn(move || {
            wait_for_end(&leader);
            let _ = all_read.recv_timeout(LAST_OUTPUT);
            messenger.send(Event::End);
        })?;
        Ok(Self { job, events, last_cpu: Cell::default(), output: Output::default(), has_ended: false })
    }

    /// What its job is using. Only working counts as being runnable, as waiting for a core cannot be seen.
    pub(crate) fn usage(&self, _skip_leader: bool) -> Usage {
        let (cpu, peak_kb) = self.job.used();
        Usage {
            largest_kb: peak_kb,
            total_kb: peak_kb,
            cpu,
            tasks: 0,
            is_runnable: self.last_cpu.replace(cpu) < cpu,
        }
    }

    /// Only a confined program is asked.
    pub(crate) fn has_more_processes_than(&self, _most: usize) -> bool {
        false
    }

    /// Only a confined program is asked.
    pub(crate) fn bytes_in_deleted_files(&self, _folder: &Path) -> u64 {
        0
    }

    /// Nothing confines it here.
    pub(crate) fn confining_time(&self) -> Duration {
        Duration::ZERO
    }

    /// Waits up to `timeout` for output or for the end, and takes in what there is. Says whether any output came.
    pub(crate) fn pump(&mut self, timeout: Duration) -> io::Result<bool> {
        let first = self.events.recv_timeout(timeout).ok();
        let mut has_output = false;
        for event in first.into_iter().chain(self.events.try_iter().take(BACKLOG)) {
            has_output |= !matches!(event, Event::End);
            match event {
                Event::Stdout(bytes) => {
                    self.output.stdout.extend(&bytes);
                    self.output.note(bytes.len(), 0);
                }
                Event::Stderr(bytes) => {
                    self.output.stderr.extend(&bytes);
                    self.output.note(0, bytes.len());
                }
                Event::End => self.has_ended = true,
            }
        }
        Ok(has_output)
    }

    /// Waits up to `timeout` until a process that this thread started has something to [`pump`](Self::pump), or one of
    /// `feeds` may have room.
    pub(crate) fn wait_for_any(_processes: &[&Self], feeds: &[&Feed], timeout: Duration) -> io::Result<()> {
        thread::park_timeout(if feeds.is_empty() { timeout } else { timeout.min(Duration::from_millis(1)) });
        Ok(())
    }

    /// Ends the whole job, and tells how its leader ended.
    pub(crate) fn finish(&mut self) -> io::Result<Ended> {
        self.job.end();
        let code = self.job.leader.wait()?.code().unwrap_or(-1);
        while self.pump(LAST_OUTPUT)? {}
        self.has_ended = true;
        let (cpu, peak_kb) = self.job.used();
        Ok(Ended { code, peak_kb, cpu })
    }

    /// Ends the whole job. It does no harm to do so again.
    pub(crate) fn stop(&mut self) {
        let _ = self.finish();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

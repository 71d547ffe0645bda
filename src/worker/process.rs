//! A running program, its process group and its three pipes, none of which may ever block us.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::time::{Duration, Instant};

use super::launch::Launch;
use super::spawn::{Group, spawn};
use super::unix;
use super::usage::Tree;
use crate::printable::printable;

pub(super) const TICK: Duration = Duration::from_millis(10);
const CHUNK: usize = 1 << 16;
const FULLEST_PIPE: usize = 1 << 20;

pub(super) struct Process {
    worker: Child,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    /// Read from stdout and not yet consumed.
    pub received: Vec<u8>,
    /// Its last `kept_stderr` bytes.
    pub stderr_so_far: Vec<u8>,
    kept_stderr: usize,
    chunk: Vec<u8>,
    pub tree: Tree,
    _group: Option<Group>,
}

impl Process {
    pub fn spawn(launch: &Launch, kept_stderr: usize) -> io::Result<Self> {
        let (mut worker, group) = spawn(launch)?;
        let group_id = group.as_ref().map_or_else(unix::own_group, Group::id);
        Ok(Self {
            stdin: Some(nonblocking(worker.stdin.take())?),
            stdout: Some(nonblocking(worker.stdout.take())?),
            stderr: Some(nonblocking(worker.stderr.take())?),
            received: Vec::new(),
            stderr_so_far: Vec::new(),
            kept_stderr,
            chunk: vec![0; CHUNK],
            tree: Tree::new(worker.id(), group_id),
            worker,
            _group: group,
        })
    }

    /// Sends what it can of `unsent`, and waits up to a tick for output.
    pub fn pump(&mut self, unsent: &mut &[u8]) {
        match self.stdin.as_mut().map(|stdin| stdin.write(unsent)) {
            Some(Ok(count)) => *unsent = &unsent[count..],
            Some(Err(error)) if is_transient(&error) => {}
            // It has closed its stdin. Its silence or its death is reported next.
            _ => *unsent = &[],
        }
        let readable =
            [self.stdout.as_ref().map(AsFd::as_fd), self.stderr.as_ref().map(AsFd::as_fd)];
        let writable = self.stdin.as_ref().filter(|_| !unsent.is_empty()).map(AsFd::as_fd);
        unix::wait_for_pipes(readable.into_iter().flatten(), writable, TICK);
        self.read();
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    /// In bytes.
    pub fn printed(&self) -> usize {
        self.received.len() + self.stderr_so_far.len()
    }

    /// How the worker ended, if it has. Its last output is then in `received`.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        // A process closes its pipes a moment before it can be waited for.
        let patience = if self.stdout.is_none() { TICK } else { Duration::ZERO };
        let start = Instant::now();
        loop {
            if let Ok(Some(status)) = self.worker.try_wait() {
                // A child that it has left behind might never stop writing.
                (0..FULLEST_PIPE / CHUNK).find(|_| !self.read());
                return Some(status);
            }
            if start.elapsed() >= patience {
                return None;
            }
            std::thread::sleep(TICK / 50);
        }
    }

    /// The last lines of its stderr.
    pub fn last_words(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.stderr_so_far);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(12)..]
            .iter()
            .map(|line| printable(&line.replace('\t', "    ")))
            .collect()
    }

    /// Whether there was anything.
    fn read(&mut self) -> bool {
        let before = self.printed();
        read_some(&mut self.stdout, &mut self.chunk, &mut self.received);
        let known = self.stderr_so_far.len();
        read_some(&mut self.stderr, &mut self.chunk, &mut self.stderr_so_far);
        if log::log_enabled!(log::Level::Debug) {
            for line in String::from_utf8_lossy(&self.stderr_so_far[known..]).lines() {
                log::debug!("process {}: {line}", self.worker.id());
            }
        }
        let has_read = self.printed() > before;
        self.stderr_so_far.drain(..self.stderr_so_far.len().saturating_sub(self.kept_stderr));
        has_read
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        for stray in self.tree.strays() {
            unix::kill(stray);
        }
        let _ = self.worker.kill();
        let _ = self.worker.wait();
    }
}

fn nonblocking<Pipe: AsFd>(pipe: Option<Pipe>) -> io::Result<Pipe> {
    let pipe = pipe.ok_or(ErrorKind::BrokenPipe)?;
    unix::set_nonblocking(&pipe)?;
    Ok(pipe)
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn read_some(pipe: &mut Option<impl Read>, chunk: &mut [u8], into: &mut Vec<u8>) {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(count @ 1..)) => into.extend_from_slice(&chunk[..count]),
        Some(Err(error)) if is_transient(&error) => {}
        _ => *pipe = None,
    }
}

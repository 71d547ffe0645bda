//! A worker's process group and its three pipes, none of which may ever block us.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::unix::{self, Group};
use super::usage::Tree;
use super::{Launch, confinement};
use crate::printable::printable;

pub(super) const TICK: Duration = Duration::from_millis(10);
const KEPT_STDERR: usize = 4096;
const CHUNK: usize = 1 << 16;

pub(super) struct Process {
    worker: Child,
    stdin: ChildStdin,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    /// Read from stdout and not yet consumed.
    pub received: Vec<u8>,
    last_stderr: Vec<u8>,
    chunk: Vec<u8>,
    pub tree: Tree,
    _group: Group,
}

impl Process {
    pub fn spawn(launch: &Launch) -> io::Result<Self> {
        let system = sysinfo::System::new().map_err(|error| io::Error::other(error.to_string()))?;
        let mut command = Command::new(&launch.program);
        if launch.confined_to.is_some() {
            confinement::clear_environment(&mut command, &launch.directory);
        }
        command
            .args(&launch.arguments)
            .envs(launch.environment.iter().cloned())
            .current_dir(&launch.directory)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        log::debug!("{}: starting {command:?}", launch.name);
        let group = Group::new()?;
        let mut worker = match &launch.confined_to {
            Some(folder) => confinement::spawn(folder, || group.spawn(&mut command)),
            None => group.spawn(&mut command),
        }?;
        Ok(Self {
            stdin: nonblocking(worker.stdin.take())?,
            stdout: Some(nonblocking(worker.stdout.take())?),
            stderr: Some(nonblocking(worker.stderr.take())?),
            received: Vec::new(),
            last_stderr: Vec::new(),
            chunk: vec![0; CHUNK],
            tree: Tree::new(system, worker.id(), group.id()),
            worker,
            _group: group,
        })
    }

    /// Sends what it can of `unsent`, and waits up to a tick for output.
    pub fn pump(&mut self, unsent: &mut &[u8]) {
        match self.stdin.write(unsent) {
            Ok(count) => *unsent = &unsent[count..],
            Err(error) if is_transient(&error) => {}
            // It has closed its stdin. Its silence or its death is reported next.
            Err(_) => *unsent = &[],
        }
        let readable =
            [self.stdout.as_ref().map(AsFd::as_fd), self.stderr.as_ref().map(AsFd::as_fd)];
        let writable = (!unsent.is_empty()).then(|| self.stdin.as_fd());
        unix::wait_for_pipes(readable.into_iter().flatten(), writable, TICK);
        self.read();
    }

    /// How the worker ended, if it has. Its last output is then in `received`.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        // A process closes its pipes a moment before it can be waited for.
        let patience = if self.stdout.is_none() { TICK } else { Duration::ZERO };
        let start = Instant::now();
        loop {
            if let Ok(Some(status)) = self.worker.try_wait() {
                self.read();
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
        let text = String::from_utf8_lossy(&self.last_stderr);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(12)..]
            .iter()
            .map(|line| printable(&line.replace('\t', "    ")))
            .collect()
    }

    fn read(&mut self) {
        read_some(&mut self.stdout, &mut self.chunk, &mut self.received);
        let known = self.last_stderr.len();
        read_some(&mut self.stderr, &mut self.chunk, &mut self.last_stderr);
        if log::log_enabled!(log::Level::Debug) {
            for line in String::from_utf8_lossy(&self.last_stderr[known..]).lines() {
                log::debug!("worker {}: {line}", self.worker.id());
            }
        }
        self.last_stderr.drain(..self.last_stderr.len().saturating_sub(KEPT_STDERR));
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

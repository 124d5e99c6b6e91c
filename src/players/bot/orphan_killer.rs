//! A helper process that kills the bots when this program dies with no time to do so, as by a hang-up or
//! `kill -9`. On Windows a job object does the same, and `process.rs` sets that up.
//!
//! A *bot* is another program that plays a side.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use itertools::Itertools;

/// The shell script of the orphan killer. Each line that it reads replaces its list of process groups.
/// Its input ends when this program does, and then it kills the groups on the list.
const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

/// The orphan killer's process, which is started with the first bot. It is `None` if that failed.
static ORPHAN_KILLER: LazyLock<Option<Child>> = LazyLock::new(start);

fn start() -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // It runs in a process group of its own, where the terminal's signals do not reach.
    shell.process_group(0);
    shell.spawn().ok()
}

/// Gives the orphan killer the process ids of all the bots that are running now.
pub fn set_running_bots(process_ids: impl Iterator<Item = u32>) {
    let Some(orphan_killer) = ORPHAN_KILLER.as_ref() else {
        return;
    };
    let mut input = orphan_killer.stdin.as_ref().expect("its input is piped");

    // Each bot leads a process group, and `kill` takes a negative number to mean a group.
    let groups = process_ids.map(|id| format!("-{id}")).join(" ");
    input.write_all(format!("{groups}\n").as_bytes()).ok();
}

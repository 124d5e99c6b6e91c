//! A helper process that ends the bots when we die with no time to do so: by a hang-up, or `kill -9`.
//! On Windows each bot's job object does the same.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use itertools::Itertools;

/// Each line that it reads replaces the list of process groups. Its input ends when we do.
const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static WARDEN: LazyLock<Option<Child>> = LazyLock::new(|| {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, where the terminal's signals do not reach.
    shell.process_group(0).spawn().ok()
});

/// Takes the ids of all the bots that are running.
pub fn watch_over(bots: impl Iterator<Item = u32>) {
    if let Some(mut input) = WARDEN.as_ref().and_then(|warden| warden.stdin.as_ref()) {
        let groups = bots.map(|id| format!("-{id}")).join(" ");
        input.write_all(format!("{groups}\n").as_bytes()).ok();
    }
}

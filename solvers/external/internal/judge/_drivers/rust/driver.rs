//! Serves puzzles to a Rust solution.

use std::io::{self, BufRead};
use std::time::Instant;

mod keymaze_solution;

/// What the judge declares, for a solution that does not.
#[allow(dead_code, unused_imports)]
mod judge {
    pub use std::cmp::{max, min, Ordering, Reverse};
    pub use std::collections::*;
    pub struct Solution;
}

// For a solution cut from a crate, which says `use super::Solution`.
#[allow(unused_imports)]
use judge::Solution;

const STACK_BYTES: usize = 256 << 20;

fn reply(text: &str) {
    println!("\n\x1ekeymaze {}", text);
}

fn serve() {
    let stdin = io::stdin();
    let mut lines = stdin.lock().lines().map(|line| line.expect("reading a puzzle"));
    reply("ready");
    while let Some(size) = lines.next() {
        let rows = size.split(' ').next().and_then(|rows| rows.parse().ok()).expect("a number of rows");
        let grid = lines.by_ref().take(rows).collect();
        let start = Instant::now();
        let answer = keymaze_solution::keymaze_solve(grid);
        let elapsed = start.elapsed();
        reply(&format!("{} {}", answer, elapsed.as_nanos()));
    }
}

fn main() {
    let thread = std::thread::Builder::new().name("solution".into()).stack_size(STACK_BYTES);
    if thread.spawn(serve).expect("starting a thread").join().is_err() {
        std::process::exit(101);
    }
}

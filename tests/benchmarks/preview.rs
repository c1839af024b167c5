//! From saving a one-word edit until `serve` has handed over the page that shows it.

use super::timing::Cost;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use walkdir::WalkDir;

const MOST_EDITS: usize = 31;

/// The cost of an edit to each of some chapters, which are spread over the book, from the least.
pub fn edits(program: &str, root: &Path) -> Vec<Cost> {
    let mut serve = Command::new(program);
    serve.args(["serve", "--port", "0"]).current_dir(root);
    let mut server =
        serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("it starts");

    let messages = BufReader::new(server.stderr.take().expect("it is piped")).lines();
    let mut builds = messages.map_while(Result::ok).filter(|line| line.starts_with("built"));
    builds.next();
    let greeting = BufReader::new(server.stdout.take().expect("it is piped")).lines().next();
    let greeting = greeting.and_then(Result::ok).expect("it gives its address");
    let address = greeting.split('/').nth(2).expect("that has a host");

    let content = root.join("content");
    let files = WalkDir::new(&content).sort_by_file_name().into_iter().flatten();
    let mut chapters: Vec<_> = files.map(|entry| entry.into_path()).collect();
    chapters.retain(|path| path.extension().is_some_and(|ending| ending == "md"));

    let mut costs = Vec::new();
    for chapter in chapters.iter().step_by(chapters.len().div_ceil(MOST_EDITS)) {
        let page = chapter.strip_prefix(&content).expect("it is inside").with_extension("html");
        // The word comes early, so that all the directives after it move.
        let text = fs::read_to_string(chapter).expect("it can be read");
        let text = text.replacen("\n\n", "\n\nEdited.\n\n", 1);

        std::thread::sleep(Duration::from_millis(300));
        let started = Instant::now();
        fs::write(chapter, text).expect("it can be saved");
        while builds.next().is_some() && !fetch(address, &page).contains("<p>Edited.") {}
        costs.push(Cost { seconds: started.elapsed().as_secs_f64(), megabytes: None });
    }

    assert!(server.try_wait().is_ok_and(|status| status.is_none()), "the server has stopped");
    server.kill().and_then(|()| server.wait()).expect("it stops");
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs
}

fn fetch(address: &str, page: &Path) -> String {
    let mut stream = TcpStream::connect(address).expect("the server listens");
    let request = format!("GET /{} HTTP/1.0\r\n\r\n", page.display());
    stream.write_all(request.as_bytes()).expect("it can be asked");

    let mut reply = String::new();
    stream.read_to_string(&mut reply).expect("it answers");
    reply
}

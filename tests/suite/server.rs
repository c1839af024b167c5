//! A running `quadrille serve`, and the ways to ask it things.

use crate::harness::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// What the server said about one build.
#[derive(Clone, Debug, Default)]
pub struct BuildReport {
    pub messages: String,
    /// The line that ends it.
    pub summary: String,
}

impl BuildReport {
    pub fn is_good(&self) -> bool {
        self.summary.starts_with("built")
    }
}

/// It is stopped when this is dropped.
pub struct Preview {
    pub server: Child,
    port: u16,
    pub reports: Receiver<BuildReport>,
}

impl Preview {
    pub fn of(book: &Book) -> Self {
        let mut command = book.command(&["serve", "--port", "0"]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

        let (sender, reports) = mpsc::channel();
        let said = BufReader::new(server.stderr.take().unwrap()).lines();
        std::thread::spawn(move || {
            let mut messages = String::new();
            for line in said.map_while(Result::ok) {
                if line.starts_with("built in") || line.starts_with("the last good") {
                    let messages = std::mem::take(&mut messages);
                    sender.send(BuildReport { messages, summary: line }).ok();
                } else {
                    messages += &(line + "\n");
                }
            }
        });

        let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = line.split("127.0.0.1:").nth(1).unwrap().split('/').next().unwrap();
        Self { server, port: port.parse().unwrap(), reports }
    }

    /// Waits for the report of the next build.
    pub fn report(&self) -> BuildReport {
        self.reports.recv_timeout(Duration::from_secs(60)).expect("the server builds")
    }

    pub fn send(&self, request: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(format!("{request} HTTP/1.0\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    pub fn ask(&self, request: &str, headers: &str) -> Text {
        let mut answer = Vec::new();
        self.send(request, headers).read_to_end(&mut answer).unwrap();
        Text(String::from_utf8_lossy(&answer).into())
    }

    pub fn get(&self, path: &str) -> Text {
        self.ask(&format!("GET {path}"), "Host: localhost")
    }

    /// `a.html`, once it has some text.
    pub fn until(&self, wanted: &str) -> Text {
        for _ in (0..600).take_while(|_| !self.get("/a.html").0.contains(wanted)) {
            std::thread::sleep(Duration::from_millis(50));
        }
        self.get("/a.html").has(wanted)
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

//! Takes connections, and has hyper speak HTTP on each.

use super::answer::answer;
use super::preview::Preview;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::io;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::watch::Receiver;

/// Answers on a thread of its own, for as long as the process lasts.
pub fn start(listener: std::net::TcpListener, previews: Receiver<Preview>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;

    std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, previews)))?;
    Ok(())
}

async fn accept(listener: TcpListener, previews: Receiver<Preview>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // There may be no file handle to spare until some connection has closed.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        stream.set_nodelay(true).ok();

        let previews = previews.clone();
        let service = service_fn(move |request| answer(request, previews.clone()));
        let mut http = http1::Builder::new();
        tokio::spawn(http.timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service));
    }
}

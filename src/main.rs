//! The `quadrille` command.

/// glibc reserves 64 MiB of addresses for each thread's heap, which alone can exhaust a
/// `ulimit -v`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn share_one_heap_if_capped() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives the call that fills it.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) } == 0;

    if is_known && limit.rlim_cur != libc::RLIM_INFINITY {
        // SAFETY: no other thread has started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_if_capped();

    quadrille::Quadrille::new().run()
}

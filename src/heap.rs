//! The heap of the `quadrille` command, on Linux. This is the only unsafe code, and is no part of
//! the library.

use std::alloc::{GlobalAlloc, Layout, System};

/// Nothing within the limits needs a larger block, but a template that doubles some text would.
const LARGEST_BLOCK: usize = 2 << 30;

/// The system's heap, which ends the process with a message where it would abort. The limits keep
/// clear of that, but other crates' code cannot be held to them.
struct GuardedHeap;

#[global_allocator]
static HEAP: GuardedHeap = GuardedHeap;

#[inline(always)]
fn granted(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let block = if size > LARGEST_BLOCK { std::ptr::null_mut() } else { allocate() };
    if block.is_null() { give_up() } else { block }
}

#[cold]
fn give_up() -> ! {
    const MESSAGE: &str = "error: this book needs more memory than it can have\n  \
        = help: look for a huge workbook, or a template that repeats text without end\n";

    // SAFETY: the message is a constant, and neither call allocates.
    unsafe {
        libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
        libc::_exit(1)
    }
}

// SAFETY: each method hands its arguments to the system's heap, and returns what that gave.
unsafe impl GlobalAlloc for GuardedHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(size, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Sets glibc's heap up, before any other thread starts.
pub fn prepare() {
    const GROWTH: i32 = 64 << 20;
    const LEAST_MAPPED_BLOCK: i32 = 4 << 20;

    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives the call that fills it.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) } == 0;

    let settings: &[(i32, i32)] = if is_known && limit.rlim_cur != libc::RLIM_INFINITY {
        // Each thread's heap reserves 64 MiB of addresses, which alone can exhaust a `ulimit -v`.
        &[(libc::M_ARENA_MAX, 1)]
    } else {
        // A thread's heap would otherwise grow by a page at a time, with a system call for each.
        &[(libc::M_TOP_PAD, GROWTH), (libc::M_MMAP_THRESHOLD, LEAST_MAPPED_BLOCK)]
    };
    for &(setting, value) in settings {
        // SAFETY: no other thread has started.
        unsafe { libc::mallopt(setting, value) };
    }
}

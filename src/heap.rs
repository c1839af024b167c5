//! The heap of the `quadrille` command, on Linux. This is the only unsafe code, and is no part of
//! the library.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::LazyLock;

/// Nothing within the limits needs a larger block, but a template that doubles some text would.
const LARGEST_BLOCK: usize = 2 << 30;

/// A heap that ends the process with a message where it would abort. The limits keep
/// clear of that, but other crates' code cannot be held to them.
struct GuardedHeap;

#[global_allocator]
static HEAP: GuardedHeap = GuardedHeap;

/// A build makes millions of small blocks, at which mimalloc is the quicker. But it reserves many
/// addresses, so under a `ulimit -v` the system's heap is used.
static IS_CAPPED: LazyLock<bool> = LazyLock::new(|| {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives the call that fills it, and neither call allocates.
    unsafe {
        // glibc in turn reserves 64 MiB of addresses for each thread that has a heap of its own.
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY
    }
});

/// Calls a method of whichever heap this process uses.
macro_rules! on_heap {
    ($($call:tt)+) => {
        unsafe { if *IS_CAPPED { System.$($call)+ } else { MiMalloc.$($call)+ } }
    };
}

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

// SAFETY: each method hands its arguments to one and the same heap, and returns what that gave.
unsafe impl GlobalAlloc for GuardedHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), || on_heap!(alloc(layout)))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), || on_heap!(alloc_zeroed(layout)))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(size, || on_heap!(realloc(block, layout, size)))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        on_heap!(dealloc(block, layout))
    }
}

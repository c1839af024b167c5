//! The heap of the `quadrille` command, on Linux. This is the only unsafe code, and is no part of
//! the library.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::LazyLock;

/// Nothing within the limits needs a larger block, but a template that doubles some text would.
const LARGEST_BLOCK: usize = 2 << 30;
const LEAST_LARGE_BLOCK: usize = 1 << 19;

/// A heap that ends the process with a message where it would abort. The limits keep
/// clear of that, but other crates' code cannot be held to them.
struct GuardedHeap;

#[global_allocator]
static HEAP: GuardedHeap = GuardedHeap;

/// mimalloc reserves many addresses, so it is not used under a `ulimit -v`.
static IS_CAPPED: LazyLock<bool> = LazyLock::new(|| {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives the call that fills it, and neither call allocates.
    unsafe {
        // glibc in turn reserves 64 MiB of addresses for each thread that has a heap of its own.
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY
    }
});

/// A build makes millions of small blocks, at which mimalloc is the quicker. The system's heap can
/// grow a large one in place, and gives it back at once.
#[inline(always)]
fn is_small(size: usize) -> bool {
    size < LEAST_LARGE_BLOCK && !*IS_CAPPED
}

/// Calls a method of the heap that has the blocks of some size.
macro_rules! on_heap {
    ($size:expr, $($call:tt)+) => {
        unsafe { if is_small($size) { MiMalloc.$($call)+ } else { System.$($call)+ } }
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

// SAFETY: a block's size alone decides its heap, so each goes back to the heap that gave it. One
// whose new size belongs to the other heap is moved there.
unsafe impl GlobalAlloc for GuardedHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), || on_heap!(layout.size(), alloc(layout)))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), || on_heap!(layout.size(), alloc_zeroed(layout)))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if is_small(size) != is_small(layout.size()) {
            unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
                return moved;
            }
        }
        granted(size, || on_heap!(layout.size(), realloc(block, layout, size)))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        on_heap!(layout.size(), dealloc(block, layout))
    }
}

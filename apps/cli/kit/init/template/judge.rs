// What the engine may ask of the judge. The TypeScript file answers.
#![allow(dead_code)]

mod imported {
    #[link(wasm_import_module = "judge")]
    extern "C" {
        pub fn seat() -> usize;
        pub fn time_left_ms() -> f64;
        pub fn random_below(bound: usize) -> usize;
        pub fn move_count() -> usize;
        pub fn move_wins(index: usize) -> bool;
        pub fn move_text(index: usize, text: *mut u8, size: usize) -> usize;
        pub fn history_length() -> usize;
        pub fn history_text(index: usize, text: *mut u8, size: usize) -> usize;
        pub fn print(text: *const u8, size: usize);
    }
}

// Your own seat, from 0.
pub fn seat() -> usize {
    unsafe { imported::seat() }
}

// What remains of this decision's budget, in milliseconds of CPU time.
pub fn time_left_ms() -> f64 {
    unsafe { imported::time_left_ms() }
}

// It is seeded, so that a match can be repeated.
pub fn random_below(bound: usize) -> usize {
    unsafe { imported::random_below(bound) }
}

// The legal moves are numbered from 0.
pub fn legal_moves() -> Vec<String> {
    unsafe { texts(imported::move_count(), imported::move_text) }
}

pub fn move_wins(index: usize) -> bool {
    unsafe { imported::move_wins(index) }
}

// The moves so far that you may know, oldest first.
pub fn history() -> Vec<String> {
    unsafe { texts(imported::history_length(), imported::history_text) }
}

// Use this in place of println!, which prints nothing here.
pub fn log(text: &str) {
    unsafe { imported::print(text.as_ptr(), text.len()) }
}

pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
}

unsafe fn texts(count: usize, read: unsafe extern "C" fn(usize, *mut u8, usize) -> usize) -> Vec<String> {
    let mut bytes = [0; 600];
    (0..count)
        .map(|index| {
            let length = read(index, bytes.as_mut_ptr(), bytes.len());
            String::from_utf8_lossy(&bytes[..length]).into_owned()
        })
        .collect()
}

// It wins at once if it can, and otherwise plays at random. After each change, run: npm run build
mod judge;

// Gives the number of the move to play. Global variables last for the whole match.
#[no_mangle]
pub extern "C" fn decide() -> usize {
    judge::log_panics();
    let moves = judge::legal_moves();
    // Each question to the judge runs JavaScript. For a fast search, write the rules here.
    let best = (0..moves.len())
        .take_while(|_| judge::time_left_ms() > 20.0)
        .find(|&index| judge::move_wins(index))
        .unwrap_or_else(|| judge::random_below(moves.len()));

    judge::log(&format!("{} ({}/{})", moves[best], best + 1, moves.len()));
    best
}

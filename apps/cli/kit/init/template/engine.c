// It wins at once if it can, and otherwise plays at random. After each change, run: npm run build
#include <stdio.h>
#include "judge.h"

// Gives the number of the move to play. Global variables last for the whole match.
EXPORT("decide") int decide(void) {
  int count = move_count();
  int best = random_below(count);
  // Each question to the judge runs JavaScript. For a fast search, write the rules here.
  for (int index = 0; index < count && time_left_ms() > 20; index++) {
    if (move_wins(index)) best = index;
  }

  char move[200];
  int length = move_text(best, move, sizeof move);
  printf("%.*s (%d/%d)\n", length, move, best + 1, count);
  return best;
}

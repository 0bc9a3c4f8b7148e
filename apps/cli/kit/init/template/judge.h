// What the engine may ask of the judge. The TypeScript file answers.
#pragma once
#include <stdbool.h>

#define EXPORT(name) __attribute__((export_name(name)))
#define JUDGE(name) __attribute__((import_module("judge"), import_name(name)))

// Your own seat, from 0.
JUDGE("seat") int seat(void);
// What remains of this decision's budget, in milliseconds of CPU time.
JUDGE("time_left_ms") double time_left_ms(void);
// It is seeded, so that a match can be repeated.
JUDGE("random_below") int random_below(int bound);

// The legal moves are numbered from 0.
JUDGE("move_count") int move_count(void);
JUDGE("move_wins") bool move_wins(int index);
// Each of the two texts is written with no final zero, and its length is returned.
JUDGE("move_text") int move_text(int index, char *text, int size);

// The moves so far that you may know, oldest first.
JUDGE("history_length") int history_length(void);
JUDGE("history_text") int history_text(int index, char *text, int size);

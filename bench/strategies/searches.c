// Four kinds of work that engines do. Each gives a number, by which two builds are seen to have done the same.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Four in a row: each column is seven bits, of which the top one stays empty.
typedef uint64_t Bits;
#define BOTTOM 0x40810204081ULL
#define BOARD (BOTTOM * 63)
#define SLOTS (1 << 16)

static int has_four(Bits own) {
  static const int STEPS[] = {1, 6, 7, 8};
  for (int way = 0; way < 4; way++) {
    Bits pairs = own & (own >> STEPS[way]);
    if (pairs & (pairs >> 2 * STEPS[way])) return 1;
  }
  return 0;
}

static Bits drop(Bits all, int column) { return (all + BOTTOM) & BOARD & (63ULL << 7 * column); }

static uint64_t chance;
static uint32_t next_random(void) {
  chance = chance * 6364136223846793005ULL + 1442695040888963407ULL;
  return chance >> 33;
}

static struct { Bits key; int upper; } table[SLOTS];
static int nodes;

static int alpha_beta(Bits own, Bits all, int depth, int alpha, int beta) {
  static const int ORDER[] = {3, 2, 4, 1, 5, 0, 6};
  nodes++;
  for (int column = 0; column < 7; column++)
    if (has_four(own | drop(all, column))) return 100 + depth;
  if (depth == 0) {
    int worth = 0;
    for (Bits cell = 1 << 14; cell < 1ULL << 35; cell <<= 1) worth += !!(own & cell) - !!((own ^ all) & cell);
    return worth;
  }
  Bits key = own + all + BOTTOM;
  int slot = key * 0x9E3779B97F4A7C15ULL >> 48;
  if (table[slot].key == key && table[slot].upper <= alpha) return alpha;
  for (int index = 0; index < 7; index++) {
    Bits move = drop(all, ORDER[index]);
    if (!move) continue;
    int score = -alpha_beta(own ^ all, all | move, depth - 1, -beta, -alpha);
    if (score >= beta) return score;
    if (score > alpha) alpha = score;
  }
  table[slot].key = key;
  table[slot].upper = alpha;
  return alpha;
}

static int search(void) {
  memset(table, 0, sizeof table);
  nodes = 0;
  alpha_beta(0, 0, 19, -1000, 1000);
  return nodes;
}

static int playouts(void) {
  int moves = 0;
  for (int match = 0; match < 600000; match++) {
    for (Bits own = 0, all = 0; all != BOARD && !has_four(own ^ all); moves++) {
      Bits move;
      do move = drop(all, next_random() % 7);
      while (!move);
      own ^= all;
      all |= move;
    }
  }
  return moves;
}

#define WIDTH 256
static int16_t weights[WIDTH][WIDTH], sums[WIDTH];

static void fill_weights(void) {
  for (int cell = 0; cell < WIDTH * WIDTH; cell++) weights[cell / WIDTH][cell % WIDTH] = next_random() % 9 - 4;
  memset(sums, 0, sizeof sums);
}

// The first layer of a small network, kept up to date as pieces come and go.
static int network(void) {
  fill_weights();
  uint32_t total = 0;
  for (int step = 0; step < 1000000; step++) {
    int16_t *come = weights[next_random() % WIDTH], *gone = weights[next_random() % WIDTH];
    for (int cell = 0; cell < WIDTH; cell++) {
      sums[cell] += come[cell] - gone[cell];
      total += sums[cell] > 0 ? sums[cell] : 0;
    }
  }
  return total >> 1;
}

typedef int16_t Lanes __attribute__((vector_size(16), aligned(2), may_alias));

// The same layer, eight numbers at a time, as engines write it.
static int vector_network(void) {
  fill_weights();
  Lanes total = {0}, *lanes = (Lanes *)sums;
  for (int step = 0; step < 3000000; step++) {
    Lanes *come = (Lanes *)weights[next_random() % WIDTH], *gone = (Lanes *)weights[next_random() % WIDTH];
    for (int part = 0; part < WIDTH / 8; part++) {
      lanes[part] += come[part] - gone[part];
      total ^= lanes[part] & (lanes[part] > 0);
    }
  }
  int result = 0;
  for (int lane = 0; lane < 8; lane++) result += total[lane];
  return result;
}

int work(int kind) {
  chance = 1;
  return kind == 0 ? search() : kind == 1 ? playouts() : kind == 2 ? vector_network() : network();
}

#ifndef __wasm__
int main(int count, char **words) {
  clock_t start = clock();
  int result = work(atoi(words[1]));
  printf("%d %f\n", result, 1000.0 * (clock() - start) / CLOCKS_PER_SEC);
}
#endif

/* A folded word as the network's inputs. soda/features/reference.py states the rules. */
#ifndef SODA_PROJECTION_H
#define SODA_PROJECTION_H

#include "tokens.h"
#include "word_table.h"

#define SODA_MAX_PROJECTION_BITS 2048
#define SODA_MAX_CHARACTER_WIDTH 64

/* The 64 bits by which a table finds a word. */
uint64_t soda_word_key(const soda_word *word);

/* Writes [bits + table->bits] of +-`one`: the projection, then the table's bits, or zeros for a word that it lacks. */
void soda_project(const soda_word *word, size_t bits, const soda_word_table *table, int8_t one, int8_t *out);

/* Writes [width] character ids, and gives how many come before the padding. */
size_t soda_character_ids(const soda_word *word, size_t width, uint8_t *out);

#endif

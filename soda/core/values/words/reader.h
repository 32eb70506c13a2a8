/* Reads through words by their meanings. */
#ifndef SODA_READER_H
#define SODA_READER_H

#include "words.h"

/* A function that reads gives false if the words are not of its form. Unless it says so, it has then not moved. */
typedef struct {
  const soda_value_word *at, *end;
  const soda_language *language;
  int value; /* of the meaning that was last found */
} soda_reader;

/* The value that `word` has in that meaning, or -1. */
int soda_word_means(const soda_value_word *word, soda_meaning meaning);
bool soda_word_is(const soda_value_word *word, soda_meaning meaning);
/* For a meaning that a word may have with several values. */
bool soda_word_has(const soda_value_word *word, soda_meaning meaning, int value);
/* Digits, or a word for a whole number. */
bool soda_word_is_number(const soda_value_word *word);

bool soda_sees(soda_reader *reader, soda_meaning meaning);
/* Whether any word that is left has that meaning. */
bool soda_has_word(const soda_reader *reader, soda_meaning meaning);
bool soda_takes(soda_reader *reader, soda_meaning meaning);
bool soda_takes_value(soda_reader *reader, soda_meaning meaning, int value);
/* Takes a word off the end. */
bool soda_takes_last(soda_reader *reader, soda_meaning meaning);
/* Takes "a" or "one". */
bool soda_takes_one(soda_reader *reader);
/* Takes a unit of time, singular or not. */
bool soda_takes_unit(soda_reader *reader);
bool soda_takes_this_unit(soda_reader *reader, soda_unit unit);
/* Takes a run of `least` to `most` digits, at most 9, into `value`. */
bool soda_takes_digits(soda_reader *reader, int least, int most);
/* The length of the run of digits after `mark`, where no space is on either side of it; else 0. */
int soda_sees_marked_digits(const soda_reader *reader, soda_meaning mark);
void soda_skip_fillers(soda_reader *reader);

static inline bool soda_at_end(const soda_reader *reader) { return reader->at == reader->end; }

static inline bool soda_has_custom(const soda_reader *reader, soda_custom custom) {
  return reader->language->customs & custom;
}

/* For `return soda_back_to(reader, start)`. */
static inline bool soda_back_to(soda_reader *reader, const soda_value_word *start) {
  reader->at = start;
  return false;
}

#endif

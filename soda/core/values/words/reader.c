#include "reader.h"

#ifndef SODA_NO_RESOLVE
#include "../../base/compiler.h"

/* The grammar asks this hundreds of times for a sentence, so it is inlined though the rest is compiled for size. */
SODA_INLINE int value_in_meaning(const soda_value_word *word, soda_meaning meaning) {
  for (size_t i = 0; i < word->entry_count; i++)
    if (soda_entry_meaning(word->entries + i) == meaning) return soda_entry_value(word->entries + i);
  return -1;
}

int soda_word_means(const soda_value_word *word, soda_meaning meaning) { return value_in_meaning(word, meaning); }

bool soda_word_is(const soda_value_word *word, soda_meaning meaning) { return value_in_meaning(word, meaning) >= 0; }

bool soda_word_has(const soda_value_word *word, soda_meaning meaning, int value) {
  for (size_t i = 0; i < word->entry_count; i++)
    if (soda_entry_meaning(word->entries + i) == meaning && soda_entry_value(word->entries + i) == value) return true;
  return false;
}

bool soda_word_is_number(const soda_value_word *word) {
  return word->digits || soda_word_is(word, W_CARDINAL) || soda_word_is(word, W_ORDINAL) || soda_word_is(word, W_TEN);
}

bool soda_sees(soda_reader *reader, soda_meaning meaning) {
  int value = soda_at_end(reader) ? -1 : value_in_meaning(reader->at, meaning);
  if (value >= 0) reader->value = value;
  return value >= 0;
}

bool soda_has_word(const soda_reader *reader, soda_meaning meaning) {
  for (const soda_value_word *word = reader->at; word != reader->end; word++)
    if (soda_word_is(word, meaning)) return true;
  return false;
}

bool soda_takes(soda_reader *reader, soda_meaning meaning) {
  int value = soda_at_end(reader) ? -1 : value_in_meaning(reader->at, meaning);
  if (value < 0) return false;
  reader->value = value;
  reader->at++;
  return true;
}

bool soda_takes_value(soda_reader *reader, soda_meaning meaning, int value) {
  return soda_sees(reader, meaning) && reader->value == value && soda_takes(reader, meaning);
}

bool soda_takes_last(soda_reader *reader, soda_meaning meaning) {
  if (soda_at_end(reader) || !soda_word_is(reader->end - 1, meaning)) return false;
  reader->end--;
  return true;
}

bool soda_takes_one(soda_reader *reader) { return soda_takes(reader, W_A) || soda_takes_value(reader, W_CARDINAL, 1); }

bool soda_takes_unit(soda_reader *reader) { return soda_takes(reader, W_UNIT) || soda_takes(reader, W_UNITS); }

bool soda_takes_this_unit(soda_reader *reader, soda_unit unit) {
  return soda_takes_value(reader, W_UNIT, (int)unit) || soda_takes_value(reader, W_UNITS, (int)unit);
}

bool soda_takes_digits(soda_reader *reader, int least, int most) {
  if (soda_at_end(reader) || reader->at->digits < least || reader->at->digits > most) return false;
  reader->value = (int)reader->at++->number;
  return true;
}

int soda_sees_marked_digits(const soda_reader *reader, soda_meaning mark) {
  const soda_value_word *at = reader->at;
  return reader->end - at >= 2 && at[0].touches && at[1].touches && soda_word_is(at, mark) ? at[1].digits : 0;
}

void soda_skip_fillers(soda_reader *reader) {
  while (soda_takes(reader, W_FILLER) || soda_takes(reader, W_THE) || soda_takes(reader, W_AT))
    continue;
}
#endif

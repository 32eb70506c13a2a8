/* An input is text that need not be UTF-8. Its tokens must lie in order on whole characters, and each one's projection
 * must be that which counting the votes one by one gives. */
#include "base/hash.h"
#include "text/projection.h"
#include "promises.h"
#include "decode/keys.h"

enum { BITS = 128, VOTED_BITS = BITS * 9 / 10, MOST_PROJECTED = 3 };

static int sign_of(soda_hash hash, size_t bit) { return (bit < 64 ? hash.low : hash.high) >> bit % 64 & 1 ? 1 : -1; }

static soda_hash hash_characters(const uint32_t *characters, size_t count, uint32_t seed) {
  uint8_t bytes[4 * SODA_LONGEST_WORD];
  size_t size = 0;
  for (size_t i = 0; i < count; i++)
    size += soda_utf8_write(characters[i], bytes + size);
  return soda_murmur(bytes, size, seed);
}

__attribute__((no_sanitize("coverage", "address", "undefined"))) static void add_votes(int *votes, soda_hash hash) {
  for (size_t bit = 0; bit < VOTED_BITS; bit++)
    votes[bit] += (bit < 64 ? hash.low : hash.high) >> bit % 64 & 1 ? 1 : -1;
}

static void check_projection(const soda_word *word) {
  uint32_t marked[SODA_LONGEST_WORD + 2] = {2};
  memcpy(marked + 1, word->characters, word->length * sizeof *marked);
  marked[word->length + 1] = 3;
  int votes[BITS] = {0};
  for (size_t n = 1; n <= 5; n++)
    for (size_t first = n == 1; first + n + (n == 1) <= word->length + 2; first++)
      add_votes(votes, hash_characters(marked + first, n, 0));
  soda_hash whole = hash_characters(word->characters, word->length, 256);
  int8_t signs[BITS];
  soda_project(word, BITS, &(soda_word_table){0}, 1, signs);
  for (size_t bit = 0; bit < BITS; bit++)
    require(signs[bit] == (!votes[bit] ? sign_of(whole, bit) : votes[bit] > 0 ? 1 : -1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text = (const char *)data;
  size_t count, again, done = 0;
  soda_status status = soda_count_tokens(text, size, &count);
  require((status == SODA_TEXT_TOO_LONG) == (size > SODA_MAX_TEXT_BYTES) && count <= SODA_MAX_TOKENS);
  if (status != SODA_OK) return 0;
  soda_token *tokens = malloc(count * sizeof *tokens);
  require(soda_tokenize(text, size, tokens, count, &again) == SODA_OK && again == count);
  for (size_t t = 0; t < count; t++) {
    soda_token token = tokens[t];
    require(done <= token.start && token.start < token.end && token.end <= size);
    check_string((soda_string){text + token.start, (size_t)(token.end - token.start)});
    done = token.end;
    soda_word word;
    uint8_t ids[7];
    soda_fold(text, token, &word);
    require(word.length && word.length <= SODA_LONGEST_WORD &&
            soda_character_ids(&word, sizeof ids, ids) <= sizeof ids);
    if (t < MOST_PROJECTED) check_projection(&word);
  }
  soda_text_key(text, size);
  free(tokens);
  return 0;
}

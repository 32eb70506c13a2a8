#include "json_reader.h"

#include "../text/unicode.h"
#include "decimal.h"

SODA_BEGIN_SMALL

/* UTF-16 writes a character past U+FFFF as a high and a low surrogate, each with 10 of its bits. */
enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10, FIRST_PAIRED = 0x10000 };

soda_json_reader soda_json_reader_of(soda_string json, char *strings) {
  return (soda_json_reader){.at = json.bytes, .end = json.bytes + json.length, .strings = strings};
}

static void skip_json_spaces(soda_json_reader *json) {
  while (json->at < json->end && (*json->at == ' ' || *json->at == '\n' || *json->at == '\r' || *json->at == '\t'))
    json->at++;
}

int soda_json_takes(soda_json_reader *json, const char *word) {
  if (json->failed) return 0;
  skip_json_spaces(json);
  const char *at = json->at;
  for (const char *letter = word; *letter; letter++)
    if (at == json->end || *at++ != *letter) return 0;
  json->at = at;
  json->is_first_item = *word == '[' || *word == '{';
  return 1;
}

void soda_json_expect(soda_json_reader *json, const char *word) {
  if (!soda_json_takes(json, word)) json->failed = 1;
}

static int next_until(soda_json_reader *json, const char *closer) {
  if (soda_json_takes(json, closer)) return 0;
  if (!json->is_first_item) soda_json_expect(json, ",");
  json->is_first_item = 0;
  return !json->failed;
}

int soda_json_next_item(soda_json_reader *json) { return next_until(json, "]"); }

int soda_json_next_field(soda_json_reader *json, soda_string *name) {
  if (!next_until(json, "}")) return 0;
  *name = soda_json_string(json);
  soda_json_expect(json, ":");
  return !json->failed;
}

/* Gives NUL past the end, which fails as it is nowhere allowed. */
static uint8_t next_json_byte(soda_json_reader *json) { return json->at < json->end ? (uint8_t)*json->at++ : 0; }

static uint32_t read_four_hex_digits(soda_json_reader *json) {
  uint32_t unit = 0;
  for (int i = 0; i < 4; i++) {
    uint32_t byte = next_json_byte(json);
    uint32_t digit = byte - '0';
    uint32_t letter = (byte | 32) - 'a';
    if (digit > 9 && letter > 5) json->failed = 1;
    unit = 16 * unit + (digit <= 9 ? digit : 10 + letter % 8);
  }
  return unit;
}

static int is_in_surrogates(uint32_t unit, uint32_t first) { return unit >> SURROGATE_BITS == first >> SURROGATE_BITS; }

/* After "\u". */
static uint32_t read_code_point(soda_json_reader *json) {
  uint32_t high = read_four_hex_digits(json);
  if (!is_in_surrogates(high, HIGH_SURROGATE)) return high;
  soda_json_reader ahead = *json;
  if (next_json_byte(&ahead) != '\\' || next_json_byte(&ahead) != 'u') return high;
  uint32_t low = read_four_hex_digits(&ahead);
  if (!is_in_surrogates(low, LOW_SURROGATE)) return high;
  *json = ahead;
  return FIRST_PAIRED + ((high - HIGH_SURROGATE) << SURROGATE_BITS) + (low - LOW_SURROGATE);
}

/* After a backslash. */
static uint32_t read_escape(soda_json_reader *json) {
  uint8_t letter = next_json_byte(json);
  switch (letter) {
    case '"':
    case '\\':
    case '/': return letter;
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'u': return read_code_point(json);
    default: json->failed = 1; return 0;
  }
}

soda_string soda_json_string(soda_json_reader *json) {
  char *start = json->strings;
  soda_json_expect(json, "\"");
  while (!json->failed) {
    uint8_t byte = next_json_byte(json);
    if (byte == '"') return (soda_string){start, (size_t)(json->strings - start)};
    if (byte < ' ') {
      json->failed = 1;
    } else if (byte == '\\') {
      uint32_t character = read_escape(json);
      if (!json->failed) json->strings += soda_utf8_write(character, (uint8_t *)json->strings);
    } else {
      *json->strings++ = (char)byte;
    }
  }
  return (soda_string){start, 0};
}

static int is_in_number(char byte) {
  return (byte >= '0' && byte <= '9') || byte == '-' || byte == '+' || byte == '.' || byte == 'e' || byte == 'E';
}

soda_string soda_json_number(soda_json_reader *json, float *number) {
  skip_json_spaces(json);
  const char *start = json->at;
  while (json->at < json->end && is_in_number(*json->at))
    json->at++;
  soda_string spelled = {start, (size_t)(json->at - start)};
  if (!soda_read_float(spelled, number)) json->failed = 1;
  return spelled;
}

int soda_json_ends(soda_json_reader *json) {
  skip_json_spaces(json);
  return !json->failed && json->at == json->end;
}

SODA_END_SMALL
